import type { Diagnostic } from "../doctor/diagnostic";
import { isObject, type JsonObject } from "../json";
import { suggest } from "../text/near-matches";
import type { InputSpec, Workflow } from "./workflow";

const EXPECTED: Record<InputSpec["type"], string> = {
  string: "a string",
  "string-list": "a list of strings, or one string with commas",
  boolean: "true or false",
  label: 'a text, or texts by language such as {"en":"Size","ko":"크기"}',
  json: "a JSON value",
};

/** Korean that was pasted from a Mac's file name is decomposed. */
function composed(value: unknown): unknown {
  if (typeof value === "string") return value.normalize();
  if (Array.isArray(value)) return value.map(composed);
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key.normalize(), composed(item)]))
    : value;
}

/** The value in its plain form, or undefined where it has the wrong type. */
function coerce(value: unknown, type: InputSpec["type"]): unknown {
  switch (type) {
    case "string":
      return typeof value === "string" ? value.trim().normalize() : undefined;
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

/** The inputs in their plain form and in the workflow's order, so that equal requests look equal. */
export function checkInputs(workflow: Workflow, given: JsonObject): { inputs: JsonObject; diagnostics: Diagnostic[] } {
  const inputs: JsonObject = {};
  const diagnostics: Diagnostic[] = [];
  const refuse = (code: string, input: string, message: string): void => {
    diagnostics.push({ severity: "error", code: `workflow-input-${code}`, message, input });
  };
  const names = Object.keys(workflow.inputs);
  for (const name of Object.keys(given).filter((key) => !names.includes(key) && given[key] != null)) {
    refuse("unsupported", name, `${workflow.name} has no input "${name}". ${suggest(name, names)}`);
  }
  for (const [name, { type, required, allowedValues }] of Object.entries(workflow.inputs)) {
    const isAbsent = given[name] == null || (given[name] === "" && type !== "json");
    const value = isAbsent ? undefined : coerce(given[name], type);
    if (isAbsent && required) refuse("missing", name, `${workflow.name} needs the input "${name}".`);
    else if (!isAbsent && value === undefined) refuse("invalid", name, `"${name}" must be ${EXPECTED[type]}.`);
    if (value === undefined) continue;
    inputs[name] = value;
    for (const item of allowedValues ? [value].flat().map(String) : []) {
      if (!allowedValues?.includes(item))
        refuse("not-allowed", name, `"${name}" cannot be "${item}". ${suggest(item, allowedValues ?? [])}`);
    }
  }
  return { inputs, diagnostics };
}
