import { Failure } from "../failure";
import { lineEndAt, withLineEnds, withoutBom } from "../text/lines";
import { BLOCK_END, BLOCK_START } from "../workspace/guide";
import type { Span } from "../workspace/outline";

function markerOffsets(text: string, marker: string): number[] {
  const offsets: number[] = [];
  let fence: string | undefined;
  // A marker counts on a line of its own; one in a sentence or a code sample is only mentioned.
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    const opening = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (opening && (fence === undefined || opening.startsWith(fence)))
      fence = fence === undefined ? opening : undefined;
    else if (fence === undefined && line.trim() === marker) offsets.push(index + line.indexOf(marker));
  }
  if (fence === undefined) return offsets;
  // A fence that never closes hides nothing.
  return [...text.matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) =>
    line.trim() === marker ? [index + line.indexOf(marker)] : [],
  );
}

/** The span between the markers; undefined where the file has none. */
export function findBlock(path: string, text: string): Span | undefined {
  const [starts, ends] = [markerOffsets(text, BLOCK_START), markerOffsets(text, BLOCK_END)];
  if (starts.length + ends.length === 0) return undefined;
  const [start = 0, end = 0] = [starts[0], ends[0]];
  if (starts.length === 1 && ends.length === 1 && start < end) return { start: start + BLOCK_START.length, end };
  throw new Failure(
    "guide-markers-unbalanced",
    `${path} has ${starts.length} start and ${ends.length} end markers, or has them out of order.`,
    {
      path,
      next: `Leave one ${BLOCK_START}, then one ${BLOCK_END}.`,
    },
  );
}

/** The file with `content` between its markers, and every other byte as it was. */
export function withBlock(path: string, text: string, content: string): string {
  const block = findBlock(path, text);
  const lineEnd = lineEndAt(text, block?.start);
  const inner = withLineEnds(`\n${content}\n`, lineEnd);
  if (block) return text.slice(0, block.start) + inner + text.slice(block.end);
  const gap = withoutBom(text) === "" ? "" : lineEnd.repeat(text.endsWith("\n") ? 1 : 2);
  return text + gap + BLOCK_START + inner + BLOCK_END + lineEnd;
}
