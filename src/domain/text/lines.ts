export const BOM = "\uFEFF";

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

/** Text for reading, not for writing back: no BOM, and `\n` line ends. */
export function cleanText(text: string): string {
  return withoutBom(text).replace(/\r\n?/g, "\n");
}

/** The line end in use at an offset: that line's, else the one before. */
export function lineEndAt(text: string, offset = 0): "\n" | "\r\n" {
  const next = text.indexOf("\n", offset);
  return text[(next === -1 ? text.lastIndexOf("\n") : next) - 1] === "\r" ? "\r\n" : "\n";
}

export function withLineEnds(text: string, lineEnd: string): string {
  return text.replace(/\r?\n/g, lineEnd);
}

export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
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

function lineStartsIn(text: string): number[] {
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
  const [line = ""] = text.slice(lineStart(text, offset), offset + LONGEST_LINE).split("\n");
  return line.length < LONGEST_LINE ? line.trim() : otherwise;
}
