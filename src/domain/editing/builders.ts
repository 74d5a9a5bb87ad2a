import { Failure } from "../failure";
import type { Builder, ClassOutline, Span } from "../syntax/outline";
import { indentAt } from "../text/lines";
import type { Draft } from "./draft";
import { compareNames, freeName } from "./import-edits";
import { insertMembers } from "./list-edits";
import { insertAt, replaceSpan, startsLine, type TextEdit } from "./text-edit";

export function unsupportedShape(role: string, path: string, what: string): Failure {
  return new Failure(`primitive-${role}-shape-unsupported`, `${path} has no ${what} that can be edited safely.`, {
    path,
    next: "Make this change by hand.",
  });
}

function firstParameter(text: string, builder: Builder<Span>, code: string): TextEdit {
  return insertAt(text.indexOf("(", builder.start) + 1, code);
}

/** Whether a stretch of code may use a variable, which a new parameter or constant of that name would hide. */
export function isUsedIn(text: string, { start, end }: Span, name: string): boolean {
  const code = text.slice(start, end).replace(/"[^"\n]*"|'[^'\n]*'|\/\/.*|\/\*[\s\S]*?\*\//g, "");
  return new RegExp(`(?<![\\w$]|[^.]\\.)${name}(?![\\w$:]|=[^=])`).test(code);
}

/** The name of a builder's parameter, with the edit that adds it where it has none. */
export function builderParameter(
  text: string,
  builder: Builder<Span>,
  usual: string,
): { name: string; edits: TextEdit[] } {
  if (builder.parameter) return { name: builder.parameter, edits: [] };
  if (builder.destructured)
    throw new Failure(
      "primitive-shape-unsupported",
      `A builder takes its "${usual}" parameter apart, so it cannot be edited safely.`,
    );
  const name = freeName(usual, (candidate) => isUsedIn(text, builder.object, candidate));
  return { name, edits: [firstParameter(text, builder, name)] };
}

/** The code for one member of a builder's parameter, such as `mutation`, with any edit needed to bind it. */
export function builderMember(
  draft: Draft,
  path: string,
  builder: Builder<Span>,
  member: string,
): { name: string; edits: TextEdit[] } {
  const text = draft.text(path);
  const { parameter, destructured } = builder;
  if (parameter) return { name: `${parameter}.${member}`, edits: [] };
  const bound = destructured?.items.find(({ name }) => name === member);
  if (bound) return { name: bound.local, edits: [] };
  const name = freeName(member, (candidate) => isUsedIn(text, builder.object, candidate));
  const code = name === member ? member : `${member}: ${name}`;
  if (!destructured) return { name, edits: [firstParameter(text, builder, `{ ${code} }`)] };
  // A rest element must stay last.
  const before = destructured.opaque[0] ?? destructured.items.find((item) => compareNames(item.name, member) > 0);
  return { name, edits: insertMembers(text, destructured, [code], draft.style(path), { before }) };
}

export function appendMethod(draft: Draft, path: string, { body, members, start }: ClassOutline, code: string): void {
  const text = draft.text(path);
  const style = draft.style(path);
  const last = members.at(-1);
  const outer = indentAt(text, start);
  const margin = last && startsLine(text, last.start) ? indentAt(text, last.start) : outer + style.indent;
  const contentEnd = body.start + text.slice(body.start, body.end - 1).trimEnd().length;
  const previous = members.at(-2);
  const isTight = !last || (previous && !/\n\s*\n/.test(text.slice(previous.end, last.start)));
  const method = `${isTight ? "" : "\n"}\n${margin}${style.layOut(code, margin)}\n${outer}`;
  draft.edit(path, [replaceSpan({ start: contentEnd, end: body.end - 1 }, method)], code);
}
