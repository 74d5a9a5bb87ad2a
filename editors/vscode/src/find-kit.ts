import { realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, relative, sep } from "node:path";

export interface Search {
  /** The user's setting, which no workspace can set. */
  configured: string;
  /** The editor's folders, and any Akan workspace inside them. */
  folders: readonly string[];
  isTrusted: boolean;
  env: NodeJS.ProcessEnv;
}

/** How to start akan-kit. Its own arguments follow `args`. */
export interface Kit {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

const INSTALLED_BIN = join("node_modules", "akan-kit", "bin", "akan.cjs");

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function withAncestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withAncestors(dirname(folder))];
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Undefined where there is none that may be run. Nothing of an untrusted workspace is, even where PATH leads into it. */
export function findKit({ configured, folders, isTrusted, env }: Search): Kit | undefined {
  const isUntrusted = (path: string): boolean =>
    !isTrusted &&
    folders.some((folder) => isWithin(folder, path) || isWithin(realpathSync(folder), realpathSync(path)));
  const mayRun = (path: string): boolean => isAbsolute(path) && isFile(path) && !isUntrusted(path);
  const isWindows = process.platform === "win32";
  const onPath = (...names: string[]): string[] =>
    (env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const own = isTrusted ? folders.flatMap(withAncestors).map((folder) => join(folder, INSTALLED_BIN)) : [];
  // On Windows the command is a batch file, and npm keeps the package beside it.
  const found = (configured ? [configured] : [...own, ...onPath(isWindows ? INSTALLED_BIN : "akan-kit")]).find(mayRun);
  if (!found) return undefined;
  const script = realpathSync(found);
  if (!script.endsWith(".cjs")) return { command: found, args: [], env };
  const node = onPath(isWindows ? "node.exe" : "node").find(mayRun);
  // A machine that has only Bun still has the editor's own Node.
  return node
    ? { command: node, args: [script], env }
    : { command: process.execPath, args: [script], env: { ...env, ELECTRON_RUN_AS_NODE: "1" } };
}
