import type { Diagnostic } from "../doctor/diagnostic";
import { Failure } from "../failure";
import { isDeeperThan, isObject, type JsonObject, parseJson } from "../json";
import { LIMITS } from "../limits";
import { suggest } from "../text/near-matches";
import type { InputSpec, InputSpecs } from "./input-spec";

const EXPECTED: Record<InputSpec["type"], string> = {
  string: "a string",
  text: "a string",
  integer: "a whole number",
  object: "an object",
  "object-list": "a list of objects",
  "string-list": "a list of strings, or one string with commas",
  boolean: "true or false",
  label: 'a text, or texts by language such as {"en":"Size","ko":"크기"}',
  json: "a JSON value",
};

/** Normalises every string and key to NFC, since Korean that was pasted from a Mac's file name is decomposed. */
function composed(value: unknown, levels: number = LIMITS.inputLevels): unknown {
  if (typeof value === "string") return value.normalize();
  if (levels === 0) return value;
  if (Array.isArray(value)) return value.map((item) => composed(item, levels - 1));
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key.normalize(), composed(item, levels - 1)]))
    : value;
}

/** Describes the limit that a coerced value exceeds, such as its length or its nesting. Undefined where it fits. */
function excessOf(value: unknown, type: InputSpec["type"]): string | undefined {
  const past = ({ length }: { length: number }, unit: string, limit: number): string | undefined =>
    length > limit ? `${length} ${unit}, past the limit of ${limit}` : undefined;
  if (isDeeperThan(LIMITS.inputLevels, value)) return `more than ${LIMITS.inputLevels} levels of nesting`;
  switch (type) {
    case "string":
      return past(value as string, "characters", LIMITS.inputCharacters);
    case "label":
      return past(
        isObject(value) ? Object.values(value).join("") : String(value),
        "characters",
        LIMITS.labelCharacters,
      );
    case "string-list":
      return past(value as string[], "items", LIMITS.inputStrings);
    case "object-list":
      return past(value as JsonObject[], "items", LIMITS.inputObjects);
    default:
      return undefined;
  }
}

/** The value in its plain form, or undefined where it has the wrong type. */
function coerce(value: unknown, type: InputSpec["type"]): unknown {
  switch (type) {
    case "string":
      return typeof value === "string" ? value.trim().normalize() : undefined;
    case "text":
      return typeof value === "string" ? value : undefined;
    case "integer":
      return typeof value !== "object" && /^\d{1,15}$/.test(String(value)) ? Number(value) : undefined;
    case "object": {
      const object = typeof value === "string" ? parseJson(value) : value;
      return isObject(object) ? composed(object) : undefined;
    }
    case "object-list": {
      // Models often send a list as JSON text.
      const items = typeof value === "string" ? parseJson(value) : value;
      return Array.isArray(items) && items.every(isObject) ? items : undefined;
    }
    case "boolean":
      return [true, false].find((known) => value === known || value === String(known));
    case "string-list": {
      const items =
        typeof value === "string"
          ? value
              .split(",")
              .map((item) => item.trim())
              .filter(Boolean)
          : value;
      const isList =
        Array.isArray(items) && items.every((item) => typeof item === "string" || typeof item === "number");
      return isList ? items.map((item) => String(item).normalize()) : undefined;
    }
    case "label":
      return isLabel(value) ? composed(value) : undefined;
    case "json":
      return composed(value);
  }
}

export function isLabel(value: unknown): value is string | Record<string, string> {
  const isText = (text: unknown): boolean => typeof text === "string" && text.trim() !== "";
  return isText(value) || (isObject(value) && Object.values(value).every(isText));
}

export interface CheckedInputs {
  inputs: JsonObject;
  diagnostics: Diagnostic[];
}

/** The inputs in their plain form and in the operation's order, so that equal requests look equal. */
export function checkInputs(operation: { name: string; inputs: InputSpecs }, given: JsonObject): CheckedInputs {
  const diagnostics: Diagnostic[] = [];
  const check = (specs: InputSpecs, values: JsonObject, prefix: string): JsonObject => {
    const inputs: JsonObject = {};
    const refuse = (code: string, name: string, message: (shown: string) => string): void => {
      const input = prefix + name;
      diagnostics.push({ severity: "error", code: `workflow-input-${code}`, message: message(`"${input}"`), input });
    };
    const names = Object.keys(specs);
    for (const name of Object.keys(values).filter((key) => !names.includes(key) && values[key] != null))
      refuse("unsupported", name, (shown) => `${operation.name} has no input ${shown}. ${suggest(name, names)}`);
    for (const [name, { type, required, allowedValues, fields }] of Object.entries(specs)) {
      const isAbsent = values[name] == null || (values[name] === "" && type !== "json" && type !== "text");
      const value = isAbsent ? undefined : coerce(values[name], type);
      if (isAbsent && required) refuse("missing", name, (shown) => `${operation.name} needs the input ${shown}.`);
      else if (!isAbsent && value === undefined)
        refuse("invalid", name, (shown) => `${shown} must be ${EXPECTED[type]}.`);
      if (value === undefined) continue;
      const excess = excessOf(value, type);
      if (excess) {
        refuse("invalid", name, (shown) => `${shown} has ${excess}.`);
        continue;
      }
      inputs[name] = fields
        ? (value as JsonObject[]).map((item, at) => check(fields, item, `${prefix}${name}[${at}].`))
        : value;
      for (const item of allowedValues ? [value].flat().map(String) : []) {
        if (!allowedValues?.includes(item))
          refuse("not-allowed", name, (shown) => `${shown} cannot be "${item}". ${suggest(item, allowedValues ?? [])}`);
      }
    }
    return inputs;
  };
  return { inputs: check(operation.inputs, given, ""), diagnostics };
}

export function invalidInput(message: string, next?: string): Failure {
  return new Failure("workflow-input-invalid", message, { next });
}
