import type { ShelfData } from "../../domain/project/shelf";

export interface WorkOrder {
  query: string;
  keys: readonly string[];
  /** What need not be computed again. */
  shelves: ShelfData[];
}

export interface SharedWork {
  /** The next key that neither thread has taken. */
  takeKey(): string | undefined;
  /** What the other thread has computed. Nothing where it failed, which leaves its keys to the caller. */
  result: Promise<ShelfData[]>;
}

/** Answers a stored query for some of its keys, on the same workspace, while the caller answers the others. */
export interface SecondThread {
  /** Undefined where there is no second core, or the workspace is not on the real disk. */
  share(order: WorkOrder): SharedWork | undefined;
}
