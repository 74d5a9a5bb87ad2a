import type { FolderEntry } from "../project/file-tree";
import { capitalise } from "../text/words";
import type { ModuleKind, Role, ScopeType, Surface } from "./conventions";

/** An app or a lib. */
export interface Scope {
  type: ScopeType;
  name: string;
  path: string;
}

/** Where a module is, or would be. */
export interface ModuleAddress {
  scope: Scope;
  kind: ModuleKind;
  name: string;
  folderName: string;
  path: string;
}

export interface Module extends ModuleAddress {
  entries: readonly FolderEntry[];
}

export function moduleAddress(scope: Scope, kind: ModuleKind, name: string): ModuleAddress {
  const folderName = kind === "service" ? `_${name}` : name;
  return {
    scope,
    kind,
    name,
    folderName,
    path: `${scope.path}/lib/${kind === "scalar" ? "__scalar/" : ""}${folderName}`,
  };
}

export type ModulePart = Role | Surface | "abstract";

export function partFileName({ name }: ModuleAddress, part: ModulePart): string {
  if (part === "abstract") return `${name}.abstract.md`;
  return part < "a" ? `${capitalise(name)}.${part}.tsx` : `${name}.${part}.ts`;
}

export function partPath(module: ModuleAddress, part: ModulePart): string {
  return `${module.path}/${partFileName(module, part)}`;
}

export function hasPart(module: Module, part: ModulePart): boolean {
  const fileName = partFileName(module, part);
  return module.entries.some(({ name, kind }) => name === fileName && kind === "file");
}

export function moduleLabel({ scope, name }: ModuleAddress): string {
  return `${scope.name}:${name}`;
}

export function scopeAlias({ type, name }: Scope): string {
  return `@${type}s/${name}`;
}

/** A scope's name as generated code spells it. */
export function scopeIdentifier({ name }: Scope): string {
  return name.replace(/[^\p{ID_Continue}]+(.?)/gu, (_, letter: string) => letter.toUpperCase()).replace(/^(?=\d)/, "_");
}

export interface ModuleChoice {
  app?: string;
  module?: string;
}

/** Reports and suggestions call a module `nursery:plant`, so people paste that back as its name. */
export function moduleChoice({ app, module }: ModuleChoice): ModuleChoice {
  const [, scope, name] = /^([^:]+):(.+)$/.exec(module ?? "") ?? [];
  return scope !== undefined && (app ?? scope) === scope ? { app: scope, module: name } : { app, module };
}
