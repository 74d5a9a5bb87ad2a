import { BLOCK_END, BLOCK_START } from "../akan/guide";
import { Failure } from "../failure";
import type { Span } from "../syntax/outline";
import { lineEndAt, withLineEnds, withoutBom } from "../text/lines";
import { proseLines } from "../text/prose";

/** A marker counts on a line of its own; one in a sentence or a code sample is only mentioned. */
function markerOffsets(text: string, marker: string): number[] {
  // Each marker takes its offset along, since `proseLines` keeps no positions.
  const lines = proseLines(text.replaceAll(marker, (_, offset: number) => `${marker}${offset};`));
  const alone = new RegExp(`^ {0,3}${marker}(\\d+);\\s*$`);
  return lines.flatMap((line) => alone.exec(line)?.[1] ?? []).map(Number);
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
    { path, next: `Leave one ${BLOCK_START}, then one ${BLOCK_END}.` },
  );
}

/** The text, a blank line, then the paragraph in the text's own line ends. */
export function withParagraph(text: string, paragraph: string): string {
  const gap = withoutBom(text) === "" ? "" : "\n".repeat(/[\r\n]$/.test(text) ? 1 : 2);
  return text + withLineEnds(gap + paragraph, lineEndAt(text, text.length));
}

/** The file with `content` between its markers, and every other byte as it was. */
export function withBlock(path: string, text: string, content: string): string {
  const block = findBlock(path, text);
  const inner = `\n${content}\n`;
  if (block)
    return text.slice(0, block.start) + withLineEnds(inner, lineEndAt(text, block.start)) + text.slice(block.end);
  const result = withParagraph(text, `${BLOCK_START}${inner}${BLOCK_END}\n`);
  if (findBlock(path, result)) return result;
  throw new Failure("guide-fence-unclosed", `${path} has a code fence that never closes, which would hide the guide.`, {
    path,
    next: "Close the fence.",
  });
}
