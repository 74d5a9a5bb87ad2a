import { createHash } from "node:crypto";
import { join } from "node:path";
import { errorCode, fileFailure } from "../fs-errors";
import type { Fs } from "../fs-reader";

const CHUNK_BYTES = 1024 * 1024;
const PRIVATE_FOLDER = 0o700;
const PRIVATE_FILE = 0o600;
const OBJECT_ID = /^[0-9a-f]{64}$/;

export function sha256Of(bytes: Uint8Array | string): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Bytes by their digest, in a folder that all of a user's workspaces share. A file's time is that of its last use. */
export class ObjectStore {
  /** Bytes written since the store was last asked to prune. */
  addedBytes = 0;
  /** Why the last write failed. */
  problem?: string;
  private buffer?: Buffer;

  constructor(
    readonly fs: Fs,
    readonly folder: string,
  ) {}

  pathOf(id: string): string {
    return join(this.folder, "objects", id);
  }

  /** Returns the id even where the store cannot be written, so that a change is still seen. */
  addFile(source: string): string {
    let whole: Uint8Array | undefined = new Uint8Array();
    const id = this.readChunks(source, (chunk, isFirst) => {
      whole = isFirst ? chunk : undefined;
    });
    if (this.touch(id)) return id;
    // A small file is still in the buffer. A large one is read again, and stored only if it has not changed meanwhile.
    this.write(this.pathOf(id), (descriptor) => {
      if (whole) return this.append(descriptor, whole);
      if (this.readChunks(source, (chunk) => this.append(descriptor, chunk)) !== id) throw new Error("It changed.");
    });
    return id;
  }

  addText(text: string): string {
    const id = sha256Of(text);
    if (!this.touch(id)) this.write(this.pathOf(id), (descriptor) => this.append(descriptor, Buffer.from(text)));
    return id;
  }

  /** Marks an object as used now. False where it is absent. */
  touch(id: string): boolean {
    if (!OBJECT_ID.test(id) || !this.fs.existsSync(this.pathOf(id))) return false;
    return this.touchFile(this.pathOf(id));
  }

  touchFile(path: string): boolean {
    const now = new Date();
    return this.quietly(() => this.fs.utimesSync(path, now, now));
  }

  /** Passes an object's bytes to `take` in chunks, in constant memory. False where it is absent or damaged. */
  read(id: string, take: (chunk: Uint8Array) => void): boolean {
    if (!OBJECT_ID.test(id) || !this.fs.existsSync(this.pathOf(id))) return false;
    if (this.readChunks(this.pathOf(id), take) === id) return true;
    this.remove(this.pathOf(id));
    return false;
  }

  /** Writes one of the store's files in one step. A failure becomes `problem`. */
  write(path: string, fill: (descriptor: number) => void): void {
    const draft = `${path}.${process.pid}`;
    try {
      const descriptor = this.create(draft);
      try {
        fill(descriptor);
      } finally {
        this.fs.closeSync(descriptor);
      }
      this.fs.renameSync(draft, path);
    } catch (error) {
      this.remove(draft);
      if (errorCode(error)) this.problem = fileFailure("write", this.folder, error).message;
    }
  }

  writeText(path: string, text: string | Uint8Array): void {
    this.write(path, (descriptor) => this.fs.writeFileSync(descriptor, text));
  }

  readText(path: string): string | undefined {
    try {
      return this.fs.readFileSync(path, "utf8");
    } catch {
      return undefined;
    }
  }

  remove(path: string): void {
    this.quietly(() => this.fs.unlinkSync(path));
  }

  /** For upkeep, which must never fail the command that it serves. */
  quietly(work: () => void): boolean {
    try {
      work();
      return true;
    } catch {
      return false;
    }
  }

  private create(path: string): number {
    try {
      return this.fs.openSync(path, "w", PRIVATE_FILE);
    } catch {
      this.fs.mkdirSync(join(path, ".."), { recursive: true, mode: PRIVATE_FOLDER });
      return this.fs.openSync(path, "w", PRIVATE_FILE);
    }
  }

  private append(descriptor: number, bytes: Uint8Array): void {
    this.fs.appendFileSync(descriptor, bytes);
    this.addedBytes += bytes.length;
  }

  /** Returns the digest. Each chunk is valid only until the next is read. */
  private readChunks(path: string, take: (chunk: Uint8Array, isFirst: boolean) => void): string {
    const { O_RDONLY, O_NONBLOCK = 0, O_NOFOLLOW = 0 } = this.fs.constants;
    // The path may have become a pipe, or a link to a secret, since it was looked at.
    const descriptor = this.fs.openSync(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
    this.buffer ??= Buffer.allocUnsafe(CHUNK_BYTES);
    const hash = createHash("sha256");
    try {
      for (let position = 0; ; ) {
        const length = this.fs.readSync(descriptor, this.buffer, 0, CHUNK_BYTES, position);
        if (length === 0) return hash.digest("hex");
        const chunk = this.buffer.subarray(0, length);
        hash.update(chunk);
        take(chunk, position === 0);
        position += length;
      }
    } finally {
      this.fs.closeSync(descriptor);
    }
  }
}
