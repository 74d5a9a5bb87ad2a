// A line ends in LF, CRLF or a CR alone, as in JavaScript, LSP and SARIF.

export const BOM = "\uFEFF";

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

/** Text for reading, not for writing back: no BOM, and `\n` line ends. */
export function cleanText(text: string): string {
  return withoutBom(text).replace(/\r\n?/g, "\n");
}

/** The text with LF for each CR that stands alone. Every offset stays the same. */
export function withoutLoneCr(text: string): string {
  return text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
}

export function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

const LINE_END = /[\r\n]/g;

/** Where the line at an offset ends, before its line end. */
export function lineStop(text: string, offset: number): number {
  LINE_END.lastIndex = offset;
  return LINE_END.exec(text)?.index ?? text.length;
}

/** The line end in use at an offset: that line's, else the one before. */
export function lineEndAt(text: string, offset = 0): string {
  const stop = lineStop(text, offset);
  const at = stop < text.length ? stop : lineStart(text, stop) - 1;
  if (text[at] === "\r") return text[at + 1] === "\n" ? "\r\n" : "\r";
  return text[at - 1] === "\r" ? "\r\n" : "\n";
}

export function withLineEnds(text: string, lineEnd: string): string {
  return text.replace(/\r?\n/g, lineEnd);
}

export function lineStart(text: string, offset: number): number {
  const afterLf = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  const isInsideCrlf = text.startsWith("\r\n", offset - 1);
  const start = afterLf + text.slice(afterLf, isInsideCrlf ? Math.max(0, offset - 1) : offset).lastIndexOf("\r") + 1;
  return start === 0 && text.startsWith(BOM) ? 1 : start;
}

export function indentAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  let end = start;
  while (text[end] === " " || text[end] === "\t") end++;
  return text.slice(start, end);
}

export interface Position {
  line: number;
  column: number;
}

function lineStartsIn(written: string): number[] {
  const text = withoutLoneCr(written);
  const starts = [text.startsWith(BOM) ? 1 : 0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** The reverse of `positionsIn`. */
export function offsetsIn(text: string): (position: Position) => number {
  const starts = lineStartsIn(text);
  return ({ line, column }) => Math.min(text.length, (starts[line - 1] ?? text.length) + column - 1);
}

/** Maps offsets to lines and columns, both from 1. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = lineStartsIn(text);
  return (offset) => {
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(1, offset - (starts[low] ?? 0) + 1) };
  };
}

const LONGEST_LINE = 200;

/** A long line is not quoted: cutting it could leave half a secret, which no mask would catch. */
export function quotedLine(text: string, offset: number, otherwise: string): string {
  const [line = ""] = linesOf(text.slice(lineStart(text, offset), offset + LONGEST_LINE));
  return line.length < LONGEST_LINE ? line.trim() : otherwise;
}
