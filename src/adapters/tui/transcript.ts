export interface Detail {
  isExpanded: boolean;
  showsThinking: boolean;
}

/** Draws one item of the transcript. With no lines it takes no room. */
export type Block = (width: number, detail: Detail) => string[];

/** One place in the transcript. It keeps its lines until its block, the width or the detail changes. */
export class Item {
  private cached?: { key: string; lines: string[] };

  constructor(
    private block: Block,
    /** One-line steps stack with no gap between them. */
    readonly isStep = false,
  ) {}

  show(block: Block): void {
    this.block = block;
    this.cached = undefined;
  }

  hide(): void {
    this.show(() => []);
  }

  lines(width: number, detail: Detail): string[] {
    const key = `${width} ${detail.isExpanded} ${detail.showsThinking}`;
    if (this.cached?.key !== key) this.cached = { key, lines: this.block(width, detail) };
    return this.cached.lines;
  }
}

interface Position {
  index: number;
  line: number;
}

/** The scrolling part. Only the items in or beside the window are drawn, so a long conversation is no slower. */
export class Transcript {
  readonly detail: Detail;
  private items: Item[] = [];
  /** The first row shown. Without it the window follows the end. */
  private top?: Position;
  private size = { width: 80, height: 1 };

  constructor(showsThinking: boolean) {
    this.detail = { isExpanded: false, showsThinking };
  }

  get isScrolled(): boolean {
    return this.top !== undefined;
  }

  add(block: Block, isStep = false): Item {
    const item = new Item(block, isStep);
    this.items.push(item);
    return item;
  }

  /** Adds something to be read from its start, even where it is taller than the window. */
  present(block: Block): Item {
    this.top = { index: this.items.length, line: 0 };
    return this.add(block);
  }

  toggle(detail: keyof Detail): void {
    this.detail[detail] = !this.detail[detail];
    // The line that was at the top may be gone.
    if (this.top) this.top.line = 0;
  }

  clear(): void {
    this.items = [];
    this.follow();
  }

  follow(): void {
    this.top = undefined;
  }

  scrollToStart(): void {
    this.top = { index: 0, line: 0 };
  }

  scroll(rows: number): void {
    this.top = this.moved(this.top ?? this.lastPage(), rows);
  }

  scrollPages(pages: number): void {
    this.scroll(pages * Math.max(1, this.size.height - 2));
  }

  window(width: number, height: number): string[] {
    this.size = { width, height };
    const last = this.lastPage();
    if (this.top && (this.top.index - last.index || this.top.line - last.line) >= 0) this.follow();
    const { index, line } = this.top ?? last;
    const rows = this.rowsOf(index).slice(line, line + height);
    for (let next = index + 1; rows.length < height && next < this.items.length; next++)
      rows.push(...this.rowsOf(next).slice(0, height - rows.length));
    return [...rows, ...Array<string>(height - rows.length).fill("")];
  }

  private lastPage(): Position {
    return this.moved({ index: this.items.length, line: 0 }, -this.size.height);
  }

  private moved(from: Position, rows: number): Position {
    let { index } = from;
    let line = from.line + rows;
    while (line < 0 && index > 0) line += this.rowsOf(--index).length;
    while (index < this.items.length && line >= this.rowsOf(index).length) line -= this.rowsOf(index++).length;
    return { index, line: Math.max(0, line) };
  }

  private linesOf(index: number): string[] {
    return this.items[index]?.lines(this.size.width, this.detail) ?? [];
  }

  /** An item's lines, with the gap above them. */
  private rowsOf(index: number): string[] {
    const lines = this.linesOf(index);
    if (lines.length === 0) return lines;
    let before = index - 1;
    while (before >= 0 && this.linesOf(before).length === 0) before--;
    const stacks = this.items[index]?.isStep && this.items[before]?.isStep && this.linesOf(before).length === 1;
    return before < 0 || stacks ? lines : ["", ...lines];
  }
}
