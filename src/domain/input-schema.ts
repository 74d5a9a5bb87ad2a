// The part of JSON Schema that tools use, and a check whose messages tell a model what to send instead.
import { isObject, parseJson } from "./json";
import { suggest } from "./text/near-matches";

export type InputSchema = {
  type: "object" | "array" | "string" | "boolean" | "integer" | "number";
  description?: string;
  enum?: readonly string[];
  minimum?: number;
  items?: InputSchema;
  /** Without this, an object takes any keys. */
  properties?: Record<string, InputSchema>;
  required?: readonly string[];
};

const scalar =
  (type: InputSchema["type"]) =>
  (description?: string): InputSchema => ({ type, description });

export const schema = {
  string: scalar("string"),
  boolean: scalar("boolean"),
  record: scalar("object"),
  count: (description?: string, minimum = 1): InputSchema => ({ type: "integer", description, minimum }),
  oneOf: (values: readonly string[], description?: string): InputSchema => ({
    type: "string",
    enum: values,
    description,
  }),
  array: (items: InputSchema, description?: string): InputSchema => ({ type: "array", items, description }),
  object: (properties: Record<string, InputSchema>, ...required: string[]): InputSchema => ({
    type: "object",
    properties,
    ...(required.length > 0 && { required }),
  }),
};

function hasType(value: unknown, type: InputSchema["type"]): boolean {
  if (type === "object") return isObject(value);
  if (type === "array") return Array.isArray(value);
  return type === "integer" ? Number.isInteger(value) : typeof value === type;
}

/** Models send `null` for what they mean to leave out. */
export function withoutNulls<T>(value: T, shape: InputSchema): T {
  const { items, properties } = shape;
  if (Array.isArray(value) && items) return value.map((item) => withoutNulls(item, items)) as T;
  if (!isObject(value) || !properties) return value;
  const present = Object.entries(value).filter(([, item]) => item !== null && item !== undefined);
  return Object.fromEntries(
    present.map(([key, item]) => [key, properties[key] ? withoutNulls(item, properties[key]) : item]),
  ) as T;
}

/** Some models send an object or an array as JSON text. */
export function withJsonDecoded<T>(given: T, shape: InputSchema): T {
  const { type, items, properties } = shape;
  const parsed = typeof given === "string" && (type === "object" || type === "array") ? parseJson(given) : undefined;
  const value = hasType(parsed, type) ? parsed : given;
  if (Array.isArray(value) && items) return value.map((item) => withJsonDecoded(item, items)) as T;
  if (!isObject(value) || !properties) return value as T;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, properties[key] ? withJsonDecoded(item, properties[key]) : item]),
  ) as T;
}

export function inputProblems(value: unknown, shape: InputSchema, name = ""): string[] {
  const label = name ? `"${name}"` : "The input";
  if (!hasType(value, shape.type))
    return [`${label} must be ${/^[aeiou]/.test(shape.type) ? "an" : "a"} ${shape.type}.`];
  if (shape.enum && !shape.enum.includes(String(value)))
    return [`${label} cannot be "${value}". ${suggest(String(value), shape.enum)}`];
  if (shape.minimum !== undefined && Number(value) < shape.minimum)
    return [`${label} must be at least ${shape.minimum}.`];
  const { items, properties, required = [] } = shape;
  if (Array.isArray(value) && items) return value.flatMap((item, at) => inputProblems(item, items, `${name}[${at}]`));
  if (!isObject(value) || !properties) return [];
  const inner = (key: string): string => (name ? `${name}.${key}` : key);
  return [
    ...Object.entries(value).flatMap(([key, item]) => {
      const known = Object.hasOwn(properties, key) ? properties[key] : undefined;
      return known
        ? inputProblems(item, known, inner(key))
        : [`"${inner(key)}" is not an input. ${suggest(key, Object.keys(properties))}`];
    }),
    ...required.filter((key) => value[key] === undefined).map((key) => `"${inner(key)}" is required.`),
  ];
}
