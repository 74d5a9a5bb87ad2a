import { hang, safe } from "../text";
import type { Block } from "../transcript";

let renderMarkdown: ((text: string, width: number) => string[]) | undefined;

/** Call this before a reply is drawn. The parser and the highlighter are large, and an empty chat needs neither. */
export async function loadMarkdown(): Promise<void> {
  renderMarkdown ??= (await import("./markdown")).renderMarkdown;
}

export function replyBlock(text: string): Block {
  return (width) => {
    if (!renderMarkdown) throw new Error("A reply was drawn before loadMarkdown().");
    try {
      return renderMarkdown(text, width);
    } catch {
      // The parser runs out of stack on a text that nests thousands deep.
      return hang("  ", safe(text), width);
    }
  };
}
