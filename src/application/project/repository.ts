import type { FileReader } from "../ports/files";

export interface OuterIgnoreFile {
  rules: string;
  /** The workspace's folder as these rules see it, ending in `/`. */
  prefix: string;
}

/** The names along the workspace's path, and how many levels up its repository starts: -1 where it is in none. */
export function placeInRepository(files: FileReader): { folders: string[]; top: number } {
  const folders = files.root.replaceAll("\\", "/").split("/");
  return { folders, top: folders.findIndex((_, up) => files.kindOf(`${"../".repeat(up)}.git`)) };
}

/** The ignore files between a workspace and the top of the repository that holds it, nearest first. */
export function outerIgnoreFiles(files: FileReader): OuterIgnoreFile[] {
  const { folders, top } = placeInRepository(files);
  const found: OuterIgnoreFile[] = [];
  for (let up = 1; up <= top; up++) {
    for (const name of up === top ? [".gitignore", ".git/info/exclude"] : [".gitignore"]) {
      const rules = files.read("../".repeat(up) + name)?.text;
      if (rules) found.push({ rules, prefix: `${folders.slice(-up).join("/")}/` });
    }
  }
  return found;
}
