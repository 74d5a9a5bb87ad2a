import { join } from "node:path";
import type { ObjectStore } from "./object-store";
import { decodeSnapshot } from "./snapshot";

const DAY_MS = 86_400_000;
/** Pruning visits every object, so it waits until this share of the size limit has been added, or for a day. */
const SLACK_SHARE = 1 / 32;
/** The share of the size limit that is kept for earlier file versions. Idle workspaces' snapshots give way to it. */
const HISTORY_SHARE = 1 / 4;

export interface StoreBounds {
  checkpointStoreBytes: number;
  checkpointDays: number;
}

interface Stored {
  name: string;
  path: string;
  size: number;
  usedAt: number;
}

function newestFirst({ fs, folder, quietly }: ObjectStore, part: string): Stored[] {
  const found: Stored[] = [];
  quietly(() => {
    for (const name of fs.readdirSync(join(folder, part))) {
      const path = join(folder, part, name);
      const stats = fs.lstatSync(path, { throwIfNoEntry: false });
      if (stats) found.push({ name, path, size: stats.size, usedAt: stats.mtimeMs });
    }
  });
  return found.sort((a, b) => b.usedAt - a.usedAt);
}

/** Keeps what the newest snapshots need, and then the most recently used copies that fit. */
function prune(store: ObjectStore, mostBytes: number, oldest: number): void {
  const objects = newestFirst(store, "objects");
  const sizes = new Map(objects.map(({ name, size }) => [name, size]));
  const needed = new Set<string>();
  let total = 0;
  for (const [at, { path, size, usedAt }] of newestFirst(store, "snapshots").entries()) {
    const files = usedAt < oldest ? undefined : decodeSnapshot(store.readText(path))?.files;
    const ids = new Set([...(files?.values() ?? [])].flatMap(({ file }) => (file.kind === "file" ? file.id : [])));
    const added = [...ids].reduce((sum, id) => sum + (needed.has(id) ? 0 : (sizes.get(id) ?? 0)), size);
    if (files && (at === 0 || total + added <= mostBytes * (1 - HISTORY_SHARE))) {
      for (const id of ids) needed.add(id);
      total += added;
    } else store.remove(path);
  }
  for (const { path, size, usedAt } of objects.filter(({ name }) => !needed.has(name))) {
    total += size;
    if (total > mostBytes || usedAt < oldest) store.remove(path);
  }
}

/** Counts what has been added, across processes, and prunes when that calls for it. */
export function pruneIfDue(store: ObjectStore, { checkpointStoreBytes, checkpointDays }: StoreBounds): void {
  const tally = join(store.folder, "added");
  const [prunedAt = 0, earlier = 0] = (store.readText(tally) ?? "").split(" ").map((part) => Number(part) || 0);
  const slack = checkpointStoreBytes * SLACK_SHARE;
  const added = earlier + store.addedBytes;
  const now = Date.now();
  store.addedBytes = 0;
  if (added > slack || now - prunedAt > DAY_MS) {
    prune(store, checkpointStoreBytes - slack, now - checkpointDays * DAY_MS);
    store.writeText(tally, `${now} 0`);
  } else if (added > earlier) store.writeText(tally, `${prunedAt} ${added}`);
}
