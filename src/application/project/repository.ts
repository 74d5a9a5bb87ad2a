import type { OuterIgnoreFile } from "../../domain/project/inputs";
import type { FileReader } from "../ports/files";

/** The names along the workspace's path, and how many levels up its repository starts: -1 where it is in none. */
export function placeInRepository(files: FileReader): { folders: string[]; top: number } {
  const folders = files.root.replaceAll("\\", "/").split("/");
  return { folders, top: folders.findIndex((_, up) => files.kindOf(`${"../".repeat(up)}.git`)) };
}

/** The ignore files between a workspace and the top of the repository that holds it, nearest first. */
export function outerIgnoreFiles(files: FileReader): OuterIgnoreFile[] {
  const { folders, top } = placeInRepository(files);
  const found: OuterIgnoreFile[] = [];
  for (let up = 0; up <= Math.max(top, 0); up++) {
    for (const name of [...(up > 0 ? [".gitignore"] : []), ...(up >= top ? [".git/info/exclude"] : [])]) {
      const rules = files.read("../".repeat(up) + name)?.text;
      if (rules) found.push({ rules, prefix: up > 0 ? `${folders.slice(-up).join("/")}/` : "" });
    }
  }
  return found;
}
