import type { OuterIgnoreFile } from "./inputs";
import { childPath, parentPath } from "./paths";

export interface IgnoreRules {
  /** What a `.gitignore` says of a path below its folder; undefined where no rule matches. */
  decide(rules: string, path: string): "ignored" | "kept" | undefined;
}

export interface IgnoreFiles {
  text(path: string): string | undefined;
  outer(): OuterIgnoreFile[];
}

/** Whether git ignores a path. The nearest file with a matching rule decides. */
export function isIgnoredBy(ignore: IgnoreRules, files: IgnoreFiles, path: string, isFolder: boolean): boolean {
  const target = isFolder ? `${path}/` : path;
  for (let folder = parentPath(path); ; folder = parentPath(folder)) {
    const rules = files.text(childPath(folder, ".gitignore"));
    const verdict = rules && ignore.decide(rules, target.slice(folder === "" ? 0 : folder.length + 1));
    if (verdict) return verdict === "ignored";
    if (folder === "") break;
  }
  // A repository that ignores the whole workspace says nothing about its parts.
  const verdictOn = (inner: string): string | undefined =>
    files
      .outer()
      .map(({ rules, prefix }) => (prefix + inner ? ignore.decide(rules, prefix + inner) : undefined))
      .find(Boolean);
  return verdictOn(target) === "ignored" && verdictOn("") !== "ignored";
}
