// The inputs `when` and `set`: the values that a record must have, and those that it gets.

import type { Module } from "../../akan/module";
import type { CodeStyle } from "../../editing/code-style";
import type { Draft } from "../../editing/draft";
import type { JsonObject } from "../../json";
import type { Field } from "../../syntax/outline";
import { suggest } from "../../text/near-matches";
import { valueCode } from "../fields/default-value";
import { requireField } from "../fields/field-lookups";
import type { FieldType } from "../fields/field-type";
import { declaredTypeOf } from "../fields/field-type";
import { invalidInput } from "../inputs";
import { requirePlainName } from "../targets";
import type { Argument, TypeWriter } from "./arguments";
import { withIdForRelation } from "./arguments";

export const WHEN_INPUT = {
  type: "object",
  description: 'The allowed values of fields, such as {"status":["placed","paid"]}.',
} as const;

export const SET_INPUT = {
  type: "object",
  description: 'New values of fields: a value, "now", or "$name" for an argument.',
} as const;

export interface StoredField {
  name: string;
  /** A relation is stored as an id. */
  type: FieldType;
  optional: boolean;
  declared?: Field;
}

const BASE_FIELD_TYPES = new Map(Object.entries({ id: "ID", createdAt: "Date", updatedAt: "Date" }));

export function requireStoredField(draft: Draft, module: Module, name: string): StoredField {
  const base = BASE_FIELD_TYPES.get(name);
  if (base) return { name, type: { element: { kind: "base", name: base }, depth: 0, isMap: false }, optional: false };
  const found = requireField(draft.project, module, name);
  if (found.field.kind === "resolve") throw invalidInput(`"${name}" is computed, and not stored.`);
  requirePlainName("field", name);
  const type = withIdForRelation(declaredTypeOf(draft.project, found));
  return { name, type, optional: found.field.optional, declared: found.field };
}

/** The command line passes `null` as text. It means null unless the field could hold the text "null". */
function isNull(value: unknown, { type }: StoredField): boolean {
  const { element } = type;
  const canBeText = element.name === "String" || (element.kind === "enum" && element.values.includes("null"));
  return value === null || (value === "null" && !canBeText);
}

function literal(types: TypeWriter, style: CodeStyle, field: StoredField, value: unknown): string {
  if (!isNull(value, field)) return valueCode(field.type, value, style, () => types.fromFramework("base", "dayjs"));
  if (field.optional) return "null";
  throw invalidInput(`"${field.name}" is not optional, so it is never null.`);
}

export interface Condition {
  field: StoredField;
  /** The code of each allowed value. */
  values: string[];
}

export function resolveConditions(draft: Draft, module: Module, types: TypeWriter, when: JsonObject = {}): Condition[] {
  return Object.entries(when).map(([name, given]) => {
    const field = requireStoredField(draft, module, name);
    const { element, depth, isMap } = field.type;
    const isValue = typeof given !== "string" || (element.kind === "enum" && element.values.includes(given));
    const values = isValue ? [given].flat() : given.split(",").map((value) => value.trim());
    if (values.length === 0) throw invalidInput(`"when" allows no value of "${name}".`);
    const isComparable = depth === 0 && !isMap && element.kind !== "scalar" && !["Date", "Any"].includes(element.name);
    if (!isComparable && !values.every((value) => isNull(value, field)))
      throw invalidInput(`"when" cannot compare "${name}": it takes an enum, a text, a number or a boolean, or null.`);
    return {
      field,
      values: [...new Set(values.map((value) => literal(types, draft.style(types.path), field, value)))],
    };
  });
}

export interface Assignment {
  field: string;
  code: string;
  argument?: Argument;
}

function fitsField({ type }: Argument, { type: wanted }: StoredField): boolean {
  const isWidened = ["Int Float", "ID String"].includes(`${type.element.name} ${wanted.element.name}`);
  const isSameModel = !type.ref || !wanted.ref || type.ref.name === wanted.ref.name;
  return type.depth === wanted.depth && isSameModel && (isWidened || type.element.name === wanted.element.name);
}

export function resolveAssignments(
  draft: Draft,
  module: Module,
  types: TypeWriter,
  set: JsonObject = {},
  args: readonly Argument[] = [],
): Assignment[] {
  return Object.entries(set).map(([name, value]) => {
    const field = requireStoredField(draft, module, name);
    if (!field.declared || field.declared.options?.immutable === "true")
      throw invalidInput(`"${name}" cannot be changed after a record is created.`);
    const named = typeof value === "string" ? /^\$([A-Za-z]\w*)$/.exec(value)?.[1] : undefined;
    if (named === undefined) {
      const plain = typeof value === "string" ? value.replace(/^\$(?=\$+[A-Za-z]\w*$)/, "") : value;
      const code = literal(types, draft.style(types.path), field, plain);
      // On the server, an optional field without a value is undefined.
      return { field: name, code: code === "null" ? "undefined" : code };
    }
    const argument = args.find((known) => known.name === named);
    if (!argument) {
      const names = args.map((known) => known.name);
      const near = names.length > 0 ? `${suggest(named, names)} ` : "";
      throw invalidInput(`There is no argument "${named}".`, `${near}For that text itself, write "$${value}".`);
    }
    if (!fitsField(argument, field))
      throw invalidInput(`The argument "${named}" does not have the type of the field "${name}".`);
    return { field: name, code: named, argument };
  });
}
