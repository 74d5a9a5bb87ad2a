// The source line of a finding, with its range marked.

import { eastAsianWidth } from "get-east-asian-width";
import type { Diagnostic } from "../../../domain/doctor/diagnostic";
import { linesOf, withoutBom } from "../../../domain/text/lines";
import { printable } from "../../../domain/text/printable";

export interface SourceLine {
  text: string;
  /** Spaces up to the range, then a caret for each of its columns. */
  marks: string;
}

/** A file's lines as they are, and as they may be shown. The whole file is masked, since a secret can span lines. */
export interface SourceText {
  lines: string[];
  maskedLines: string[];
}

const TAB = "  ";
const SHOWN_BEFORE = 60;
const SHOWN_IN_ALL = 110;
/**
 * How many code units around a finding are processed, so that a finding on a minified line does not cost the whole
 * line. It is more than can be shown, even where normalising shortens the text.
 */
const WINDOW = 1000;
const ZERO_WIDTH = /[\p{M}\p{Cf}\u1160-\u11ff]/u;

export function sourceText(text: string, masked: string): SourceText {
  const lines = linesOf(withoutBom(text));
  return { lines, maskedLines: masked === text ? lines : linesOf(withoutBom(masked)) };
}

function widthOf(characters: readonly string[]): number {
  return characters.reduce(
    (sum, each) => sum + (ZERO_WIDTH.test(each) ? 0 : eastAsianWidth(each.codePointAt(0) ?? 0)),
    0,
  );
}

function shown(text: string): string[] {
  return [...printable(text.normalize()).replaceAll("\t", TAB)];
}

/**
 * Maps a range of a line onto the masked line. Unless the range's text occurs exactly once in both, an end that lies
 * in the part changed by masking moves out to the edge of that part.
 */
function afterMasking(line: string, masked: string, start: number, end: number): [number, number] {
  if (line === masked) return [start, end];
  const word = line.slice(start, end);
  const isOnly = (text: string): boolean => text.includes(word) && text.indexOf(word) === text.lastIndexOf(word);
  if (isOnly(line) && isOnly(masked)) return [masked.indexOf(word), masked.indexOf(word) + word.length];
  const shortest = Math.min(line.length, masked.length);
  let head = 0;
  while (head < shortest && line[head] === masked[head]) head++;
  let tail = 0;
  while (tail < shortest - head && line.at(-1 - tail) === masked.at(-1 - tail)) tail++;
  const moved = (offset: number, edge: number): number =>
    offset <= head ? offset : offset >= line.length - tail ? offset + masked.length - line.length : edge;
  return [moved(start, head), moved(end, masked.length - tail)];
}

export function sourceLine({ lines, maskedLines }: SourceText, found: Diagnostic): SourceLine | undefined {
  const { line = 0, column = 1, endLine = line, endColumn = column } = found;
  const original = lines[line - 1];
  if (!original?.trim()) return undefined;
  // Where a mask has replaced whole lines, only a line that it has left alone can be found again.
  const masked =
    maskedLines.length === lines.length ? maskedLines[line - 1] : maskedLines.find((each) => each === original);
  if (masked === undefined) return undefined;
  const [start, end] = afterMasking(original, masked, column - 1, endLine === line ? endColumn - 1 : original.length);
  // The line is cut only after masking, so no cut can split a secret and hide it from the mask.
  const whole = shown(masked.slice(0, start).trimStart().slice(-WINDOW));
  const before = whole.length > SHOWN_BEFORE ? ["…", ...whole.slice(-SHOWN_BEFORE)] : whole;
  const room = SHOWN_IN_ALL - before.length;
  const inside = shown(masked.slice(start, end).slice(0, WINDOW));
  const rest = [...inside, ...shown(masked.slice(end).trimEnd().slice(0, WINDOW))];
  return {
    text: [...before, ...(rest.length > room ? [...rest.slice(0, room), "…"] : rest)].join(""),
    marks: " ".repeat(widthOf(before)) + "^".repeat(Math.max(1, widthOf(inside.slice(0, room)))),
  };
}
