import { formatPatch, structuredPatch } from "diff";
import type { Differ } from "../../application/ports/formats";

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
};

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
