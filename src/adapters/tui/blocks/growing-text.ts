import { type Block, Entry } from "../transcript";

/** Cuts at the blank lines after which nothing can change how the Markdown before them is read. */
function sections(text: string): string[] {
  const found: string[] = [];
  let fence: string | undefined;
  for (const part of text.split(/\n\n(?=[^\s\d*+-]|\*\*)/)) {
    found.push(fence === undefined ? part : `${found.pop()}\n\n${part}`);
    for (const [, marks = ""] of part.matchAll(/^ *(`{3,}|~{3,})/gm)) {
      if (fence === undefined) fence = marks;
      else if (marks.startsWith(fence)) fence = undefined;
    }
  }
  return found;
}

/** A text that streams in. Only its last section is drawn again for each piece. */
export class GrowingText {
  private text = "";
  private drawn: Entry[] = [];
  private sections: string[] = [];

  constructor(private readonly blockOf: (text: string) => Block) {}

  append(piece: string): Block {
    this.text += piece;
    return (width, detail) => {
      const earlier = this.sections;
      this.sections = sections(this.text.trimStart());
      this.drawn = this.sections.map(
        (section, at) => (earlier[at] === section && this.drawn[at]) || new Entry(this.blockOf(section)),
      );
      const parts = this.drawn.map((entry) => entry.lines(width, detail)).filter(({ length }) => length > 0);
      return parts.flatMap((lines, at) => (at === 0 ? lines : ["", ...lines]));
    };
  }
}
