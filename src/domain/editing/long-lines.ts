// Breaks the lines of new code that are too long, as the framework's formatter would. It knows only the forms that
// our templates use, and expects two spaces of indentation.
import { widthOf } from "../text/width";

/** The framework's formatter wraps here. */
const LINE_WIDTH = 120;
/** Stands for a character inside a string or a pair of brackets. */
const INNER = "·";
const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`|\/\/[^\n]*|[\s\S]/g;

export function fits(margin: string, code: string): boolean {
  return widthOf(margin.replaceAll("\t", "  ") + code) <= LINE_WIDTH;
}

export function indented(code: string): string {
  return code.replace(/^(?=.)/gm, "  ");
}

/** The code with all that is inside strings and brackets blanked, so that a search sees only its top level. */
function topLevelOf(code: string): string {
  let depth = 0;
  return code.replace(TOKEN, (token) => {
    if (")]}".includes(token) && depth > 0) depth--;
    const isShown = depth === 0 && token.length === 1;
    if ("([{".includes(token)) depth++;
    return isShown ? token : INNER.repeat(token.length);
  });
}

function splitAt(code: string, separator: RegExp): string[] {
  const cuts = [...topLevelOf(code).matchAll(separator)].map(({ index, 0: match }) => [index, index + match.length]);
  return [0, ...cuts.map(([, end]) => end)].map((start, at) => code.slice(start, cuts[at]?.[0]));
}

/** Splits at top-level commas, but not at those between type arguments, as in `Map<A, B>`. */
export function splitAtCommas(code: string): string[] {
  return splitAt(code, /(?<!\w<[^>]*),/g)
    .map((part) => part.trim())
    .filter(Boolean);
}

/** The parts of `code` that a pattern captures in its top level. */
function partsOf(code: string, pattern: RegExp): string[] | undefined {
  const spans = new RegExp(pattern, "d").exec(topLevelOf(code))?.indices;
  return spans?.slice(1).map((span) => (span ? code.slice(...span) : ""));
}

export function bracketed(open: string, items: readonly string[], close: string): string {
  return `${open}\n${indented(items.map((item) => `${item},`).join("\n"))}\n${close}`;
}

/** Whether the first line of some code fits where the long line stood. */
type Fits = (code: string) => boolean;

/** Puts as many numbers on each line as fit, as the formatter does. */
function filled(numbers: readonly string[], hasRoom: Fits): string[] {
  const lines: string[] = [];
  for (const number of numbers) {
    const last = lines.at(-1);
    if (last !== undefined && hasRoom(`  ${last}, ${number},`)) lines[lines.length - 1] = `${last}, ${number}`;
    else lines.push(number);
  }
  return lines;
}

/** Breaks only a call's last argument over lines ("hugging"). Undefined where the formatter does not hug that kind. */
function hugged(args: readonly string[], hasRoom: Fits): string | undefined {
  const last = args.at(-1) ?? "";
  const [head, body] = partsOf(last, /^((?:async )?\(·*\) =>) (.+)$/) ?? [];
  if (head && body) return body.startsWith("({") ? undefined : `${head}\n  ${body},\n`;
  const isNumbers = args.length > 1 && /^\[[-\d., ]+\]$/.test(last);
  // A destructured parameter may be followed by a type, and a list by `as const`.
  const [group, type] = partsOf(last, /^(\{·+\}|\[·+\])(: .+| as const)?$/) ?? [];
  return !group || args.at(-2)?.[0] === last[0] || isNumbers ? undefined : opened(group, "", hasRoom) + type;
}

/** One pair of brackets with a line for each member. `before` is what stands ahead of it on its line. */
function opened(group: string, before: string, hasRoom: Fits): string {
  const [open, close] = [group.charAt(0), group.slice(-1)];
  const items = splitAtCommas(group.slice(1, -1));
  if (open === "[" && items.every((item) => /^-?[\d.]+$/.test(item)))
    return bracketed(open, filled(items, hasRoom), close);
  const last = open === "(" ? hugged(items, hasRoom) : undefined;
  const inPlace = last && `(${[...items.slice(0, -1), last].join(", ")})`;
  return inPlace && hasRoom(before + inPlace) ? inPlace : bracketed(open, items, close);
}

/** Opens the first pair of brackets that does not fit together with what follows it, up to the next pair. */
function breakBrackets(code: string, hasRoom: Fits, before = "", after = ""): string | undefined {
  const groups = [...topLevelOf(code).matchAll(/[([{]·+[)\]}]/g)].map(({ index, 0: match }) => ({
    start: index,
    end: index + match.length,
  }));
  const group = groups.find((_, at) => {
    const next = groups[at + 1];
    return !hasRoom(before + (next ? code.slice(0, next.start + 1) : code + after));
  });
  if (!group) return undefined;
  const head = before + code.slice(0, group.start);
  return head + opened(code.slice(group.start, group.end), head, hasRoom) + code.slice(group.end) + after;
}

function breakExpression(code: string, hasRoom: Fits, before = "", after = ""): string | undefined {
  const [test, yes, no] = partsOf(code, /^(.+?) \? (.+?) : (.+)$/) ?? [];
  if (test) return `${before}${test}\n  ? ${yes}\n  : ${no}${after}`;
  const [head = "", ...calls] = splitAt(code, /(?<=[\w)])(?=\??\.\w+\()/g);
  // `this` or a class name keeps the first call on its line, as in `this.a()`.
  const isMerged = /(^|\s)(this|[A-Z]\w*)$/.test(head);
  if (calls.length > (isMerged ? 2 : 1)) {
    const [first, rest] = isMerged ? [head + calls[0], calls.slice(1)] : [head, calls];
    return `${before}${first}\n${indented(rest.join("\n"))}${after}`;
  }
  return breakBrackets(code, hasRoom, before, after);
}

function breakCondition(code: string): string | undefined {
  const [condition, statement] = partsOf(code, /^if \((·+)\)(?: (.+))?$/) ?? [];
  if (!condition) return undefined;
  if (statement && statement !== "{") return `if (${condition})\n  ${statement}`;
  return `if (\n${indented(splitAt(condition, /(?<= (?:&&|\|\|)) /g).join("\n"))}\n)${statement ? " {" : ""}`;
}

/** Breaks after `=` or `:`, for a long string and for a destructured call that cannot break at its brackets. */
function breakAfterOperator(code: string, hasRoom: Fits): string | undefined {
  const [name, text] = partsOf(code, /^([\w.]+ =|\w{5,}:) (·+[,;]?)$/) ?? [];
  if (name) return `${name}\n  ${text}`;
  const [pattern, callee, rest] = partsOf(code, /^(const \{·+\} =) ([^(]+\()(.+)$/) ?? [];
  if (!pattern || !callee) return undefined;
  return hasRoom(`${pattern} ${callee}`) && !rest?.startsWith(")") ? undefined : `${pattern}\n  ${callee}${rest}`;
}

function breakElement(code: string): string | undefined {
  const [returned] = partsOf(code, /^return (<.+>);?$/) ?? [];
  if (returned) return `return (\n  ${returned}\n)${code.endsWith(";") ? ";" : ""}`;
  const [open, child, close] = partsOf(code, /^(<[^>]+>)(.+)(<\/[\w.]+>)$/) ?? [];
  if (open) return `${open}\n  ${child}\n${close}`;
  const [name, attributes, end] = partsOf(code, /^(<[\w.]+) (.+?) ?(\/?>)$/) ?? [];
  return attributes && `${name}\n${indented(splitAt(attributes, / /g).join("\n"))}\n${end}`;
}

/** The value of a JSX attribute, or an expression among children. */
function breakEmbedded(code: string, hasRoom: Fits): string | undefined {
  const [name, value] = partsOf(code, /^(\w+=)?\{(·+)\}$/) ?? [];
  if (!value || value.startsWith(" ")) return undefined;
  const [head, body] = partsOf(value, /^(\(·*\) =>) (.+)$/) ?? [];
  if (head && hasRoom(`${name}{${head}`))
    return body?.startsWith("<") ? `${name}{${head} (\n  ${body}\n)}` : `${name}{${head}\n  ${body}\n}`;
  const isCall = /^[\w.?]+\(/.test(value) && value.endsWith(")");
  return (
    (name === "" || isCall ? breakExpression(value, hasRoom, `${name}{`, "}") : undefined) ?? `${name}{\n  ${value}\n}`
  );
}

/** The lines from `first` to the one that closes its brackets. */
function statementAt(lines: readonly string[], first: number): string[] {
  const length = topLevelOf(lines.slice(first).join("\n")).indexOf("\n");
  const rest = lines.slice(first).join("\n");
  return (length === -1 ? rest : rest.slice(0, length)).split("\n");
}

/** `margin` is what will stand before each line. */
export function breakLongLines(code: string, margin = ""): string {
  const lines = code.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    // Imports are laid out once all edits are made.
    if (fits(margin, line) || /^\s*(\/?\*|\/\/|import )/.test(line)) continue;
    const own = /^ */.exec(line)?.[0] ?? "";
    const old = statementAt(lines, at);
    const statement = old.map((each) => each.slice(own.length)).join("\n");
    const hasRoom: Fits = (text) => fits(margin + own, text.split("\n")[0] ?? "");
    const broken =
      breakCondition(statement) ??
      breakAfterOperator(statement, hasRoom) ??
      breakElement(statement) ??
      breakEmbedded(statement, hasRoom) ??
      breakExpression(statement, hasRoom);
    const next = broken?.replace(/^(?=.)/gm, own).split("\n");
    if (!next || (next[0] ?? "").length >= line.length) continue;
    lines.splice(at, old.length, ...next);
    // The shortened line may still be too long.
    at--;
  }
  return lines.join("\n");
}
