import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import type { MemoStore } from "../../application/ports/memo-store";
import { LIMITS } from "../../domain/limits";
import type { ShelfData } from "../../domain/project/shelf";
import type { Fs } from "./fs-reader";

const CHECKSUM_BYTES = 4;

/** One private file for each workspace and name: a checksum, a line that names the workspace and the build, then the shelf. */
export class FsMemoStore implements MemoStore {
  private readonly stem: string;
  private readonly heading: Buffer;

  constructor(
    private readonly fs: Fs,
    private readonly folder: string,
    root: string,
    build: string,
  ) {
    this.stem = join(folder, crc32(root).toString(36));
    this.heading = Buffer.from(`${JSON.stringify([root, build])}\n`);
  }

  load(name: string): ShelfData | undefined {
    try {
      const bytes = this.fs.readFileSync(`${this.stem}-${name}`);
      const start = CHECKSUM_BYTES + this.heading.length;
      const isOurs = this.heading.equals(bytes.subarray(CHECKSUM_BYTES, start));
      return isOurs && bytes.readUInt32LE(0) === crc32(bytes.subarray(CHECKSUM_BYTES))
        ? deserialize(bytes.subarray(start))
        : undefined;
    } catch {
      return undefined;
    }
  }

  save(name: string, shelf: ShelfData): void {
    const path = `${this.stem}-${name}`;
    const bytes = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), this.heading, serialize(shelf)]);
    if (bytes.length > LIMITS.cacheBytes) return;
    bytes.writeUInt32LE(crc32(bytes.subarray(CHECKSUM_BYTES)), 0);
    const draft = `${path}.${process.pid}`;
    try {
      this.fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      this.makeRoom(path, bytes.length);
      this.fs.writeFileSync(draft, bytes, { mode: 0o600 });
      this.fs.renameSync(draft, path);
    } catch {
      // Without a cache the next run is only slower.
      this.discard(draft);
    }
  }

  remove(name: string): void {
    this.discard(`${this.stem}-${name}`);
  }

  private discard(path: string): void {
    try {
      this.fs.unlinkSync(path);
    } catch {
      // It is gone already, or the folder cannot be written.
    }
  }

  /** The files that were written longest ago go first. */
  private makeRoom(replaced: string, needed: number): void {
    const others = this.fs
      .readdirSync(this.folder)
      .map((name) => join(this.folder, name))
      .filter((path) => path !== replaced)
      .map((path) => ({ path, stats: this.fs.statSync(path, { throwIfNoEntry: false }) }))
      .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
    let total = needed;
    for (const { path, stats } of others) {
      total += stats?.size ?? 0;
      if (total > LIMITS.cacheBytes) this.discard(path);
    }
  }
}
