import { ensureIgnoredFolder, JOURNAL_FOLDER, PENDING_CHANGE } from "../../domain/akan/stored-data";
import { type FileChange, isRunId } from "../../domain/change/change-set";
import { Failure } from "../../domain/failure";
import { isObject } from "../../domain/json";
import { suggest } from "../../domain/text/near-matches";
import type { Files } from "../ports/files";
import type { JsonReader } from "../ports/formats";

export interface JournalEntry {
  schemaVersion: 1;
  runId: string;
  /** When it was written, in ISO form. */
  time?: string;
  changes: FileChange[];
  /** Folders that the change made, deepest first. */
  createdFolders: string[];
}

const isText = (value: unknown): boolean => value === undefined || typeof value === "string";

function isEntry(value: unknown): value is JournalEntry {
  if (!isObject(value) || value.schemaVersion !== 1 || typeof value.runId !== "string" || !isRunId(value.runId))
    return false;
  const { changes, createdFolders } = value;
  return (
    isText(value.time) &&
    Array.isArray(createdFolders) &&
    createdFolders.every((folder) => typeof folder === "string") &&
    Array.isArray(changes) &&
    changes.every(
      (change) => isObject(change) && typeof change.path === "string" && isText(change.before) && isText(change.after),
    )
  );
}

/** The old and new text of every change, for undo and for recovery from a crash. */
export class Journal {
  constructor(
    private readonly files: Files,
    private readonly json: JsonReader,
  ) {}

  begin(entry: JournalEntry): void {
    ensureIgnoredFolder(this.files, JOURNAL_FOLDER);
    this.files.write(PENDING_CHANGE, JSON.stringify(entry), { isPrivate: true, isDurable: true });
  }

  /** The one step that makes a change count. */
  finish(runId: string): void {
    this.files.rename(PENDING_CHANGE, `${JOURNAL_FOLDER}/${runId}.json`);
  }

  discard(): void {
    this.files.remove(PENDING_CHANGE);
  }

  /** Keeps an interrupted change's texts where they may be all that is left of a file. */
  shelve(runId: string): string {
    const path = `${JOURNAL_FOLDER}/${runId}.interrupted.json`;
    this.files.rename(PENDING_CHANGE, path);
    return path;
  }

  pending(): JournalEntry | undefined {
    return this.read(PENDING_CHANGE);
  }

  find(runId: string): JournalEntry | undefined {
    return isRunId(runId) ? this.read(`${JOURNAL_FOLDER}/${runId}.json`) : undefined;
  }

  require(runId: string): JournalEntry {
    const entry = this.find(runId);
    if (entry) return entry;
    const next = suggest(runId, this.runIds());
    throw new Failure("run-not-found", `No change is recorded under the run id "${runId}".`, { next });
  }

  latest(most: number): JournalEntry[] {
    const entries = this.runIds()
      .slice(0, most)
      .flatMap((runId) => this.find(runId) ?? []);
    // A run id tells only the second.
    return entries.sort((a, b) => (b.time ?? "").localeCompare(a.time ?? ""));
  }

  /** Newest first. */
  runIds(): string[] {
    const time = (runId: string): string => runId.split("-").at(-2) ?? "";
    const names = this.files.list(JOURNAL_FOLDER).map(({ name }) => name.replace(/\.json$/, ""));
    return names.filter(isRunId).sort((a, b) => Number(time(b)) - Number(time(a)));
  }

  private read(path: string): JournalEntry | undefined {
    const text = this.files.read(path, Number.POSITIVE_INFINITY)?.text;
    if (text === undefined) return undefined;
    const entry = this.json.parse(path, text);
    if (isEntry(entry)) return entry;
    throw new Failure("journal-invalid", `${path} is damaged, or was written by a newer akan-kit.`, {
      path,
      next: "Move it away, or upgrade akan-kit.",
    });
  }
}
