// The memo as plain data, for the cache on the disk and for other threads. It holds no file's text.

import { entryAt } from "./file-tree";
import { FILE, FOLDER, LoadedFile } from "./inputs";
import type { Answer, Memo, Trace } from "./memo";
import { DROPPED, newAnswer } from "./memo";
import { parentPath } from "./paths";

/** One column for each part of a trace. Each trace comes after those that it read. */
export interface StoredMemo {
  kinds: string[];
  /** For each trace: the index of its kind, the number of its reads or `OUTDATED`, then the index of each read. */
  links: number[];
  keys: string[];
  /** An answer's `json`, or 0. For a file that changed too recently to have a version, a digest of its text. */
  values: (string | 0)[];
  versions: (object | 0)[];
}

/** The trace no longer holds. It is kept since an equal new answer would keep its readers' traces true. */
const OUTDATED = -1;
const NEVER_HOLDS = [newAnswer({ kind: "", key: "" }, undefined, false)];
const NO_READS: Answer[] = [];

function isOutdated({ reads }: Trace): boolean {
  return reads.some((read) => read.question.trace?.answer !== read);
}

/** A folder that has left its parent is never asked about again, so nothing else would drop what rests on it. */
function isGone(memo: Memo, { answer: { question, json } }: Trace): boolean {
  if (question.kind !== FOLDER || question.key === "" || json === "[]") return false;
  const parent = memo.question(FOLDER, parentPath(question.key)).trace?.answer.value;
  return Array.isArray(parent) && !entryAt({ list: () => parent }, question.key);
}

export function storeMemo(memo: Memo, isWanted: (kind: string) => boolean = () => true): StoredMemo {
  const stored: StoredMemo = { kinds: [], links: [], keys: [], values: [], versions: [] };
  const indexes = new Map<Trace, number>();
  const questions = [...memo.questions.values()].flatMap((byKey) => [...byKey.values()]);
  for (const question of questions) if (question.trace && isGone(memo, question.trace)) question.trace = undefined;
  const add = (trace: Trace): number => {
    const known = indexes.get(trace);
    if (known !== undefined) return known;
    const { question, json, value } = trace.answer;
    const reads = isOutdated(trace) ? undefined : trace.reads.map((read) => add(read.question.trace as Trace));
    if (!stored.kinds.includes(question.kind)) stored.kinds.push(question.kind);
    stored.links.push(stored.kinds.indexOf(question.kind), reads?.length ?? OUTDATED);
    for (const read of reads ?? []) stored.links.push(read);
    stored.values.push(json ?? (value instanceof LoadedFile && !trace.version ? memo.digest(value.text) : 0));
    stored.versions.push(trace.version ?? 0);
    indexes.set(trace, stored.keys.push(question.key) - 1);
    return stored.keys.length - 1;
  };
  // Files, and results that are not stored, matter only as what a stored result has read.
  for (const { trace, kind } of questions)
    if (trace?.answer.json !== undefined && kind !== FILE && isWanted(kind) && !isOutdated(trace)) add(trace);
  return stored;
}

/** Takes over the traces that the memo lacks. Each is checked against the disk before its answer is used. */
export function restoreMemo(memo: Memo, { kinds, links, keys, values, versions }: StoredMemo): void {
  const answers: Answer[] = [];
  for (let at = 0, link = 0; at < keys.length; at++) {
    const question = memo.question(kinds[links[link++] as number] as string, keys[at] as string);
    const count = links[link++] as number;
    const reads = count > 0 ? new Array<Answer>(count) : count === OUTDATED ? NEVER_HOLDS : NO_READS;
    for (let read = 0; read < count; read++) reads[read] = answers[links[link++] as number] as Answer;
    const answer = newAnswer(question, DROPPED, false, values[at] || undefined);
    const trace = { answer, reads, version: versions[at] || undefined };
    const own = question.trace;
    question.trace ??= trace;
    answers.push(own && isSameAnswer(memo, own, trace) ? own.answer : answer);
  }
}

function isSameAnswer(memo: Memo, own: Trace, other: Trace): boolean {
  const { json, question } = other.answer;
  if (question.kind === FILE && other.version) return JSON.stringify(own.version) === JSON.stringify(other.version);
  if (own.answer.value instanceof LoadedFile) return memo.digest(own.answer.value.text) === json;
  if (json !== undefined) return own.answer.json === json;
  return (
    question.kind !== FILE &&
    own.reads.length === other.reads.length &&
    own.reads.every((read, at) => read === other.reads[at])
  );
}
