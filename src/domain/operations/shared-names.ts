// An app and its libs register their models, scalars, enums and signals under one set of names.

import { sees } from "../akan/dependencies";
import { type ModuleAddress, moduleLabel, partPath, type Scope } from "../akan/module";
import { Failure } from "../failure";
import type { Project } from "../project/project";
import { mentions } from "../project/source-files";
import { FRAMEWORK_MODULES } from "../symbols/framework-names";
import { invalidInput } from "./inputs";

/** Whether the modules of two scopes end up in one server. This may read the source of every app. */
export function shareAnApp(project: Project, left: Scope, right: Scope): boolean {
  if (left.path === right.path) return true;
  if (left.type === "app" && right.type === "app") return false;
  return [left, right, ...project.scopes].some((top) => sees(project, top, left) && sees(project, top, right));
}

/**
 * The first module that `claims` a name, among those that end up in one server with the scope's. A file of theirs that
 * cannot be read may claim it too, so its failure is thrown.
 */
export function findClaimant(
  project: Project,
  scope: Scope,
  claims: (address: ModuleAddress) => boolean,
): ModuleAddress | undefined {
  const others = (scope.type === "lib" ? project.scopes : project.libs).filter(({ path }) => path !== scope.path);
  for (const each of [scope, ...others]) {
    const { value: claimant, failures } = project.catchingFailures(() => project.addressesIn(each).find(claims));
    const [failure] = failures.values();
    // Finding a dependency may read a whole scope, so it is asked last.
    if (!(claimant || failure) || !shareAnApp(project, scope, each)) continue;
    if (claimant) return claimant;
    throw failure;
  }
  return undefined;
}

function declares(project: Project, address: ModuleAddress, refName: string): boolean {
  if (address.kind === "service") return false;
  if (address.name === refName) return project.moduleAt(address) !== undefined;
  const path = partPath(address, "constant");
  return mentions(project, path, refName) && !!project.outline(path)?.enums.some((known) => known.refName === refName);
}

/** One name with two shapes stops the server from booting. Only an app's domain module may extend a lib's. */
export function requireFreeRefName(
  project: Project,
  scope: Scope,
  kind: "domain" | "scalar" | "enum",
  refName: string,
): void {
  const what = kind === "enum" ? "an enum" : "a module";
  if (FRAMEWORK_MODULES.includes(refName))
    throw invalidInput(`"${refName}" cannot name ${what}: the framework has that name.`);
  const isExtended = (other: ModuleAddress): boolean =>
    kind === "domain" && other.kind === kind && other.name === refName && other.scope.type === "lib";
  const owner = findClaimant(project, scope, (other) => !isExtended(other) && declares(project, other, refName));
  if (!owner) return;
  throw new Failure(
    kind === "enum" ? "primitive-enum-exists" : "primitive-module-exists",
    `"${refName}" cannot name ${what}: ${moduleLabel(owner)} declares it, and a server with both would not boot.`,
    { path: partPath(owner, "constant"), next: "Use that one as a type, or choose another name." },
  );
}
