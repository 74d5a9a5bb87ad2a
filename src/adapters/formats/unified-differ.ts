import { diffArrays, formatPatch, structuredPatch } from "diff";
import type { Differ } from "../../application/ports/formats";
import type { TextEdit } from "../../domain/editing/text-edit";

/** Past this many changed lines the shortest diff takes too long to find, and one hunk replaces the whole file. */
const EDIT_LIMIT = 2000;

export const unifiedDiffer: Differ = {
  unified(path, before, after) {
    const from = before === undefined ? "/dev/null" : `a/${path}`;
    const to = after === undefined ? "/dev/null" : `b/${path}`;
    const options = { context: 2, maxEditLength: EDIT_LIMIT };
    const patch = structuredPatch(from, to, before ?? "", after ?? "", undefined, undefined, options);
    const hunks = patch?.hunks ?? [wholeFile(before ?? "", after ?? "")];
    const headers = { includeIndex: false, includeUnderline: false, includeFileHeaders: true };
    return formatPatch(
      { oldFileName: from, newFileName: to, oldHeader: undefined, newHeader: undefined, hunks },
      headers,
    );
  },
  edits: (before, after) =>
    editsBy(LINES, before, after, 0).flatMap(({ start, end, text }) =>
      editsBy(WORDS, before.slice(start, end), text, start),
    ),
};

const LINES = /[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g;
const WORDS = /[\p{L}\p{M}\p{N}_$]+|\r\n|./gsu;

/** `offset` is where `before` stands in its file. */
function editsBy(pieces: RegExp, before: string, after: string, offset: number): TextEdit[] {
  const parts = diffArrays(before.match(pieces) ?? [], after.match(pieces) ?? [], { maxEditLength: EDIT_LIMIT });
  if (!parts) return [{ start: offset, end: offset + before.length, text: after }];
  const edits: TextEdit[] = [];
  let at = offset;
  for (const { added, removed, value } of parts) {
    const text = value.join("");
    const start = at;
    if (!added) at += text.length;
    if (!added && !removed) continue;
    const earlier = edits.at(-1)?.end === start ? edits.pop() : undefined;
    edits.push({ start: earlier?.start ?? start, end: at, text: (earlier?.text ?? "") + (added ? text : "") });
  }
  return edits;
}

function wholeFile(before: string, after: string): NonNullable<ReturnType<typeof structuredPatch>>["hunks"][number] {
  const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));
  const marked = (text: string, sign: string): string[] => [
    ...linesOf(text).map((line) => sign + line),
    ...(text === "" || text.endsWith("\n") ? [] : ["\\ No newline at end of file"]),
  ];
  return {
    oldStart: 1,
    oldLines: linesOf(before).length,
    newStart: 1,
    newLines: linesOf(after).length,
    lines: [...marked(before, "-"), ...marked(after, "+")],
  };
}
