// The names that are taken in the one `fetch` and the one store that an app shares with its libs.

import { type ModuleAddress, partPath, type Scope } from "../akan/module";
import type { Draft } from "../editing/draft";
import type { Project } from "../project/project";
import { mentions } from "../project/source-files";
import type { NameTable } from "../symbols/derived-names";
import { derivedNames } from "../symbols/derived-names";
import { BUILT_IN_MEMBERS } from "../symbols/framework-names";
import { shareAnApp } from "./shared-names";

const TABLES: readonly NameTable[] = ["fetch", "action", "method"];

/** The first module that `claims` a name, among those that end up in one app with the scope's. */
function findClaimant(
  draft: Draft,
  scope: Scope,
  claims: (project: Project, address: ModuleAddress) => boolean,
): ModuleAddress | undefined {
  const { project } = draft;
  const others = (scope.type === "lib" ? project.scopes : project.libs).filter(({ path }) => path !== scope.path);
  // Finding a dependency may read a whole scope, so it is asked last.
  return [scope, ...others]
    .flatMap((each) => project.addressesIn(each))
    .find((address) => claims(project, address) && shareAnApp(project, scope, address.scope));
}

export function isGeneratedName(draft: Draft, scope: Scope, name: string): boolean {
  if ([BUILT_IN_MEMBERS.store, BUILT_IN_MEMBERS.service, BUILT_IN_MEMBERS.fetch].some((names) => names.includes(name)))
    return true;
  const claimant = findClaimant(draft, scope, (project, address) => {
    const isNamed = address.kind === "domain" && name.toLowerCase().includes(address.name.toLowerCase());
    const module = isNamed ? project.moduleAt(address) : undefined;
    return (
      module !== undefined &&
      (name === `${module.name}Model` ||
        TABLES.some((table) => derivedNames(project, module, table).byName.get(name)?.yields))
    );
  });
  return claimant !== undefined;
}

export function endpointOwner(draft: Draft, scope: Scope, name: string): ModuleAddress | undefined {
  return findClaimant(draft, scope, (project, address) => {
    const path = partPath(address, "signal");
    const signals = mentions(project, path, name) ? project.outline(path)?.signals : undefined;
    return (signals ?? []).some(
      ({ role, builder }) => role === "endpoint" && builder?.object.items.some((entry) => entry.name === name),
    );
  });
}
