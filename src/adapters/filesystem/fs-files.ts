import { basename, dirname, join } from "node:path";
import type { Disk, Files, WriteOptions } from "../../application/ports/files";
import { errorCode, fileFailure, isAbsence } from "./fs-errors";
import { type Fs, FsReader } from "./fs-reader";

const PRIVATE_FILE = 0o600;
const DRAFT_SUFFIX = ".akan-draft";

function draftPrefix(target: string): string {
  // File names are limited, so a long one is cut.
  return `.${basename(target).slice(0, 60)}.`;
}

class FsFiles extends FsReader implements Files {
  write(path: string, text: string, options: WriteOptions = {}): void {
    this.guard(path, () => {
      const target = this.resolveLinks(this.absolute(path), 0);
      // A rename would replace a read-only file without asking.
      if (this.stat(target)) this.fs.accessSync(target, this.fs.constants.W_OK);
      this.withDraft(target, text, options, (draft) => this.fs.renameSync(draft, target));
    });
  }

  create(path: string, text: string, options: WriteOptions = {}): boolean {
    return this.guard(path, () => {
      const target = this.absolute(path);
      this.fs.mkdirSync(dirname(target), { recursive: true });
      try {
        this.fs.closeSync(this.fs.openSync(target, "wx", options.isPrivate ? PRIVATE_FILE : undefined));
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

  append(path: string, text: string, { isPrivate }: WriteOptions = {}): void {
    this.guard(path, () => this.fs.appendFileSync(this.locate(path), text, isPrivate ? { mode: PRIVATE_FILE } : {}));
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

  private withDraft(target: string, text: string, options: WriteOptions, publish: (draft: string) => void): void {
    const old = this.stat(target);
    const draft = join(dirname(target), `${draftPrefix(target)}${Math.random().toString(36).slice(2)}${DRAFT_SUFFIX}`);
    if (!old) this.fs.mkdirSync(dirname(target), { recursive: true });
    const descriptor = this.fs.openSync(draft, "wx", old || options.isPrivate ? PRIVATE_FILE : undefined);
    try {
      try {
        this.fs.writeFileSync(descriptor, text);
        if (old) this.fs.fchmodSync(descriptor, old.mode & 0o7777);
        // Root would otherwise take the file over.
        if (old && process.getuid?.() === 0) this.fs.fchownSync(descriptor, old.uid, old.gid);
        if (options.isDurable) this.fs.fsyncSync(descriptor);
      } finally {
        this.fs.closeSync(descriptor);
      }
      publish(draft);
    } catch (error) {
      this.remove(draft);
      throw error;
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
