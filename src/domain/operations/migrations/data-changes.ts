// The changes to stored values that workflows need. A row is JSON: a date is its milliseconds, and a relation its id.

import type { CodeStyle } from "../../editing/code-style";
import type { Element, FieldType } from "../fields/field-type";
import type { DataChange } from "./migration-code";

export function movedKey(to: string, { code }: CodeStyle): DataChange {
  return {
    isPending: "key in holder",
    statements: code`holder.${to} = holder[key];\ndelete holder[key];`,
    patch: (key) => `${to}: _doc.${key}, ${key}: undefined`,
  };
}

export function droppedKey({ code }: CodeStyle): DataChange {
  return { isPending: "key in holder", statements: code`delete holder[key];`, patch: (key) => `${key}: undefined` };
}

export function replacedValue(value: string, to: string, style: CodeStyle): DataChange {
  return {
    helpers: style.code`const before = ${style.string(value)};\nconst after = ${style.string(to)};`,
    isPending: "holder[key] === before",
    statements: style.code`holder[key] = after;`,
  };
}

type StoredKind = "text" | "int" | "float" | "boolean" | "date" | "object" | "any";

const BASE_KINDS: Readonly<Record<string, StoredKind>> = {
  Int: "int",
  Float: "float",
  Boolean: "boolean",
  Date: "date",
  Any: "any",
};

function kindOf(element: Element): StoredKind {
  if (element.kind === "base") return BASE_KINDS[element.name] ?? "text";
  if (element.kind === "enum") return element.isNumeric ? "float" : "text";
  return element.kind === "scalar" ? "object" : "text";
}

function referentOf({ element, ref }: FieldType): string | undefined {
  return element.kind === "relation" ? element.module.name : ref?.name;
}

/** Whether every value that was stored under one type is right under the other. */
export function isStoredAlike(from: FieldType, to: FieldType): boolean {
  if (to.element.name === "Any" && to.depth === 0 && !to.isMap) return true;
  if (from.depth !== to.depth || from.isMap !== to.isMap || !isConvertible(from, to)) return false;
  const [before, after] = [from.element, to.element];
  if (after.kind === "enum")
    return (
      before.kind === "enum" &&
      kindOf(before) === kindOf(after) &&
      before.values.every((value) => after.values.includes(value))
    );
  const [was, is] = [kindOf(before), kindOf(after)];
  return was === is || is === "any" || (was === "int" && is === "float");
}

/** False where no general conversion exists, as between two models' ids, or from a text to a scalar or a map. */
export function isConvertible(from: FieldType, to: FieldType): boolean {
  if (from.isMap !== to.isMap) return false;
  const referent = referentOf(to);
  if (referent) return kindOf(from.element) === "text" && (referentOf(from) ?? referent) === referent;
  const [was, is] = [from.element, to.element];
  if (was.kind === "scalar" && is.kind === "scalar") return was.module.path === is.module.path;
  return is.kind !== "scalar" && (was.kind !== "scalar" || is.name === "Any");
}

/** The body of a function that converts one `value`. What would lose something is returned as it is. */
function conversionOf(from: StoredKind, to: StoredKind, { code }: CodeStyle): string {
  const number = code`if (typeof value === "boolean") return Number(value);
  const number = typeof value === "string" && /^-?\\d+(\\.\\d+)?$/.test(value.trim()) ? Number(value) : Number.NaN;
  return `;
  const bodies: Record<StoredKind, string> = {
    text:
      from === "date"
        ? code`return typeof value === "number" ? new Date(value).toISOString() : value;`
        : code`return typeof value === "number" || typeof value === "boolean" ? String(value) : value;`,
    int: code`${number}Number.isSafeInteger(number) ? number : value;`,
    float: code`${number}Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : value;`,
    boolean: code`if (value === "true" || value === 1) return true;
  return value === "false" || value === 0 ? false : value;`,
    date: code`const time = typeof value === "string" && /^\\d{4}-\\d\\d-\\d\\d/.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? value : time;`,
    object: code`return value;`,
    any: code`return value;`,
  };
  return bodies[to];
}

function testOf(element: Element, style: CodeStyle): string {
  const { code } = style;
  if (element.kind === "enum") return "values.includes(value)";
  const tests: Record<StoredKind, string> = {
    text: code`typeof value === "string"`,
    int: "Number.isInteger(value)",
    float: code`typeof value === "number"`,
    boolean: code`typeof value === "boolean"`,
    date: code`typeof value === "number"`,
    object: code`typeof value === "object" && !Array.isArray(value)`,
    any: "true",
  };
  return tests[kindOf(element)];
}

/** A value that cannot be converted stays, and `verify` counts its row. */
export function convertedValue(from: FieldType, { element, depth }: FieldType, style: CodeStyle): DataChange {
  const { code } = style;
  const values =
    element.kind === "enum" && (element.isNumeric ? `[${element.values.join(", ")}]` : style.strings(element.values));
  const helpers = code`${values ? code`const values: unknown[] = ${values};\n\n` : ""}const fits = (value: unknown, depth: number): boolean => {
  if (value === null || value === undefined) return true;
  if (depth > 0) return Array.isArray(value) && value.every((item) => fits(item, depth - 1));
  return ${testOf(element, style)};
};

/** A value that would lose something stays as it is, and verify counts its row. */
const converted = (value: unknown, depth: number): unknown => {
  if (fits(value, depth)) return value;
  if (depth > 0) return (Array.isArray(value) ? value : [value]).map((item) => converted(item, depth - 1));
  if (Array.isArray(value)) return value.length > 1 ? value : converted(value[0] ?? null, 0);
  ${conversionOf(kindOf(from.element), kindOf(element), style)}
};`;
  return {
    helpers,
    isPending: `!fits(holder[key], ${depth})`,
    statements: code`const value = converted(holder[key], ${String(depth)});\nif (fits(value, ${String(depth)})) holder[key] = value;`,
  };
}
