import type { ExactChange, KeptFile } from "../../domain/change/change-set";
import type { KeptCopies } from "../../domain/change/kept-files";

export interface KeptFiles extends KeptCopies {
  /** Puts a file or link in place in one step, or removes what is there. */
  restore(path: string, file: KeptFile | undefined): void;
  /** Makes a folder, unless a file or a link is in its way. */
  restoreFolder(path: string): void;
}

export interface CheckpointChanges {
  changes: ExactChange[];
  /** Deepest first. */
  createdFolders: string[];
  removedFolders: string[];
}

/** The files that git does not ignore, at one moment. Denied files are never part of it. */
export interface Checkpoint {
  /** Why no copies can be kept, where none can. Changes are then still seen. */
  problem?: string;
  /** Returns what has changed since the checkpoint, and updates the checkpoint to the present files. */
  advance(): Promise<CheckpointChanges>;
  /** Until it is closed, a checkpoint outlives this process. */
  close(): void;
}

export interface Checkpoints {
  /** `owner` has one open checkpoint at most. `alsoWatched` are covered even if an ignore rule matches them. */
  open(owner: string, alsoWatched: readonly string[]): Promise<Checkpoint>;
  /** The checkpoint that a killed process left open. What was written after the kill is not among its changes. */
  abandoned(owner: string): Checkpoint | undefined;
}
