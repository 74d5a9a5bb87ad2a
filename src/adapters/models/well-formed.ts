import { isObject } from "../../domain/json";

function isWellFormed(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (typeof value !== "object" || value === null) return true;
  for (const key in value) if (!key.isWellFormed() || !isWellFormed(value[key as keyof object])) return false;
  return true;
}

/** Replaces each lone surrogate with U+FFFD, in a copy. Providers refuse JSON that holds one. */
export function wellFormed<T>(value: T): T {
  if (isWellFormed(value)) return value;
  if (Array.isArray(value)) return value.map(wellFormed) as T;
  if (!isObject(value)) return String(value).toWellFormed() as T;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key.toWellFormed(), wellFormed(each)])) as T;
}
