// A shelf is traces (see `memo.ts`) as a table of numbers and one text, for the disk cache and other threads. It holds
// no file's text. Rows are checked in place, so a new process makes objects only for what it asks or what has changed.

/** The state of a file or a folder on the disk: its inode, its size, and the times of its last write and last change. */
export type Version = readonly [number, number, number, number];

export function isSameVersion(left?: Version, right?: Version): boolean {
  return left !== undefined && right !== undefined && left.every((part, at) => part === right[at]);
}

export interface ShelfData {
  kinds: string[];
  /** `COLUMNS` numbers for each trace. */
  rows: Int32Array;
  /** The rows that each trace has read. */
  reads: Int32Array;
  versions: Float64Array;
  /** Each row's key and value, both followed by a line end. */
  text: string;
  /** Its `bytesOf` when it was last written from nothing. */
  packedBytes: number;
  /** The stamp of the workspace's secrets when `text` was last searched for them and held none. */
  freeOfSecrets?: string;
}

export function bytesOf({ rows, reads, versions, text }: Omit<ShelfData, "packedBytes">): number {
  return rows.byteLength + reads.byteLength + versions.byteLength + text.length;
}

/** Copies a key or a value that will be kept. V8's sliced string would keep the shelf's whole text in memory. */
export function detached(slice: string): string {
  return ` ${slice}`.slice(1);
}

/**
 * The columns. `KIND` is an index into `kinds`; `KEY`, `VALUE` and `END` are offsets into `text`; `VERSION` is one into
 * `versions`, and `FIRST_READ` one into `reads`.
 */
export const [KIND, KEY, VALUE, END, VERSION, FIRST_READ, READ_COUNT, COLUMNS] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The `VERSION` of a row that has none, and the `READ_COUNT` of a row that can be checked only by its value. */
export const NONE = -1;

export class Shelf {
  private readonly rowsByKind = new Map<string, Map<string, number>>();

  constructor(readonly data: ShelfData) {}

  get size(): number {
    return this.data.rows.length / COLUMNS;
  }

  /** The newest row of each question of a kind, by key. */
  rowsOf(kind: string): ReadonlyMap<string, number> {
    let rows = this.rowsByKind.get(kind);
    if (!rows) {
      rows = new Map();
      const [wanted, cells] = [this.data.kinds.indexOf(kind), this.data.rows];
      for (let at = wanted < 0 ? cells.length : KIND; at < cells.length; at += COLUMNS)
        if (cells[at] === wanted) rows.set(this.key(at / COLUMNS), at / COLUMNS);
      this.rowsByKind.set(kind, rows);
    }
    return rows;
  }

  kind(row: number): string {
    return this.data.kinds[this.cell(row, KIND)] as string;
  }

  key(row: number): string {
    return this.data.text.slice(this.cell(row, KEY), this.cell(row, VALUE) - 1);
  }

  /** The answer's `json`. A row without one holds only by its version or its reads. */
  value(row: number): string | undefined {
    return this.data.text.slice(this.cell(row, VALUE), this.cell(row, END) - 1) || undefined;
  }

  isVersioned(row: number): boolean {
    return this.cell(row, VERSION) !== NONE;
  }

  version(row: number): Version | undefined {
    const [at, { versions }] = [this.cell(row, VERSION), this.data];
    return at === NONE ? undefined : ([versions[at], versions[at + 1], versions[at + 2], versions[at + 3]] as Version);
  }

  reads(row: number): Int32Array | undefined {
    const [first, count] = [this.cell(row, FIRST_READ), this.cell(row, READ_COUNT)];
    return count === NONE ? undefined : this.data.reads.subarray(first, first + count);
  }

  /** False for a row that lists no reads (`NONE`), and so can be checked only by its value. */
  everyReadHolds(row: number, checks: RowChecks): boolean {
    const [first, count] = [this.cell(row, FIRST_READ), this.cell(row, READ_COUNT)];
    for (let at = first; at < first + count; at++) if (!checks.holds(this.data.reads[at] as number)) return false;
    return count !== NONE;
  }

  private cell(row: number, column: number): number {
    return this.data.rows[row * COLUMNS + column] as number;
  }
}

const [UNCHECKED, HOLDS, FAILS] = [0, 1, 2];

/** Which rows hold for one state of the inputs. Each row is checked once. */
export class RowChecks {
  /** Another thread may fill in `results` too. */
  constructor(
    private readonly results: Uint8Array,
    private readonly check: (row: number) => boolean,
  ) {}

  holds(row: number): boolean {
    if (this.results[row] === UNCHECKED) this.results[row] = this.check(row) ? HOLDS : FAILS;
    return this.results[row] === HOLDS;
  }
}

/** Applies one check to the rows of any shelf, and remembers the results for each shelf. */
export class ShelfChecks {
  private readonly byShelf = new Map<Shelf, RowChecks>();

  constructor(private readonly check: (shelf: Shelf, row: number) => boolean) {}

  of(shelf: Shelf): RowChecks {
    let checks = this.byShelf.get(shelf);
    if (!checks) {
      checks = new RowChecks(new Uint8Array(shelf.size), (row) => this.check(shelf, row));
      this.byShelf.set(shelf, checks);
    }
    return checks;
  }

  forget(): void {
    this.byShelf.clear();
  }
}

/** For the rows that have a version: whether the disk still has it. */
export function versionChecks(
  shelf: Shelf,
  disk: { isUnchanged(path: string, version: Version): boolean },
  results: Uint8Array = new Uint8Array(shelf.size),
): RowChecks {
  return new RowChecks(results, (row) => disk.isUnchanged(shelf.key(row), shelf.version(row) as Version));
}
