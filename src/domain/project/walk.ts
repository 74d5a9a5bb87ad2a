// The one walk over a workspace's folders.
import { SCOPE_CONFIG } from "../akan/conventions";
import type { FileTree, FolderEntry } from "./file-tree";
import { type FolderPlace, type FolderRole, folderRole } from "./folder-roles";
import { childPath, isWithin } from "./paths";

export interface WalkedFolder {
  path: string;
  entries: readonly FolderEntry[];
}

/** Decides on each folder that the walk could enter. `place` is that of its parent. */
export type Enters = (path: string, role: FolderRole, place: FolderPlace) => boolean;

function placeOf(folder: string, entries: readonly FolderEntry[]): FolderPlace {
  if (folder.endsWith("/lib") || folder.endsWith("/lib/__scalar")) return "modules";
  if (/^(apps|libs|pkgs)$/.test(folder)) return "group";
  return entries.some(({ name }) => name === "package.json" || name === SCOPE_CONFIG) ? "top" : "inner";
}

/**
 * A link that is a scope or a module is followed.
 * Any other must lead outside `apps` and `libs`, whose files are found under their own paths.
 */
function followsLink(path: string, { target }: FolderEntry, place: FolderPlace): boolean {
  if (target === undefined || isWithin(target, path) || /^[./]*$/.test(target)) return false;
  return place === "modules" || place === "group" || !/^(apps|libs)(\/|$)/.test(target);
}

/** A folder and those below it, parents first. No link is followed to a place that a link above it led to. */
export function walk(tree: FileTree, start: string, enters: Enters = (_, role) => role === "source"): WalkedFolder[] {
  const found: WalkedFolder[] = [];
  const visit = (folder: string, followed: readonly string[]): void => {
    const entries = tree.list(folder);
    found.push({ path: folder, entries });
    let place: FolderPlace | undefined;
    for (const entry of entries) {
      if (entry.kind !== "folder") continue;
      const { name, isLink, target = "" } = entry;
      const path = childPath(folder, name);
      place ??= placeOf(folder, entries);
      if (isLink && (!followsLink(path, entry, place) || followed.some((known) => isWithin(target, known)))) continue;
      if (enters(path, folderRole(name, place), place)) visit(path, isLink ? [...followed, target] : followed);
    }
  };
  visit(start, []);
  return found;
}

export function filesIn({ path, entries }: WalkedFolder): string[] {
  return entries.flatMap(({ name, kind }) => (kind === "file" ? [childPath(path, name)] : []));
}
