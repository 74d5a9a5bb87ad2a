import { setImmediate } from "node:timers/promises";
import { NodeHtmlMarkdown } from "node-html-markdown";
import { HtmlPieces } from "./html-pieces";

const READ_AT_ONCE = 32_768;
/** A model reads `snake_case` better than `snake\_case`, and an escaped secret would not be masked. */
const NO_ESCAPES: [RegExp, string] = [/(?!)/, ""];

/** The converter's time grows with the square of its input, so it gets the page in pieces. */
export async function htmlToMarkdown(html: string, url: string, signal: AbortSignal): Promise<string> {
  const converter = new NodeHtmlMarkdown({ bulletMarker: "-", maxConsecutiveNewlines: 2, globalEscape: NO_ESCAPES });
  const pieces = new HtmlPieces(url);
  const parts: string[] = [];
  for (let start = 0; start < html.length; start += READ_AT_ONCE) {
    const end = start + READ_AT_ONCE;
    for (const piece of pieces.read(html.slice(start, end), end >= html.length)) parts.push(converter.translate(piece));
    // Yields, so that keystrokes, timers and an abort are handled during a long conversion.
    await setImmediate();
    signal.throwIfAborted();
  }
  const markdown = parts
    .filter((part) => part.trim())
    .join("\n\n")
    .trim();
  const title = pieces.title.replace(/\s+/g, " ").trim();
  return title && !/^# /m.test(markdown) ? `# ${title}\n\n${markdown}`.trim() : markdown;
}
