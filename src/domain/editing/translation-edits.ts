// Changes the texts of a dictionary's existing entries.
import type { TextGroup } from "../akan/dictionary-texts";
import type { Span, Translation } from "../syntax/outline";
import { indentAt } from "../text/lines";
import type { CodeStyle } from "./code-style";
import { insertMembers } from "./list-edits";
import { bracketed, indented } from "./long-lines";
import { insertAt, replaceSpan, startsLine, type TextEdit } from "./text-edit";

/** Gives a key's new texts from its present ones, each as source code. An absent description has none. */
export type Revise = (key: string, codes: string[]) => string[];

const unrevised: Revise = (_key, codes) => codes;
/** What a formatter may add or drop, apart from the strings, which are matched to keep them. */
const LAYOUT = /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|,(?=\s*[)\]}])|\s+/g;

export class TranslationEditor {
  constructor(
    private readonly text: string,
    private readonly style: CodeStyle,
  ) {}

  /**
   * An entry in the usual form is written anew, so that its lines break as the formatter's would.
   * Any other, such as one with a comment, keeps its layout.
   */
  edits(group: TextGroup, revise: Revise): TextEdit[] {
    const { text, style } = this;
    const [before, after] = [this.code(group, unrevised), this.code(group, revise)];
    if (before === after) return [];
    const { stage, entry } = group;
    const span = entry ?? { start: text.indexOf(".of(", stage.start), end: stage.end };
    const isUsual = span.start >= 0 && this.source(span).replace(LAYOUT, "$1") === before.replace(LAYOUT, "$1");
    if (!isUsual || !startsLine(text, span.start)) return this.editsInPlace(group, revise);
    // What follows on the line counts towards its width.
    const ending = /^[,;]?/.exec(text.slice(span.end, span.end + 1))?.[0] ?? "";
    const code = style.layOut(after + ending, indentAt(text, span.start));
    return [replaceSpan(span, code.slice(0, code.length - ending.length))];
  }

  private source({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  private codesOf(translation?: Translation): string[] {
    return translation?.texts.map((span) => this.source(span)) ?? [];
  }

  /** The group in the usual form, on as few lines as that allows. */
  private code(group: TextGroup, revise: Revise): string {
    const { key, descriptionKey, label, description, entry, stage } = group;
    const list = `[${(label ? revise(key, this.codesOf(label)) : []).join(", ")}]`;
    const name = entry && this.source({ start: entry.start, end: entry.keyEnd });
    if (descriptionKey === undefined) return `${name}: ${list}`;
    const described = revise(descriptionKey, this.codesOf(description));
    const tail = description || described.length > 0 ? `.desc([${described.join(", ")}])` : "";
    const builder = /([\w$]+)\(\s*$/.exec(this.source({ start: (entry ?? stage).start, end: label?.start ?? 0 }))?.[1];
    const head = `${builder}(${list})`;
    if (!entry) return `.of((${builder}) => ${head}${tail})`;
    if (!entry.arguments) return `${name}: ${head}${tail}`;
    const inner = group.arguments.map((argument) => this.code(argument, revise));
    const opening = `.arg((${entry.arguments.parameter ?? ""}) => ({`;
    const named = inner.length > 0 ? bracketed(opening, inner, "}))") : `${opening}}))`;
    return `${name}: ${head}${tail ? `\n${indented(`${tail}\n${named}`)}` : named}`;
  }

  private editsInPlace(group: TextGroup, revise: Revise): TextEdit[] {
    const { key, descriptionKey, label, description } = group;
    const edits = [
      ...(label ? this.listEdits(label, revise(key, this.codesOf(label))) : []),
      ...group.arguments.flatMap((argument) => this.editsInPlace(argument, revise)),
    ];
    const described = descriptionKey === undefined ? [] : revise(descriptionKey, this.codesOf(description));
    if (description) return [...edits, ...this.listEdits(description, described)];
    if (described.length === 0 || !label) return edits;
    const closing = /^(?:\/\*[\s\S]*?\*\/|\/\/.*|[^)])*\)/.exec(this.text.slice(label.end))?.[0] ?? "";
    return [...edits, insertAt(label.end + closing.length, `.desc([${described.join(", ")}])`)];
  }

  private listEdits(list: Translation, codes: readonly string[]): TextEdit[] {
    const changed = list.texts.flatMap((span, at) => {
      const code = codes[at];
      return code === undefined || code === this.source(span) ? [] : [replaceSpan(span, code)];
    });
    const added = codes.slice(list.size);
    if (added.length === 0) return changed;
    return [...changed, ...insertMembers(this.text, { ...list, items: list.texts, opaque: [] }, added, this.style)];
  }
}

/** Lengthens a list of texts. The English text, or else the first, stands in for each that is added. */
export function withStandIns(codes: readonly string[], languages: readonly string[], length: number): string[] {
  const standIn = codes[languages.indexOf("en")] ?? codes[0];
  if (standIn === undefined) return [];
  return Array.from({ length: Math.max(length, codes.length) }, (_, at) => codes[at] ?? standIn);
}
