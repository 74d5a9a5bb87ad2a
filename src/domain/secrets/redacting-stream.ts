import { AFTER_WRAPPED_LINE } from "./encodings";
import type { Matcher } from "./matcher";

export const PEM_START = "-----BEGIN";
/** How much earlier text is remembered: enough for the `name=` before a short password. */
const CONTEXT_LENGTH = 200;
const HOLD_LIMIT = 32_768;
const WORD_PART = /^[!-~]*$/;
/** A line that ends in one pair, such as `port 80`, is no hex dump and need not wait for the next. */
const AFTER_HEX_PAIR = /(?<=\b[0-9a-f]{2}(?: |[ :][0-9a-f]{2}(?:\r|\r?\n ?)))/iy;

/** Masks a text that arrives in pieces, with the same result as for the whole. */
export class RedactingStream {
  private held = "";
  private passed = "";
  private readonly holdLimit: number;

  constructor(
    private readonly matchers: readonly Matcher[],
    private readonly mask: (text: string, before: string) => string,
  ) {
    // Spaced hex takes three characters for each of a secret's.
    this.holdLimit = Math.max(HOLD_LIMIT, ...matchers.map(({ longest }) => 8 * longest));
  }

  /** The text that is now safe to pass on; an end that may begin a secret is held back. */
  push(text: string): string {
    const isSameWord = this.held !== "" && WORD_PART.test(text);
    this.held += text;
    let safe = isSameWord ? 0 : this.safeLength(this.held);
    if (this.held.length - safe > this.holdLimit) {
      this.held = this.mask(this.held, this.passed);
      safe = Math.max(0, this.held.length - this.holdLimit / 2);
    }
    return this.pass(safe);
  }

  end(): string {
    const rest = this.pass(this.held.length);
    this.passed = "";
    return rest;
  }

  private pass(length: number): string {
    if (length === 0) return "";
    const ready = this.held.slice(0, length);
    const masked = this.mask(ready, this.passed);
    this.held = this.held.slice(length);
    this.passed = (this.passed + ready).slice(-CONTEXT_LENGTH);
    return masked;
  }

  /** How much of a text can be judged without knowing what follows it. */
  private safeLength(text: string): number {
    const openLengths = this.matchers.map((matcher) => matcher.openLengths(text));
    const keys = pemBlocks(text);
    // Stepping back from one possible secret may land inside another.
    for (let end = text.length; ; ) {
      const open = Math.max(...openLengths.map((lengths) => lengths[end] ?? 0));
      let safe = encodedStart(text, end - open);
      while ((keys.at(-1)?.start ?? -1) >= safe) keys.pop();
      const key = keys.at(-1);
      if (key && safe <= key.end) safe = key.start;
      if (safe === end) return safe;
      end = safe;
    }
  }
}

function pemBlocks(text: string): { start: number; end: number }[] {
  const blocks = [];
  for (let start = text.indexOf(PEM_START); start !== -1; ) {
    const end = text.indexOf("-----END", start);
    blocks.push({ start, end: end === -1 ? text.length : end });
    start = end === -1 ? -1 : text.indexOf(PEM_START, end);
  }
  return blocks;
}

function wordStart(text: string, end: number): number {
  let start = end;
  while (start > 0 && text.charCodeAt(start - 1) > 32 && text.charCodeAt(start - 1) < 127) start--;
  return start;
}

/** The start of the word that ends here, or a place before it if that word may continue wrapped or spaced data. */
function encodedStart(text: string, end: number): number {
  const start = wordStart(text, end);
  AFTER_HEX_PAIR.lastIndex = start;
  if (AFTER_HEX_PAIR.test(text)) return start - 1;
  if (text[start - 1] !== "\n" && text[start - 1] !== "\r") return start;
  const lineEnd = start - (text[start - 1] === "\n" && text[start - 2] === "\r" ? 2 : 1);
  AFTER_WRAPPED_LINE.lastIndex = lineEnd;
  return AFTER_WRAPPED_LINE.test(text) ? lineEnd : start;
}
