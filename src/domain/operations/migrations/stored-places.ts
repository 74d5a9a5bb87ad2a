// Where in an app's tables the values of a field lie.

import { libsOf } from "../../akan/dependencies";
import { type DeclaredField, fieldsOf } from "../../akan/model";
import { type Module, partPath, type Scope } from "../../akan/module";
import type { Project } from "../../project/project";
import { resolveName } from "../../symbols/exports";
import type { Field } from "../../syntax/outline";
import { declaredTypeName } from "../fields/field-type";

export interface StoredPlace {
  table: string;
  /** The keys that lead from a row to the value. */
  path: string[];
}

/** The step of a path that stands for each item of a list or a map. */
export const EACH = "*";

/** The steps from a field to the values that a change concerns, or undefined where it concerns none of that field's. */
export type StepsInto = (declared: DeclaredField) => string[] | undefined;

/** The steps from a field to each of its elements. */
export function stepsToElements(field: Field): string[] {
  const { depth, isMap } = declaredTypeName(field);
  return Array.from({ length: depth + Number(isMap) }, () => EACH);
}

function heldScalar(project: Project, { module, field }: DeclaredField): Module | undefined {
  const found = resolveName(project, partPath(module, "constant"), declaredTypeName(field).name);
  if (found.kind !== "declaration") return undefined;
  const holder = project.moduleHolding(found.path);
  const isModel = project.outline(found.path)?.models.some(({ name }) => name === found.name);
  return holder?.kind === "scalar" && isModel ? holder : undefined;
}

function pathsIn(project: Project, module: Module, stepsInto: StepsInto, outer: readonly Module[]): string[][] {
  // A computed field is not stored.
  const stored = fieldsOf(project, module, "model").fields.filter(({ field }) => field.kind !== "resolve");
  return stored.flatMap((declared) => {
    const { field } = declared;
    const steps = stepsInto(declared);
    if (steps) return [[field.name, ...steps]];
    const scalar = heldScalar(project, declared);
    if (!scalar || outer.some(({ path }) => path === scalar.path)) return [];
    const inner = pathsIn(project, scalar, stepsInto, [...outer, scalar]);
    return inner.map((path) => [field.name, ...stepsToElements(field), ...path]);
  });
}

/** `only` names the one table that can hold them, where that is known. It saves reading every model. */
export function storedPlaces(project: Project, app: Scope, stepsInto: StepsInto, only?: string): StoredPlace[] {
  const places = new Map<string, StoredPlace>();
  for (const address of [app, ...libsOf(project, app)].flatMap((scope) => project.addressesIn(scope))) {
    const table = address.name;
    const module = address.kind === "domain" && (only ?? table) === table ? project.moduleAt(address) : undefined;
    // An app's model that extends a lib's shares its table.
    for (const path of module ? pathsIn(project, module, stepsInto, []) : [])
      places.set(JSON.stringify([table, path]), { table, path });
  }
  return [...places.values()];
}
