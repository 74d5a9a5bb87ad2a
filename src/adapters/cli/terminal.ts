import { appendFileSync, fstatSync, writeFileSync } from "node:fs";
import type { Environment } from "../../application/ports/processes";
import type { Progress } from "../../application/ports/progress";
import { printable } from "../../domain/text/printable";

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;
const PROGRESS_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 100;

export type Colour = keyof typeof CODES;
/** Makes text safe for a terminal, and colours it where colour is on. */
export type Paint = (text: string, colour?: Colour) => string;

type Streams = Pick<NodeJS.Process, "stdin" | "stdout" | "stderr" | "exit">;

/** The process's streams. Each is opened when first used, since that takes a few milliseconds. */
export class Terminal implements Progress {
  private readonly opened = new Set<NodeJS.WriteStream>();
  private filesRead = 0;
  private nextProgressAt = Date.now() + PROGRESS_AFTER_MS;
  private isProgressShown = false;
  private writesToFile?: boolean;
  /** Off while something else draws the screen. */
  showsProgress = true;
  /** Some output was lost. */
  hasFailed = false;

  constructor(
    private readonly streams: Streams,
    private readonly env: Environment,
  ) {}

  get isInteractive(): boolean {
    return this.streams.stdin.isTTY === true && this.streams.stdout.isTTY === true;
  }

  /** The width to wrap at. A pipe has none, and gets that of a wide terminal. */
  get columns(): number {
    return this.streams.stdout.columns || Number(this.env.COLUMNS) || 120;
  }

  get hasColour(): boolean {
    const { NO_COLOR, FORCE_COLOR, TERM } = this.env;
    return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : this.streams.stdout.isTTY === true && TERM !== "dumb");
  }

  readonly paint: Paint = (text, colour) => {
    const [on, off] = colour && this.hasColour ? CODES[colour] : [];
    return on ? `\x1b[${on}m${printable(text)}\x1b[${off}m` : printable(text);
  };

  /** Text from a user's files must have gone through `paint`. */
  out(text: string): void {
    const stream = this.open("stdout");
    const { fd } = this.streams.stdout;
    this.writesToFile ??= fd !== undefined && fstatSync(fd).isFile();
    if (!this.writesToFile) {
      stream.write(text);
      return;
    }
    // Node's stream ignores a write to a file that was cut short, as the last one on a full disk is.
    try {
      writeFileSync(fd, text);
    } catch (error) {
      this.fail("stdout", error as NodeJS.ErrnoException);
    }
  }

  err(text: string): void {
    this.open("stderr").write(`${printable(text)}\n`);
  }

  json(value: unknown, indent = 2): void {
    // `JSON.stringify` does not escape these control characters, and a terminal would obey them.
    const text = JSON.stringify(value, null, indent).replace(
      /[\x7f-\x9f]/g,
      (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
    );
    this.out(`${text}\n`);
  }

  /** Markdown for the page of a GitHub Actions run. Anywhere else it is dropped. */
  addToStepSummary(markdown: string | undefined): void {
    const file = this.env.GITHUB_STEP_SUMMARY;
    if (!file || markdown === undefined) return;
    try {
      appendFileSync(file, markdown);
    } catch (error) {
      this.err(`Warning: The step's summary could not be written: ${(error as Error).message}`);
    }
  }

  fileRead(): void {
    if (++this.filesRead % 64 === 0 && Date.now() >= this.nextProgressAt)
      this.status(`Reading… ${this.filesRead} files`);
  }

  /** One line on a terminal that the next output replaces. */
  status(text: string): void {
    this.nextProgressAt = Date.now() + PROGRESS_EVERY_MS;
    if (!this.showsProgress || !this.streams.stderr.isTTY) return;
    this.open("stderr").write(printable(text));
    this.isProgressShown = true;
  }

  /** Resolves when a slow reader has been handed everything. */
  async drain(): Promise<void> {
    await Promise.all([...this.opened].map((stream) => new Promise((resolve) => stream.write("", resolve))));
  }

  open(name: "stdout" | "stderr"): NodeJS.WriteStream {
    const stream = this.streams[name];
    if (!this.opened.has(stream)) stream.on("error", (error) => this.fail(name, error));
    this.opened.add(stream);
    if (this.isProgressShown) this.streams.stderr.write("\r\x1b[K");
    this.isProgressShown = false;
    return stream;
  }

  private fail(name: "stdout" | "stderr", { code, message }: NodeJS.ErrnoException): void {
    // A reader such as `head` may leave early, which is no fault of ours.
    this.hasFailed ||= code !== "EPIPE";
    if (this.hasFailed && name === "stdout")
      this.err(`The output could not be written whole: ${code === "ENOSPC" ? "the disk is full" : message}.`);
    this.streams.exit(this.hasFailed ? 1 : 0);
  }
}
