import type { JsonObject } from "../json";
import type { Details, Outline } from "../syntax/outline";

export interface Entry {
  name: string;
  /** What the entry is, after following a link. A dangling link or a device is `other`. */
  kind: "file" | "folder" | "other";
  isLink: boolean;
}

/** The workspace's files at one moment. Reads throw a `Failure` for a file that is denied, too large or not text. */
export interface FileView {
  /** A folder's entries by name; none where it is absent. */
  list(folder: string): readonly Entry[];
  entry(path: string): Entry | undefined;
  /** The exact text, with any BOM; undefined where the file is absent. */
  text(path: string): string | undefined;
  /** A JSON file, which may hold comments and trailing commas. */
  json(path: string): JsonObject | undefined;
  /** A pure function of a file's text, computed once for each `key` until the text changes. */
  derive<T>(path: string, key: string, compute: (text: string) => T): T | undefined;
}

/** Adds syntax. Reads also throw a `SyntaxFailure` for a file that does not parse. */
export interface SourceView extends FileView {
  outline(path: string): Outline | undefined;
  /** The same, but not kept for the next caller. */
  passingOutline(path: string): Outline | undefined;
  details<Part extends keyof Details>(path: string, part: Part): Details[Part] | undefined;
  isIgnored(path: string): boolean;
  /** A copy whose files can be replaced in memory. */
  fork(): EditableView;
}

/** Stands for the content of a file that cannot be read. No decoded text equals it, since it is half a character. */
export const UNREADABLE = "\uD800";

export interface EditableView extends SourceView {
  /** Undefined removes the file or folder, and `UNREADABLE` makes reading it fail. */
  set(path: string, text: string | undefined): void;
}
