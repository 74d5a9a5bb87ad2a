import type { Span } from "../syntax/outline";
import { lineEndAt, lineStart, withLineEnds } from "../text/lines";

export interface TextEdit extends Span {
  text: string;
}

export function insertAt(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

export function replaceSpan({ start, end }: Span, text: string): TextEdit {
  return { start, end, text };
}

/** New text takes the line ends of the place where it lands. Edits at one offset keep their order. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of [...edits].sort((a, b) => a.start - b.start)) {
    if (edit.start < copied) throw new Error(`Two edits overlap at offset ${edit.start}.`);
    result += text.slice(copied, edit.start) + withLineEnds(edit.text, lineEndAt(text, edit.start));
    copied = edit.end;
  }
  return result + text.slice(copied);
}

export function startsLine(text: string, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === "";
}

const COMMENT_START = String.raw`[ \t]*(?:\/\/|\{?\/\*+) *`;
const COMMENT_REST = String.raw`(?![\w-]).*\r?\n`;
const FOR_COMPILER = `${COMMENT_START}@ts-(?:expect-error|ignore)${COMMENT_REST}`;
const FOR_LINTER = String.raw`${COMMENT_START}(?:(?:biome|prettier)-ignore|\w+lint-disable-next-line)${COMMENT_REST}`;
/** Whole lines of comments that each switch off a check for the next line. The compiler's reach past blank lines and line comments. */
const SUPPRESSIONS = new RegExp(
  String.raw`(?<=^\uFEFF?|\n)(?:${FOR_COMPILER}|${FOR_LINTER})*(?:${FOR_LINTER}|${FOR_COMPILER}(?:[ \t]*(?:\/\/.*)?\r?\n)*)$`,
);

/** The suppression comments of the line that starts at `offset`, up to that line. Nothing may be put between the two. */
export function suppressionsAbove(text: string, offset: number): string {
  const start = lineStart(text, offset);
  return (startsLine(text, offset) && SUPPRESSIONS.exec(text.slice(Math.max(0, start - 2000), start))?.[0]) || "";
}

/** Where new code goes that is to stand in front of the code at `offset`. */
export function offsetBefore(text: string, offset: number): number {
  const comments = suppressionsAbove(text, offset);
  return comments === "" ? offset : lineStart(text, offset) - comments.trimStart().length;
}

/** Removes a span, and its lines with their suppressions too where nothing else is on them. */
export function removeLines(text: string, span: Span): TextEdit {
  const rest = /^[ \t]*(\/\/.*)?(\r?\n|$)/.exec(text.slice(span.end, span.end + 1000))?.[0];
  if (rest === undefined || !startsLine(text, span.start)) return replaceSpan(span, "");
  return { start: lineStart(text, offsetBefore(text, span.start)), end: span.end + rest.length, text: "" };
}

/** Removes a statement, and the blank line after it where one also stands before. */
export function removeStatement(text: string, span: Span): TextEdit {
  const edit = removeLines(text, span);
  const blank = /^[ \t]*\r?\n/.exec(text.slice(edit.end, edit.end + 200))?.[0] ?? "";
  const followsBlank = edit.start <= 1 || /\n[ \t]*\r?\n$/.test(text.slice(Math.max(0, edit.start - 200), edit.start));
  return followsBlank && edit.start === lineStart(text, edit.start) ? { ...edit, end: edit.end + blank.length } : edit;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
