import { isGenerated, isSourceFile, isTextFile } from "../akan/conventions";
import type { Scope } from "../akan/module";
import { isDenied } from "../secrets/denied-paths";
import { isHidden } from "./file-tree";
import { baseName, childPath } from "./paths";
import { type Project, type ProjectLayout, query, storedQuery } from "./project";
import { walk } from "./walk";

/** The folders of a scope or a package that may hold hand-written source. */
export const sourceFolders = storedQuery("source-folders", (project, top): string[] =>
  walk(project, top, (path, role, place) => {
    if (role !== "source" || isHidden({ name: baseName(path) }) || isDenied(`${path}/file`)) return false;
    // A module folder counts even if git ignores it. Checking each against the ignore rules would be slow.
    return place === "modules" || !project.isIgnored(path);
  }).map(({ path }) => path),
);

/** The hand-written TypeScript directly in one folder of a scope. */
export function sourceFilesIn(project: ProjectLayout, scope: Scope, folder: string): string[] {
  const files: string[] = [];
  for (const entry of project.listWritten(folder)) {
    if (entry.kind !== "file" || !isSourceFile(entry.name) || isHidden(entry)) continue;
    const path = `${folder}/${entry.name}`;
    if (!isGenerated(path, scope) && !isDenied(path)) files.push(path);
  }
  return files;
}

const scopeFiles = query("source-files", (project, key) => {
  const scope: Scope = JSON.parse(key);
  return sourceFolders(project, scope.path).flatMap((folder) => sourceFilesIn(project, scope, folder));
});

/** `scope` may also stand for a package. */
export function sourceFilesOf(project: Project, scope: Scope): readonly string[] {
  return scopeFiles(project, JSON.stringify(scope));
}

/** Whether a file holds a word at all, which decides whether it is worth parsing. */
export function mentions(project: ProjectLayout, path: string, word: string): boolean {
  return project.text(path)?.includes(word) ?? false;
}

/** Every source, config and document of the workspace, generated ones included. */
export function textFilesOf(project: ProjectLayout): string[] {
  return walk(project, "", (path, role) => role === "source" && !project.entry(path)?.isLink)
    .flatMap(({ path, entries }) =>
      entries.flatMap(({ name, kind, isLink }) =>
        kind === "file" && !isLink && isTextFile(name) ? [childPath(path, name)] : [],
      ),
    )
    .filter((path) => !isDenied(path))
    .sort();
}
