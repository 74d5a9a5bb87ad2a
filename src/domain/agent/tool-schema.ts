import { isObject, type JsonObject, objectAt, stringAt } from "../json";

const SCHEMA_MAPS = new Set(["properties", "patternProperties", "$defs", "definitions"]);
const SUBSCHEMAS = new Set(["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"]);
const REFUSED_AT_ROOT = new Set(["anyOf", "oneOf", "allOf", "not", "enum", "const"]);

function listAt(schema: JsonObject, key: string): unknown[] {
  const found = schema[key];
  return Array.isArray(found) ? found : [];
}

function mapValues(object: JsonObject, change: (value: unknown, key: string) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** JSON Schema allows `true` and `false` as schemas, and not every provider does. A `false` property can never be given. */
function repairedMap(schemas: JsonObject): JsonObject {
  return mapValues(Object.fromEntries(Object.entries(schemas).filter(([, schema]) => schema !== false)), repaired);
}

function repaired(schema: unknown): JsonObject {
  if (!isObject(schema)) return {};
  const walked = mapValues(schema, (value, key) => {
    if (SCHEMA_MAPS.has(key)) return repairedMap(objectAt(schema, key));
    if (!SUBSCHEMAS.has(key) || (key === "additionalProperties" && typeof value === "boolean")) return value;
    return Array.isArray(value) ? value.filter((each) => each !== false).map(repaired) : repaired(value);
  });
  // An old draft of JSON Schema put `required: true` on the property itself.
  if (!Array.isArray(walked.required)) delete walked.required;
  return [schema.type].flat().includes("array") ? { ...walked, items: walked.items ?? {} } : walked;
}

function branchesOf(root: JsonObject, key: string): JsonObject[] {
  return listAt(root, key)
    .filter(isObject)
    .map((branch) => stringAt(branch, "$ref")?.split("/").slice(1).reduce(objectAt, root) ?? branch);
}

/** A property that the alternatives describe differently may take any of those forms. */
function propertiesOf(alternatives: JsonObject[]): JsonObject {
  const forms = new Map<string, Map<string, unknown>>();
  for (const [name, form] of alternatives.flatMap((branch) => Object.entries(objectAt(branch, "properties"))))
    forms.set(name, (forms.get(name) ?? new Map()).set(JSON.stringify(form), form));
  return Object.fromEntries(
    [...forms].map(([name, each]) => [name, each.size > 1 ? { anyOf: [...each.values()] } : [...each.values()][0]]),
  );
}

/**
 * Another program's input schema, in a form that providers accept. They refuse the whole request for one tool with a
 * union at its root or an array without `items`. What is lost here, the tool itself still checks.
 */
export function portableSchema(schema: JsonObject): JsonObject {
  const certain = [...branchesOf(schema, "allOf"), schema];
  const alternatives = [...branchesOf(schema, "anyOf"), ...branchesOf(schema, "oneOf")];
  const requiredBy = (branch: JsonObject): unknown[] => listAt(branch, "required");
  const required = new Set([
    ...certain.flatMap(requiredBy),
    ...alternatives.flatMap(requiredBy).filter((name) => alternatives.every((each) => requiredBy(each).includes(name))),
  ]);
  return repaired({
    ...Object.fromEntries(Object.entries(schema).filter(([key]) => !REFUSED_AT_ROOT.has(key))),
    type: "object",
    properties: Object.assign(propertiesOf(alternatives), ...certain.map((branch) => objectAt(branch, "properties"))),
    ...(required.size > 0 && { required: [...required] }),
  });
}
