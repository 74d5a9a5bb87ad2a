import type { FolderEntry } from "../../domain/project/file-tree";
import type { Version } from "../../domain/project/shelf";

export interface FileContent {
  /** Exactly the file's characters, a BOM included, so writing it back gives the same bytes. */
  text: string;
  version?: Version;
}

/** Reads below one root. Anything but absence fails with a `Failure` that names the path and the cause. */
export interface FileReader {
  /** Absolute, with links resolved. */
  readonly root: string;
  list(folder: string): FolderEntry[];
  kindOf(path: string): FolderEntry["kind"] | undefined;
  /** Refuses a file that is not UTF-8 text or is past the limit, which is 2 MiB unless given. */
  read(path: string, limit?: number): FileContent | undefined;
  /** What is not UTF-8 becomes U+FFFD, so the result must never be written back. */
  readLossy(path: string, limit?: number): string | undefined;
  readBase64(path: string, limit: number): string | undefined;
  /** A file's whole lines, and apart from them what follows the last line end, which a crash may have torn. */
  readLines(path: string): { text: string; tail: string; tailBytes: number } | undefined;
  /**
   * For a growing log: the whole lines past a byte position, at most the last `limit` bytes of them, and the position
   * after them. A file that has become shorter is read from its start.
   */
  readLinesSince(path: string, position: number, limit: number): { text: string; end: number } | undefined;
  /** Undefined where the path is absent, or changed too recently for its clock to show a further change. */
  versionOf(path: string): Version | undefined;
  isUnchanged(path: string, version: Version): boolean;
  /** Follows links, also for a path that does not exist yet. It starts with `..` where it leaves the root. */
  realPath(path: string): string;
  absolute(path: string): string;
}

export interface WriteOptions {
  /** Readable by its owner alone. `write` narrows the mode of an existing file too. */
  isPrivate?: boolean;
  /** On the disk, and not just in the system's cache, when the call returns. */
  isDurable?: boolean;
}

/** Writes below one root, making folders as needed. What is new stays writable for the owner of its folder. */
export interface FileWriter {
  /** Replaces a file, keeping its owner, mode and any link to it. It is one step, unless the file is another user's. */
  write(path: string, text: string, options?: WriteOptions): void;
  /** Writes a new file in one step; false where the path is taken. */
  create(path: string, text: string, options?: WriteOptions): boolean;
  append(path: string, text: string, options?: WriteOptions): void;
  /** Cuts bytes off a file's end. */
  shorten(path: string, bytes: number): void;
  rename(from: string, to: string): void;
  remove(path: string): void;
  removeFolderIfEmpty(path: string): void;
  /** Removes what an interrupted `write` of this path left behind. */
  removeDrafts(path: string): void;
  /** For storage that prunes itself. `writtenAt` is in milliseconds. */
  measure(path: string): { bytes: number; writtenAt: number } | undefined;
}

export type Files = FileReader & FileWriter;

export interface Disk {
  at(root: string): Files;
}
