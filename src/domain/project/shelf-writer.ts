// Writes what a process has computed onto a shelf. The work grows with what is new, and not with the shelf.

import { FILE, isInputKind, jsonOf } from "./inputs";
import type { Answer, Memo, Trace } from "./memo";
import type { ShelfData, Version } from "./shelf";
import {
  bytesOf,
  COLUMNS,
  END,
  FIRST_READ,
  isSameVersion,
  KEY,
  KIND,
  NONE,
  READ_COUNT,
  Shelf,
  VALUE,
  VERSION,
} from "./shelf";

const EMPTY = new Shelf({
  kinds: [],
  rows: new Int32Array(),
  reads: new Int32Array(),
  versions: new Float64Array(),
  text: "",
  packedBytes: 0,
});

/** What is outdated stays on a shelf until it has grown by this factor, and is written from nothing. */
const GROWTH = 1.5;

/**
 * An answer with no stored value gets its own row only if it has more reads than this.
 * Otherwise its reads are listed directly in the rows that read it.
 */
const FEW_READS = 16;

interface Row {
  kind: string;
  key: string;
  value?: string;
  version?: Version;
  reads?: readonly number[];
}

/** A row's value never changes, so each row that has read it stays true. Only its version and its reads are renewed. */
class ShelfWriter {
  /** The new rows, and those of the base that are renewed. */
  private readonly written = new Map<number, Row>();
  /** The last new row of each kind and key. */
  private readonly newest = new Map<string, Map<string, number>>();
  private readonly rowsOfAnswers = new Map<Answer, number>();
  /** For each row of another shelf, its copy or `NONE`. */
  private readonly copies = new Map<Shelf, Int32Array>();
  private size: number;

  constructor(private readonly base: Shelf) {
    this.size = base.size;
  }

  get hasChanges(): boolean {
    return this.written.size > 0;
  }

  add(answer: Answer): number {
    const known = this.rowsOfAnswers.get(answer);
    if (known !== undefined) return known;
    const { question } = answer;
    const trace = question.trace?.answer === answer ? question.trace : undefined;
    if (trace?.shelved) return this.copy(trace.shelved.shelf, trace.shelved.row);
    // An outdated file answer gets no value: it may have been read with two texts, and its digest covers only one.
    const value = trace || question.kind !== FILE ? jsonOf(answer) : undefined;
    const row: Row = { kind: question.kind, key: question.key, value, version: trace?.version, reads: undefined };
    const at = this.placeOf(row);
    this.rowsOfAnswers.set(answer, at);
    if (!trace) return at;
    if (restsOnReads(trace)) row.reads = [...this.addReads(trace, new Set())];
    this.write(at, row);
    return at;
  }

  finish(): { data: ShelfData; addedText: string } {
    const base = this.base.data;
    const kinds = [...base.kinds];
    const rows = new Int32Array(this.size * COLUMNS);
    const [reads, versions, texts]: [number[], number[], string[]] = [[], [], []];
    let offset = base.text.length;
    rows.set(base.rows);
    for (const [at, row] of this.written) {
      const start = at * COLUMNS;
      if (at >= this.base.size) {
        if (!kinds.includes(row.kind)) kinds.push(row.kind);
        // A row with neither value nor version only groups reads. It is never looked up, so its key is left out.
        const key = row.value || row.version ? row.key : "";
        rows[start + KIND] = kinds.indexOf(row.kind);
        rows[start + KEY] = offset;
        rows[start + VALUE] = offset + key.length + 1;
        offset += key.length + (row.value?.length ?? 0) + 2;
        rows[start + END] = offset;
        texts.push(key, row.value ?? "");
      }
      rows[start + VERSION] = row.version ? base.versions.length + versions.length : NONE;
      rows[start + FIRST_READ] = base.reads.length + reads.length;
      rows[start + READ_COUNT] = row.reads?.length ?? NONE;
      if (row.version) versions.push(...row.version);
      for (const read of row.reads ?? []) reads.push(read);
    }
    const addedText = [...texts, ""].join("\n");
    const data = {
      kinds,
      rows,
      reads: joined(new Int32Array(base.reads.length + reads.length), base.reads, reads),
      versions: joined(new Float64Array(base.versions.length + versions.length), base.versions, versions),
      text: base.text + addedText,
    };
    return { data: { ...data, packedBytes: base.packedBytes || bytesOf(data) }, addedText };
  }

  /** The order of the reads is kept, since they are checked in it. */
  private addReads({ reads }: Trace, rows: Set<number>): Set<number> {
    for (const read of reads) {
      const { trace } = read.question;
      const isPassedOn = trace?.answer === read && read.json === undefined && !isInputKind(read.question.kind);
      if (isPassedOn && trace.reads.length <= FEW_READS) this.addReads(trace, rows);
      else rows.add(this.add(read));
    }
    return rows;
  }

  private copy(shelf: Shelf, from: number): number {
    if (shelf === this.base) return from;
    const copied = this.copies.get(shelf) ?? new Int32Array(shelf.size).fill(NONE);
    this.copies.set(shelf, copied);
    if (copied[from] !== NONE) return copied[from] as number;
    const [kind, key, value, version] = [shelf.kind(from), shelf.key(from), shelf.value(from), shelf.version(from)];
    const row: Row = { kind, key, value, version, reads: undefined };
    const at = this.placeOf(row);
    copied[from] = at;
    // An equal answer that has been written already will do.
    if ((this.written.get(at) ?? row) !== row) return at;
    const reads = shelf.reads(from);
    row.reads = reads && Array.from(reads, (read) => this.copy(shelf, read));
    this.write(at, row);
    return at;
  }

  /** The row that has this answer already, or else a new one. */
  private placeOf(row: Row): number {
    if (!row.value && !row.version) return this.newRow(row);
    const ofKind = this.newest.get(row.kind) ?? new Map<string, number>();
    this.newest.set(row.kind, ofKind);
    const at = ofKind.get(row.key) ?? this.base.rowsOf(row.kind).get(row.key);
    if (at !== undefined) {
      const { value, version } = this.rowAt(at);
      if ((value && value === row.value) || isSameVersion(version, row.version)) return at;
    }
    ofKind.set(row.key, this.size);
    return this.newRow(row);
  }

  private newRow(row: Row): number {
    this.written.set(this.size, row);
    return this.size++;
  }

  private rowAt(at: number): Pick<Row, "value" | "version"> {
    return this.written.get(at) ?? { value: this.base.value(at), version: this.base.version(at) };
  }

  private write(at: number, row: Row): void {
    if (at >= this.base.size || !this.isInBase(at, row)) this.written.set(at, row);
  }

  private isInBase(at: number, { version, reads }: Row): boolean {
    if (version) return isSameVersion(version, this.base.version(at));
    const known = this.base.reads(at);
    return known?.length === reads?.length && (reads ?? []).every((read, place) => read === known?.[place]);
  }
}

/** False for an input that read nothing else, which is checked by its version or its content alone. */
function restsOnReads({ answer, reads }: Trace): boolean {
  return reads.length > 0 || !isInputKind(answer.question.kind);
}

/**
 * Whether one of the reads has a newer answer by now.
 * Written out, such a trace would be the newest row of its question, and would hide one that may still hold.
 */
function isOutdated({ reads }: Trace): boolean {
  return reads.some((read) => read.question.trace?.answer !== read);
}

function joined<Numbers extends Int32Array | Float64Array>(whole: Numbers, first: Numbers, rest: number[]): Numbers {
  whole.set(first);
  whole.set(rest, first.length);
  return whole;
}

/**
 * The shelf with the memo's stored answers of some kinds, and all that they rest on. `addedText` is the part of its
 * text that `base` did not have. Undefined where nothing is new.
 */
export function shelve(
  memo: Memo,
  kinds: Iterable<string>,
  base?: Shelf,
): ReturnType<ShelfWriter["finish"]> | undefined {
  const start = base && bytesOf(base.data) <= base.data.packedBytes * GROWTH ? base : EMPTY;
  const writer = new ShelfWriter(start);
  for (const kind of kinds) {
    for (const { trace, key } of memo.questions.get(kind)?.values() ?? []) {
      if (!trace || !jsonOf(trace.answer) || isOutdated(trace)) continue;
      // A file or a folder gets a new row only when an answer has read it, but an existing row may need a new version.
      if (!isInputKind(kind) || start.rowsOf(kind).has(key)) writer.add(trace.answer);
    }
  }
  return writer.hasChanges ? writer.finish() : undefined;
}
