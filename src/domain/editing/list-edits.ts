// Adds to and removes from comma-separated lists, keeping their layout and their comments.

import type { List, Span } from "../syntax/outline";
import { indentAt, lineStart } from "../text/lines";
import type { CodeStyle } from "./code-style";
import { insertAt, offsetBefore, removeLines, replaceSpan, startsLine, type TextEdit } from "./text-edit";

/** What can stand between two members. */
const TRIVIA = /\/\*[\s\S]*?\*\/|\/\/[^\r\n]*|\r?\n|,/g;

interface Gap {
  comma?: number;
  /** Where the member's line ends, after its comma and any comment; absent where the next member follows on it. */
  lineEnd?: number;
}

function gapAfter(text: string, from: number, to: number): Gap {
  const gap: Gap = {};
  for (const { 0: token, index } of text.slice(from, to).matchAll(TRIVIA)) {
    if (token === ",") {
      gap.comma ??= from + index;
      gap.lineEnd = undefined;
    } else if (token.endsWith("\n")) gap.lineEnd ??= from + index;
  }
  return gap;
}

function membersOf({ items, opaque }: List<Span>): Span[] {
  return [...items, ...opaque].sort((a, b) => a.start - b.start);
}

/** The indentation that a new member of a list gets. */
export function memberMargin(text: string, list: List<Span>, style: CodeStyle): string {
  const last = membersOf(list).at(-1);
  return last && startsLine(text, last.start) ? indentAt(text, last.start) : indentAt(text, list.start) + style.indent;
}

export interface Placement {
  /** An empty or one-line list is opened up, with a line for each member. */
  onOwnLine?: boolean;
  /** The member to go in front of; the end where absent. */
  before?: Span;
}

export function insertMembers(
  text: string,
  list: List<Span>,
  codes: readonly string[],
  style: CodeStyle,
  { onOwnLine, before }: Placement = {},
): TextEdit[] {
  const members = membersOf(list);
  const last = members.at(-1);
  const margin = memberMargin(text, list, style);
  // The comma after a member counts towards the width of its line.
  const lines = codes.map((code) => `\n${margin}${style.layOut(`${code},`, margin).slice(0, -1)}`).join(",");
  const inline = codes.map((code) => style.layOut(code, indentAt(text, list.start))).join(", ");
  const inner = { start: list.start + 1, end: list.end - 1 };
  const closing = `\n${indentAt(text, list.start)}`;
  if (!last) {
    const comments = text.slice(inner.start, inner.end).trimEnd();
    const rest = { ...inner, start: inner.start + comments.length };
    if (onOwnLine || comments !== "") return [replaceSpan(rest, `${lines},${closing}`)];
    return [replaceSpan(inner, text[list.start] === "{" ? ` ${inline} ` : inline)];
  }
  if (before) {
    return [
      insertAt(
        offsetBefore(text, before.start),
        startsLine(text, before.start) ? `${lines.trimStart()},\n${margin}` : `${inline}, `,
      ),
    ];
  }
  const { comma, lineEnd } = gapAfter(text, last.end, inner.end);
  if (startsLine(text, last.start)) {
    const at = lineEnd ?? (comma === undefined ? last.end : comma + 1);
    return comma === undefined ? [insertAt(last.end, ","), insertAt(at, lines)] : [insertAt(at, `${lines},`)];
  }
  const gaps = [inner.start, ...members.map(({ end }) => end)].map((start, at) => ({
    start,
    end: members[at]?.start ?? inner.end,
  }));
  const canOpen =
    !text.slice(inner.start, inner.end).includes("\n") &&
    gaps.every(({ start, end }) => !text.slice(start, end).includes("/"));
  if (!onOwnLine || !canOpen) return [insertAt(last.end, `, ${inline}`)];
  return gaps.map((gap, at) =>
    replaceSpan(gap, at === members.length ? `,${lines},${closing}` : `${at === 0 ? "" : ","}\n${margin}`),
  );
}

export function removeMember(text: string, list: List<Span>, member: Span): TextEdit[] {
  const members = membersOf(list);
  const at = members.findIndex(({ start }) => start === member.start);
  const from = members[at - 1]?.end ?? list.start + 1;
  const to = members[at + 1]?.start ?? list.end - 1;
  const around = text.slice(from, member.start) + text.slice(member.end, to);
  if (members.length === 1 && !around.includes("/")) return [{ start: from, end: to, text: "" }];
  const { comma, lineEnd } = gapAfter(text, member.end, to);
  if (lineEnd !== undefined && startsLine(text, member.start)) {
    // Its doc comment and any comment on its line are about this member alone, so they go too.
    const doc = /\/\*\*(?:(?!\*\/)[\s\S])*\*\/[ \t]*\r?\n[ \t]*$/.exec(text.slice(from, member.start));
    const start = doc && lineStart(text, from + doc.index) >= from ? from + doc.index : member.start;
    return [removeLines(text, { start, end: lineEnd })];
  }
  if (comma !== undefined) {
    const spaces = /^[ \t]*/.exec(text.slice(comma + 1, to))?.[0].length ?? 0;
    return [{ start: member.start, end: comma + 1 + spaces, text: "" }];
  }
  const earlier = gapAfter(text, from, member.start).comma;
  const isBare = earlier !== undefined && text.slice(earlier + 1, member.start).trim() === "";
  return [{ start: isBare ? earlier : member.start, end: member.end, text: "" }];
}
