import { type Block, Item } from "../transcript";

const CODE_LINES = 40;
const FENCE = /^\s*(`{3,}|~{3,})/;
/** A line that is neither indented nor a list item, and so cannot continue the block before it. */
const STARTS_AFRESH = /^([^\s\d*+-]|\*\*)/;

export interface Section {
  text: string;
  /** A blank line stands before it. */
  hasGap: boolean;
}

export function paragraphs(text: string): Section[] {
  return text.split("\n\n").map((part) => ({ text: part, hasGap: true }));
}

/** Splits Markdown into sections that later text cannot change. A long code block is split into several. */
export function markdownSections(text: string): Section[] {
  const found: Section[] = [];
  let [lines, hasGap]: [string[], boolean] = [[], false];
  let fence: { marks: string; opening: string } | undefined;
  const cut = (next: string[]): void => {
    found.push({ text: lines.join("\n"), hasGap });
    [lines, hasGap] = [next, next.length === 0];
  };
  for (const line of text.split("\n")) {
    const [, marks] = FENCE.exec(line) ?? [];
    if (!fence) {
      if (lines.at(-1) === "" && STARTS_AFRESH.test(line)) cut([]);
      fence = marks === undefined ? undefined : { marks, opening: line };
    } else if (marks?.startsWith(fence.marks)) fence = undefined;
    else if (lines.length > CODE_LINES && lines.at(-1) && line && fence.opening.startsWith(fence.marks))
      cut([fence.opening]);
    lines.push(line);
  }
  cut([]);
  return found;
}

/** A text that streams in. Only its last section is drawn again for each piece. */
export class GrowingText {
  private text = "";
  private drawn: (Section & { item: Item })[] = [];

  constructor(
    private readonly blockOf: (text: string) => Block,
    private readonly sectionsOf: (text: string) => Section[],
  ) {}

  append(piece: string): Block {
    this.text += piece;
    return (width, detail) => {
      this.drawn = this.sectionsOf(this.text.trimStart()).map((section, at) => {
        const known = this.drawn[at];
        return known?.text === section.text ? known : { ...section, item: new Item(this.blockOf(section.text)) };
      });
      return this.drawn.flatMap(({ item, hasGap }, at) => {
        const lines = item.lines(width, detail);
        return at > 0 && hasGap && lines.length > 0 ? ["", ...lines] : lines;
      });
    };
  }
}
