import { join } from "node:path";
import type { Checkpoint, CheckpointChanges, Checkpoints } from "../../../application/ports/checkpoints";
import { type ExactChange, isSameFile } from "../../../domain/change/change-set";
import { LIMITS } from "../../../domain/limits";
import type { IgnoreRules } from "../../../domain/project/ignore-rules";
import { isWithin } from "../../../domain/project/paths";
import type { FsKeptFiles } from "./fs-kept-files";
import { type ObjectStore, sha256Of } from "./object-store";
import { pruneIfDue, type StoreBounds } from "./prune";
import { Scanner } from "./scanner";
import { decodeSnapshot, emptySnapshot, encodeSnapshot, type Snapshot } from "./snapshot";

/** An open checkpoint's file is touched this often, so that its time tells when its process was killed. */
const HEARTBEAT_MS = 1000;

/** Deepest first. */
function foldersOnlyIn({ folders }: Snapshot, other: Snapshot): string[] {
  const isKnown = (folder: string): boolean => !other.unlisted.some((unlisted) => isWithin(unlisted, folder));
  return [...folders].filter((folder) => !other.folders.has(folder) && isKnown(folder)).reverse();
}

function differences(before: Snapshot, after: Snapshot): CheckpointChanges {
  if (before === after) return { changes: [], createdFolders: [], removedFolders: [] };
  const changes: ExactChange[] = [];
  for (const [path, { file }] of after.files) {
    const earlier = before.files.get(path)?.file;
    if (!isSameFile(earlier, file)) changes.push({ path, before: earlier, after: file });
  }
  for (const [path, { file }] of before.files) if (!after.files.has(path)) changes.push({ path, before: file });
  return {
    changes: changes.sort((a, b) => (a.path < b.path ? -1 : 1)),
    createdFolders: foldersOnlyIn(after, before),
    removedFolders: foldersOnlyIn(before, after),
  };
}

/** Whether `b` would be stored exactly as `a`. An unchanged file keeps its record object, so `!==` is enough. */
function isAlike(a: Snapshot, b: Snapshot): boolean {
  const rest = ({ folders, unlisted, ignoreFiles, outerIgnoreFiles }: Snapshot): string =>
    JSON.stringify([[...folders], unlisted, [...ignoreFiles], outerIgnoreFiles]);
  if (a.files.size !== b.files.size) return false;
  for (const [path, seen] of a.files) if (b.files.get(path) !== seen) return false;
  return rest(a) === rest(b);
}

/**
 * Checkpoints that need no git. `snapshots/` holds each workspace's latest list of files, so that a later process
 * copies only what has changed, and the list of each open checkpoint.
 */
export class FsCheckpoints implements Checkpoints {
  private readonly store: ObjectStore;
  private readonly scanner: Scanner;
  private readonly latestPath: string;
  private latest?: { snapshot: Snapshot; encoded?: Buffer };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    kept: FsKeptFiles,
    ignore: IgnoreRules,
    private readonly bounds: StoreBounds & { checkpointBytes: number } = LIMITS,
  ) {
    this.store = kept.store;
    this.scanner = new Scanner(kept, ignore, bounds.checkpointBytes);
    this.latestPath = join(this.store.folder, "snapshots", sha256Of(kept.files.root).slice(0, 32));
  }

  async open(owner: string, alsoWatched: readonly string[]): Promise<Checkpoint> {
    const path = this.pathOf(owner);
    // Where the list is gone, the copies that it names may be gone too.
    const isIntact = this.store.fs.existsSync(this.store.pathOf("")) && this.store.touchFile(this.latestPath);
    if (!isIntact) {
      this.latest = undefined;
      this.store.remove(this.latestPath);
    }
    this.latest ??= { snapshot: decodeSnapshot(this.store.readText(this.latestPath)) ?? emptySnapshot() };
    this.store.problem = undefined;
    let snapshot = await this.scan(this.latest.snapshot, alsoWatched, false);
    this.saveLatestAs(path);
    const heartbeat = setInterval(() => this.store.touchFile(path), HEARTBEAT_MS).unref();
    let isBehind = false;
    return {
      problem: this.store.problem,
      advance: async () => {
        // The stored snapshot lags one `advance` behind, since the caller may be killed before it records the changes.
        if (isBehind) this.store.writeText(path, encodeSnapshot(snapshot));
        const before = snapshot;
        snapshot = await this.scan(before, alsoWatched, true);
        const found = differences(before, snapshot);
        isBehind = found.changes.length > 0;
        return found;
      },
      close: () => {
        clearInterval(heartbeat);
        this.store.remove(path);
        pruneIfDue(this.store, this.bounds);
      },
    };
  }

  abandoned(owner: string): Checkpoint | undefined {
    const path = this.pathOf(owner);
    const lastAlive = this.store.fs.existsSync(path) ? this.store.fs.statSync(path).mtimeMs : undefined;
    const before = lastAlive === undefined ? undefined : decodeSnapshot(this.store.readText(path));
    if (!before || lastAlive === undefined) return undefined;
    return {
      advance: async () => {
        const after = await this.scan(before, [], true);
        const { changes, ...folders } = differences(before, after);
        const isLater = (changed: string): boolean =>
          (after.files.get(changed)?.ctimeMs ?? 0) > lastAlive + 2 * HEARTBEAT_MS;
        return { changes: changes.filter((change) => !isLater(change.path)), ...folders };
      },
      close: () => this.store.remove(path),
    };
  }

  private pathOf(owner: string): string {
    return `${this.latestPath}-${sha256Of(owner).slice(0, 32)}`;
  }

  private scan(earlier: Snapshot, alsoWatched: readonly string[], isComparison: boolean): Promise<Snapshot> {
    const result = this.queue.then(async () => {
      const snapshot = await this.scanner.scan(earlier, alsoWatched, isComparison);
      if (this.latest && isAlike(this.latest.snapshot, snapshot)) return this.latest.snapshot;
      // Touches the old copy of each changed file, so that pruning removes older history first.
      for (const [path, { file }] of earlier.files)
        if (file.kind === "file" && !isSameFile(file, snapshot.files.get(path)?.file)) this.store.touch(file.id);
      this.latest = { snapshot };
      // After a failed write the snapshot may name copies that do not exist, so it is not stored.
      if (this.store.problem) this.store.remove(this.latestPath);
      else this.saveLatestAs(this.latestPath);
      return snapshot;
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  private saveLatestAs(path: string): void {
    if (!this.latest) return;
    this.latest.encoded ??= encodeSnapshot(this.latest.snapshot);
    this.store.writeText(path, this.latest.encoded);
  }
}
