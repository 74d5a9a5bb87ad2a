import type { Binding, Import, Outline } from "../syntax/outline";
import { lineStart } from "../text/lines";
import type { Draft } from "./draft";
import { insertMembers, removeMember } from "./list-edits";
import { insertAt, removeStatement, replaceSpan, type TextEdit } from "./text-edit";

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
}

/** Makes a name usable in a file, and returns what the file calls it. A name that is already imported is taken as meant. */
export function ensureImport(draft: Draft, path: string, wanted: WantedImport): string {
  const { source, name, isType = false } = wanted;
  const outline = draft.outline(path);
  const text = draft.text(path);
  const siblings = outline.imports.filter((statement) => statement.source === source);
  const local =
    siblings.flatMap(({ names }) => names?.items ?? []).find((item) => item.name === name)?.local ??
    wanted.local ??
    name;
  const existing = findImport(outline, local);
  if (existing) {
    if (!isType) draft.edit(path, toValueImport(text, existing.statement, existing.binding));
    return local;
  }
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

/** The linter wants `import type { A }` where every name is a type. */
function toTypeImport(text: string, { names, defaultName }: Import): TextEdit[] {
  if (!names?.items.length || defaultName || !names.items.every(({ isType }) => isType)) return [];
  const bare = names.items.map((item) => replaceSpan(item, text.slice(item.start, item.end).replace(/^type\s*/, "")));
  return [insertAt(names.start, text[names.start - 1] === " " ? "type " : " type "), ...bare];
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
  if (next) return insertAt(next.start, `${code}\n${group.length > 0 ? "" : "\n"}`);
  const last = imports.at(-1);
  if (last) return insertAt(lineEndAfter(text, last.end), `\n\n${code}`);
  return prologueEnd > 0
    ? insertAt(lineEndAfter(text, prologueEnd), `\n${code}`)
    : insertAt(lineStart(text, 0), `${code}\n\n`);
}

/** The names that a file's code uses, outside its imports. */
export function usedNames(draft: Draft, path: string): Set<string> {
  return new Set(draft.details(path, "references").flatMap(({ kind, name }) => (kind === "variable" ? [name] : [])));
}

export function removeImport(draft: Draft, path: string, local: string): void {
  const found = findImport(draft.outline(path), local);
  if (!found) return;
  const { statement, binding } = found;
  const text = draft.text(path);
  const bound = (statement.names?.items.length ?? 0) + (statement.namespace ? 1 : 0) + (statement.defaultName ? 1 : 0);
  if (bound === 1) draft.edit(path, [removeStatement(text, statement)]);
  else if (binding && statement.names && statement.names.items.length > 1)
    draft.edit(path, removeMember(text, statement.names, binding));
  else {
    // One half of `import A, { b }` or `import A, * as b` goes.
    const clause = text.slice(statement.start, statement.sourceSpan.start);
    const half = local === statement.defaultName ? /(?<=^import\s+)[^\s,]+\s*,\s*/ : /\s*,\s*(\{[^}]*\}|\*\s*as\s+\S+)/;
    draft.edit(path, [replaceSpan({ ...statement, end: statement.sourceSpan.start }, clause.replace(half, ""))]);
  }
}

/** Runs edits on a file, then drops the imports that only the removed code used. */
export function droppingFreedImports(draft: Draft, path: string, work: () => void): void {
  const before = usedNames(draft, path);
  work();
  const after = usedNames(draft, path);
  for (const name of [...before].filter((known) => !after.has(known))) {
    const source = findImport(draft.outline(path), name)?.statement.source;
    removeImport(draft, path, name);
    const rest = draft.outline(path).imports.find((statement) => statement.source === source);
    if (rest) draft.edit(path, toTypeImport(draft.text(path), rest));
  }
}
