// Re-wraps what an edit made too long or short, but only where it was laid out as the framework's formatter would.

import type { Project } from "../project/project";
import type { Builder, ClassOutline, EnumClass, Import, JsxElement, Span } from "../syntax/outline";
import { indentAt, lineEndAt, withLineEnds, withoutLoneCr } from "../text/lines";
import { CodeStyle } from "./code-style";
import { selfClosingElement, shifted } from "./component-edits";
import type { Draft } from "./draft";
import { bracketed, breakLongLines, fits, splitAtCommas } from "./long-lines";
import { contains, replaceSpan, startsLine } from "./text-edit";

/** A stretch of code, and how the formatter would write it. */
interface Piece extends Span {
  key: string;
  formatted: string | undefined;
}

function importLayout(text: string, { start, end, names, defaultName }: Import, style: CodeStyle): string | undefined {
  if (!names?.items.length || defaultName || text.slice(names.start, names.end).includes("/")) return undefined;
  const items = names.items.map((item) => text.slice(item.start, item.end));
  const [head, tail] = [text.slice(start, names.start), text.slice(names.end, end)];
  const oneLine = `${head}{ ${items.join(", ")} }${tail}`;
  return items.length === 1 || fits("", oneLine) ? oneLine : style.layOut(bracketed(`${head}{`, items, `}${tail}`));
}

/**
 * Lays out `export class A extends via(…, builder, …) `: on one line, with only the builder's object broken over lines,
 * or with one argument on each line.
 */
function heritageLayout(
  text: string,
  owner: ClassOutline,
  builder: Builder<Span>,
  style: CodeStyle,
): string | undefined {
  const [, head, leading] =
    /^(export class \w+ extends \w+\()([^/`\\]*)$/.exec(text.slice(owner.start, builder.start)) ?? [];
  const [, trailing] = /^\)([^/`\\]*)\) $/.exec(text.slice(builder.object.end, owner.body.start)) ?? [];
  if (leading === undefined || trailing === undefined || /\{\s*\n/.test(leading + trailing)) return undefined;
  const flat = (code: string): string =>
    code
      .replace(/\[\s+/, "[")
      .replace(/,?\s+\]/, "]")
      .replace(/\s+/g, " ");
  const [before, after] = [splitAtCommas(leading).map(flat), splitAtCommas(trailing).map(flat)];
  const written = withLineEnds(text.slice(builder.start, builder.object.end + 1), "\n");
  if (shifted(written, " ") === written && written.includes("\n")) return undefined;
  const own = written.replaceAll(`\n${indentAt(text, builder.start)}`, "\n");
  const joined = `${head}${[...before, own, ...after].join(", ")}) `;
  const opening = owner.body.end - owner.body.start === 2 ? "{}" : "{";
  const canJoin = after.length === 0 || !own.includes("\n");
  if (canJoin && fits("", `${joined}${opening}`.split("\n")[0] ?? "")) return joined;
  const broken = (code: string): string => {
    const [, items, suffix = ""] = /^\[(.*)\]( as const)?$/.exec(code) ?? [];
    const isLong = items !== undefined && !fits(style.indent, `${code},`);
    return isLong ? style.layOut(bracketed("[", splitAtCommas(items), `]${suffix}`)) : code;
  };
  // The builder moves in by a level, which may leave its lines too long.
  const deeper = style.indent === "  " && !startsLine(text, builder.start) ? breakLongLines(own, "  ") : own;
  const lines = [...before.map(broken), deeper, ...after].map((code) => `\n${code},`).join("");
  return `${head}${shifted(lines, style.indent)}\n) `;
}

/** Lays out an enum's values: on one line, or one on each line. Numbers, which the formatter packs, are left alone. */
function valuesLayout(text: string, { start, end, values }: EnumClass, style: CodeStyle): string | undefined {
  const items = values.items.map((item) => text.slice(item.start, item.end));
  const between = items.reduce((rest, item) => rest.replace(item, ""), text.slice(values.start, values.end));
  const isPlain = start < values.start && values.end < end && /^\[[\s,]*\]$/.test(between);
  if (!isPlain || !items.every((item) => /^["']/.test(item))) return undefined;
  const oneLine = `[${items.join(", ")}]`;
  const [rest] = text.slice(values.end, end).split(/\r?\n/);
  const lead = text.slice(text.lastIndexOf("\n", values.start) + 1, values.start);
  return fits("", lead + oneLine + rest)
    ? oneLine
    : style.layOut(bracketed("[", items, "]"), indentAt(text, values.start));
}

function elementLayout(text: string, element: JsxElement, style: CodeStyle): string | undefined {
  const attributes = element.attributes.map(({ start, end }) => text.slice(start, end));
  const isPlain = element.closingStart === undefined && element.isChild && startsLine(text, element.start);
  if (!isPlain || attributes.length < 2 || attributes.some((code) => code.includes("\n"))) return undefined;
  const margin = indentAt(text, element.start);
  return style.layOut(selfClosingElement(element.name, attributes, margin), margin);
}

function piecesOf(project: Project, path: string): Piece[] {
  const [text, outline] = [withoutLoneCr(project.text(path) ?? ""), project.outline(path)];
  if (!outline) return [];
  const style = CodeStyle.of(text, outline);
  const imports = outline.imports.map((statement) => ({
    ...statement,
    key: `${statement.source} ${outline.imports.filter(({ source }) => source === statement.source).indexOf(statement)}`,
    formatted: importLayout(text, statement, style),
  }));
  const services = outline.classes.map(({ name, injections }) => ({ name, builder: injections }));
  const classes = [...outline.models, ...outline.signals, ...services.filter(({ builder }) => builder)].flatMap(
    ({ name, builder }): Piece[] => {
      const owner = outline.classes.find((known) => known.name === name);
      if (!owner || !builder || !contains(owner, builder.object) || builder.start < owner.start) return [];
      const formatted = heritageLayout(text, owner, builder, style);
      return [{ start: owner.start, end: owner.body.start, key: name, formatted }];
    },
  );
  const enums = outline.enums.map((enumClass) => ({
    ...enumClass.values,
    key: enumClass.name,
    formatted: valuesLayout(text, enumClass, style),
  }));
  // Elements have no names, so they are matched by index, and only while their count is unchanged.
  const elements = (path.endsWith(".tsx") ? (project.details(path, "elements") ?? []) : []).map((element, at, all) => ({
    ...element,
    key: `${at}/${all.length}`,
    formatted: elementLayout(text, element, style),
  }));
  return [...imports, ...classes, ...enums, ...elements];
}

function isFormatted(text: string, { start, end, formatted }: Piece): boolean {
  return formatted !== undefined && withLineEnds(formatted, lineEndAt(text, start)) === text.slice(start, end);
}

export function settleLayout(draft: Draft): void {
  for (const path of draft.editedPaths) {
    const earlier = draft.base.text(path);
    const text = draft.project.text(path);
    if (text === undefined || text === earlier) continue;
    const kept = new Set(
      piecesOf(draft.base, path).flatMap((piece) => (isFormatted(earlier ?? "", piece) ? [piece.key] : [])),
    );
    const edits = piecesOf(draft.project, path).flatMap((piece) =>
      piece.formatted !== undefined && (earlier === undefined || kept.has(piece.key)) && !isFormatted(text, piece)
        ? [replaceSpan(piece, piece.formatted)]
        : [],
    );
    draft.edit(path, edits);
  }
}
