// Answers queries, and computes one again only where something that it read has changed.

import type { Failure } from "../failure";
import type { InputKind, Inputs } from "./inputs";
import { isInput } from "./inputs";
import { type Answer, DROPPED, type Memo, newAnswer, type Question, type Trace } from "./memo";

export interface Query<Context, T> {
  name: string;
  /** Its value is JSON. It is kept between runs, and an equal new value changes nothing that rests on it. */
  isStored: boolean;
  compute(context: Context, key: string): T;
}

interface Recording {
  reads: Set<Answer>;
  failures?: Map<string, Failure>;
}

export class Evaluator<Context> {
  /** The answers that are known to hold for the inputs as they are now. */
  private readonly current = new Map<Question, Answer>();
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
    let answer = this.current.get(question);
    if (!answer) {
      answer =
        this.ifHolds(this.layered.get(question)) ?? this.ifHolds(question.trace) ?? this.compute(question, query);
      this.current.set(question, answer);
    }
    return answer;
  }

  /** Reads are checked in their order, so none is made that the changed computation would not make. */
  private ifHolds(trace: Trace | undefined): Answer | undefined {
    if (!trace) return undefined;
    for (const read of trace.reads) {
      const { question } = read;
      if (isInput(question)) {
        if (this.inputs.answer(question) !== read) return undefined;
        continue;
      }
      const query = this.queries.get(question.kind);
      if (!query || this.settle(question, query) !== read) return undefined;
    }
    return trace.answer;
  }

  private compute(question: Question, query: Query<Context, unknown>): Answer {
    const recording: Recording = { reads: new Set(), failures: undefined };
    const value = this.recorded(recording, () => query.compute(this.context, question.key));
    const reads = [...recording.reads];
    const isLayered = reads.some((read) => read.isLayered);
    let answer: Answer;
    if (query.isStored) {
      const json = JSON.stringify(value ?? null);
      const equal = [question.trace, this.layered.get(question)].find((known) => known?.answer.json === json);
      answer = equal?.answer ?? newAnswer(question, value ?? null, isLayered, json);
    } else {
      answer = newAnswer(question, value, isLayered);
      answer.failures = recording.failures;
      if (!isLayered) this.memo.mayDrop(answer);
    }
    if (isLayered) this.layered.set(question, { answer, reads });
    else this.memo.keep({ answer, reads });
    return answer;
  }

  private restore(answer: Answer, query: Query<Context, unknown>): void {
    if (answer.json !== undefined) {
      answer.value = JSON.parse(answer.json);
      return;
    }
    const recording: Recording = { reads: new Set(), failures: undefined };
    answer.value = this.recorded(recording, () => query.compute(this.context, answer.question.key));
    answer.failures = recording.failures;
    this.memo.restored(answer);
  }
}
