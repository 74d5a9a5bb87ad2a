import { isWithin } from "../project/paths";
import { mentions, sourceFilesOf } from "../project/source-files";
import { tolerant } from "../project/tolerant-view";
import type { SourceWorkspace } from "../project/workspace";
import { SCOPE_CONFIG } from "./conventions";
import { type Module, type Scope, scopeAlias } from "./module";

const known = new WeakMap<SourceWorkspace, Map<string, boolean>>();

/** The libs that a scope imports, directly or through another lib. This may read all of the scope's source. */
export function libsOf(workspace: SourceWorkspace, scope: Scope): Scope[] {
  return workspace.libs.filter((lib) => dependsOn(workspace, scope, lib));
}

/** Searches outwards from the lib, so that the scope's source is searched only for libs that lead to it. */
export function dependsOn(workspace: SourceWorkspace, scope: Scope, lib: Scope): boolean {
  if (scope.path === lib.path) return false;
  const leading = new Map([[lib.path, lib]]);
  for (const target of leading.values()) {
    if (importsDirectly(workspace, scope, target)) return true;
    for (const other of workspace.libs) {
      if (other.path !== scope.path && !leading.has(other.path) && importsDirectly(workspace, other, target))
        leading.set(other.path, other);
    }
  }
  return false;
}

function importsDirectly(workspace: SourceWorkspace, scope: Scope, lib: Scope): boolean {
  const answers = known.get(workspace) ?? new Map<string, boolean>();
  known.set(workspace, answers);
  const key = `${scope.path}\n${lib.path}`;
  const answer = answers.get(key) ?? findImport(workspace, scope, lib);
  answers.set(key, answer);
  return answer;
}

function findImport(workspace: SourceWorkspace, scope: Scope, lib: Scope): boolean {
  const { view } = tolerant(workspace.view);
  const config = view.details(`${scope.path}/${SCOPE_CONFIG}`, "defaultExport");
  const declared = config?.kind === "object" ? config.entries.libs : undefined;
  if (declared?.kind === "array" && declared.items.some((item) => item.kind === "literal" && item.value === lib.name))
    return true;
  // Workspaces from before 3.0 import a lib as `@shared`.
  const aliases = [scopeAlias(lib), `@${lib.name}`];
  return sourceFilesOf(view, scope).some((path) => {
    const sources = aliases.some((alias) => mentions(view, path, alias)) ? view.details(path, "sources") : [];
    return sources?.some((source) => aliases.some((alias) => isWithin(alias, source)));
  });
}

/** The libs' modules of the same name, which a module extends by spreading them. */
export function extendedModules(workspace: SourceWorkspace, module: Module): Module[] {
  const namesakes = workspace.libs.flatMap((lib) =>
    lib.path === module.scope.path ? [] : (workspace.module(lib, module.kind, module.name) ?? []),
  );
  return namesakes.length > 1 ? namesakes.filter(({ scope }) => dependsOn(workspace, module.scope, scope)) : namesakes;
}
