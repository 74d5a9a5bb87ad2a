import { attempt, Failure } from "../failure";
import { shortDigest } from "../text/digest";
import type { FileTree, FolderEntry } from "./file-tree";
import type { Answer, Question } from "./memo";
import type { Shelf } from "./shelf";

export const FILE = "file";
export const FOLDER = "folder";
/** The ignore files that lie outside the workspace's tree, nearest first. */
export const OUTER_IGNORES = "outer-ignores";

export type InputKind = typeof FILE | typeof FOLDER | typeof OUTER_IGNORES;

export function isInputKind(kind: string): boolean {
  return kind === FILE || kind === FOLDER || kind === OUTER_IGNORES;
}

/** Roughly the bytes of memory that a parsed file takes for each character of its text. */
const BYTES_OF_SYNTAX = 15;

/** One text of a file, with what was computed from that text alone. */
export class LoadedFile {
  private readonly computed = new Map<string, unknown>();

  constructor(readonly text: string) {}

  get bytes(): number {
    return this.text.length * (this.computed.size > 0 ? BYTES_OF_SYNTAX : 1);
  }

  once<T>(key: string, compute: (text: string) => T): T | Failure {
    if (!this.computed.has(key))
      this.computed.set(
        key,
        attempt(() => compute(this.text)),
      );
    return this.computed.get(key) as T | Failure;
  }
}

export type FileValue = LoadedFile | Failure | undefined;
export type FolderValue = readonly FolderEntry[] | Failure;

export interface OuterIgnoreFile {
  rules: string;
  /** The workspace's folder as these rules see it, ending in `/`. */
  prefix: string;
}

/** The files and folders of one project: the disk at one moment, or a layer over other inputs. */
export interface Inputs extends FileTree {
  /** For a question of an `InputKind`. */
  answer(question: Question): Answer;
  /** Whether a layer may have replaced the row's file or folder. If so, the row is checked by its value alone. */
  replaces(shelf: Shelf, row: number): boolean;
  /** Whether the file or folder of a row still has that row's version. */
  hasVersion(shelf: Shelf, row: number): boolean;
  file(answer: Answer): FileValue;
  folder(answer: Answer): FolderValue;
}

export function entriesOrNone(value: FolderValue): readonly FolderEntry[] {
  return value instanceof Failure ? [] : value;
}

/** A digest of a file's text or a folder's entries, to compare them where the content itself is not kept. */
export function digestOf(value: LoadedFile | readonly FolderEntry[]): string {
  const text = value instanceof LoadedFile ? value.text : value.map(spelledEntry).join("/");
  return `${text.length}:${shortDigest(text)}`;
}

function spelledEntry({ name, kind, isLink, target = "" }: FolderEntry): string {
  return isLink ? JSON.stringify([name, kind, target]) : `${name}/${kind}`;
}

/** The answer's `json`. A listing gets one only here, since most are never compared with a shelf's. */
export function jsonOf(answer: Answer): string | undefined {
  if (answer.question.kind === FOLDER && Array.isArray(answer.value)) answer.json ??= digestOf(answer.value);
  return answer.json;
}
