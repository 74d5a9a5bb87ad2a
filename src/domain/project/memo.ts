// What a process remembers of a workspace between requests: each answer, with the answers that it was computed from.
import type { Failure } from "../failure";
import type { Shelf, Version } from "./shelf";

/** One thing that can be asked: a file's text, a folder's entries, or a query with its key. */
export interface Question {
  readonly kind: string;
  readonly key: string;
  /** The question's last answer that rests on the disk alone, and not on a layer. */
  trace?: Trace;
}

/** Two reads gave the same result if they gave the same `Answer` object. */
export interface Answer {
  readonly question: Question;
  /** `DROPPED` once it has been let go, or where it came from a shelf. */
  value: unknown;
  /** The value as text, for answers that are compared by content. For a file or a folder, a digest once one is needed. */
  json?: string;
  /** The files that could not be read on the way, by path. */
  failures?: ReadonlyMap<string, Failure>;
  /** It rests on text that is not on the disk, so it is not kept beyond its layer. */
  readonly isLayered: boolean;
}

/** An answer with what was read to compute it. It holds in any project in which each read gives the same answer. */
export interface Trace {
  readonly answer: Answer;
  readonly reads: readonly Answer[];
  /** For a file or a folder: its state on the disk when it was read. */
  readonly version?: Version;
  /** Set in place of `reads` for a trace from a shelf: the row that lists its reads. */
  readonly shelved?: { shelf: Shelf; row: number };
}

export const DROPPED = Symbol("dropped");
export const NO_READS: readonly Answer[] = [];

/** A value that knows roughly how much memory it takes by now. */
interface Sized {
  readonly bytes: number;
}

/**
 * Values that can be computed again, dropped together at a byte limit.
 * Only each question's newest answer is listed, so that edits do not pile up.
 */
class DropList {
  private readonly answers = new Map<Question, Answer>();
  private readonly sized = new Map<Question, Sized>();

  constructor(private readonly limit: number) {}

  add(answer: Answer, sized?: Sized): void {
    this.answers.set(answer.question, answer);
    if (sized) this.sized.set(answer.question, sized);
  }

  /** True where the list was full, and its values were dropped. */
  dropIfFull(): boolean {
    let total = 0;
    for (const { bytes } of this.sized.values()) total += bytes;
    if (total < this.limit) return false;
    for (const answer of this.answers.values()) answer.value = DROPPED;
    this.answers.clear();
    this.sized.clear();
    return true;
  }
}

export class Memo {
  readonly questions = new Map<string, Map<string, Question>>();
  /** Goes up whenever a trace is worked out, which tells how far the stored cache is behind. */
  revision = 0;
  /** Most files are needed by one folder's check only, and the garbage collector frees short-lived values cheaply. */
  private readonly usedOnce = new DropList(450_000);
  private readonly usedAgain = new DropList(30_000_000);
  private hasReplacedShelves = false;

  /** `shelves` hold what earlier runs and other threads have computed, newest first. */
  constructor(public shelves: readonly Shelf[] = []) {}

  question(kind: string, key: string): Question {
    let byKey = this.questions.get(kind);
    if (!byKey) {
      byKey = new Map();
      this.questions.set(kind, byKey);
    }
    let question = byKey.get(key);
    if (!question) {
      question = { kind, key, trace: undefined };
      byKey.set(key, question);
    }
    return question;
  }

  /** Whether it has been asked, by this process or by one that filled a shelf. */
  knows(kind: string, key: string): boolean {
    return this.questions.get(kind)?.has(key) || this.shelves.some((shelf) => shelf.rowsOf(kind).has(key));
  }

  knownKeys(kind: string): Set<string> {
    const tables = [this.questions.get(kind), ...this.shelves.map((shelf) => shelf.rowsOf(kind))];
    return new Set(tables.flatMap((table) => [...(table?.keys() ?? [])]));
  }

  addShelf(shelf: Shelf, replaced: readonly Shelf[] = []): void {
    this.shelves = [shelf, ...this.shelves.filter((known) => !replaced.includes(known))];
    this.hasReplacedShelves ||= replaced.length > 0;
  }

  /** Moves traces from replaced shelves to their successors. One trace left behind would keep a whole shelf in memory. */
  releaseReplacedShelves(): void {
    if (!this.hasReplacedShelves) return;
    this.hasReplacedShelves = false;
    for (const byKey of this.questions.values())
      for (const question of byKey.values()) {
        const { trace } = question;
        if (trace?.shelved && !this.shelves.includes(trace.shelved.shelf))
          question.trace = this.reshelved(trace.answer);
      }
  }

  keep(trace: Trace): void {
    trace.answer.question.trace = trace;
    if (!trace.shelved) this.revision++;
  }

  /** Notes a value that can be made again. */
  mayDrop(answer: Answer, sized?: Sized): void {
    this.usedOnce.add(answer, sized);
  }

  /** Notes a value that was needed again after it had been let go. It is kept for longer. */
  restored(answer: Answer, sized?: Sized): void {
    this.usedAgain.add(answer, sized);
  }

  /** Lets texts, syntax and large results go. Their traces stay, so nothing that rests on them is computed again. */
  dropIfLarge(): void {
    // What was used again goes only with a full `usedOnce`, so a pass that loads little leaves a server's texts alone.
    if (this.usedOnce.dropIfFull()) this.usedAgain.dropIfFull();
  }

  private reshelved(answer: Answer): Trace | undefined {
    for (const shelf of this.shelves) {
      const row = shelf.rowsOf(answer.question.kind).get(answer.question.key);
      if (row !== undefined && shelf.value(row) === answer.json)
        return { answer, reads: NO_READS, shelved: { shelf, row } };
    }
    return undefined;
  }
}

export function newAnswer(question: Question, value: unknown, isLayered: boolean, json?: string): Answer {
  return { question, value, json, failures: undefined, isLayered };
}
