import type { Readable, Writable } from "node:stream";

/** The alternate screen, no wrapping, bracketed paste, and both ways to tell Shift+Enter from Enter. */
const ENTER = "\x1b[?1049h\x1b[?7l\x1b[?2004h\x1b[>5u\x1b[>4;2m";
const LEAVE = "\x1b[>4;0m\x1b[<u\x1b[?2004l\x1b[?7h\x1b[0m\x1b[2J\x1b[?1049l\x1b[?25h";
const MOUSE_ON = "\x1b[?1000h\x1b[?1006h";
const MOUSE_OFF = "\x1b[?1006l\x1b[?1000l";
// biome-ignore lint/suspicious/noControlCharactersInRegex: styles begin with a control character
const STYLES = /\x1b\[([\d;]*)m/g;

export interface Tty {
  stdin: Readable & { setRawMode(isRaw: boolean): unknown };
  stdout: Writable & { columns?: number; rows?: number };
}

export interface Frame {
  /** One for each row, and none wider than the screen. */
  lines: string[];
  cursor: { row: number; column: number };
}

function colourless(line: string): string {
  return line.replace(STYLES, (_, codes: string) => {
    const kept = codes.split(";").filter((code) => Number(code) < 30);
    return kept.length > 0 ? `\x1b[${kept.join(";")}m` : "";
  });
}

/** Owns the terminal's modes, and writes the rows that differ from the last frame. */
export class Screen {
  private shown: string[] = [];
  private isOpen = false;
  private readsMouse = true;

  constructor(
    readonly tty: Tty,
    private readonly hasColour: boolean,
  ) {}

  get columns(): number {
    return this.tty.stdout.columns || 80;
  }

  get rows(): number {
    return this.tty.stdout.rows || 24;
  }

  open(): void {
    this.isOpen = true;
    this.invalidate();
    this.tty.stdin.setRawMode(true);
    this.write(ENTER + (this.readsMouse ? MOUSE_ON : ""));
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.write(MOUSE_OFF + LEAVE);
    this.tty.stdin.pause();
    this.tty.stdin.setRawMode(false);
  }

  /** Hands the terminal to another program for a while. */
  async lend<T>(work: () => Promise<T>): Promise<T> {
    this.close();
    try {
      return await work();
    } finally {
      this.open();
      this.tty.stdin.resume();
    }
  }

  /** Makes the next frame write every row. */
  invalidate(): void {
    this.shown = [];
  }

  /** Returns whether the wheel now scrolls. While it does, the terminal selects text only with a modifier key. */
  toggleMouse(): boolean {
    this.readsMouse = !this.readsMouse;
    this.write(this.readsMouse ? MOUSE_ON : MOUSE_OFF);
    return this.readsMouse;
  }

  copy(text: string): void {
    this.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  }

  paint({ lines, cursor }: Frame): void {
    if (!this.isOpen) return;
    const changed = lines.map((line, row) =>
      line === this.shown[row] ? "" : `\x1b[${row + 1}H\x1b[2K${this.hasColour ? line : colourless(line)}\x1b[0m`,
    );
    this.shown = lines;
    // The real cursor must rest at the caret: an input method draws the syllable being composed there.
    this.write(
      `\x1b[?2026h\x1b[?25l${changed.join("")}\x1b[${cursor.row + 1};${cursor.column + 1}H\x1b[?25h\x1b[?2026l`,
    );
  }

  write(text: string): void {
    this.tty.stdout.write(text);
  }
}
