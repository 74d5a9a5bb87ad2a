// Finds apps, libs and modules by the names that people type.

import { type Module, moduleLabel, type Scope } from "../akan/module";
import { Failure } from "../failure";
import { suggest } from "../text/near-matches";
import type { ProjectLayout } from "./project";

/** Typed names are composed (NFC), while names from a Mac's disk may be decomposed (NFD). */
function isSameName(left: string, right: string): boolean {
  return left === right || left.normalize() === right.normalize();
}

/** Matches a module's name or its folder's. */
export function modulesNamed(project: ProjectLayout, name: string, scopes = project.scopes): Module[] {
  return scopes
    .flatMap((scope) => project.addressesIn(scope))
    .filter((address) => isSameName(address.name, name) || isSameName(address.folderName, name))
    .flatMap((address) => project.moduleAt(address) ?? []);
}

/** Takes a name, or a path such as `libs/shop` where an app has the same name. */
export function requireScope(project: ProjectLayout, name: string): Scope {
  const scope = project.scopes.find((known) => isSameName(known.name, name) || isSameName(known.path, name));
  if (scope) return scope;
  project.strictly(() => project.searchScopes());
  const next = suggest(
    name,
    project.scopes.map((known) => known.name),
  );
  throw new Failure("scope-not-found", `There is no app or lib "${name}".`, { next });
}

export function requireModules(project: ProjectLayout, name: string, scopes = project.scopes): [Module, ...Module[]] {
  const [first, ...rest] = project.strictly(() => modulesNamed(project, name, scopes));
  if (first) return [first, ...rest];
  const elsewhere = modulesNamed(project, name).map(moduleLabel);
  const names = scopes.flatMap((scope) => project.modulesOf(scope)).map((module) => module.name);
  const place = scopes.length === 1 ? ` in ${scopes[0]?.name}` : "";
  throw new Failure("module-not-found", `There is no module "${name}"${place}.`, {
    next: elsewhere.length > 0 ? `Did you mean ${elsewhere.join(" or ")}?` : suggest(name, names),
  });
}
