import { Markdown, type MarkdownTheme, setCapabilities, visibleWidth } from "@earendil-works/pi-tui";
import { parse, type TokenType } from "sugar-high/core";
import { lang, languages } from "sugar-high/lang";
import { bold, cyan, dim, green, italic, magenta, plain, type Style, struck, underline } from "../style";
import { hang, safe, widthWithin } from "../text";
import { DIFF_STYLES } from "./diff";

/** An invisible character that is put inside `**` marks for the parser, and removed afterwards. */
const JOINER = "\u2060";
/** Marks the rows of a code fence, which are dropped. */
const FENCE = "\u2063";
const CODE_MARGIN = 4;
const TOKEN_STYLES: Partial<Record<TokenType, Style>> = {
  keyword: magenta,
  string: green,
  class: cyan,
  entity: cyan,
  comment: dim,
};

// A terminal's own links hide where they lead, so each address is written out.
setCapabilities({ images: null, trueColor: false, hyperlinks: false });

function highlight(marked: string, fenceName = ""): string[] {
  const code = marked.replaceAll(JOINER, "");
  const name = lang(fenceName.split(/[\s:]/)[0] ?? "");
  const config = languages.find(({ id }) => id === name)?.config;
  if (name === "diff") return code.split("\n").map((line) => (DIFF_STYLES[line.charAt(0)] ?? plain)(line));
  if (!config) return code.split("\n");
  return parse(code, config).lines.map(({ tokens }) =>
    tokens.map(({ type, value }) => (TOKEN_STYLES[type] ?? plain)(value)).join(""),
  );
}

/** The rest of a long line stands to the right of its start, so that it does not read as a new statement. */
function wrapCode(line: string, width: number): string[] {
  if (visibleWidth(line) <= width) return [line];
  const code = line.trimStart();
  const indent = " ".repeat(Math.min(line.length - code.length, Math.max(0, width) >> 1));
  return hang(indent, code, width - 2).map((part, at) => (at === 0 ? part : `  ${part}`));
}

const THEME: MarkdownTheme = {
  heading: plain,
  link: cyan,
  linkUrl: dim,
  code: cyan,
  codeBlock: plain,
  codeBlockBorder: () => FENCE,
  quote: plain,
  quoteBorder: dim,
  hr: dim,
  listBullet: dim,
  bold,
  italic,
  strikethrough: struck,
  underline,
};

export function renderMarkdown(text: string, width: number): string[] {
  // CommonMark does not close `**(값)**을`, where a particle follows punctuation. Korean is full of these.
  const source = safe(text)
    .replaceAll(FENCE, "")
    .replace(/\*\*([^*\s](?:[^*\n]*[^*\s])?)\*\*/g, `**${JOINER}$1${JOINER}**`);
  const highlightCode = (code: string, fenceName?: string): string[] =>
    highlight(code, fenceName).flatMap((line) => wrapCode(line, width - CODE_MARGIN));
  return new Markdown(source.trimEnd(), 0, 0, { ...THEME, highlightCode })
    .render(widthWithin(width, 2))
    .filter((line) => !line.includes(FENCE))
    .map((line) => `  ${line.replaceAll(JOINER, "")}`.trimEnd());
}
