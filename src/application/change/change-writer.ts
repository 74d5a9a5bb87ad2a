import { WRITE_LOCK } from "../../domain/akan/stored-data";
import {
  type AnyChange,
  type ExactChange,
  type FileChange,
  invert,
  isExact,
  isSameFile,
  type KeptFile,
  makeRunId,
  textChanges,
} from "../../domain/change/change-set";
import { isSameContent } from "../../domain/change/kept-files";
import { attempt, Failure } from "../../domain/failure";
import { formatBytes, LIMITS } from "../../domain/limits";
import type { RecordedRun } from "../../domain/operations/operation";
import { parentPath } from "../../domain/project/paths";
import { byteLength } from "../../domain/text/clip";
import type { KeptFiles } from "../ports/checkpoints";
import type { Files } from "../ports/files";
import type { Differ } from "../ports/formats";
import type { Host } from "../ports/host";
import type { Locks } from "../ports/locks";
import { requireRoot } from "../project/find-root";
import { confinedEntry, confinedPath } from "./confinement";
import { diffOf } from "./file-contents";
import type { Journal, JournalEntry } from "./journal";

export interface FolderChanges {
  /** Folders to remove if the change leaves them empty. */
  emptiedFolders: readonly string[];
  restoredFolders: readonly string[];
}

type RecordedFolders = Omit<RecordedRun, "changes">;

/** What a holder of the write lock can do. */
export interface Transaction {
  /** Messages for the user about recovery from an earlier crash. They are also added to a thrown `Failure`. */
  recovered: string[];
  /** Writes every change or none. */
  commit(runId: string, changes: readonly AnyChange[], folders?: FolderChanges): void;
  /** Journals changes that another program has already written. */
  record(runId: string, changes: readonly AnyChange[], folders?: RecordedFolders): void;
}

/** What the files of an unfinished change hold now. */
interface FileStates {
  written: AnyChange[];
  unwritten: AnyChange[];
  /** Files that hold neither the old text nor the new, cannot be read, or may not be written. */
  edited: AnyChange[];
}

function pathsOf(changes: readonly AnyChange[]): string {
  return changes.map(({ path }) => path).join(", ");
}

/** Deepest first. */
function foldersOfNewFiles(changes: readonly AnyChange[]): string[] {
  const folders = new Set<string>();
  for (const { path } of changes.filter(({ before }) => before === undefined)) {
    for (let folder = parentPath(path); folder !== ""; folder = parentPath(folder)) folders.add(folder);
  }
  return [...folders].sort((a, b) => b.length - a.length);
}

/** The one way in which a user's file is written. */
export class ChangeWriter {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly files: Files,
    readonly kept: KeptFiles,
    private readonly locks: Locks,
    private readonly journal: Journal,
    private readonly differ: Differ,
    private readonly host: Pick<Host, "now" | "random">,
  ) {}

  newRunId(prefix: string): string {
    return makeRunId(prefix, this.host.now(), this.host.random());
  }

  diff(changes: readonly AnyChange[]): string {
    return changes.map((change) => diffOf(change, this.kept, this.differ)).join("");
  }

  /** Read the files inside `work`, so that no other writer can come between reading and writing. */
  exclusively<T>(work: (transaction: Transaction) => T | Promise<T>): Promise<T> {
    const locked = async (): Promise<T> => {
      // If the workspace's folder is gone, taking the lock would create it again.
      requireRoot(this.files);
      return this.locks.exclusively(WRITE_LOCK, async () => {
        const recovered = this.recover();
        try {
          return await work({
            recovered,
            commit: (runId, changes, folders) => this.commit(runId, changes, folders),
            record: (runId, changes, folders) => this.record(runId, changes, folders),
          });
        } catch (error) {
          // Failed work makes no report, so the recovery messages go into its failure.
          if (error instanceof Failure) error.message = [...recovered, error.message].join("\n");
          throw error;
        }
      });
    };
    // Callers in this process take their turns in order.
    const result = this.queue.then(locked, locked);
    this.queue = result;
    return result;
  }

  /** The real path of a file that may be written: inside `boundary`, and neither a secret file nor git's. */
  confine(path: string, boundary = ""): string {
    return confinedPath(this.files, path, boundary);
  }

  /** Like `confine`, for any change. An `ExactChange` replaces a link, and does not write through it. */
  confineChange(change: AnyChange, boundary = ""): string {
    return isExact(change) ? confinedEntry(this.files, change.path, boundary) : this.confine(change.path, boundary);
  }

  /** The file or link at a path now, in the form that an `ExactChange` holds. */
  private fileAt(path: string): KeptFile | undefined {
    return this.kept.keep(confinedEntry(this.files, path));
  }

  private commit(runId: string, requested: readonly AnyChange[], folders?: FolderChanges): void {
    const { emptiedFolders = [], restoredFolders = [] } = folders ?? {};
    const exact = requested.filter(isExact).filter(({ before, after }) => !isSameFile(before, after));
    for (const change of exact) this.checkExact(change);
    const changes = [
      // Removals come first, since a file may return where a folder is now, or a folder where a file is.
      ...exact.filter(({ after }) => !after),
      ...this.checked(textChanges(requested)),
      ...exact.filter(({ after }) => after),
    ];
    if (changes.length + emptiedFolders.length + restoredFolders.length === 0) return;
    const created = [...restoredFolders, ...foldersOfNewFiles(changes).filter((folder) => !this.files.kindOf(folder))];
    const entry = this.entryOf(runId, changes, {
      createdFolders: [...new Set(created)].sort((a, b) => b.length - a.length),
      removedFolders: emptiedFolders,
    });
    this.journal.begin(entry);
    try {
      for (const change of changes) this.put(change);
      this.journal.finish(runId);
    } catch (error) {
      // If this fails too, the journal stays pending and the next writer tries again.
      const keptAt = attempt(() => this.rollBack(entry, this.statesOf(entry)));
      if (!(error instanceof Failure)) throw error;
      let next = "No file was changed.";
      if (keptAt instanceof Failure) next = "The next command that writes will finish or roll back this change.";
      else if (keptAt !== undefined) next = `Not every file could be restored. The earlier text is in ${keptAt}.`;
      throw new Failure(error.code, error.message, { path: error.path, next });
    }
    this.removeEmpty(emptiedFolders);
    for (const folder of restoredFolders) attempt(() => this.kept.restoreFolder(confinedEntry(this.files, folder)));
    this.prune(runId);
  }

  /** Failures are ignored: the files are already written, and an empty folder that stays does no harm. */
  private removeEmpty(folders: readonly string[]): void {
    for (const folder of folders) attempt(() => this.files.removeFolderIfEmpty(this.confine(folder)));
  }

  /** Without `folders`, every folder of a new file counts as created. That is safe: undo removes only empty ones. */
  private record(
    runId: string,
    changes: readonly AnyChange[],
    folders: RecordedFolders = { createdFolders: foldersOfNewFiles(changes) },
  ): void {
    if (changes.length + folders.createdFolders.length + (folders.removedFolders?.length ?? 0) === 0) return;
    this.journal.add(this.entryOf(runId, changes, folders));
    this.prune(runId);
  }

  /** A failure here must not fail a change that already counts. The next change prunes again. */
  private prune(newest: string): void {
    attempt(() => this.journal.prune(newest));
  }

  private entryOf(runId: string, changes: readonly AnyChange[], folders: RecordedFolders): JournalEntry {
    const { createdFolders, removedFolders = [] } = folders;
    const schemaVersion = changes.some(isExact) ? 2 : 1;
    return {
      schemaVersion,
      runId,
      time: this.host.now().toISOString(),
      changes: [...changes],
      createdFolders: [...createdFolders],
      ...(removedFolders.length > 0 && { removedFolders: [...removedFolders] }),
    };
  }

  private checkExact({ path, before, after }: ExactChange): void {
    if (!isSameFile(this.fileAt(path), before))
      throw new Failure("file-changed", `${path} has changed since it was read, so nothing was written.`, { path });
    // What is replaced must be kept too, for a rollback and for undo.
    if ([before, after].some((side) => side && !this.kept.canRestore(side))) {
      throw new Failure("checkpoint-missing", `No copy of ${path} is kept, so nothing was written.`, {
        path,
        next: `Copies of files up to ${formatBytes(LIMITS.checkpointFileBytes)} are kept for ${LIMITS.checkpointDays} days, as far as they fit.`,
      });
    }
  }

  private checked(requested: readonly FileChange[]): FileChange[] {
    const byRealPath = new Map<string, FileChange>();
    for (const { path, before, after } of requested.filter((change) => change.before !== change.after)) {
      const real = this.confine(path);
      if (after !== undefined && after.length * 3 > LIMITS.fileBytes && byteLength(after) > LIMITS.fileBytes) {
        throw new Failure("file-too-large", `${path} would grow past the limit of ${formatBytes(LIMITS.fileBytes)}.`, {
          path,
        });
      }
      if (this.files.read(real)?.text !== before) {
        const cause = before === undefined ? "already exists" : "has changed since it was read";
        throw new Failure("file-changed", `${path} ${cause}, so nothing was written.`, { path });
      }
      if (byRealPath.has(real) && byRealPath.get(real)?.after !== after) {
        throw new Failure(
          "file-changed-twice",
          `${path} is a link to ${real}, and the two would get different texts.`,
          { path },
        );
      }
      byRealPath.set(real, { path: real, before, after: after?.toWellFormed() });
    }
    return [...byRealPath.values()];
  }

  private put(change: AnyChange): void {
    if (isExact(change)) {
      this.kept.restore(change.path, change.after);
      return;
    }
    const { path, before, after } = change;
    if (after === undefined) this.files.remove(path);
    // A new file needs no flush to the disk: the journal holds its text, and there is no earlier text to lose.
    else this.files.write(path, after, { isDurable: before !== undefined });
  }

  private recover(): string[] {
    const { entry, setAside } = this.journal.pending();
    if (setAside) return [`${setAside} If a change was interrupted, some of its files may be written and others not.`];
    if (!entry) return [];
    const states = this.statesOf(entry);
    const { written, unwritten, edited } = states;
    // Files are written in order, so if the last one was written, all were, even those that the user has edited since.
    const isWhole = written.length > 0 && (unwritten.length === 0 || written.at(-1) === entry.changes.at(-1));
    if (isWhole) {
      this.journal.finish(entry.runId);
      const doubt = edited.length > 0 ? ` Edited since: ${pathsOf(edited)}.` : "";
      return [`The interrupted change ${entry.runId} was kept, since none of its files was left to write.${doubt}`];
    }
    let outcome = `The interrupted change ${entry.runId} was dropped, since no file holds what it wrote.`;
    if (written.length > 0) {
      const runId = this.newRunId("rollback");
      this.record(runId, written.map(invert));
      outcome = `The interrupted change ${entry.runId} was rolled back in ${pathsOf(written)}. To take that back, run \`akan workflow undo ${runId}\`.`;
    }
    const keptAt = this.rollBack(entry, states);
    if (keptAt === undefined) return [outcome];
    return [outcome, `Edited since, and left alone: ${pathsOf(edited)}. The earlier text is in ${keptAt}.`];
  }

  /** Also clears away what an interrupted write left beside each file. */
  private statesOf({ changes }: JournalEntry): FileStates {
    const states: FileStates = { written: [], unwritten: [], edited: [] };
    for (const change of changes) {
      const { path, before, after } = change;
      const current = attempt(() => (isExact(change) ? this.fileAt(path) : this.files.read(this.confine(path))?.text));
      if (!(current instanceof Failure)) this.files.removeDrafts(path);
      const holds = (side: typeof before): boolean =>
        !(current instanceof Failure) && isSameContent(this.kept, current, side);
      states[holds(after) ? "written" : holds(before) ? "unwritten" : "edited"].push(change);
    }
    return states;
  }

  /**
   * Restores the written files.
   * If any was edited since, it is left alone, and the path of its saved text is returned.
   */
  private rollBack({ runId, createdFolders }: JournalEntry, { written, edited }: FileStates): string | undefined {
    // Backwards, so that a rollback that is interrupted in turn does not look like a whole change.
    for (const change of written.toReversed()) this.put(invert(change));
    this.removeEmpty(createdFolders);
    if (edited.length > 0) return this.journal.keepInterrupted(runId);
    this.journal.discard();
    return undefined;
  }
}
