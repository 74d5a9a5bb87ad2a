import { setImmediate } from "node:timers/promises";
import { NodeHtmlMarkdown } from "node-html-markdown";
import { HTMLElement, type Node, parse } from "node-html-parser";

/** The converter's time grows with the square of its input, so it gets a page in pieces of about this length. */
const PIECE_LENGTH = 8000;
const UNREAD = new Set(["head", "title", "script", "style", "noscript", "template", "svg", "iframe", "select"]);
/** Their children mean nothing without them, so each piece repeats them. */
const REPEATED = new Set(["table", "tr", "ul", "ol", "pre", "code", "blockquote"]);
const LINK_ATTRIBUTES: Record<string, string> = { a: "href", img: "src" };

const tagOf = (element: HTMLElement): string => element.rawTagName?.toLowerCase() ?? "";

/** Drops what nobody reads, makes links absolute, and notes the length of what is left. */
function tidy(node: Node, base: string, lengths: Map<Node, number>): number {
  if (!(node instanceof HTMLElement)) return node.rawText.length;
  const attribute = LINK_ATTRIBUTES[tagOf(node)];
  const link = attribute && node.getAttribute(attribute);
  if (link && URL.canParse(link, base)) node.setAttribute(attribute, new URL(link, base).href);
  node.childNodes = node.childNodes.flatMap((child) => {
    if (!(child instanceof HTMLElement) || !UNREAD.has(tagOf(child))) return [child];
    // A page may leave `head` unclosed, with its whole content inside.
    return tagOf(child) === "head"
      ? child.childNodes.filter((each) => each instanceof HTMLElement && !UNREAD.has(tagOf(each)))
      : [];
  });
  const length = node.childNodes.reduce((sum, child) => sum + tidy(child, base, lengths), node.rawAttrs.length + 8);
  lengths.set(node, length);
  return length;
}

function* piecesOf(
  element: HTMLElement,
  lengths: Map<Node, number>,
  outerOpen = "",
  outerClose = "",
): Generator<string> {
  const tag = tagOf(element);
  const [open, close] = REPEATED.has(tag)
    ? [`${outerOpen}<${tag}>`, `</${tag}>${outerClose}`]
    : [outerOpen, outerClose];
  let piece = "";
  for (const child of element.childNodes) {
    const isLarge = child instanceof HTMLElement && (lengths.get(child) ?? 0) > PIECE_LENGTH;
    // Cutting only before a block or at a line's end keeps sentences and lines of code whole, where there are any.
    const atBreak = /[>\n]$/.test(piece.slice(-1)) && child instanceof HTMLElement;
    if (piece && (isLarge || piece.length > (atBreak ? 1 : 2) * PIECE_LENGTH)) {
      yield open + piece + close;
      piece = "";
    }
    if (isLarge) yield* piecesOf(child, lengths, open, close);
    else piece += child.toString();
  }
  if (piece) yield open + piece + close;
}

export async function htmlToMarkdown(html: string, url: string, signal: AbortSignal): Promise<string> {
  const root = parse(html.replace(/^\s*(<\?xml[^>]*>\s*)?<!doctype[^>]*>/i, ""), {
    parseNoneClosedTags: true,
    fixNestedATags: true,
    blockTextElements: { script: false, noscript: false, style: false },
  });
  const title = root.querySelector("head > title")?.text.trim();
  const base = root.querySelector("base")?.getAttribute("href") ?? url;
  const lengths = new Map<Node, number>();
  tidy(root, URL.canParse(base, url) ? new URL(base, url).href : url, lengths);

  const converter = new NodeHtmlMarkdown({ bulletMarker: "-", maxConsecutiveNewlines: 2 });
  const parts: string[] = [];
  for (const piece of piecesOf(root, lengths)) {
    parts.push(converter.translate(piece));
    // Keys, timers and an abort get their turn.
    await setImmediate();
    signal.throwIfAborted();
  }
  const markdown = parts
    .filter((part) => part.trim())
    .join("\n\n")
    .trim();
  return title && !/^# /m.test(markdown) ? `# ${title}\n\n${markdown}`.trim() : markdown;
}
