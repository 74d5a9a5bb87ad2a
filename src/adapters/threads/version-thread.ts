// Checks which cached files are unchanged, ahead of the main thread and from the end of each shelf. The main thread
// never waits for it, and checks by itself whatever this thread has not reached.
import { parentPort, Worker, workerData } from "node:worker_threads";
import type { FileReader } from "../../application/ports/files";
import type { ShelfData } from "../../domain/project/shelf";
import { Shelf, versionChecks } from "../../domain/project/shelf";

interface Order {
  /** The shelves to check and keep. One that the thread already has is sent as its index in the previous message. */
  shelves: (ShelfData | number)[];
  results: Uint8Array[];
}

const IDLE_MS = 600_000;

export class VersionThread {
  private running?: { worker: Worker; shelves: readonly Shelf[] };

  constructor(
    private readonly entry: string,
    private readonly root: string,
  ) {}

  start(shelves: readonly Shelf[]): Map<Shelf, Uint8Array> {
    const { worker, shelves: sent } = this.running ?? { worker: this.newWorker(), shelves: [] };
    const results = new Map(shelves.map((shelf) => [shelf, new Uint8Array(new SharedArrayBuffer(shelf.size))]));
    const named = shelves.map((shelf) => (sent.includes(shelf) ? sent.indexOf(shelf) : shelf.data));
    worker.postMessage({ shelves: named, results: [...results.values()] } satisfies Order);
    this.running = { worker, shelves: [...shelves] };
    return results;
  }

  private newWorker(): Worker {
    const worker = new Worker(this.entry, { workerData: this.root, execArgv: [], env: {} });
    worker.on("error", () => undefined).unref();
    return worker.on("exit", () => {
      this.running = undefined;
    });
  }
}

/** Runs in the worker, and handles the messages that `VersionThread.start` sends. */
export function serveVersions(open: (root: string) => Pick<FileReader, "isUnchanged">): void {
  const files = open(workerData as string);
  const idle = setTimeout(() => parentPort?.close(), IDLE_MS).unref();
  let kept: Shelf[] = [];
  parentPort?.on("message", ({ shelves, results }: Order) => {
    idle.refresh();
    kept = shelves.map((named) => (typeof named === "number" ? (kept[named] as Shelf) : new Shelf(named)));
    for (const [at, shelf] of [...kept.entries()].reverse()) {
      const checks = versionChecks(shelf, files, results[at]);
      for (let row = shelf.size - 1; row >= 0; row--) if (shelf.isVersioned(row)) checks.holds(row);
    }
  });
}
