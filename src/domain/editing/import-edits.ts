import type { Binding, Import, Outline } from "../syntax/outline";
import { lineStart } from "../text/lines";
import type { Draft } from "./draft";
import { insertMembers } from "./list-edits";
import { contains, insertAt, offsetBefore, replaceSpan, type TextEdit } from "./text-edit";

/** Made on first use: a collator loads ICU data, which most commands never need. */
let nameOrder: Intl.Collator | undefined;

/** Biome's order: letter by letter, with `A` before `a` before `B`, and numbers by value. */
export function compareNames(left: string, right: string): number {
  nameOrder ??= new Intl.Collator("en", { numeric: true, caseFirst: "upper" });
  const [lefts, rights] = [left.match(/\d+|./g) ?? [], right.match(/\d+|./g) ?? []];
  for (const [at, part] of lefts.entries()) {
    const order = nameOrder.compare(part, rights[at] ?? "");
    if (order !== 0) return order;
  }
  return lefts.length - rights.length;
}

function distanceOf(source: string): number {
  if (!source.startsWith(".")) return /^\w+:/.test(source) ? -2000 : -1000;
  return -(source.split("../").length - 1);
}

/** Built-in modules, packages, then paths from the farthest to the nearest. */
export function compareSources(left: string, right: string): number {
  return distanceOf(left) - distanceOf(right) || compareNames(left, right);
}

export function findImport({ imports }: Outline, local: string): { statement: Import; binding?: Binding } | undefined {
  for (const statement of imports) {
    const binding = statement.names?.items.find((item) => item.local === local);
    if (binding || statement.namespace === local || statement.defaultName === local) return { statement, binding };
  }
  return undefined;
}

export interface WantedImport {
  source: string;
  /** `*` for a namespace. */
  name: string;
  local?: string;
  isType?: boolean;
  /** The file already uses the name without binding it, so that use is no reason for an alias. */
  bindsFreeName?: boolean;
}

/**
 * Whether two sources offer the same names.
 * A lib's `ui` extends the framework's, and a scope's `client` gathers `useClient`, `cnst` and `st`.
 */
function isSameSource(known: string, wanted: string): boolean {
  const [left = "", right = ""] = [known, wanted].map((source) => source.replace(/(\/index)?(\.[jt]sx?)?$/, ""));
  const isGathered = (part: string, entry: string): boolean =>
    /^[./]+\/(useClient|cnst|st)$/.test(part) && entry.endsWith("/client");
  const isUi = left.endsWith("/ui") && /^@?akanjs\/ui$/.test(right);
  return left === right || isUi || isGathered(left, right) || isGathered(right, left);
}

/** What a file already calls an import. */
function importedAs({ imports }: Outline, { source, name, local = name }: WantedImport): string | undefined {
  const locals = imports
    .filter((statement) => isSameSource(statement.source, source))
    .flatMap(({ names, namespace }) =>
      name === "*" ? (namespace ?? []) : (names?.items ?? []).flatMap((item) => (item.name === name ? item.local : [])),
    );
  return locals.includes(local) ? local : locals[0];
}

/** Whether a file binds or uses a name anywhere, so that a new binding of it could change what its code means. */
export function isNameInUse(draft: Draft, path: string, name: string): boolean {
  if (!draft.text(path).includes(name)) return false;
  const outline = draft.outline(path);
  const isDeclared = outline.classes.some((known) => known.name === name) || findImport(outline, name) !== undefined;
  return isDeclared || usedNames(draft, path).has(name);
}

/** The name itself, else the first of `name2`, `name3`, … that is free. */
export function freeName(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let number = 2; isTaken(candidate); number++) candidate = name + number;
  return candidate;
}

/** Makes a name usable in a file, and returns what the file calls it: an alias, where the name means something else. */
export function ensureImport(draft: Draft, path: string, wanted: WantedImport): string {
  const { source, name, isType = false } = wanted;
  const outline = draft.outline(path);
  const text = draft.text(path);
  const siblings = outline.imports.filter((statement) => statement.source === source);
  const known = importedAs(outline, wanted);
  const existing = known === undefined ? undefined : findImport(outline, known);
  if (known !== undefined && existing) {
    if (!isType) draft.edit(path, toValueImport(text, existing.statement, existing.binding));
    return known;
  }
  const isTaken = (candidate: string): boolean => !wanted.bindsFreeName && isNameInUse(draft, path, candidate);
  const local = freeName(wanted.local ?? name, isTaken);
  const specifier = local === name ? name : `${name} as ${local}`;
  const style = draft.style(path);
  const braced = name === "*" ? [] : siblings.filter(({ names }) => names);
  const host = braced.find((known) => known.isType === isType) ?? braced[0];
  if (host?.isType && !isType) {
    draft.edit(path, toValueImport(text, host));
    return ensureImport(draft, path, wanted);
  }
  if (host?.names) {
    const code = isType && !host.isType ? `type ${specifier}` : specifier;
    const before = host.names.items.find((item) => compareNames(item.local, local) > 0);
    draft.edit(path, insertMembers(text, host.names, [code], style, { before }));
  } else {
    const clause = name === "*" ? specifier : `{ ${specifier} }`;
    draft.edit(path, [
      insertImport(
        text,
        outline,
        source,
        style.code`import ${isType ? "type " : ""}${clause} from ${style.string(source)};`,
      ),
    ]);
  }
  return local;
}

function toValueImport(text: string, statement: Import, binding?: Binding): TextEdit[] {
  const withoutType = (start: number, end: number): TextEdit =>
    replaceSpan({ start, end }, text.slice(start, end).replace(/\btype\s*/, ""));
  if (binding?.isType) return [withoutType(binding.start, binding.end)];
  if (!statement.isType) return [];
  const others = (statement.names?.items ?? []).filter((item) => item !== binding);
  return [
    withoutType(statement.start, statement.names?.start ?? statement.sourceSpan.start),
    ...others.map(({ start }) => insertAt(start, "type ")),
  ];
}

/** After a statement and the comment that may follow it on its line. */
function lineEndAfter(text: string, offset: number): number {
  return (
    offset +
    (/^[ \t]*(\/\/[^\r\n]*|\/\*.*?\*\/[ \t]*)?(?=\r?\n|$)/.exec(text.slice(offset, offset + 1000))?.[0].length ?? 0)
  );
}

function insertImport(text: string, { imports, prologueEnd }: Outline, source: string, code: string): TextEdit {
  const isRelative = (known: string): boolean => known.startsWith(".");
  const group = imports.filter((statement) => isRelative(statement.source) === isRelative(source));
  const previous = group.findLast((statement) => compareSources(statement.source, source) <= 0);
  const next = group[0] ?? (isRelative(source) ? undefined : imports[0]);
  if (previous) return insertAt(lineEndAfter(text, previous.end), `\n${code}`);
  if (next) return insertAt(offsetBefore(text, next.start), `${code}\n${group.length > 0 ? "" : "\n"}`);
  const last = imports.at(-1);
  if (last) return insertAt(lineEndAfter(text, last.end), `\n\n${code}`);
  return prologueEnd > 0
    ? insertAt(lineEndAfter(text, prologueEnd), `\n${code}`)
    : insertAt(lineStart(text, 0), `${code}\n\n`);
}

/** The names that a file's code uses, outside its imports. */
export function usedNames(draft: Draft, path: string): Set<string> {
  const { imports } = draft.outline(path);
  const outside = draft
    .details(path, "identifiers")
    .filter((name) => !imports.some((statement) => contains(statement, name)));
  return new Set(outside.map(({ name }) => name));
}
