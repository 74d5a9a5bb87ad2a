import type { WorkTree } from "../../domain/agent/situation";

export interface Git {
  /** Undefined outside a repository, and where git takes more than a second. */
  workTree(): Promise<WorkTree | undefined>;
  originUrl(): Promise<string | undefined>;
  /** The workspace's folder within the repository, ending in `/`; empty at its top or outside one. */
  prefix(): Promise<string>;
  /** Tracked files that an ignore rule matches; none outside a repository. */
  trackedDespiteRules(): Promise<string[]>;
  /** Files that differ from a commit, untracked ones included. Throws a `Failure` for an unknown ref. */
  changedSince(ref: string): Promise<string[]>;
  /** The commit at which HEAD left a ref's history. Throws a `Failure` where git knows none. */
  forkPoint(ref: string): Promise<string>;
  /** The commit that each submodule had at a ref. */
  submodulesAt(ref: string): Promise<Map<string, string>>;
  /** The top folder of the repository; undefined outside one. */
  repository(): Promise<string | undefined>;
  /** Git as it is in another folder, which may belong to another repository. */
  at(folder: string): Git;
  /** Each file's text at a commit, or undefined where it was absent. Throws a `Failure` for an unknown ref. */
  textsAt(ref: string, paths: readonly string[]): Promise<Map<string, string | undefined>>;
}
