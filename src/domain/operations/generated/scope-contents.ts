// The form of each generated file is the one that release 3.0 of the framework writes.

import type { ModuleKind, Role } from "../../akan/conventions";
import { hasPart, type Module, type Scope, scopeAlias, scopeIdentifier } from "../../akan/module";
import { capitalise } from "../../text/words";

/** A module as generated code names it: `m` is its name, `M` its class, and `dir` its folder from `lib/`. */
export interface NamedModule {
  m: string;
  M: string;
  dir: string;
  kind: ModuleKind;
  module: Module;
}

export interface NamedLib {
  /** The lib's name as an identifier. */
  id: string;
  alias: string;
  modules: Module[];
}

/** What a scope's generated files are made from. */
export class ScopeContents {
  readonly modules: NamedModule[];
  readonly libs: NamedLib[];
  /** The scope's name as a string literal. */
  readonly literal: string;

  constructor(
    readonly scope: Scope,
    modules: Module[],
    libs: { scope: Scope; modules: Module[] }[],
  ) {
    this.literal = JSON.stringify(scope.name);
    this.modules = modules.map((module) => ({
      m: module.name,
      M: capitalise(module.name),
      dir: `.${module.path.slice(`${scope.path}/lib`.length)}`,
      kind: module.kind,
      module,
    }));
    this.libs = libs.map((lib) => ({
      id: scopeIdentifier(lib.scope),
      alias: JSON.stringify(scopeAlias(lib.scope)).slice(1, -1),
      modules: lib.modules,
    }));
  }

  /** The modules of some kinds, in that order, that have a file of a role. */
  having(role: Role, ...kinds: ModuleKind[]): NamedModule[] {
    return kinds.flatMap((kind) => this.modules.filter((named) => named.kind === kind && hasPart(named.module, role)));
  }
}

/** Joins groups of lines with a blank line between them. */
export function sections(...groups: (string | string[])[][]): string {
  return `${groups
    .map((group) => group.flat().join("\n"))
    .filter(Boolean)
    .join("\n\n")}\n`;
}
