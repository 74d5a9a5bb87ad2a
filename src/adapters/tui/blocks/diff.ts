import { parsePatch, type StructuredPatch } from "diff";
import { clip } from "../../../domain/text/clip";
import { bold, dim, green, plain, red, type Style } from "../style";
import { fitEnd, foldNote, hang, safe, safeLine } from "../text";

export const DIFF_STYLES: Record<string, Style> = { "+": green, "-": red };

const FOLDED_LINE_LENGTH = 400;

interface Row {
  number: string;
  sign: string;
  text: string;
}

export interface FileDiff {
  path: string;
  note: string;
  rows: Row[];
}

function rowOf(line: string, number = ""): Row {
  return { number, sign: line.charAt(0), text: line.slice(1).replace(/\r$/, "") };
}

function fileDiff({ oldFileName = "", newFileName = "", hunks }: StructuredPatch): FileDiff {
  const rows = hunks.flatMap(({ oldStart, newStart, lines }, at) => {
    let [before, after] = [oldStart, newStart];
    const numbered = lines
      .filter((line) => !line.startsWith("\\"))
      .map((line) => {
        const number = line.startsWith("-") ? before : after;
        if (!line.startsWith("+")) before++;
        if (!line.startsWith("-")) after++;
        return rowOf(line, String(number));
      });
    return at === 0 ? numbered : [rowOf(" ", "⋮"), ...numbered];
  });
  const isDeleted = newFileName === "/dev/null";
  return {
    path: (isDeleted ? oldFileName : newFileName).replace(/^[ab]\//, ""),
    note: isDeleted ? " deleted" : oldFileName === "/dev/null" ? " new" : "",
    rows,
  };
}

export function readDiff(diff: string): FileDiff[] {
  try {
    return parsePatch(diff).map(fileDiff);
  } catch {
    // The line counts of a cut or masked diff are wrong, so it is shown without line numbers.
    return diff.split(/^(?=--- .*\n\+\+\+ )/m).map((part) => {
      const [from = "", to = "", ...lines] = part.trimEnd().split("\n");
      const [header] = parsePatch(`${from}\n${to}\n`).map(fileDiff);
      return { path: "", note: "", ...header, rows: lines.map((line) => rowOf(line.replace(/^@@.*/, " ⋮"))) };
    });
  }
}

/** `path (+2 -1)`. */
export function diffTitle({ path, note, rows }: FileDiff, width: number, style: Style = plain): string {
  const [added, removed] = ["+", "-"].map((wanted) => `${wanted}${rows.filter(({ sign }) => sign === wanted).length}`);
  const room = width - ` (${added} ${removed})${note}`.length;
  return `${style(fitEnd(safeLine(path), room))} (${green(`${added}`)} ${red(`${removed}`)})${dim(note)}`;
}

export function diffRows({ rows }: FileDiff, width: number, limit = Number.POSITIVE_INFINITY): string[] {
  // Folding a single line would save no room, since the note takes a line too.
  const shown = rows.length > limit + 1 ? rows.slice(0, limit) : rows;
  const digits = shown.reduce((most, { number }) => Math.max(most, number.length), 2);
  const lines = shown.flatMap(({ number, sign, text }) => {
    const style = DIFF_STYLES[sign] ?? plain;
    const mark = `  ${dim(number.padStart(digits))} ${style(safe(sign) || " ")} `;
    return hang(mark, safe(Number.isFinite(limit) ? clip(text, FOLDED_LINE_LENGTH) : text), width, style);
  });
  return shown.length < rows.length ? [...lines, `  ${foldNote(rows.length - shown.length)}`] : lines;
}

/** Each file under its title, with at most `limit` of its lines. */
export function diffBlock(files: readonly FileDiff[], width: number, limit?: number): string[] {
  return files.flatMap((file) => [`  ${diffTitle(file, width - 2, bold)}`, ...diffRows(file, width, limit)]);
}
