import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import type { SecondThread, SharedWork, VersionChecks, WorkOrder } from "../../application/ports/second-thread";
import type { Shelf, ShelfData } from "../../domain/project/shelf";
import { VersionThread } from "./version-thread";

interface Order extends WorkOrder {
  root: string;
  /** How many keys have been taken, as a counter that both threads share. */
  taken: Int32Array;
}

/** The parser's guard against deep nesting counts on the stack that a main thread has. */
const STACK_MIB = 8;

function keyTaker({ keys, taken }: Order): () => string | undefined {
  return () => keys[Atomics.add(taken, 0, 1)];
}

export class WorkerThread implements SecondThread {
  // Bun has no way to set a worker's stack size.
  private readonly isPossible = availableParallelism() > 1 && !process.versions.bun;
  private readonly versions: VersionThread;

  /** `folder` holds the threads' entries. */
  constructor(
    private readonly folder: string,
    private readonly root: string,
  ) {
    this.versions = new VersionThread(`${folder}/version-thread.js`, root);
  }

  checkVersions(shelves: readonly Shelf[]): VersionChecks | undefined {
    return this.isPossible ? this.versions.start(shelves) : undefined;
  }

  share(work: WorkOrder): SharedWork | undefined {
    if (!this.isPossible) return undefined;
    const order = { ...work, root: this.root, taken: new Int32Array(new SharedArrayBuffer(4)) };
    const result = new Promise<ShelfData[]>((resolve) => {
      new Worker(`${this.folder}/query-thread.js`, {
        workerData: order,
        execArgv: [],
        resourceLimits: { stackSizeMb: STACK_MIB },
      })
        .on("message", resolve)
        .on("error", () => resolve([]))
        .on("exit", () => resolve([]));
    });
    return { takeKey: keyTaker(order), result: result.catch(() => []) };
  }
}

/** Runs in the worker that `WorkerThread.share` starts. */
export async function serveOrder(
  work: (root: string, order: WorkOrder, takeKey: () => string | undefined) => Promise<ShelfData[]>,
): Promise<void> {
  const order = workerData as Order;
  parentPort?.postMessage(await work(order.root, order, keyTaker(order)));
}
