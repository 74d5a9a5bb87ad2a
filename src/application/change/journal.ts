import { isArray, isEnum, isLiteral, isNumber, isOneOf, isOptional, isPartial, isString } from "typanion";
import { ensureIgnoredFolder, JOURNAL_FOLDER, PENDING_CHANGE } from "../../domain/akan/stored-data";
import type { FileChange } from "../../domain/change/change-set";
import { type AnyChange, isRunId, textChanges } from "../../domain/change/change-set";
import { attempt, Failure } from "../../domain/failure";
import { isObject } from "../../domain/json";
import { formatBytes, LIMITS } from "../../domain/limits";
import { suggest } from "../../domain/text/near-matches";
import type { Files } from "../ports/files";
import type { JsonReader } from "../ports/formats";

const SCHEMA_VERSION = 2;
const DAMAGED = "journal-damaged";

export interface JournalEntry {
  /** 2 where it holds an exact change. */
  schemaVersion: 1 | typeof SCHEMA_VERSION;
  runId: string;
  /** When it was written, in ISO form. */
  time?: string;
  changes: AnyChange[];
  /** Folders that the change made, deepest first. */
  createdFolders: string[];
  removedFolders?: string[];
}

const optionalText = isOptional(isString());
const optionalFile = isOptional(
  isOneOf([
    isPartial({ kind: isLiteral("file"), id: isString(), mode: isNumber() }),
    isPartial({ kind: isLiteral("link"), target: isString() }),
  ]),
);
const hasEntryShape = isPartial({
  schemaVersion: isEnum([1, SCHEMA_VERSION]),
  runId: isString(),
  time: optionalText,
  changes: isArray(
    isOneOf([
      isPartial({ path: isString(), before: optionalText, after: optionalText }),
      isPartial({ path: isString(), before: optionalFile, after: optionalFile }),
    ]),
  ),
  createdFolders: isArray(isString()),
  removedFolders: isOptional(isArray(isString())),
});

function isEntry(value: unknown): value is JournalEntry {
  return hasEntryShape(value) && isRunId(value.runId);
}

function pathOf(runId: string): string {
  return `${JOURNAL_FOLDER}/${runId}.json`;
}

/** The old and new text of every change, for undo and for recovery from a crash. */
export class Journal {
  constructor(
    private readonly files: Files,
    private readonly json: JsonReader,
  ) {}

  begin(entry: JournalEntry): void {
    this.store(PENDING_CHANGE, entry);
  }

  /** The commit point: after this rename, recovery no longer looks at the change. */
  finish(runId: string): void {
    this.files.rename(PENDING_CHANGE, pathOf(runId));
  }

  /** Records a change as finished, and leaves the pending one alone. */
  add(entry: JournalEntry): void {
    this.store(pathOf(entry.runId), entry);
  }

  discard(): void {
    this.files.remove(PENDING_CHANGE);
  }

  /** Keeps an interrupted change's texts where they may be all that is left of a file. */
  keepInterrupted(runId: string): string {
    const path = `${JOURNAL_FOLDER}/${runId}.interrupted.json`;
    this.files.rename(PENDING_CHANGE, path);
    return path;
  }

  /** The interrupted change, or the message that its record was damaged and has been set aside. */
  pending(): { entry?: JournalEntry; setAside?: string } {
    const entry = attempt(() => this.readOrSetAside(PENDING_CHANGE));
    if (!(entry instanceof Failure)) return { entry };
    if (entry.code !== DAMAGED) throw entry;
    return { setAside: entry.message };
  }

  /** Writes nothing, so a damaged entry is named and stays where it is. */
  find(runId: string): JournalEntry | undefined {
    return isRunId(runId) ? this.read(pathOf(runId)) : undefined;
  }

  require(runId: string): JournalEntry {
    const entry = isRunId(runId) ? this.readOrSetAside(pathOf(runId)) : undefined;
    if (entry) return entry;
    const bound = `The journal keeps the newest ${LIMITS.journalEntries} changes, up to ${formatBytes(LIMITS.journalBytes)}.`;
    const next = `${suggest(runId, this.runIds())} ${bound}`;
    throw new Failure("run-not-found", `No change is recorded under the run id "${runId}".`, { next });
  }

  /** The newest entries, and a message for each among them that cannot be read. */
  latest(most: number): { entries: JournalEntry[]; problems: string[] } {
    const found = this.runIds()
      .slice(0, most)
      .flatMap((runId) => attempt(() => this.readOrSetAside(pathOf(runId))) ?? []);
    return {
      entries: found
        .flatMap((entry) => (entry instanceof Failure ? [] : [entry]))
        // A run id is precise only to the second, so sort by the stored time.
        .sort((a, b) => (b.time ?? "").localeCompare(a.time ?? "")),
      problems: found.flatMap((entry) => (entry instanceof Failure ? [entry.message] : [])),
    };
  }

  /** What agents' `write` and `edit` tools have changed since a moment, oldest first. Shell commands are left out. */
  toolWritesSince(moment: Date, except: ReadonlySet<string>): FileChange[] {
    const time = moment.toISOString();
    const second = time.replace(/\D/g, "").slice(0, 14);
    return this.runIds()
      .filter((runId) => !except.has(runId) && (/^(?:write|edit)-(\d{14})-/.exec(runId)?.[1] ?? "") >= second)
      .flatMap((runId) => attempt(() => this.find(runId)) ?? [])
      .flatMap((entry) => (entry instanceof Failure || (entry.time ?? "") < time ? [] : entry))
      .sort((a, b) => (a.time ?? "").localeCompare(b.time ?? ""))
      .flatMap(({ changes }) => textChanges(changes));
  }

  /** Newest first. */
  runIds(): string[] {
    const time = (runId: string): string => runId.split("-").at(-2) ?? "";
    const names = this.files.list(JOURNAL_FOLDER).map(({ name }) => name.replace(/\.json$/, ""));
    return names.filter(isRunId).sort((a, b) => Number(time(b)) - Number(time(a)));
  }

  /** Drops the oldest finished entries that pass the bound. `newest` stays, whatever its size. */
  prune(newest: string): void {
    const stored = (runId: string): { path: string; bytes: number; writtenAt: number } => ({
      path: pathOf(runId),
      ...(this.files.measure(pathOf(runId)) ?? { bytes: 0, writtenAt: 0 }),
    });
    const older = this.runIds()
      .filter((runId) => runId !== newest)
      .map(stored)
      .sort((a, b) => b.writtenAt - a.writtenAt);
    let total = stored(newest).bytes;
    for (const [index, { path, bytes }] of older.entries()) {
      total += bytes;
      if (total > LIMITS.journalBytes || index + 1 >= LIMITS.journalEntries) this.files.remove(path);
    }
  }

  private store(path: string, entry: JournalEntry): void {
    ensureIgnoredFolder(this.files, JOURNAL_FOLDER);
    this.files.write(path, JSON.stringify(entry), { isPrivate: true, isDurable: true });
  }

  private readOrSetAside(path: string): JournalEntry | undefined {
    const entry = attempt(() => this.read(path));
    if (!(entry instanceof Failure)) return entry;
    if (entry.code !== DAMAGED) throw entry;
    let copy = 1;
    const aside = (): string => path.replace(/json$/, `damaged-${copy}.json`);
    while (this.files.kindOf(aside())) copy++;
    this.files.rename(path, aside());
    throw new Failure(DAMAGED, `${path} was damaged, and has been set aside as ${aside()}.`, { path: aside() });
  }

  private read(path: string): JournalEntry | undefined {
    const file = attempt(() => this.files.read(path, Number.POSITIVE_INFINITY));
    if (file === undefined) return undefined;
    if (file instanceof Failure && file.code !== "file-not-text") throw file;
    const entry = file instanceof Failure ? file : attempt(() => this.json.parse(path, file.text));
    if (isEntry(entry)) return entry;
    // The release that wrote it can still finish or undo that change.
    if (isObject(entry) && typeof entry.schemaVersion === "number" && entry.schemaVersion > SCHEMA_VERSION)
      throw new Failure("journal-invalid", `${path} was written by a newer akan-kit.`, {
        path,
        next: "Upgrade akan-kit, or move the file away.",
      });
    throw new Failure(DAMAGED, `${path} is damaged.`, { path });
  }
}
