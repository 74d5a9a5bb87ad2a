// How much each module holds. It is stored apart, so that a large workspace is summed up without building its graph.

import type { Scope } from "../../akan/module";
import type { Project } from "../../project/project";
import { storedQuery } from "../../project/project";
import { sourceFolders } from "../../project/source-files";
import { endpointsOf } from "../api/endpoints";
import { moduleApi } from "../api/module-api";
import { unreadableProblem } from "../api/served";
import { folderLinks } from "./folder-links";
import type { NodeKind } from "./graph";

export type Counts = Partial<Record<NodeKind | "field", number>>;

export interface GraphOverview {
  nodes: number;
  /** `module` is null for the folders of a scope that are in no module. */
  groups: { owner: string; module: string | null; counts: Counts }[];
  notChecked: string[];
}

function add(counts: Counts, kind: keyof Counts, amount = 1): void {
  if (amount > 0) counts[kind] = (counts[kind] ?? 0) + amount;
}

export const folderCounts = storedQuery("folder-counts", (project, folder) => {
  const { module = null, files, unreadable } = folderLinks(project, folder);
  // A model is declared by several classes, which are one node.
  const kinds = new Map(Object.values(files).flatMap((holders) => holders.map(({ id, node }) => [id, node?.[0]])));
  const counts: Counts = {};
  for (const kind of kinds.values()) if (kind) add(counts, kind);
  const api = module === null ? null : moduleApi(project, folder);
  add(counts, "field", api?.fields.length ?? 0);
  for (const { origin, slice, returns } of api ? endpointsOf(api) : []) {
    // The root slice's list and insight are one node.
    if (origin === "generated" && (slice === undefined || returns?.depth))
      add(counts, slice === undefined ? "endpoint" : "slice");
  }
  return { module, counts, unreadable };
});

export function graphOverview(project: Project, scopes: readonly Scope[]): GraphOverview {
  const overview: GraphOverview = { nodes: 0, groups: [], notChecked: [] };
  for (const { path: owner } of scopes) {
    const byModule = new Map<string | null, Counts>();
    for (const folder of sourceFolders(project, owner)) {
      project.dropIfLarge();
      const { module, counts, unreadable } = folderCounts(project, folder);
      overview.notChecked.push(...unreadable.map(unreadableProblem));
      for (const [kind, amount] of Object.entries(counts) as [keyof Counts, number][]) {
        const sums = byModule.get(module) ?? {};
        byModule.set(module, sums);
        add(sums, kind, amount);
        if (kind !== "field") overview.nodes += amount;
      }
    }
    for (const [module, counts] of byModule) overview.groups.push({ owner, module, counts });
  }
  return overview;
}
