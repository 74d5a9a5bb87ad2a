// The names that are taken in the one `fetch` and the one store that an app shares with its libs.

import { type ModuleAddress, partPath, type Scope } from "../akan/module";
import type { Draft } from "../editing/draft";
import { mentions } from "../project/source-files";
import type { NameTable } from "../symbols/derived-names";
import { derivedNames } from "../symbols/derived-names";
import { BUILT_IN_MEMBERS } from "../symbols/framework-names";
import { findClaimant } from "./shared-names";

const TABLES: readonly NameTable[] = ["fetch", "action", "method"];

export function isGeneratedName({ project }: Draft, scope: Scope, name: string): boolean {
  if ([BUILT_IN_MEMBERS.store, BUILT_IN_MEMBERS.service, BUILT_IN_MEMBERS.fetch].some((names) => names.includes(name)))
    return true;
  const claimant = findClaimant(project, scope, (address) => {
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

/** The module that has an endpoint, or a job, of this name. */
export function entryOwner(
  { project }: Draft,
  scope: Scope,
  kind: "endpoint" | "internal",
  name: string,
): ModuleAddress | undefined {
  return findClaimant(project, scope, (address) => {
    const path = partPath(address, "signal");
    const signals = mentions(project, path, name) ? project.outline(path)?.signals : undefined;
    return (signals ?? []).some(
      ({ role, builder }) => role === kind && builder?.object.items.some((entry) => entry.name === name),
    );
  });
}
