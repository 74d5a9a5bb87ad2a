// The chain that a page or a layout exports, such as `page().param(…).render(…)`.

import type { Project } from "../project/project";
import type { Origin } from "../syntax/code";
import type { Named } from "../syntax/outline";
import type { SourceFile } from "./rule";

interface RouteChain {
  /** The word `page`, `layout` or `rootLayout`. */
  head: Named;
  isPage: boolean;
  params: Named[];
}

/** Undefined where the default export is no chain, or one that cannot be read whole. */
export function readChain(project: Project, { path, uses }: SourceFile): RouteChain | undefined {
  const params: Named[] = [];
  const exported = project.details(path, "code")?.defaultExport;
  let link: Origin | undefined = exported?.kind === "binding" ? exported.value : exported;
  for (; link?.kind === "result" && link.of.kind === "member"; link = link.of.of) {
    if (link.of.name !== "param") continue;
    const method = link.of;
    const name = uses.find(
      ({ reference: { kind, owner } }) =>
        kind === "string" && owner.kind === "parameter" && owner.of === method && owner.index === 0,
    )?.reference;
    if (!name) return undefined;
    params.unshift(name);
  }
  const factory = link?.kind === "result" ? link.of : undefined;
  const imported = factory?.kind === "binding" ? factory.value : undefined;
  if (imported?.kind !== "import" || !imported.source.startsWith("akanjs")) return undefined;
  const head = uses.find(({ reference }) => reference.kind === "variable" && reference.owner === factory)?.reference;
  return head && { head, isPage: imported.name === "page", params };
}
