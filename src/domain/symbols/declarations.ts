// The things that a workspace declares, file by file.

import type { Role } from "../akan/conventions";
import { MODULE_SHAPES } from "../akan/conventions";
import type { Module, ModuleAddress, Scope } from "../akan/module";
import { hasPart, partPath } from "../akan/module";
import { isWithin } from "../project/paths";
import type { Project } from "../project/project";
import { query } from "../project/project";
import type { Declaration, Field, Filter, List, Named, Outline, Property, SignalEntry, Span } from "../syntax/outline";

export type SymbolKind =
  | "module"
  /** A class made by `via`. */
  | "model"
  | "field"
  | "insight-field"
  | "enum"
  | "enum-value"
  | "filter"
  | "sort"
  | "slice"
  | "endpoint"
  | "job"
  /** Of a service, a document, a table or a model class. `owner` is the class. */
  | "method"
  | "action"
  | "state"
  | "error"
  | "text"
  | "guard"
  | "component"
  | "page";

/** Its span is that of its name where it is declared, without quotes. */
export interface AkanSymbol extends Named {
  kind: SymbolKind;
  path: string;
  /** The whole declaration. */
  extent: Span;
  /** The class that a field, an enum value, a method or an action is in. */
  owner?: string;
  /** The symbol's entry in the outline, for the kinds that have arguments or a type. */
  field?: Field;
  entry?: SignalEntry;
  filter?: Filter;
}

/** An id that stays the same across runs, and after the symbol has moved within its file. */
export function symbolId({ kind, path, owner, name }: AkanSymbol): string {
  return `${kind}:${path}:${(kind === "enum-value" || kind === "method") && owner ? `${owner}.` : ""}${name}`;
}

const NOWHERE: Span = { start: 0, end: 0 };

/** A module is declared by its folder, and shown at the start of its defining file. */
export function moduleSymbol(module: ModuleAddress): AkanSymbol {
  const path = partPath(module, MODULE_SHAPES[module.kind].defining);
  return { kind: "module", name: module.name, path, start: 0, end: 0, extent: NOWHERE };
}

/** A key or a string without its quotes. */
export function nameSpan(text: string, start: number, end: number): Span {
  return "\"'`".includes(text.charAt(start)) ? { start: start + 1, end: end - 1 } : { start, end };
}

const SIGNAL_KINDS = { slice: "slice", endpoint: "endpoint", internal: "job" } as const;

function readSymbols(path: string, text: string, outline: Outline, scope: Scope | undefined): AkanSymbol[] {
  const symbols: AkanSymbol[] = [];
  const add = (kind: SymbolKind, item: Named, key: Span, more?: Partial<AkanSymbol>): void => {
    const { start, end } = nameSpan(text, key.start, key.end);
    const { owner, field, entry, filter } = more ?? {};
    symbols.push({
      kind,
      name: item.name,
      path,
      start,
      end,
      extent: { start: item.start, end: item.end },
      owner,
      field,
      entry,
      filter,
    });
  };
  const addKeys = <T extends Property>(
    kind: SymbolKind,
    list: List<T> | undefined,
    more?: (item: T) => Partial<AkanSymbol>,
  ): void => {
    for (const item of list?.items ?? []) add(kind, item, { start: item.start, end: item.keyEnd }, more?.(item));
  };
  for (const declaration of outline.declarations) {
    const kind = declarationKind(path, outline, declaration);
    const { nameStart, name } = declaration;
    if (kind) add(kind, declaration, { start: nameStart, end: nameStart + name.length });
  }
  for (const { name: owner, builder } of outline.models)
    addKeys(
      owner.endsWith("Insight") && outline.models.length > 1 ? "insight-field" : "field",
      builder?.object,
      (field) => ({ owner, field }),
    );
  for (const { name: owner, values } of outline.enums)
    for (const value of values.items) add("enum-value", value, value, { owner });
  addKeys("filter", outline.filters?.queries, (filter) => ({ filter }));
  addKeys("sort", outline.filters?.sorts);
  for (const { role, builder } of outline.signals) addKeys(SIGNAL_KINDS[role], builder?.object, (entry) => ({ entry }));
  for (const { name, entries } of outline.dictionary?.stages ?? [])
    if (name === "error" || name === "translate") addKeys(name === "error" ? "error" : "text", entries);
  for (const { name: owner, factory, members, declaredKeys } of outline.classes) {
    if (factory === "store") addKeys("state", declaredKeys, () => ({ owner }));
    const kind = factory === "store" ? "action" : ["via", "by", "into", "serve"].includes(factory ?? "") && "method";
    for (const member of members) if (kind && member.name && !member.isStatic) add(kind, member, member.key, { owner });
  }
  const page = scope && isWithin(`${scope.path}/page`, path) && outline.exports.find(({ name }) => name === "default");
  if (page)
    add(
      "page",
      { ...page, name: path.slice(`${scope.path}/page`.length, -".tsx".length) },
      { start: page.start, end: page.start },
    );
  return symbols;
}

function declarationKind(path: string, outline: Outline, { name, kind }: Declaration): SymbolKind | undefined {
  if (kind !== "class")
    return kind !== "type" && path.endsWith(".tsx") && /^[A-Z].*[a-z]|^[A-Z]$/.test(name) ? "component" : undefined;
  const { factory, members } = outline.classes.find((known) => known.name === name) ?? {};
  if (factory === "via" || factory === "enumOf") return factory === "via" ? "model" : "enum";
  // Before 3.0, a guard's method was `canActivate`.
  return members?.some((member) => member.name === "canPass" || member.name === "canActivate") ? "guard" : undefined;
}

export const symbolsIn = query("symbols", (project, path): AkanSymbol[] => {
  const outline = project.outline(path);
  return outline ? readSymbols(path, project.text(path) ?? "", outline, project.scopeAt(path)) : [];
});

/** The symbols of the given kinds in each module's `role` file, in the order of the modules. */
export function symbolsOf(
  project: Project,
  modules: readonly Module[],
  role: Role,
  ...kinds: SymbolKind[]
): AkanSymbol[] {
  const found: AkanSymbol[] = [];
  for (const module of modules)
    for (const symbol of hasPart(module, role) ? symbolsIn(project, partPath(module, role)) : [])
      if (kinds.includes(symbol.kind)) found.push(symbol);
  return found;
}

const TOP_LEVEL_KINDS: readonly SymbolKind[] = ["model", "enum", "guard", "component"];

export function topLevelSymbol(project: Project, path: string, name: string): AkanSymbol | undefined {
  return symbolsIn(project, path).find((symbol) => symbol.name === name && TOP_LEVEL_KINDS.includes(symbol.kind));
}
