// A path that this user cannot reach counts as absent, since the sandbox runs as the same user.
import { mkdirSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";

export function lookUp(path: string): { real: string; isFolder: boolean } | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && { real: realpathSync.native(path), isFolder: stats.isDirectory() };
  } catch {
    return undefined;
  }
}

export function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => `${folder}/${name}`);
  } catch {
    return [];
  }
}

export function textOrEmpty(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return "";
  }
}

export function ensureFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch {
    // If we cannot create the folder, no sandboxed program can either.
  }
}
