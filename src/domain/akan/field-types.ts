import type { Project } from "../project/project";
import { resolveName } from "../symbols/exports";
import type { Field, TypeName } from "../syntax/outline";
import { findEnum, type LocatedEnum } from "./model";
import { type Module, partPath } from "./module";

export const GLOBAL_TYPES: readonly string[] = ["String", "Boolean", "Date", "Map"];
/** Imported from the framework's `base` entry. */
export const BASE_TYPES: readonly string[] = ["Int", "Float", "ID", "Any"];

export type FieldTarget =
  | { kind: "base" | "unknown" }
  | { kind: "enum"; located: LocatedEnum }
  | { kind: "scalar" | "relation"; module: Module };

/** A string option's value, from its source text. */
export function stringOption({ options }: Field, key: string): string | undefined {
  const source = options?.[key];
  return source && `"'\``.includes(source.charAt(0)) ? source.slice(1, -1) : undefined;
}

/** What a field's type names. An `ID` with a `ref` is a relation too. */
export function targetOf(project: Project, module: Module, field: Field): FieldTarget {
  const typeName = field.type.name === "Map" ? (field.options?.of ?? "").replace(/[[\]\s]/g, "") : field.type.name;
  const path = partPath(module, "constant");
  const ref = stringOption(field, "ref");
  if (!ref && [...GLOBAL_TYPES, ...BASE_TYPES, "JSON"].includes(typeName)) return { kind: "base" };
  const located = findEnum(project, path, typeName);
  if (located) return { kind: "enum", located };
  const found = resolveName(project, path, typeName);
  const declaring = !ref && found.kind === "declaration" ? project.moduleHolding(found.path) : undefined;
  const target = ref
    ? [module.scope, ...project.libs].flatMap((scope) => project.module(scope, "domain", ref) ?? [])[0]
    : declaring;
  if (!target || target.kind === "service") return { kind: ref ? "base" : "unknown" };
  return { kind: target.kind === "scalar" ? "scalar" : "relation", module: target };
}

/** As the framework's builders take it, such as `[Int]`. */
export function typeText({ name, depth }: TypeName): string {
  return "[".repeat(depth) + name + "]".repeat(depth);
}
