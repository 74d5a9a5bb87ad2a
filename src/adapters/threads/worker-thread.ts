import { availableParallelism } from "node:os";
import { parentPort, Worker, workerData } from "node:worker_threads";
import type { SecondThread, SharedWork, WorkOrder } from "../../application/ports/second-thread";
import type { ShelfData } from "../../domain/project/shelf";

interface Order extends WorkOrder {
  root: string;
  /** How many keys have been taken. Both threads count in it. */
  taken: Int32Array;
}

/** The parser's guard against deep nesting counts on the stack that a main thread has. */
const STACK_MIB = 8;

function keyTaker({ keys, taken }: Order): () => string | undefined {
  return () => keys[Atomics.add(taken, 0, 1)];
}

export class WorkerThread implements SecondThread {
  constructor(
    private readonly entry: string,
    private readonly root: string,
  ) {}

  share(work: WorkOrder): SharedWork | undefined {
    // Bun cannot be asked for that stack.
    if (availableParallelism() < 2 || process.versions.bun) return undefined;
    const order = { ...work, root: this.root, taken: new Int32Array(new SharedArrayBuffer(4)) };
    const result = new Promise<ShelfData[]>((resolve) => {
      new Worker(this.entry, { workerData: order, execArgv: [], resourceLimits: { stackSizeMb: STACK_MIB } })
        .on("message", resolve)
        .on("error", () => resolve([]))
        .on("exit", () => resolve([]));
    });
    return { takeKey: keyTaker(order), result: result.catch(() => []) };
  }
}

/** The other side of `share`. */
export async function serveOrder(
  work: (root: string, order: WorkOrder, takeKey: () => string | undefined) => Promise<ShelfData[]>,
): Promise<void> {
  const order = workerData as Order;
  parentPort?.postMessage(await work(order.root, order, keyTaker(order)));
}
