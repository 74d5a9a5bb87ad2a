import type { FileTree, FolderEntry } from "../../domain/project/file-tree";
import { childPath } from "../../domain/project/paths";
import type { Project, ProjectLayout } from "../../domain/project/project";
import { storedQuery } from "../../domain/project/project";
import { type Enters, walk } from "../../domain/project/walk";
import { isDenied } from "../../domain/secrets/denied-paths";

/** A mobile build makes thousands of folders, and copies no secret file into them. */
const NATIVE_BUILD = /\/(android|ios)\/(.+\/)?(build|DerivedData)$/;

/** Skips third-party folders such as `node_modules`, whose certificates and test keys are not the user's secrets. */
const enters: Enters = (path, role) => isDenied(path) || (role !== "foreign" && !NATIVE_BUILD.test(path));

/** Keyed by the listing itself, since a project returns the same array while a folder is unchanged. */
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
        // `walk` may skip a linked folder. If the link's name, such as `secrets`, marks it as secret, it is walked too.
        else if (kind === "folder" && isLink && !isDenied(folder)) starts.push(childPath(folder, name));
      }
    }
  }
  return { files: [...found], gitEntries };
}

const secretFiles = storedQuery("secret-files", findSecretFiles);

export function secretFilesOf(project: ProjectLayout): ReturnType<typeof findSecretFiles> {
  // The cast is safe: the search only lists folders, which a `ProjectLayout` can do.
  return secretFiles(project as Project);
}
