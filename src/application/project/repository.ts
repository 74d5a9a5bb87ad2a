import type { OuterIgnoreFile } from "../../domain/project/inputs";
import type { FileReader } from "../ports/files";

/** The names along the workspace's path, and how many levels up its repository starts: -1 where it is in none. */
export function placeInRepository(files: FileReader): { folders: string[]; top: number } {
  const folders = files.root.replaceAll("\\", "/").split("/");
  return { folders, top: folders.findIndex((_, up) => files.kindOf(`${"../".repeat(up)}.git`)) };
}

/**
 * In a worktree or a submodule, `.git` is a file that points to the git folder.
 * A worktree's git folder points to the shared one in its `commondir` file.
 */
function sharedGitFolder(files: FileReader, top: string): string {
  const from = (folder: string, path: string): string => (/^([a-z]:)?[\\/]/i.test(path) ? path : folder + path);
  if (files.kindOf(`${top}.git`) !== "file") return `${top}.git`;
  const own = from(top, /^gitdir: (.*)/.exec(files.read(`${top}.git`)?.text ?? "")?.[1] ?? ".git");
  return from(`${own}/`, files.read(`${own}/commondir`)?.text.trim() || ".");
}

/** The ignore files between a workspace and the top of the repository that holds it, nearest first. */
export function outerIgnoreFiles(files: FileReader): OuterIgnoreFile[] {
  const { folders, top } = placeInRepository(files);
  const found: OuterIgnoreFile[] = [];
  for (let up = 0; up <= Math.max(top, 0); up++) {
    const folder = "../".repeat(up);
    const excludes = up >= top ? [`${sharedGitFolder(files, folder)}/info/exclude`] : [];
    for (const path of [...(up > 0 ? [`${folder}.gitignore`] : []), ...excludes]) {
      const rules = files.read(path)?.text;
      if (rules) found.push({ rules, prefix: up > 0 ? `${folders.slice(-up).join("/")}/` : "" });
    }
  }
  return found;
}
