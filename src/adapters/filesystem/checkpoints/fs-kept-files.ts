import { isUtf8 } from "node:buffer";
import type { Stats } from "node:fs";
import { sep } from "node:path";
import type { KeptFiles } from "../../../application/ports/checkpoints";
import type { Files } from "../../../application/ports/files";
import type { KeptFile } from "../../../domain/change/change-set";
import { Failure } from "../../../domain/failure";
import { LIMITS } from "../../../domain/limits";
import { parentPath } from "../../../domain/project/paths";
import { deniedFailure, isDenied } from "../../../domain/secrets/denied-paths";
import { fileFailure } from "../fs-errors";
import { draftPathOf } from "../fs-files";
import type { Fs } from "../fs-reader";
import { copyOwnership } from "../ownership";
import { ObjectStore } from "./object-store";

const PERMISSIONS = 0o777;
const USUAL_MODE = 0o644;

export class FsKeptFiles implements KeptFiles {
  constructor(
    readonly store: ObjectStore,
    readonly files: Files,
    readonly mostFileBytes = LIMITS.checkpointFileBytes,
  ) {}

  keep(path: string): KeptFile | undefined {
    if (isDenied(path)) throw deniedFailure(path);
    // The path may come from a journal that was shipped in a cloned repository, so it is not trusted.
    if (!this.files.absolute(path).startsWith(this.files.root + sep))
      throw new Failure("path-outside", `${path} is outside the workspace.`, { path });
    const stats = this.isReachable(path) ? this.lstat(path) : undefined;
    // On a case-insensitive file system, `a.ts` also finds a file renamed to `A.ts`. That counts as another path.
    const isRespelled = stats?.isFile() && this.files.realPath(path).normalize() !== path.normalize();
    return stats && !isRespelled ? this.keepSeen(path, stats) : undefined;
  }

  /** Like `keep`, for a caller that has already checked the path and has its `lstat`. */
  keepSeen(path: string, stats: Stats, isCopied = stats.size <= this.mostFileBytes): KeptFile | undefined {
    const location = this.files.absolute(path);
    const mode = stats.mode & PERMISSIONS;
    try {
      if (stats.isSymbolicLink()) return { kind: "link", target: String(this.store.fs.readlinkSync(location)) };
      if (!stats.isFile()) return undefined;
      if (isCopied) return { kind: "file", id: this.store.addFile(location), mode };
    } catch {
      // An unreadable file is treated like one that is too large.
    }
    // A made-up id: it names no stored copy, but still changes when the file does.
    return { kind: "file", id: `uncopied-${stats.ino}-${stats.size}-${stats.mtimeMs}`, mode };
  }

  keepText(text: string, like?: KeptFile): KeptFile {
    return { kind: "file", id: this.store.addText(text), mode: like?.kind === "file" ? like.mode : USUAL_MODE };
  }

  canRestore(file: KeptFile): boolean {
    return file.kind === "link" || this.store.read(file.id, () => undefined);
  }

  textOf(file: KeptFile): string | undefined {
    if (file.kind === "link") return undefined;
    const chunks: Buffer[] = [];
    let size = 0;
    const isThere = this.store.read(file.id, (chunk) => {
      size += chunk.length;
      if (size <= LIMITS.fileBytes) chunks.push(Buffer.from(chunk));
    });
    const bytes = Buffer.concat(chunks);
    return isThere && size <= LIMITS.fileBytes && isUtf8(bytes) ? bytes.toString() : undefined;
  }

  restore(path: string, file: KeptFile | undefined): void {
    if (!this.isReachable(path)) {
      if (!file) return;
      throw new Failure("path-outside", `${path} lies behind a link, so it is not written.`, { path });
    }
    if (!file) {
      this.files.remove(path);
      return;
    }
    const { fs } = this.store;
    const target = this.files.absolute(path);
    const draft = draftPathOf(target);
    try {
      // This also makes the folders, with the owner that they should have.
      this.files.create(draft, "", { isPrivate: true });
      const old = this.lstat(path);
      if (file.kind === "file") this.fill(draft, file, path, old?.isFile() ? old : undefined);
      else {
        fs.unlinkSync(draft);
        fs.symlinkSync(file.target, draft);
      }
      if (old?.isDirectory()) this.removeEmptyTree(path);
      fs.renameSync(draft, target);
    } catch (error) {
      this.files.remove(draft);
      throw fileFailure("write", path, error);
    }
  }

  restoreFolder(path: string): void {
    if (!this.isReachable(path) || this.lstat(path)) return;
    // Making a file makes its folders, with the owner that they should have.
    const draft = draftPathOf(this.files.absolute(`${path}/folder`));
    this.files.create(draft, "");
    this.files.remove(draft);
  }

  private fill(draft: string, { id, mode }: KeptFile & { kind: "file" }, path: string, old?: Stats): void {
    const { fs } = this.store;
    const descriptor = fs.openSync(draft, "a");
    try {
      if (!this.store.read(id, (chunk) => fs.appendFileSync(descriptor, chunk)))
        throw new Failure("checkpoint-missing", `No copy of ${path} is kept.`, { path });
      if (old) copyOwnership(fs, descriptor, old);
      fs.fchmodSync(descriptor, mode & PERMISSIONS);
      if (old) fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  }

  /** A file may go where a folder has taken its place, but only if that holds no file. */
  private removeEmptyTree(folder: string): void {
    for (const { name, kind, isLink } of this.files.list(folder))
      if (kind === "folder" && !isLink) this.removeEmptyTree(`${folder}/${name}`);
    this.store.fs.rmdirSync(this.files.absolute(folder));
  }

  isReachable(path: string): boolean {
    const parent = parentPath(path);
    return parent === "" || (this.isReachable(parent) && !this.lstat(parent)?.isSymbolicLink());
  }

  private lstat(path: string): Stats | undefined {
    try {
      return this.store.fs.lstatSync(this.files.absolute(path), { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  }
}

export function openKeptFiles(fs: Fs, files: Files, storeFolder: string): FsKeptFiles {
  return new FsKeptFiles(new ObjectStore(fs, storeFolder), files);
}
