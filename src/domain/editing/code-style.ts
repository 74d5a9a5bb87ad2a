import type { Outline } from "../syntax/outline";
import { lineEndAt, withoutBom } from "../text/lines";
import { breakLongLines } from "./long-lines";

/** How a file is written, so that new code can look like it. */
export class CodeStyle {
  constructor(
    readonly quote: '"' | "'" = '"',
    readonly indent = "  ",
    readonly semicolons = true,
    readonly lineEnd = "\n",
  ) {}

  static of(text: string, { imports }: Pick<Outline, "imports">): CodeStyle {
    const [first] = imports;
    const indent = /^(\t| {2,8})(?=[^\s*])/m.exec(withoutBom(text))?.[1];
    const quote = first && text[first.sourceSpan.start] === "'" ? "'" : '"';
    return new CodeStyle(quote, indent, !first || text[first.end - 1] === ";", lineEndAt(text));
  }

  /** A literal that holds exactly this text. */
  string(text: string): string {
    const json = JSON.stringify(text).replace(
      /[\u2028\u2029]/g,
      (separator) => `\\u${separator.charCodeAt(0).toString(16)}`,
    );
    const inner = json.slice(1, -1).replace(/\\.|'/g, (part) => (part === '\\"' ? '"' : part));
    // Like a formatter, take the other quote where that saves escapes.
    const other = this.quote === '"' ? "'" : '"';
    const quote = text.split(this.quote).length > text.split(other).length ? other : this.quote;
    return quote + inner.replaceAll(quote, `\\${quote}`) + quote;
  }

  key(name: string): string {
    // A plain `__proto__` key would set the object's prototype.
    if (name === "__proto__") return `[${this.string(name)}]`;
    return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(name) ? name : this.string(name);
  }

  strings(texts: readonly string[]): string {
    return `[${texts.map((text) => this.string(text)).join(", ")}]`;
  }

  /** JSON data as an expression. */
  value(value: unknown): string {
    if (typeof value === "string") return this.string(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.value(item)).join(", ")}]`;
    if (typeof value !== "object" || value === null) return String(value);
    const entries = Object.entries(value).map(([key, item]) => `${this.key(key)}: ${this.value(item)}`);
    return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
  }

  /** A template tag: its own quotes and semicolons follow this style, and what is interpolated stays as it is. */
  readonly code = (parts: TemplateStringsArray, ...values: string[]): string =>
    parts
      .map((part, at) => {
        const quoted = part.replace(/="[^"]*"|"/g, (match) => (match === '"' ? this.quote : match));
        const isLast = at === parts.length - 1;
        return (this.semicolons ? quoted : quoted.replace(isLast ? /;(?=\n|$)/g : /;(?=\n)/g, "")) + (values[at] ?? "");
      })
      .join("");

  /** Moves code that is indented by two spaces to this style, under `margin`, and breaks its long lines. */
  layOut(code: string, margin = ""): string {
    return breakLongLines(code, margin).replace(/\n((?: {2})*)(?=(.?))/g, (_, spaces: string, next: string) =>
      next === "" ? "\n" : `\n${margin}${this.indent.repeat(spaces.length / 2)}`,
    );
  }
}
