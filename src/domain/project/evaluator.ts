// Answers queries, and computes one again only where something that it read has changed.

import type { Failure } from "../failure";
import type { InputKind, Inputs } from "./inputs";
import { digestOf, FILE, isInputKind, jsonOf, LoadedFile } from "./inputs";
import { type Answer, DROPPED, type Memo, NO_READS, newAnswer, type Question, type Trace } from "./memo";
import { detached, type Shelf, ShelfChecks } from "./shelf";

export interface Query<Context, T> {
  name: string;
  /** Its value is JSON. It is kept between runs, and an equal new value changes nothing that rests on it. */
  isStored: boolean;
  /** For one that is not stored: a new value with the same digest changes nothing that rests on it. */
  digest?(value: T): string;
  compute(context: Context, key: string): T;
}

interface Recording {
  reads: Set<Answer>;
  failures?: Map<string, Failure>;
}

export class Evaluator<Context> {
  /** The answers that are known to hold for the inputs as they are now. */
  private readonly current = new Map<Question, Answer>();
  private readonly currentRows = new ShelfChecks(
    (shelf, row) => this.rowHolds(shelf, row) || this.hasValueOf(shelf, row),
  );
  private recording?: Recording;

  constructor(
    private readonly context: Context,
    private readonly queries: ReadonlyMap<string, Query<Context, unknown>>,
    private readonly inputs: Inputs,
    private readonly memo: Memo,
    /** Traces that rest on a layer. They may be those of an earlier project, since each is checked before use. */
    readonly layered = new Map<Question, Trace>(),
  ) {}

  get askedKinds(): Set<string> {
    return new Set([...this.current.keys()].map(({ kind }) => kind));
  }

  inputsChanged(): void {
    this.current.clear();
    this.currentRows.forget();
  }

  read(kind: InputKind, path: string): Answer {
    const answer = this.inputs.answer(this.memo.question(kind, path));
    this.recording?.reads.add(answer);
    return answer;
  }

  ask<T>(query: Query<Context, T>, key: string): T {
    const answer = this.settle(this.memo.question(query.name, key), query);
    if (answer.value === DROPPED) this.restore(answer, query);
    this.recording?.reads.add(answer);
    if (answer.failures) for (const [path, failure] of answer.failures) this.noteFailure(path, failure);
    return answer.value as T;
  }

  /** Whether an earlier answer still holds. */
  isAnswered(query: Query<Context, unknown>, key: string): boolean {
    return this.known(this.memo.question(query.name, key), query) !== undefined;
  }

  noteFailure(path: string, failure: Failure): void {
    if (!this.recording) return;
    this.recording.failures ??= new Map();
    this.recording.failures.set(path, failure);
  }

  /** The failures that `work` meets go to the caller, and not to the query that is being computed. */
  catchingFailures<T>(work: () => T): { value: T; failures: Map<string, Failure> } {
    const failures = new Map<string, Failure>();
    return { value: this.recorded({ reads: this.recording?.reads ?? new Set(), failures }, work), failures };
  }

  private recorded<T>(recording: Recording, work: () => T): T {
    const outer = this.recording;
    this.recording = recording;
    try {
      return work();
    } finally {
      this.recording = outer;
    }
  }

  private settle(question: Question, query: Query<Context, unknown>): Answer {
    let answer = this.known(question, query);
    if (!answer) {
      answer = this.compute(question, query);
      this.current.set(question, answer);
    }
    return answer;
  }

  private known(question: Question, query: Query<Context, unknown>): Answer | undefined {
    let answer = this.current.get(question);
    if (!answer) {
      answer =
        this.ifHolds(this.layered.get(question)) ??
        this.ifHolds(question.trace) ??
        (query.isStored ? this.fromShelves(question) : undefined);
      if (answer) this.current.set(question, answer);
    }
    return answer;
  }

  private currentAnswer(question: Question): Answer | undefined {
    if (isInputKind(question.kind)) return this.inputs.answer(question);
    const query = this.queries.get(question.kind);
    return query && this.settle(question, query);
  }

  /** Reads are checked in their original order, so nothing is read that a fresh computation would no longer reach. */
  private ifHolds(trace: Trace | undefined): Answer | undefined {
    if (!trace) return undefined;
    const { shelved } = trace;
    if (shelved && !this.rowHolds(shelved.shelf, shelved.row)) return undefined;
    for (const read of trace.reads) if (this.currentAnswer(read.question) !== read) return undefined;
    return trace.answer;
  }

  private fromShelves(question: Question): Answer | undefined {
    for (const shelf of this.memo.shelves) {
      const row = shelf.rowsOf(question.kind).get(question.key);
      if (row === undefined || !this.rowHolds(shelf, row)) continue;
      const json = shelf.value(row) as string;
      const answer = this.equalAnswer(question, json) ?? newAnswer(question, DROPPED, false, detached(json));
      this.memo.keep({ answer, reads: NO_READS, shelved: { shelf, row } });
      return answer;
    }
    return undefined;
  }

  private rowHolds(shelf: Shelf, row: number): boolean {
    if (this.inputs.replaces(shelf, row)) return false;
    if (shelf.isVersioned(row)) return this.inputs.hasVersion(shelf, row);
    return shelf.everyReadHolds(row, this.currentRows.of(shelf));
  }

  /** Whether the row's question still has the row's value, although something that the row read has changed. */
  private hasValueOf(shelf: Shelf, row: number): boolean {
    const json = shelf.value(row);
    const answer = json && this.currentAnswer(this.memo.question(shelf.kind(row), detached(shelf.key(row))));
    if (!answer) return false;
    const file = answer.question.kind === FILE && answer.json === undefined && this.inputs.file(answer);
    if (file instanceof LoadedFile) answer.json = digestOf(file);
    return jsonOf(answer) === json;
  }

  /** An earlier answer with this value. Using it again keeps true every trace that has read it. */
  private equalAnswer(question: Question, json: string): Answer | undefined {
    return [question.trace, this.layered.get(question)].find((known) => known?.answer.json === json)?.answer;
  }

  private compute(question: Question, query: Query<Context, unknown>): Answer {
    const recording: Recording = { reads: new Set(), failures: undefined };
    const value = this.recorded(recording, () => query.compute(this.context, question.key));
    const reads = [...recording.reads];
    const isLayered = reads.some((read) => read.isLayered);
    const failures = query.isStored ? undefined : recording.failures;
    // An answer with failures gets no digest: callers receive the failures too, and a digest would not cover them.
    const json = query.isStored ? JSON.stringify(value ?? null) : failures ? undefined : query.digest?.(value);
    let answer = json === undefined ? undefined : this.equalAnswer(question, json);
    if (!answer) {
      answer = newAnswer(question, query.isStored ? (value ?? null) : value, isLayered, json);
      answer.failures = failures;
      if (!isLayered && !query.isStored) this.memo.mayDrop(answer);
    }
    if (isLayered) this.layered.set(question, { answer, reads });
    else this.memo.keep({ answer, reads });
    return answer;
  }

  /** Brings back the value of an answer that still holds. */
  private restore(answer: Answer, query: Query<Context, unknown>): void {
    if (query.isStored) {
      answer.value = JSON.parse(answer.json as string);
      return;
    }
    const recording: Recording = { reads: new Set(), failures: undefined };
    answer.value = this.recorded(recording, () => query.compute(this.context, answer.question.key));
    answer.failures = recording.failures;
    this.memo.restored(answer);
  }
}
