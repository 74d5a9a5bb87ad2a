import { Failure } from "../failure";
import { isDenied } from "../secrets/denied-paths";
import { entryAt, type FolderEntry, UNREADABLE } from "./file-tree";
import {
  entriesOrNone,
  FILE,
  type FileValue,
  FOLDER,
  type FolderValue,
  type Inputs,
  isInputKind,
  LoadedFile,
} from "./inputs";
import { type Answer, type Memo, newAnswer, type Question } from "./memo";
import { baseName, parentPath } from "./paths";
import { type Shelf, ShelfChecks } from "./shelf";

/** Texts that stand in for those below them: an editor's buffers, a draft, or an earlier commit. */
export class Layer implements Inputs {
  private readonly replaced = new Map<Question, Answer>();
  /** Each path that has been replaced at some time. */
  private readonly touched = new Set<string>();
  /** All rows are checked again after each keystroke, so the checks that do not depend on the typed text are cached. */
  private readonly touchedRows = new ShelfChecks(
    (shelf, row) => isInputKind(shelf.kind(row)) && this.touched.has(shelf.key(row)),
  );
  private readonly versionedRows = new ShelfChecks((shelf, row) => this.below.hasVersion(shelf, row));

  constructor(
    private readonly below: Inputs,
    private readonly memo: Memo,
  ) {}

  answer(question: Question): Answer {
    return this.replaced.get(question) ?? this.below.answer(question);
  }

  replaces(shelf: Shelf, row: number): boolean {
    return this.touchedRows.of(shelf).holds(row) || this.below.replaces(shelf, row);
  }

  hasVersion(shelf: Shelf, row: number): boolean {
    return this.versionedRows.of(shelf).holds(row);
  }

  file(answer: Answer): FileValue {
    return this.below.file(answer);
  }

  folder(answer: Answer): FolderValue {
    return this.below.folder(answer);
  }

  list(folder: string): readonly FolderEntry[] {
    return entriesOrNone(this.folder(this.answer(this.memo.question(FOLDER, folder))));
  }

  set(path: string, text: string | undefined): void {
    const question = this.memo.question(FILE, path);
    const original = this.file(this.below.answer(question));
    // A layer may add or remove a secret file, but never holds its text.
    const isAsBelow =
      isDenied(path) ||
      (original instanceof Failure ? text === UNREADABLE : original !== undefined && original.text === text);
    if (isAsBelow) this.replaced.delete(question);
    else this.replace(question, fileValue(path, text));
    if (text === undefined) this.unlist(path);
    else this.enlist(path, "file");
  }

  private replace(question: Question, value: FileValue | FolderValue): void {
    this.replaced.set(question, newAnswer(question, value, true));
    if (!this.touched.has(question.key)) this.touchedRows.forget();
    this.touched.add(question.key);
  }

  private setEntries(folder: string, entries: FolderEntry[]): void {
    this.replace(this.memo.question(FOLDER, folder), entries);
  }

  private enlist(path: string, kind: FolderEntry["kind"]): void {
    if (path === "" || entryAt(this, path)) return;
    const entries = [...this.list(parentPath(path)), { name: baseName(path), kind, isLink: false }];
    this.setEntries(
      parentPath(path),
      entries.sort((a, b) => (a.name < b.name ? -1 : 1)),
    );
    this.enlist(parentPath(path), "folder");
  }

  private unlist(path: string): void {
    const folder = parentPath(path);
    const entries = this.list(folder).filter(({ name }) => name !== baseName(path));
    this.setEntries(folder, entries);
    if (entries.length === 0 && folder !== "") this.unlist(folder);
  }
}

function fileValue(path: string, text: string | undefined): FileValue {
  if (text === UNREADABLE) return new Failure("file-not-text", `${path} cannot be read as text.`, { path });
  return text === undefined ? undefined : new LoadedFile(text);
}
