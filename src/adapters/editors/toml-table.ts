// The library's own `patch` drops the comments around a table that it removes, so only its syntax tree is used.
import { parseDocument, type TomlDocument } from "@decimalturn/toml-patch";
import { applyEdits, insertAt, removeLines, replaceSpan, type TextEdit } from "../../domain/editing/text-edit";
import type { JsonObject } from "../../domain/json";
import type { Span } from "../../domain/syntax/outline";
import { withoutBom } from "../../domain/text/lines";

type Block = TomlDocument["cst"][number];
type Pair = Extract<Block, { value: unknown }>;
type Table = Extract<Block, { items: unknown }>;
type InlineItems = { item: Pair }[];

/** A place that defines a part of the table. */
interface Definition {
  span: Span;
  /** The whole table, in a form that is valid at this place. */
  replacement: string;
  removal: TextEdit;
}

const isPair = (block: Block): block is Pair => block.type === "KeyValue";
const isTable = (block: Block): block is Table => "items" in block;

function literal(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);
}

function spansIn(text: string): (node: Pick<Block, "loc">) => Span {
  const starts = [text.length - withoutBom(text).length, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const offset = ({ line, column }: Block["loc"]["start"]): number => (starts[line - 1] ?? 0) + column;
  return ({ loc }) => ({ start: offset(loc.start), end: offset(loc.end) });
}

/** The file with `parent.name` set to `table`, however it was spelt before, and every other byte as it was. */
export function withTable(text: string, parent: string, name: string, table: JsonObject): string {
  const blocks = parseDocument(withoutBom(text)).cst;
  const spanOf = spansIn(text);
  const pairs = Object.entries(table).map(([key, value]) => `${key} = ${literal(value)}`);
  const section = [`[${parent}.${name}]`, ...pairs].join("\n");
  const inline = `${name} = { ${pairs.join(", ")} }`;
  const isOurs = ([first, second]: string[]): boolean => first === parent && second === name;
  const onLines = (span: Span, replacement: string): Definition[] => [
    { span, replacement, removal: removeLines(text, span) },
  ];
  const inlineItems = (block: Block): InlineItems | undefined =>
    isPair(block) && block.key.value.length === 1 && block.key.value[0] === parent
      ? (block.value as unknown as { items: InlineItems }).items.filter(({ item }) => item)
      : undefined;

  const definitions = blocks.flatMap((block): Definition[] => {
    if (isTable(block)) {
      const header = block.key.item.value;
      const rows = block.items.filter(isPair);
      // Comments after the last key belong to what follows.
      if (isOurs(header)) return onLines({ ...spanOf(block), end: spanOf(rows.at(-1) ?? block.key).end }, section);
      return rows.flatMap((row) => (isOurs([...header, ...row.key.value]) ? onLines(spanOf(row), inline) : []));
    }
    if (isPair(block) && isOurs(block.key.value)) return onLines(spanOf(block), `${parent}.${inline}`);
    return (inlineItems(block) ?? []).flatMap(({ item }, at, items) => {
      if (item.key.value[0] !== name) return [];
      const span = spanOf(item);
      const withComma = { start: spanOf(items[at - 1]?.item ?? item).end, end: span.end };
      return [{ span, replacement: inline, removal: replaceSpan(withComma, "") }];
    });
  });

  const [first, ...rest] = definitions;
  if (first) return applyEdits(text, [replaceSpan(first.span, first.replacement), ...rest.map((d) => d.removal)]);
  // TOML forbids a `[section]` that extends an inline table, so the entry goes inside the braces.
  const closed = blocks.filter(isPair).find(inlineItems);
  if (closed) {
    const comma = inlineItems(closed)?.length ? "," : " ";
    return applyEdits(text, [insertAt(spanOf(closed.value).start + 1, ` ${inline}${comma}`)]);
  }
  const gap = withoutBom(text) === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return applyEdits(text, [insertAt(text.length, `${gap}${section}\n`)]);
}
