import { basename, dirname, join } from "node:path";
import type { Disk, Files, WriteOptions } from "../../application/ports/files";
import { errorCode, fileFailure, isAbsence } from "./fs-errors";
import { type Fs, FsReader } from "./fs-reader";
import { copyOwnership, inheritOwnership } from "./ownership";

const PRIVATE_FILE = 0o600;
const DRAFT_SUFFIX = ".akan-draft";

function draftPrefix(target: string): string {
  // File names are limited, so a long one is cut.
  return `.${basename(target).slice(0, 60)}.`;
}

/** Where a file is written before it takes its target's place. */
export function draftPathOf(target: string): string {
  return join(dirname(target), `${draftPrefix(target)}${Math.random().toString(36).slice(2)}${DRAFT_SUFFIX}`);
}

class FsFiles extends FsReader implements Files {
  write(path: string, text: string, options: WriteOptions = {}): void {
    this.guard(path, () => {
      const target = this.resolveLinks(this.absolute(path), 0);
      // A rename would replace a read-only file without asking.
      if (this.stat(target)) this.fs.accessSync(target, this.fs.constants.W_OK);
      this.replace(target, text, options);
    });
  }

  create(path: string, text: string, options: WriteOptions = {}): boolean {
    return this.guard(path, () => {
      const target = this.absolute(path);
      this.makeFolder(dirname(target));
      try {
        this.withNewFile(target, options.isPrivate, (descriptor) => this.inherit(descriptor, target, options));
      } catch (error) {
        if (errorCode(error) === "EEXIST") return false;
        throw error;
      }
      try {
        if (text !== "") this.write(path, text, options);
      } catch (error) {
        this.remove(path);
        throw error;
      }
      return true;
    });
  }

  append(path: string, text: string, options: WriteOptions = {}): void {
    if (!this.stat(path)) this.create(path, "", options);
    this.guard(path, () => this.fs.appendFileSync(this.locate(path), text));
  }

  shorten(path: string, bytes: number): void {
    this.guard(path, () => this.fs.truncateSync(this.locate(path), this.fs.statSync(this.locate(path)).size - bytes));
  }

  rename(from: string, to: string): void {
    this.guard(to, () => this.fs.renameSync(this.locate(from), this.locate(to)));
  }

  remove(path: string): void {
    try {
      this.fs.unlinkSync(this.locate(path));
    } catch (error) {
      if (!isAbsence(error)) throw fileFailure("write", path, error);
    }
  }

  removeFolderIfEmpty(path: string): void {
    if (this.kindOf(path) !== "folder" || this.list(path).length > 0) return;
    this.guard(path, () => this.fs.rmdirSync(this.locate(path)));
  }

  removeDrafts(path: string): void {
    const folder = dirname(path);
    for (const { name } of this.list(folder)) {
      if (name.startsWith(draftPrefix(path)) && name.endsWith(DRAFT_SUFFIX)) this.remove(join(folder, name));
    }
  }

  measure(path: string): { bytes: number; writtenAt: number } | undefined {
    const stats = this.stat(path);
    return stats && { bytes: stats.size, writtenAt: stats.mtimeMs };
  }

  private replace(target: string, text: string, options: WriteOptions): void {
    const old = this.stat(target);
    const draft = draftPathOf(target);
    if (!old) this.makeFolder(dirname(target));
    try {
      const canStandIn = this.withNewFile(draft, old !== undefined || options.isPrivate, (descriptor) => {
        this.fs.writeFileSync(descriptor, text);
        if (!old) this.inherit(descriptor, target, options);
        else if (!copyOwnership(this.fs, descriptor, old)) return false;
        // A file that was made by hand is readable by all, and is about to hold a secret.
        if (old && options.isPrivate) this.fs.fchmodSync(descriptor, PRIVATE_FILE);
        if (options.isDurable) this.fs.fsyncSync(descriptor);
        return true;
      });
      if (canStandIn) {
        this.fs.renameSync(draft, target);
        return;
      }
    } catch (error) {
      this.remove(draft);
      throw error;
    }
    // This user cannot give the draft the old file's owner, so the file is overwritten in place instead.
    // Writing the draft has shown that the text fits on the disk.
    this.remove(draft);
    this.overwrite(target, text);
  }

  private overwrite(target: string, text: string): void {
    this.withOpen(this.fs.openSync(target, "r+"), (descriptor) => {
      this.fs.writeFileSync(descriptor, text);
      this.fs.ftruncateSync(descriptor, Buffer.byteLength(text));
      this.fs.fsyncSync(descriptor);
    });
  }

  private makeFolder(folder: string): void {
    if (this.stat(folder)?.isDirectory() || dirname(folder) === folder) return;
    this.makeFolder(dirname(folder));
    // With `recursive`, a folder that another process has just made is no error.
    const isNew = this.fs.mkdirSync(folder, { recursive: true }) !== undefined;
    // Windows cannot open a folder.
    if (isNew && process.platform !== "win32")
      this.withOpen(this.fs.openSync(folder, "r"), (descriptor) => this.inherit(descriptor, folder, {}));
  }

  private inherit(descriptor: number, target: string, { isPrivate }: WriteOptions): void {
    inheritOwnership(this.fs, descriptor, this.fs.statSync(dirname(target)), isPrivate);
  }

  private withNewFile<T>(target: string, isPrivate: boolean | undefined, work: (descriptor: number) => T): T {
    return this.withOpen(this.fs.openSync(target, "wx", isPrivate ? PRIVATE_FILE : undefined), work);
  }

  private withOpen<T>(descriptor: number, work: (descriptor: number) => T): T {
    try {
      return work(descriptor);
    } finally {
      this.fs.closeSync(descriptor);
    }
  }

  private guard<T>(path: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw fileFailure("write", path, error);
    }
  }
}

export function fsDisk(fs: Fs): Disk {
  return { at: (root) => new FsFiles(fs, root) };
}
