import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

export const PROJECT = join(import.meta.dirname, "..", "..");
export const PLANT = "apps/nursery/lib/plant";

/** Files by path; `null` removes one, and a function edits it. */
export type Overrides = Record<string, string | Buffer | null | ((text: string) => string)>;

const folder = join(PROJECT, "examples", "nursery");
const EXAMPLE = Object.fromEntries(
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(folder, path), readFileSync(path, "utf8")]),
);

export function exampleFiles(overrides: Overrides = {}): Record<string, string | Buffer> {
  const files: Record<string, string | Buffer> = { ...EXAMPLE };
  for (const [path, value] of Object.entries(overrides)) {
    if (value === null) delete files[path];
    else files[path] = typeof value === "function" ? value(EXAMPLE[path]) : value;
  }
  return files;
}
