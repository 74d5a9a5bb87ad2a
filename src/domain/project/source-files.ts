import { isGenerated, isSourceFile, SCOPE_CONFIG } from "../akan/conventions";
import type { Scope } from "../akan/module";
import { isDenied } from "../secrets/denied-paths";
import type { FileView } from "./file-view";
import { childPath } from "./paths";
import { isHidden } from "./workspace";

const NEVER_SOURCE = ["node_modules", "dist"];
const ROOT_ASSETS = ["public", "android", "ios"];

/** A scope's hand-written TypeScript. Linked folders are not entered, since they may form a loop. */
export function sourceFilesOf(
  view: FileView,
  scope: Scope,
  wanted: (name: string) => boolean = isSourceFile,
): string[] {
  const files: string[] = [];
  const visit = (folder: string): void => {
    for (const entry of view.list(folder)) {
      const { name, kind } = entry;
      if (kind === "folder") {
        const isSkipped = isHidden(entry) || entry.isLink || NEVER_SOURCE.includes(name);
        if (!isSkipped && !(folder === scope.path && ROOT_ASSETS.includes(name))) visit(`${folder}/${name}`);
      } else if (kind === "file" && wanted(name) && !isHidden(entry)) {
        const path = `${folder}/${name}`;
        if (!isGenerated(path, scope) && !isDenied(path)) files.push(path);
      }
    }
  };
  visit(scope.path);
  return files;
}

/** Whether a file holds a word at all, which decides whether it is worth parsing. */
export function mentions(view: FileView, path: string, word: string): boolean {
  return view.text(path)?.includes(word) ?? false;
}

const TEXT_FILE = /\.([cm]?[jt]sx?|jsonc?|mdc?|css|ya?ml|toml)$|^\.gitignore$/;
const TOOL_FOLDERS = ["dist", ".git", ".akan", ".next", "android", "ios"];
/** Below the top of the workspace, a scope or a package, these are ordinary names. */
const TOP_FOLDERS = ["local", "public"];

function isNeverEdited(view: FileView, parent: string, name: string): boolean {
  if (name === "node_modules") return true;
  if (TOP_FOLDERS.includes(name))
    return ["package.json", SCOPE_CONFIG].some((marker) => view.entry(childPath(parent, marker)));
  // A module may have any name.
  return TOOL_FOLDERS.includes(name) && !`${parent}/`.includes("/lib/");
}

/** Every source, config and document of the workspace, generated ones included. */
export function textFilesIn(view: FileView, folder = ""): string[] {
  return view.list(folder).flatMap(({ name, kind, isLink }) => {
    const path = childPath(folder, name);
    if (isLink || isDenied(path)) return [];
    if (kind === "folder") return isNeverEdited(view, folder, name) ? [] : textFilesIn(view, path);
    return TEXT_FILE.test(name) ? [path] : [];
  });
}
