// Turns the type that a user names into the type that a constant file can import.

import { dependsOn } from "../../akan/dependencies";
import { BASE_TYPES, GLOBAL_TYPES, stringOption, targetOf } from "../../akan/field-types";
import type { DeclaredField, LocatedEnum } from "../../akan/model";
import { classNameOf, enumValues } from "../../akan/model";
import { hasPart, type Module, moduleLabel, partPath, scopeIdentifier } from "../../akan/module";
import type { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { ensureImport, findImport } from "../../editing/import-edits";
import { Failure } from "../../failure";
import { LIMITS } from "../../limits";
import { parentPath, relativeSpecifier } from "../../project/paths";
import type { Project } from "../../project/project";
import { mentions } from "../../project/source-files";
import { isNumericEnum } from "../../symbols/enums";
import { resolveName } from "../../symbols/exports";
import type { Field } from "../../syntax/outline";
import { suggest } from "../../text/near-matches";
import { decapitalise } from "../../text/words";
import { invalidInput } from "../inputs";

export type Element =
  | { kind: "base"; name: string }
  | { kind: "enum"; name: string; module: Module; refName: string; values: string[]; isNumeric: boolean }
  | { kind: "scalar" | "relation"; name: string; module: Module };

export interface FieldType {
  element: Element;
  depth: number;
  /** It is a `Map` of the element. */
  isMap: boolean;
  /** The model that an `ID` points to. */
  ref?: Module;
}

const ALIASES = new Map([
  ...[...GLOBAL_TYPES, ...BASE_TYPES].map((name): [string, string] => [name.toLowerCase(), name]),
  ...Object.entries({ integer: "Int", double: "Float", decimal: "Float", bool: "Boolean", json: "Any" }),
]);

const REFUSED = new Map([
  ...["number", "numeric"].map((name): [string, string] => [name, 'Use "Int" or "Float".']),
  ["upload", 'Upload is for endpoint arguments. Store a file as a relation to "File".'],
  ["map", 'Name its values too, as in "Map<String>".'],
]);

/** Splits `[T]`, `T[]` and `Map<T>`. */
export function parseTypeName(written: string): { name: string; depth: number; isMap: boolean } {
  let name = written.replace(/\s/g, "");
  const mapped = /^map<(?:string,)?(.+)>$/i.exec(name)?.[1];
  name = mapped ?? name;
  let depth = 0;
  for (let inner = name; inner; depth++) {
    if (depth > LIMITS.inputLevels)
      throw invalidInput(`The type has more than ${LIMITS.inputLevels} levels of nesting.`);
    name = inner;
    inner = /^\[(.+)\]$/.exec(name)?.[1] ?? /^(.+)\[\]$/.exec(name)?.[1] ?? "";
  }
  return { name, depth: Math.max(0, depth - 1), isMap: mapped !== undefined };
}

/** `parseTypeName`'s result for a declared field. A map has its values' type in the option `of`. */
export function declaredTypeName({ type, options }: Field): { name: string; depth: number; isMap: boolean } {
  if (type.name !== "Map") return { name: type.name, depth: type.depth, isMap: false };
  return { ...parseTypeName(options?.of ?? "Any"), isMap: true };
}

/** Modules whose classes a module may import: its scope's, then those of libs that do not depend on that scope. */
function reachable(project: Project, { scope }: Module): Module["scope"][] {
  const libs = project.libs.filter(
    (lib) => lib.path !== scope.path && (scope.type === "app" || !dependsOn(project, lib, scope)),
  );
  return [scope, ...libs];
}

function findModel(project: Project, from: Module, name: string): Module | undefined {
  if (!/^\w+$/.test(name)) return undefined;
  return reachable(project, from)
    .flatMap((scope) => [project.module(scope, "domain", name), project.module(scope, "scalar", name)])
    .find((found) => found && hasPart(found, "constant"));
}

/** The domain module that an `ID` points to. */
export function requireReferent(project: Project, from: Module, name: string): Module {
  const found = findModel(project, from, name);
  if (found?.kind === "domain") return found;
  const known = reachable(project, from)
    .flatMap((scope) => project.addressesIn(scope))
    .flatMap((address) => (address.kind === "domain" ? [address.name] : []));
  throw invalidInput(
    `"ref" names a domain module, and ${from.scope.name} can reach no "${name}".`,
    suggest(name, known),
  );
}

function enumIn(project: Project, module: Module, name: string): Element | undefined {
  const path = partPath(module, "constant");
  const enumClass = mentions(project, path, name)
    ? project.outline(path)?.enums.find((known) => known.name === name)
    : undefined;
  return enumClass && enumElement(project, module, { path, enumClass });
}

function enumElement(project: Project, module: Module, located: LocatedEnum): Element {
  const { name, refName } = located.enumClass;
  const isNumeric = isNumericEnum(project, located);
  return { kind: "enum", name, module, refName, values: enumValues(project, located).values, isNumeric };
}

/** The type of a field that exists. What cannot be resolved counts as `Any`. */
export function declaredTypeOf(project: Project, declared: DeclaredField): FieldType {
  const { field, module } = declared;
  if (field.type.name === "Map" && field.options?.of) {
    const values = { ...field, type: declaredTypeName(field), options: undefined };
    return { ...declaredTypeOf(project, { ...declared, field: values }), isMap: true };
  }
  const target = targetOf(project, module, field);
  const outline = project.outline(partPath(module, "constant"));
  const name = (outline && findImport(outline, field.type.name)?.binding?.name) ?? field.type.name.replace(/^.*\./, "");
  const shape = { depth: field.type.depth, isMap: name === "Map" };
  if (target.kind === "enum") {
    const owner = project.moduleHolding(target.located.path) ?? module;
    return { ...shape, element: enumElement(project, owner, target.located) };
  }
  if (!("module" in target))
    return {
      ...shape,
      element: { kind: "base", name: ALIASES.get(name.toLowerCase()) === name && !shape.isMap ? name : "Any" },
    };
  if (stringOption(field, "ref")) return { ...shape, element: { kind: "base", name: "ID" }, ref: target.module };
  return { ...shape, element: { kind: target.kind, name, module: target.module } };
}

function modelElement(project: Project, from: Module, name: string): Element | undefined {
  const module =
    findModel(project, from, decapitalise(name)) ?? findModel(project, from, decapitalise(name.replace(/^Light/, "")));
  if (!module) return undefined;
  // A module's name stands for its Light class, the usual form of a relation.
  const className = name === module.name ? classNameOf(module, module.kind === "scalar" ? "full" : "light") : name;
  const isDeclared = project.outline(partPath(module, "constant"))?.models.some((model) => model.name === className);
  return isDeclared ? { kind: module.kind === "scalar" ? "scalar" : "relation", name: className, module } : undefined;
}

export function resolveElement(draft: Draft, from: Module, written: string): Element {
  const { project } = draft;
  const name = written.replace(/^.*\./, "");
  const hint = REFUSED.get(name.toLowerCase());
  if (hint) throw new Failure("primitive-field-type-unsupported", `"${name}" is not a field type.`, { next: hint });
  const alias = ALIASES.get(name.toLowerCase());
  if (alias) return { kind: "base", name: alias };
  const near = project.strictly(() => enumIn(project, from, name) ?? modelElement(project, from, name));
  if (near) return near;
  const modules = reachable(project, from)
    .flatMap((scope) => project.modulesOf(scope))
    .filter(({ kind }) => kind !== "service");
  const { value: far, failures } = project.catchingFailures(() =>
    modules.map((module) => enumIn(project, module, name)).find(Boolean),
  );
  if (far) return far;
  const [unread] = failures.values();
  if (unread) throw unread;
  const known = [
    ...ALIASES.values(),
    ...(project.outline(partPath(from, "constant"))?.enums ?? []).map((enumClass) => enumClass.name),
    ...modules.flatMap((module) => [
      classNameOf(module, "full"),
      ...(module.kind === "domain" ? [classNameOf(module, "light")] : []),
    ]),
  ];
  throw new Failure("primitive-field-type-unknown", `There is no type "${name}" that ${from.scope.name} can import.`, {
    next: suggest(name, known),
  });
}

function importsFile(draft: Draft, path: string, target: string, seen = new Set<string>()): boolean {
  if (path === target) return true;
  if (seen.has(path)) return false;
  seen.add(path);
  const { project } = draft;
  const values = (project.outline(path)?.imports ?? []).flatMap(({ isType, names }) =>
    isType ? [] : (names?.items ?? []),
  );
  return values.some(({ local, isType }) => {
    const found = isType ? undefined : resolveName(project, path, local);
    const next = found?.kind === "declaration" ? found.path : undefined;
    return next?.endsWith(".constant.ts") && importsFile(draft, next, target, seen);
  });
}

/** The name for a base type such as `Int` or `String` in a file. It adds the import where one is needed. */
export function importBaseType(draft: Draft, path: string, type: string, dialect: Dialect): string {
  if (BASE_TYPES.includes(type)) {
    const name = type === "Any" && dialect.isEarly ? "JSON" : type;
    return ensureImport(draft, path, { source: dialect.framework("base"), name });
  }
  const outline = draft.outline(path);
  const isHidden = findImport(outline, type) !== undefined || outline.declarations.some(({ name }) => name === type);
  return isHidden ? `globalThis.${type}` : type;
}

/** Imports an element into a module's constant file, and returns what the file calls it. */
export function importElement(draft: Draft, from: Module, element: Element, dialect: Dialect): string {
  const path = partPath(from, "constant");
  if (element.kind === "base") return importBaseType(draft, path, element.name, dialect);
  const { module, name } = element;
  const target = partPath(module, "constant");
  if (target === path && element.kind === "enum") return name;
  if (module.scope.path !== from.scope.path) {
    const local = scopeIdentifier(module.scope);
    return `${ensureImport(draft, path, { source: dialect.scope(module.scope), name: "cnst", local })}.${name}`;
  }
  if (importsFile(draft, target, path)) {
    const circle =
      target === path
        ? `${moduleLabel(from)} hold itself`
        : `a circle of imports between ${moduleLabel(from)} and ${moduleLabel(module)}`;
    throw new Failure("primitive-field-type-circular", `${name} would make ${circle}, which fails at start-up.`, {
      next: element.kind === "relation" ? `Use the type "ID" with "ref": "${module.name}".` : undefined,
    });
  }
  return ensureImport(draft, path, { source: relativeSpecifier(parentPath(path), target.replace(/\.ts$/, "")), name });
}
