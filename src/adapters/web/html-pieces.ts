import { Parser } from "htmlparser2";
import { Failure } from "../../domain/failure";

const PIECE_LENGTH = 4000;
/** A piece that reaches this length is cut even inside a sentence. */
const LONGEST_PIECE = 8 * PIECE_LENGTH;
/** Deeper elements lose their tags and keep their text: the converter recurses. */
const KEPT_DEPTH = 100;
const REFUSED_DEPTH = 20_000;

const UNREAD = new Set(["title", "script", "style", "noscript", "template", "svg", "iframe", "select"]);
const MEANINGLESS = new Set(["html", "head", "body", "meta", "link", "base", "span", "font"]);
const CHILDLESS = new Set(["br", "hr", "img"]);
const BLOCK = /^(p|div|section|article|li|dd|tr|table|pre|blockquote|h\d)$/;

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Reads any HTML as a stream, and gives short, well-formed pieces with absolute links and only the readable content. */
export class HtmlPieces {
  title = "";
  private readonly parser = new Parser({
    onopentag: (name, attributes) => this.open(name, attributes),
    ontext: (text) => this.text(text),
    onclosetag: (name) => this.close(name),
  });
  private readonly finished: string[] = [];
  private piece = "";
  private depth = 0;
  private readonly written: { name: string; depth: number }[] = [];
  private unread?: { name: string; depth: number };

  constructor(private base: string) {}

  /** The pieces that this part of the page completes. */
  read(html: string, isLast: boolean): string[] {
    this.parser.write(html);
    if (isLast) {
      this.parser.end();
      this.cut();
    }
    return this.finished.splice(0);
  }

  private open(name: string, attributes: Record<string, string>): void {
    const depth = ++this.depth;
    if (depth > REFUSED_DEPTH) throw new Failure("web-too-deep", `The page nests more than ${REFUSED_DEPTH} elements.`);
    if (name === "base") this.base = this.absolute(attributes.href ?? "");
    if (UNREAD.has(name)) this.unread ??= { name, depth };
    if (this.unread || MEANINGLESS.has(name)) return;
    if (CHILDLESS.has(name)) {
      this.piece += this.startTag(name, attributes);
    } else if (this.written.length < KEPT_DEPTH) {
      this.piece += this.startTag(name, attributes);
      this.written.push({ name, depth });
    } else if (BLOCK.test(name)) {
      this.piece += "<br>";
    }
  }

  private startTag(name: string, { href, src, alt, class: classes }: Record<string, string>): string {
    // A code block's class names its language.
    const kept = {
      href: href && this.absolute(href),
      src: src && this.absolute(src),
      alt,
      class: name === "code" && classes,
    };
    const attributes = Object.entries(kept).map(([key, value]) => (value ? ` ${key}="${escaped(value)}"` : ""));
    return `<${name}${attributes.join("")}>`;
  }

  private absolute(link: string): string {
    return URL.canParse(link, this.base) ? new URL(link, this.base).href : link;
  }

  private text(text: string): void {
    if (this.unread?.name === "title") this.title += text;
    if (this.unread) return;
    this.piece += escaped(text);
    const endsLineOfCode = text.endsWith("\n") && this.isInside("pre");
    if (this.piece.length > (endsLineOfCode ? 4 * PIECE_LENGTH : LONGEST_PIECE) && /\s$/.test(text)) this.cut();
  }

  private close(name: string): void {
    const depth = this.depth--;
    if (this.unread?.depth === depth) this.unread = undefined;
    if (this.written.at(-1)?.depth === depth) this.piece += `</${this.written.pop()?.name}>`;
    if (this.piece.length < PIECE_LENGTH) return;
    const endsBlock = BLOCK.test(name) && !this.isInside("tr") && !this.isInside("pre");
    if (endsBlock || this.piece.length > LONGEST_PIECE) this.cut();
  }

  private isInside(name: string): boolean {
    return this.written.some((element) => element.name === name);
  }

  /** Elements that are still open are closed at the end of this piece, and opened again in the next. */
  private cut(): void {
    const names = this.written.map(({ name }) => name);
    this.finished.push(
      this.piece +
        names
          .map((name) => `</${name}>`)
          .reverse()
          .join(""),
    );
    this.piece = names.map((name) => `<${name}>`).join("");
  }
}
