import { isSameFile, type KeptFile } from "./change-set";

/** Copies of files, kept outside the workspace. Paths are taken as they are: no link in them is followed. */
export interface KeptCopies {
  /** What is at a path now, with a copy kept if the limits allow. A folder counts as absent. */
  keep(path: string): KeptFile | undefined;
  /** A file with this text, and with the mode of `like`. */
  keepText(text: string, like?: KeptFile): KeptFile;
  /** False where the copy was never made, has been pruned or is damaged. */
  canRestore(file: KeptFile): boolean;
  /** Undefined unless it is a UTF-8 file within the limit for texts, whose copy is still there. */
  textOf(file: KeptFile): string | undefined;
}

/** One side of a change; undefined is an absent file. */
type Content = string | KeptFile | undefined;

/** A plain text has no file mode, so it matches a kept file of any mode. */
export function isSameContent(kept: KeptCopies, a: Content, b: Content): boolean {
  if (typeof a === "object" && typeof b === "string") return kept.textOf(a) === b;
  if (typeof b === "object" && typeof a === "string") return kept.textOf(b) === a;
  return typeof a === "string" || typeof b === "string" ? a === b : isSameFile(a, b);
}
