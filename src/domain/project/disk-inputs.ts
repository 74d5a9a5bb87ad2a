import { attempt, Failure } from "../failure";
import { deniedFailure, isDenied } from "../secrets/denied-paths";
import { shortDigest } from "../text/digest";
import { entryAt, type FolderEntry } from "./file-tree";
import {
  digestOf,
  entriesOrNone,
  FILE,
  type FileValue,
  FOLDER,
  type FolderValue,
  type Inputs,
  LoadedFile,
  type OuterIgnoreFile,
} from "./inputs";
import { type Answer, DROPPED, type Memo, NO_READS, newAnswer, type Question, type Trace } from "./memo";
import { baseName, childPath, parentPath } from "./paths";
import { isSameVersion, type RowChecks, type Shelf, type Version, versionChecks } from "./shelf";

/** What a project needs of the disk. Anything but absence fails with a `Failure`. */
export interface DiskReader {
  list(folder: string): FolderEntry[];
  read(path: string): { text: string; version?: Version } | undefined;
  /** Undefined where the path changed so recently that a further change could get the same timestamp. */
  versionOf(path: string): Version | undefined;
  isUnchanged(path: string, version: Version): boolean;
  realPath(path: string): string;
  outerIgnoreFiles(): OuterIgnoreFile[];
}

/** The digest of an empty folder, and of an absent one. */
const NO_ENTRIES = digestOf([]);

function extensionOf(path: string): string {
  return baseName(path).split(".").slice(1).at(-1) ?? "";
}

function isTextOf({ answer, version }: Trace, file: FileValue, fileVersion?: Version): boolean {
  if (!(file instanceof LoadedFile)) return false;
  if (answer.value instanceof LoadedFile) return answer.value.text === file.text;
  return isSameVersion(version, fileVersion) || (answer.json !== undefined && answer.json === digestOf(file));
}

function isSameListing({ value }: Answer, entries: readonly FolderEntry[]): boolean {
  return Array.isArray(value) && JSON.stringify(value) === JSON.stringify(entries);
}

/** The disk for the length of one request. Each path is looked at once, and one that is unchanged costs one `stat`. */
export class DiskInputs implements Inputs {
  private readonly seen = new Map<Question, Answer>();
  private readonly seenRows = new Map<Shelf, RowChecks>();
  private readonly plainFolders = new Map<string, boolean>();

  constructor(
    private readonly disk: DiskReader,
    private readonly memo: Memo,
    /** False where a folder will be listed only once, and so its version is not worth a `stat`. */
    private readonly versionsFolders: boolean,
    /** Checks of versions that another thread has begun for this snapshot. */
    private readonly begun?: ReadonlyMap<Shelf, Uint8Array>,
  ) {}

  answer(question: Question): Answer {
    let answer = this.seen.get(question);
    if (!answer) {
      const { trace, key, kind } = question;
      if (trace?.version && this.disk.isUnchanged(key, trace.version) && this.isReachable(key)) answer = trace.answer;
      else if (kind === FILE) answer = this.readFile(question);
      else answer = kind === FOLDER ? this.readFolder(question) : this.readOuterIgnores(question);
      this.seen.set(question, answer);
    }
    return answer;
  }

  replaces(): boolean {
    return false;
  }

  hasVersion(shelf: Shelf, row: number): boolean {
    return this.checksOf(shelf).holds(row) && this.isReachable(shelf.key(row), shelf);
  }

  file(answer: Answer): FileValue {
    if (answer.value === DROPPED) {
      const { question } = answer;
      const { value, version } = this.load(question.key);
      // The file has changed since it was first read.
      // Forget the trace, or the next snapshot could reuse this answer for the wrong text.
      if (question.trace?.answer === answer && !isTextOf(question.trace, value, version)) question.trace = undefined;
      answer.value = value;
      if (value instanceof LoadedFile) this.memo.restored(answer, value);
    }
    return answer.value as FileValue;
  }

  folder(answer: Answer): FolderValue {
    return answer.value as FolderValue;
  }

  list(folder: string): readonly FolderEntry[] {
    return entriesOrNone(this.folder(this.listingOf(folder)));
  }

  private checksOf(shelf: Shelf): RowChecks {
    let checks = this.seenRows.get(shelf);
    if (!checks) {
      checks = versionChecks(shelf, this.disk, this.begun?.get(shelf));
      this.seenRows.set(shelf, checks);
    }
    return checks;
  }

  /**
   * A path keeps its version when a folder above it can no longer be listed, is moved behind a link, or is renamed
   * only in letter case on a disk that ignores case. A fresh read would not get to it then.
   */
  private isReachable(path: string, shelf?: Shelf): boolean {
    if (path === "" || this.isPlainFolder(parentPath(path), shelf)) return true;
    const entry = entryAt(this, path);
    if (entry?.kind !== "file") return entry !== undefined;
    return !(attempt(() => this.refuseSecrets(path, entry)) instanceof Failure);
  }

  /** Whether it and each folder above it can be listed, has exactly this name, and is no link. */
  private isPlainFolder(folder: string, shelf?: Shelf): boolean {
    let isPlain = this.plainFolders.get(folder);
    if (isPlain === undefined) {
      isPlain = (folder === "" || this.isPlainFolder(parentPath(folder), shelf)) && this.isPlainItself(folder, shelf);
      this.plainFolders.set(folder, isPlain);
    }
    return isPlain;
  }

  private isPlainItself(folder: string, shelf?: Shelf): boolean {
    // Only a folder that was listed and is no link has a version, and a rename or a new mode changes it.
    const row = shelf?.rowsOf(FOLDER).get(folder);
    if (row !== undefined && shelf?.isVersioned(row) && this.checksOf(shelf).holds(row)) return true;
    if (folder !== "" && entryAt(this, folder)?.isLink !== false) return false;
    return !(this.folder(this.listingOf(folder)) instanceof Failure);
  }

  private readOuterIgnores(question: Question): Answer {
    const files = attempt(() => this.disk.outerIgnoreFiles());
    const digest = shortDigest(JSON.stringify(files instanceof Failure ? files.message : files));
    return this.keepByContent(question, files, digest);
  }

  private readFile(question: Question): Answer {
    const { value, version } = this.load(question.key);
    if (value === undefined) return this.keepAbsent(question, value, "null");
    if (value instanceof Failure) return this.keepByContent(question, value, JSON.stringify(value.message));
    const { trace } = question;
    const answer = trace && isTextOf(trace, value, version) ? trace.answer : newAnswer(question, value, false);
    if (answer.value === DROPPED) answer.value = value;
    // Without a version, only the content can tell later whether the file has changed.
    if (!version) answer.json ??= digestOf(value);
    this.memo.keep({ answer, reads: NO_READS, version });
    this.memo.mayDrop(answer, value);
    return answer;
  }

  private load(path: string): { value: FileValue; version?: Version } {
    const entry = entryAt(this, path);
    const content = attempt(() => {
      if (entry) this.refuseSecrets(path, entry);
      return entry && this.disk.read(path);
    });
    if (!content || content instanceof Failure) return { value: content ?? this.failureAbove(path) };
    // A link gets no version: that would be its target's, and would not show where the link now leads.
    return { value: new LoadedFile(content.text), version: entry?.isLink ? undefined : content.version };
  }

  /** What lies in a folder that cannot be listed is unknown, and not absent. */
  private failureAbove(path: string): Failure | undefined {
    const above = this.folder(this.listingOf(parentPath(path)));
    return above instanceof Failure ? above : undefined;
  }

  private listingOf(folder: string): Answer {
    return this.answer(this.memo.question(FOLDER, folder));
  }

  private readFolder(question: Question): Answer {
    const { key: folder, trace } = question;
    const entry = folder === "" ? undefined : entryAt(this, folder);
    if (folder !== "" && entry?.kind !== "folder") {
      const failure = this.failureAbove(folder);
      return this.keepAbsent(question, failure ?? [], failure ? JSON.stringify(failure.message) : NO_ENTRIES);
    }
    const version = !entry?.isLink && (trace || this.versionsFolders) ? this.disk.versionOf(folder) : undefined;
    const entries = attempt(() => this.disk.list(folder));
    if (entries instanceof Failure) return this.keepByContent(question, entries, JSON.stringify(entries.message));
    const links = entries.filter(({ isLink }) => isLink);
    for (const link of links.filter(({ kind }) => kind === "folder"))
      link.target = this.disk.realPath(childPath(folder, link.name));
    const answer = trace && isSameListing(trace.answer, entries) ? trace.answer : newAnswer(question, entries, false);
    // A link's target can change without its folder changing.
    this.keep(answer, links.length > 0 ? undefined : version);
    return answer;
  }

  /**
   * Keeps the answer for an absent path, which holds while its folder's listing is the same.
   * A dangling link is listed, and can gain a target with no change to the listing, so it is read again.
   */
  private keepAbsent(question: Question, value: unknown, json: string): Answer {
    const isListed = question.kind === FILE && entryAt(this, question.key) !== undefined;
    return this.keepByContent(question, value, json, isListed ? NO_READS : [this.listingOf(parentPath(question.key))]);
  }

  private keepByContent(question: Question, value: unknown, json: string, reads = NO_READS): Answer {
    const { trace } = question;
    const answer = trace?.answer.json === json ? trace.answer : newAnswer(question, value, false, json);
    this.keep(answer, undefined, reads);
    return answer;
  }

  /** Keeps a trace only where it says something new, since each one counts towards writing the cache. */
  private keep(answer: Answer, version?: Version, reads = NO_READS): void {
    const { trace } = answer.question;
    if (answer !== trace?.answer || version || reads[0] !== trace.reads[0]) this.memo.keep({ answer, reads, version });
  }

  private refuseSecrets(path: string, entry: FolderEntry): void {
    if (isDenied(path)) throw deniedFailure(path);
    if (!entry.isLink && this.isPlainFolder(parentPath(path))) return;
    const real = this.disk.realPath(path);
    // A link may lead out of the workspace only to a file with the same extension.
    // That allows a shared lib's source, but not a key file.
    if (isDenied(real) || (real.startsWith("../") && extensionOf(real) !== extensionOf(path)))
      throw deniedFailure(path);
  }
}
