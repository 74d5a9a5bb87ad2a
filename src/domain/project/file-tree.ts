import { baseName, parentPath } from "./paths";

export interface FolderEntry {
  name: string;
  /** What the entry is, after following a link. A dangling link or a device is `other`. */
  kind: "file" | "folder" | "other";
  isLink: boolean;
  /** Where a linked folder leads, as a workspace path. Only a project's listings have it. */
  target?: string;
}

export interface FileTree {
  /** A folder's entries by name; none where it is absent. */
  list(folder: string): readonly FolderEntry[];
}

/** Stands for the content of a file that cannot be read. It is a lone surrogate, so no decoded text equals it. */
export const UNREADABLE = "\uD800";

export function isHidden({ name }: Pick<FolderEntry, "name">): boolean {
  return name.startsWith(".");
}

export function entryAt(tree: FileTree, path: string): FolderEntry | undefined {
  const entries = tree.list(parentPath(path));
  const name = baseName(path);
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    const entry = entries[middle] as FolderEntry;
    if (entry.name === name) return entry;
    if (entry.name < name) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

/** Whether the path is a link, or lies below one. */
export function isLinked(tree: FileTree, path: string): boolean {
  return path !== "" && (entryAt(tree, path)?.isLink === true || isLinked(tree, parentPath(path)));
}
