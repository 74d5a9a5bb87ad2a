// Finds the apps, libs, packages and modules of a tree by their folders alone.

import { isBarrel, SCOPE_CONFIG, type ScopeType } from "../akan/conventions";
import { type Module, type ModuleAddress, moduleAddress, type Scope } from "../akan/module";
import { sortedByName } from "../text/name-order";
import type { FolderEntry } from "./file-tree";
import { entryAt, type FileTree, isHidden } from "./file-tree";
import { folderRole } from "./folder-roles";

const DISCOVERY_DEPTH = 4;

function foldersHolding(tree: FileTree, top: string, marker: string): string[] {
  const search = (folder: string, depth: number): string[] =>
    tree.list(folder).flatMap((entry) => {
      // The framework does not look for a scope in a folder called webkit.
      const isSearched = folderRole(entry.name, "group") === "source" && entry.name !== "webkit";
      if (entry.kind !== "folder" || isHidden(entry) || !isSearched) return [];
      const path = `${folder}/${entry.name}`;
      if (entryAt(tree, `${path}/${marker}`)) return [path.slice(top.length + 1)];
      return depth < DISCOVERY_DEPTH && !entry.isLink ? search(path, depth + 1) : [];
    });
  return sortedByName(search(top, 1), (name) => name);
}

/** Apps, then libs. */
export function findScopes(tree: FileTree): Scope[] {
  const ofType = (type: ScopeType): Scope[] =>
    foldersHolding(tree, `${type}s`, SCOPE_CONFIG).map((name) => ({ type, name, path: `${type}s/${name}` }));
  return [...ofType("app"), ...ofType("lib")];
}

export function findPackages(tree: FileTree): string[] {
  return foldersHolding(tree, "pkgs", "package.json");
}

export function findAddresses(tree: FileTree, scope: Scope): ModuleAddress[] {
  const folders = (path: string): string[] =>
    tree.list(path).flatMap((entry) => (entry.kind === "folder" ? [`${path}/${entry.name}`] : []));
  return [...folders(`${scope.path}/lib`), ...folders(`${scope.path}/lib/__scalar`)].flatMap(
    (folder) => addressOf(scope, folder) ?? [],
  );
}

/** The module that a path would lie in, judged by the path alone and not by the disk. */
export function addressOf(scope: Scope, path: string): ModuleAddress | undefined {
  const [top, first, second] = path.slice(scope.path.length + 1).split("/", 3);
  if (top !== "lib" || !first || isHidden({ name: first }) || first === "node_modules") return undefined;
  if (first === "__scalar") return second && !/^[_.]/.test(second) ? moduleAddress(scope, "scalar", second) : undefined;
  if (first.startsWith("__")) return undefined;
  return first.startsWith("_")
    ? moduleAddress(scope, "service", first.slice(1))
    : moduleAddress(scope, "domain", first);
}

/** A folder that is empty, or holds only what a sync left behind, is no module. */
export function findModule(
  { scope, kind, name, folderName, path }: ModuleAddress,
  entries: readonly FolderEntry[],
): Module | undefined {
  const isModule = entries.some((entry) => !isHidden(entry) && !isBarrel(entry.name));
  return isModule ? { scope, kind, name, folderName, path, entries } : undefined;
}
