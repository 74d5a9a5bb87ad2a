import type { FileTree, FolderEntry } from "../../domain/project/file-tree";
import { childPath } from "../../domain/project/paths";
import type { Project, ProjectLayout } from "../../domain/project/project";
import { storedQuery } from "../../domain/project/project";
import { type Enters, walk } from "../../domain/project/walk";
import { isDenied } from "../../domain/secrets/denied-paths";

/** A mobile build makes thousands of folders, and copies no secret file into them. */
const NATIVE_BUILD = /\/(android|ios)\/(.+\/)?(build|DerivedData)$/;

/** Other people's certificates and test keys are no secrets. */
const enters: Enters = (path, role) => isDenied(path) || (role !== "foreign" && !NATIVE_BUILD.test(path));

/** A project gives the same listing again for as long as its folder is unchanged. */
const notedEntries = new WeakMap<readonly FolderEntry[], FolderEntry[]>();

function notedIn(folder: string, entries: readonly FolderEntry[]): FolderEntry[] {
  const noted =
    notedEntries.get(entries) ?? entries.filter(({ name }) => name === ".git" || isDenied(childPath(folder, name)));
  notedEntries.set(entries, noted);
  return noted;
}

/** The secret files in every folder of a workspace, ignored ones included. The sandbox also needs each `.git`. */
function findSecretFiles(tree: FileTree): { files: string[]; gitEntries: string[] } {
  const gitEntries: string[] = [];
  const found = new Set<string>();
  const starts = [""];
  for (const start of starts) {
    for (const { path: folder, entries } of walk(tree, start, enters)) {
      for (const { name, kind, isLink } of notedIn(folder, entries)) {
        if (name === ".git" && !isDenied(folder)) gitEntries.push(childPath(folder, name));
        else if (kind === "file") found.add(childPath(folder, name));
        // The walk passes over a link to a folder that has another name here, but only this name marks it as secret.
        else if (kind === "folder" && isLink && !isDenied(folder)) starts.push(childPath(folder, name));
      }
    }
  }
  return { files: [...found], gitEntries };
}

const secretFiles = storedQuery("secret-files", findSecretFiles);

export function secretFilesOf(project: ProjectLayout): ReturnType<typeof findSecretFiles> {
  // The search only lists folders, which any project can.
  return secretFiles(project as Project);
}
