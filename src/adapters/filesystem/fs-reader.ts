import type * as NodeFs from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { FileContent, FileReader } from "../../application/ports/files";
import { Failure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";
import type { FolderEntry } from "../../domain/project/file-tree";
import type { Version } from "../../domain/project/shelf";
import { errorCode, fileFailure, isAbsence } from "./fs-errors";

/** Node's `fs`, or one like it such as memfs. */
export type Fs = typeof NodeFs;

/** The coarsest clock of a common file system: within it, two writes can carry one time. */
const CLOCK_TICK_MS = 2000;
const LINK_DEPTH = 40;
const NEWLINE = 0x0a;

const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export class FsReader implements FileReader {
  readonly root: string;
  private readonly prefix: string;

  constructor(
    protected readonly fs: Fs,
    root: string,
  ) {
    this.root = this.resolveLinks(resolve(root), 0);
    this.prefix = this.root.endsWith(sep) ? this.root : this.root + sep;
  }

  absolute(path: string): string {
    return resolve(this.root, path);
  }

  /** Cheaper than `absolute`. The difference matters in a scan of thousands of files. */
  protected locate(path: string): string {
    return isAbsolute(path) ? path : this.prefix + path;
  }

  list(folder: string): FolderEntry[] {
    try {
      const entries = this.fs.readdirSync(this.locate(folder), { withFileTypes: true }).map((entry): FolderEntry => {
        const { name } = entry;
        if (!entry.isSymbolicLink()) return { name, kind: kindOf(entry), isLink: false };
        return { name, kind: this.kindOf(join(folder, name)) ?? "other", isLink: true };
      });
      // Node mostly lists entries in order, and checking that is much cheaper than sorting.
      const isSorted = entries.every(({ name }, at) => (entries[at + 1]?.name ?? name) >= name);
      return isSorted ? entries : entries.sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      if (isAbsence(error)) return [];
      throw fileFailure("read", folder, error);
    }
  }

  kindOf(path: string): FolderEntry["kind"] | undefined {
    const stats = this.stat(path);
    return stats && kindOf(stats);
  }

  read(path: string, limit: number = LIMITS.fileBytes): FileContent | undefined {
    const file = this.readBytes(path, limit);
    return file && { text: decode(path, file.bytes), version: settledVersion(file.stats) };
  }

  readLossy(path: string, limit: number = LIMITS.fileBytes): string | undefined {
    return this.readBytes(path, limit)?.bytes.toString();
  }

  readBase64(path: string, limit: number): string | undefined {
    return this.readBytes(path, limit)?.bytes.toString("base64");
  }

  readLines(path: string): { text: string; tail: string; tailBytes: number } | undefined {
    const bytes = this.readBytes(path, Number.POSITIVE_INFINITY)?.bytes;
    if (!bytes) return undefined;
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    return {
      text: decode(path, bytes.subarray(0, end)),
      tail: bytes.toString("utf8", end),
      tailBytes: bytes.length - end,
    };
  }

  readLinesSince(path: string, position: number, limit: number): { text: string; end: number } | undefined {
    const stats = this.stat(path);
    if (!stats?.isFile()) return undefined;
    const from = position > stats.size ? 0 : position;
    const start = Math.max(from, stats.size - limit);
    let bytes = Buffer.allocUnsafe(stats.size - start);
    try {
      const descriptor = this.fs.openSync(this.locate(path), "r");
      try {
        bytes = bytes.subarray(0, bytes.length && this.fs.readSync(descriptor, bytes, 0, bytes.length, start));
      } finally {
        this.fs.closeSync(descriptor);
      }
    } catch (error) {
      throw fileFailure("read", path, error);
    }
    const length = bytes.lastIndexOf(NEWLINE) + 1;
    return { text: bytes.toString("utf8", start > from ? bytes.indexOf(NEWLINE) + 1 : 0, length), end: start + length };
  }

  versionOf(path: string): Version | undefined {
    const stats = this.stat(path);
    return stats && settledVersion(stats);
  }

  isUnchanged(path: string, then: Version): boolean {
    const now = this.stat(path);
    return now?.ctimeMs === then[3] && now.mtimeMs === then[2] && now.size === then[1] && now.ino === then[0];
  }

  realPath(path: string): string {
    try {
      const inside = relative(this.root, this.resolveLinks(this.absolute(path), 0));
      // Another drive has no relative path.
      return (isAbsolute(inside) ? `../${inside}` : inside).split(sep).join("/");
    } catch (error) {
      throw fileFailure("read", path, error);
    }
  }

  protected stat(path: string): NodeFs.Stats | undefined {
    try {
      return this.fs.statSync(this.locate(path), { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }

  protected resolveLinks(location: string, depth: number): string {
    try {
      return String((this.fs.realpathSync.native ?? this.fs.realpathSync)(location));
    } catch (error) {
      if (!isAbsence(error) || depth > LINK_DEPTH) throw error;
    }
    if (dirname(location) === location) return location;
    const parent = this.resolveLinks(dirname(location), depth);
    const missing = join(parent, basename(location));
    try {
      // A dangling link still decides where a write would land.
      return this.resolveLinks(resolve(parent, String(this.fs.readlinkSync(missing))), depth + 1);
    } catch (error) {
      if (isAbsence(error) || errorCode(error) === "EINVAL") return missing;
      throw error;
    }
  }

  private readBytes(path: string, limit: number): { bytes: Buffer; stats: NodeFs.Stats } | undefined {
    let descriptor: number | undefined;
    try {
      // Without O_NONBLOCK, opening a named pipe waits for a writer.
      descriptor = this.fs.openSync(this.locate(path), this.fs.constants.O_RDONLY | this.fs.constants.O_NONBLOCK);
      const stats = this.fs.fstatSync(descriptor);
      if (!stats.isFile()) {
        throw new Failure("file-not-text", `${path} is ${stats.isDirectory() ? "a folder" : "not a regular file"}.`, {
          path,
        });
      }
      if (stats.size > limit) {
        const message = `${path} is ${formatBytes(stats.size)}, past the limit of ${formatBytes(limit)}.`;
        throw new Failure("file-too-large", message, { path });
      }
      const bytes = Buffer.allocUnsafe(stats.size);
      let filled = 0;
      while (filled < bytes.length) {
        const read = this.fs.readSync(descriptor, bytes, filled, bytes.length - filled, filled);
        if (read === 0) return { bytes: bytes.subarray(0, filled), stats };
        filled += read;
      }
      return { bytes, stats };
    } catch (error) {
      if (isAbsence(error)) return undefined;
      throw fileFailure("read", path, error);
    } finally {
      if (descriptor !== undefined) this.fs.closeSync(descriptor);
    }
  }
}

function kindOf(entry: Pick<NodeFs.Stats, "isFile" | "isDirectory">): FolderEntry["kind"] {
  return entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "other";
}

function settledVersion({ ino, size, mtimeMs, ctimeMs }: NodeFs.Stats): Version | undefined {
  return Date.now() - Math.max(mtimeMs, ctimeMs) > CLOCK_TICK_MS ? [ino, size, mtimeMs, ctimeMs] : undefined;
}

function decode(path: string, bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new Failure("file-not-text", `${path} is not UTF-8 text.`, {
      path,
      next: "If it is text, save it as UTF-8.",
    });
  }
}
