import type { FileTree, FolderEntry } from "../../domain/project/file-tree";
import { childPath } from "../../domain/project/paths";
import { type Enters, walk } from "../../domain/project/walk";
import { isDenied } from "../../domain/secrets/denied-paths";

/** A mobile build makes thousands of folders, and copies no secret file into them. */
const NATIVE_BUILD = /\/(android|ios)\/(.+\/)?(build|DerivedData)$/;

/** Other people's certificates and test keys are no secrets. */
const enters: Enters = (path, role) => isDenied(path) || (role !== "foreign" && !NATIVE_BUILD.test(path));

/** A project gives the same listing again for as long as its folder is unchanged. */
const deniedEntries = new WeakMap<readonly FolderEntry[], FolderEntry[]>();

function deniedIn(folder: string, entries: readonly FolderEntry[]): FolderEntry[] {
  const denied = deniedEntries.get(entries) ?? entries.filter(({ name }) => isDenied(childPath(folder, name)));
  deniedEntries.set(entries, denied);
  return denied;
}

/** The secret files in every folder of a workspace, ignored ones included. */
export function findSecretFiles(tree: FileTree): string[] {
  const found = new Set<string>();
  const starts = [""];
  for (const start of starts) {
    for (const { path: folder, entries } of walk(tree, start, enters)) {
      for (const { name, kind, isLink } of deniedIn(folder, entries)) {
        if (kind === "file") found.add(childPath(folder, name));
        // The walk passes over a link to a folder that has another name here, but only this name marks it as secret.
        else if (kind === "folder" && isLink && !isDenied(folder)) starts.push(childPath(folder, name));
      }
    }
  }
  return [...found];
}
