// What a module does beyond its fields and endpoints, for its context.
import type { Role } from "../akan/conventions";
import { type Module, moduleLabel } from "../akan/module";
import { isWithin } from "../project/paths";
import type { Project } from "../project/project";
import { mentions, sourceFilesIn } from "../project/source-files";
import { walk } from "../project/walk";
import { capitalise } from "../text/words";
import { type AkanSymbol, type SymbolKind, symbolsIn, symbolsOf } from "./declarations";
import { lineageOf } from "./scope-names";
import { usesIn } from "./uses";

export interface Declared {
  symbol: AkanSymbol;
  inheritedFrom?: string;
}

/** A module's symbols of one kind, then those of the lib modules that it extends and does not override. */
export function declaredIn(project: Project, module: Module, role: Role, kind: SymbolKind): Declared[] {
  const byName = new Map<string, Declared>();
  for (const owner of lineageOf(project, module)) {
    const inheritedFrom = owner.path === module.path ? undefined : moduleLabel(owner);
    for (const symbol of symbolsOf(project, [owner], role, kind))
      if (!byName.has(symbol.name)) byName.set(symbol.name, { symbol, inheritedFrom });
  }
  return [...byName.values()];
}

/** The pages and layouts that use one of a module's symbols themselves. Any scope's may use a lib's. */
export function pagesUsing(project: Project, module: Module): AkanSymbol[] {
  const owners = lineageOf(project, module);
  const usesModule = (path: string): boolean =>
    (mentions(project, path, module.name) || mentions(project, path, capitalise(module.name))) &&
    usesIn(project, path).some(({ links }) =>
      links.some(({ symbol }) => owners.some((owner) => isWithin(owner.path, symbol.path))),
    );
  return (module.scope.type === "app" ? [module.scope] : project.scopes)
    .flatMap((scope) =>
      walk(project, `${scope.path}/page`, (_path, role) => role === "source").flatMap(({ path }) =>
        sourceFilesIn(project, scope, path),
      ),
    )
    .filter(usesModule)
    .flatMap((path) => symbolsIn(project, path).filter(({ kind }) => kind === "page"));
}
