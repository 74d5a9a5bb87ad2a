// Code that is being typed rarely parses. These functions guess the smallest change that would make it parse.

import type { TextEdit } from "../editing/text-edit";
import type { Span } from "../syntax/outline";
import { lineStart, lineStop } from "../text/lines";

/** A text to try, with the cursor's place in it. */
export interface Guess {
  text: string;
  offset: number;
  /** What was put in behind the word at the cursor. */
  added: Span;
}

const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
const CLOSED_STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`/g;
const OPEN_STRING = /(?<=^|[^\p{L}\p{N}])["'`]/u;
const ENDINGS = ["", ",", " />"];
const DEEPEST = 6;
/** Stands for a word of which nothing has been typed yet. */
const PLACEHOLDER = "x";

/** What would close the string and the brackets that are open at the end of a line, innermost first. */
function closersOf(line: string): { quote: string; brackets: string[] } {
  const code = line.replace(CLOSED_STRING, "0");
  const open = OPEN_STRING.exec(code);
  const brackets: string[] = [];
  for (const character of code.slice(0, open?.index)) {
    const closer = CLOSERS[character];
    if (closer) brackets.unshift(closer);
    else if (character === brackets[0]) brackets.shift();
  }
  return { quote: open?.[0] ?? "", brackets: brackets.slice(0, DEEPEST) };
}

/** The text with a word at the cursor, and then with more and more of its line closed. */
export function* guessesAt(text: string, offset: number): Iterable<Guess> {
  const end = offset + (/^[\w$]*/.exec(text.slice(offset, offset + 200))?.[0].length ?? 0);
  const word = end === offset && !/[\p{L}\p{N}_$]/u.test(text.charAt(offset - 1)) ? PLACEHOLDER : "";
  const guess = (added: string): Guess => ({
    text: text.slice(0, end) + added + text.slice(end),
    offset,
    added: { start: end, end: end + added.length },
  });
  yield guess(word);
  const { quote, brackets } = closersOf(text.slice(lineStart(text, offset), end));
  for (let depth = 0; depth <= brackets.length; depth++)
    for (const ending of ENDINGS) {
      const closing = quote + brackets.slice(0, depth).join("") + ending;
      if (closing !== "") yield guess(word + closing);
    }
}

/** Where an offset of the old text is after some edits. One inside an edit goes to its start, or to its end. */
export function movedOffset(offset: number, edits: readonly TextEdit[], side: "start" | "end"): number {
  let shift = 0;
  for (const { start, end, text } of edits) {
    if (side === "end" ? offset <= start : offset < start) break;
    if (offset < end) return start + shift + (side === "end" ? text.length : 0);
    shift += text.length - (end - start);
  }
  return offset + shift;
}

export function movedSpan({ start, end }: Span, edits: readonly TextEdit[]): Span {
  const moved = movedOffset(start, edits, "start");
  return { start: moved, end: Math.max(moved, movedOffset(end, edits, "end")) };
}

/**
 * For a file that is broken somewhere else: keeps the cursor's line as typed, and reverts the other lines.
 * `edits` turn the typed text into the last one that parsed.
 */
export function withOtherLinesUndone(text: string, offset: number, edits: readonly TextEdit[]): Omit<Guess, "added"> {
  const [from, next] = [lineStart(text, offset), lineStop(text, offset)];
  const others = edits.filter(({ start, end }) => end < from || start > next);
  return {
    text: others.reduceRight((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text),
    offset: movedOffset(offset, others, "start"),
  };
}
