import type { Project } from "../project/project";
import type { Field } from "../syntax/outline";
import { decapitalise } from "../text/words";
import { classNameOf, findEnum, followImport, type LocatedEnum } from "./model";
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
  const imported = followImport(project, path, typeName);
  const className = imported?.name ?? typeName.slice(typeName.lastIndexOf(".") + 1);
  const source = project
    .outline(path)
    ?.imports.find(({ names }) => names?.items.some(({ local }) => local === typeName.split(".")[0]))?.source;
  const names = ref ? [ref] : [decapitalise(className), decapitalise(className.replace(/^Light/, ""))];
  const candidates = [module.scope, ...project.libs]
    .flatMap((scope) =>
      names.flatMap((name) => [project.module(scope, "domain", name), project.module(scope, "scalar", name)]),
    )
    .filter((found) => found !== undefined)
    .filter((found) => ref || classNameOf(found, "full") === className || classNameOf(found, "light") === className);
  const target =
    candidates.find((found) => partPath(found, "constant") === imported?.path) ??
    candidates.find(({ scope }) => source?.startsWith("@") && source.split(/[@/]/).includes(scope.name)) ??
    candidates[0];
  return target
    ? { kind: target.kind === "scalar" ? "scalar" : "relation", module: target }
    : { kind: ref ? "base" : "unknown" };
}
