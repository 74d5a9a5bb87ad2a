import type { Shelf, ShelfData } from "../../domain/project/shelf";

export interface WorkOrder {
  query: string;
  keys: readonly string[];
  /** Cached answers, which need not be computed again. */
  shelves: ShelfData[];
}

export interface SharedWork {
  /** The next key that neither thread has taken. */
  takeKey(): string | undefined;
  /** What the other thread has computed. Nothing where it failed, which leaves its keys to the caller. */
  result: Promise<ShelfData[]>;
}

/** For each shelf, a result for each row. They are filled in as the files are looked at. */
export type VersionChecks = ReadonlyMap<Shelf, Uint8Array>;

/**
 * A worker on the same workspace.
 * It does nothing without a second core, or if the workspace is not on the real disk.
 */
export interface SecondThread {
  /** Answers a stored query for some of its keys, while the caller answers the others. */
  share(order: WorkOrder): SharedWork | undefined;
  /** Begins to check the versions of the shelves' files and folders. */
  checkVersions(shelves: readonly Shelf[]): VersionChecks | undefined;
}
