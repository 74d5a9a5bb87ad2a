import type { CodeStyle } from "../../editing/code-style";
import { Failure } from "../../failure";
import { isDeeperThan, isObject, parseJson } from "../../json";
import { LIMITS } from "../../limits";
import { suggest } from "../../text/near-matches";
import { invalidInput } from "../inputs";
import type { Element, FieldType } from "./field-type";

const INT_RANGE = 2 ** 53;
const ISO_DATE = /^(\d{4}-\d{2}-\d{2})([T ]\d{2}:\d{2}(:\d{2}(\.\d+)?)?(Z|[+-]\d{2}:?\d{2})?)?$/;

function invalid(value: unknown, expected: string, next?: string): Failure {
  return new Failure("workflow-default-value-invalid", `The value ${JSON.stringify(value)} is not ${expected}.`, {
    next,
  });
}

/** A string that holds JSON, as a command line passes it, stands for that value. */
function decoded(value: unknown): unknown {
  const data = typeof value === "string" ? parseJson(value) : undefined;
  if (isDeeperThan(LIMITS.inputLevels, data))
    throw invalidInput(`The value has more than ${LIMITS.inputLevels} levels of nesting.`);
  return data === undefined ? value : data;
}

function isRealDate(text: string): boolean {
  const day = ISO_DATE.exec(text)?.[1];
  const time = Date.parse(`${day}T00:00:00Z`);
  return !Number.isNaN(time) && !Number.isNaN(Date.parse(text)) && new Date(time).toISOString().startsWith(day ?? "");
}

function elementCode(element: Element, value: unknown, style: CodeStyle, dayjs: () => string): string {
  const data = decoded(value);
  if (element.kind === "enum") {
    if (element.values.includes(String(value))) return element.isNumeric ? String(value) : style.string(String(value));
    throw invalid(value, `a value of ${element.name}`, suggest(String(value), element.values));
  }
  if (element.kind !== "base")
    throw invalid(value, `possible for a ${element.kind}`, "Leave it out, or make the field optional.");
  switch (element.name) {
    case "Int":
      if (Number.isInteger(data) && Math.abs(Number(data)) < INT_RANGE) return String(data);
      throw invalid(value, "a whole number");
    case "Float":
      if (Number.isFinite(data)) return String(data);
      throw invalid(value, "a number");
    case "Boolean":
      if (typeof data === "boolean") return String(data);
      throw invalid(value, "true or false");
    case "Date":
      if (value === "now") return `${dayjs()}()`;
      if (typeof value === "string" && isRealDate(value)) return `${dayjs()}(${style.string(value)})`;
      throw invalid(value, 'a date such as "2027-01-31", or "now"');
    case "Any":
      return style.value(data);
    default:
      if (typeof value !== "object") return style.string(String(value));
      throw invalid(value, "text");
  }
}

/** The code of a value of a type. `dayjs` imports that function and gives its name. */
export function valueCode(
  { element, depth, isMap }: FieldType,
  value: unknown,
  style: CodeStyle,
  dayjs: () => string,
): string {
  const nested = (item: unknown, level: number): string => {
    if (level === 0) return elementCode(element, item, style, dayjs);
    const data = decoded(item);
    const isCommaList = typeof item === "string" && level === 1 && !item.trimStart().startsWith("[");
    const items = Array.isArray(data)
      ? data
      : isCommaList
        ? item
            .split(",")
            .map((part) => part.trim())
            .filter(Boolean)
        : undefined;
    if (!items) throw invalid(item, "a list");
    return `[${items.map((inner) => nested(inner, level - 1)).join(", ")}]`;
  };
  if (isMap) {
    const data = decoded(value);
    if (!isObject(data)) throw invalid(value, "an object");
    const entries = Object.entries(data).map(([key, item]) => `[${style.string(key)}, ${nested(item, depth)}]`);
    return `new Map(${entries.length > 0 ? `[${entries.join(", ")}]` : ""})`;
  }
  return nested(value, depth);
}

/** The code of a field's `default` option. A date or a map is made anew for each document. */
export function defaultCode(type: FieldType, value: unknown, style: CodeStyle, dayjs: () => string): string {
  const code = valueCode(type, value, style, dayjs);
  return type.isMap || type.element.name === "Date" ? `() => ${code}` : code;
}
