import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { MemoStore } from "../../application/ports/memo-store";
import { LIMITS } from "../../domain/limits";
import type { Fs } from "./fs-reader";

const CHECKSUM_BYTES = 4;

/** One private file for each workspace: a checksum, a line that names the workspace and the build, then the text. */
export class FsMemoStore implements MemoStore {
  private readonly path: string;
  private readonly heading: Buffer;

  constructor(
    private readonly fs: Fs,
    private readonly folder: string,
    root: string,
    build: string,
  ) {
    this.path = join(folder, crc32(root).toString(36));
    this.heading = Buffer.from(`${JSON.stringify([root, build])}\n`);
  }

  load(): string | undefined {
    try {
      const bytes = this.fs.readFileSync(this.path);
      const start = CHECKSUM_BYTES + this.heading.length;
      const isOurs = this.heading.equals(bytes.subarray(CHECKSUM_BYTES, start));
      return isOurs && bytes.readUInt32LE(0) === crc32(bytes.subarray(CHECKSUM_BYTES))
        ? bytes.toString("utf8", start)
        : undefined;
    } catch {
      return undefined;
    }
  }

  save(text: string): void {
    const bytes = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), this.heading, Buffer.from(text)]);
    if (bytes.length > LIMITS.cacheBytes) return;
    bytes.writeUInt32LE(crc32(bytes.subarray(CHECKSUM_BYTES)), 0);
    const draft = `${this.path}.${process.pid}`;
    try {
      this.fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      this.makeRoom(bytes.length);
      this.fs.writeFileSync(draft, bytes, { mode: 0o600 });
      this.fs.renameSync(draft, this.path);
    } catch {
      // Without a cache the next run is only slower.
      if (this.fs.existsSync(draft)) this.fs.rmSync(draft, { force: true });
    }
  }

  /** The files that were written longest ago go first. */
  private makeRoom(needed: number): void {
    const others = this.fs
      .readdirSync(this.folder)
      .map((name) => join(this.folder, name))
      .filter((path) => path !== this.path)
      .map((path) => ({ path, stats: this.fs.statSync(path, { throwIfNoEntry: false }) }))
      .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
    let total = needed;
    for (const { path, stats } of others) {
      total += stats?.size ?? 0;
      if (total > LIMITS.cacheBytes) this.fs.rmSync(path, { force: true });
    }
  }
}
