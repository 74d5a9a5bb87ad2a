import type { ApiType } from "./declared";

function hasSameNesting(before: ApiType, after: ApiType): boolean {
  return before.depth === after.depth && before.isMap === after.isMap;
}

/** An enum travels as its values, so renaming its class changes nothing. Those values are compared apart. */
export function isSameType(before: ApiType, after: ApiType): boolean {
  if (!hasSameNesting(before, after) || before.ref?.name !== after.ref?.name) return false;
  if (before.enum || after.enum) return before.enum !== undefined && after.enum !== undefined;
  if (!before.model || !after.model) return before.name === after.name;
  return before.model.name === after.model.name && before.model.role === after.model.role;
}

/** Whether a client that reads the old type still finds all of it in the new one. */
export function stillReads(before: ApiType, after: ApiType): boolean {
  const [old, now] = [before.model, after.model];
  const isFuller = old?.role === "light" && now?.role === "full" && old.name === now.name;
  return isSameType(before, after) || (isFuller && hasSameNesting(before, after));
}

/** The model whose id a field stores. */
function relatedModel({ model, ref }: ApiType): string | undefined {
  return model && !model.isScalar ? model.name : ref?.name;
}

/** A relation is stored, and sent by a client, as an id. */
export function isSameStoredType(before: ApiType, after: ApiType): boolean {
  const related = relatedModel(before);
  return isSameType(before, after) || (hasSameNesting(before, after) && !!related && related === relatedModel(after));
}

/** Whether every stored value of the old type is a value of the new one. */
export function stillFits(before: ApiType, after: ApiType): boolean {
  if (isSameStoredType(before, after) || (after.name === "Any" && after.depth === 0 && !after.isMap)) return true;
  if (!hasSameNesting(before, after)) return false;
  const isId = before.name === "ID" || relatedModel(before) !== undefined;
  if (after.name === "ID") return isId && !(relatedModel(before) && after.ref);
  if (after.name === "String")
    return isId || before.enum?.values.every((value) => Number.isNaN(Number(value))) === true;
  return before.name === "Int" && after.name === "Float";
}

/** The values of `type` that `other` lacks, quoted; empty where there are none, or where either is no enum. */
export function valuesOnlyIn(type: ApiType, other: ApiType): string {
  const known = new Set(other.enum?.values);
  const values = other.enum ? (type.enum?.values ?? []).filter((value) => !known.has(value)) : [];
  return values.map((value) => `"${value}"`).join(", ");
}
