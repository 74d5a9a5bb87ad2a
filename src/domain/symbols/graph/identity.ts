// Which node a symbol is, and which node holds a place in a file.

import { isTestFile, SURFACES } from "../../akan/conventions";
import type { Module, Scope } from "../../akan/module";
import { partPath } from "../../akan/module";
import { baseName } from "../../project/paths";
import type { Project } from "../../project/project";
import type { Span } from "../../syntax/outline";
import { capitalise } from "../../text/words";
import type { AkanSymbol, SymbolKind } from "../declarations";
import { symbolsIn } from "../declarations";
import type { NodeKind } from "./graph";
import { nodeId } from "./graph";

export interface Identity {
  id: string;
  kind: NodeKind;
  name: string;
  label: string;
}

/**
 * A range of a file whose code can use other things.
 * One without a `node` is a helper: what it uses counts for the nodes that use it.
 */
export interface Holder extends Span {
  id: string;
  node?: Identity;
  nameStart: number;
}

const MEMBER_KINDS: Partial<Record<SymbolKind, NodeKind>> = {
  filter: "query",
  slice: "slice",
  endpoint: "endpoint",
  job: "internal",
  action: "action",
};

function identity(kind: NodeKind, scope: Scope, name: string, label = name): Identity {
  return { id: nodeId(kind, scope.path, label), kind, name, label };
}

/** A service module has no model, and so no node of its own. */
function modelIdentity({ kind, scope, name }: Module): Identity | undefined {
  return kind === "service" ? undefined : identity(kind === "scalar" ? "scalar" : "model", scope, name);
}

export function helperId(path: string, name: string): string {
  return `#${path}#${name}`;
}

export function isHelper(id: string): boolean {
  return id.startsWith("#");
}

function pageIdentity(scope: Scope, name: string): Identity | undefined {
  const file = baseName(name);
  if (file === "_overrides") return undefined;
  const route = file === "_index" || file === "_layout" ? name.slice(0, -file.length - 1) || "/" : name;
  return identity(file === "_layout" ? "layout" : "route", scope, route);
}

/** `Plant.Unit.Card` in a module, and `ui/Shelf.Row` or `ui/Shelf` elsewhere. */
function componentLabel(scope: Scope, module: Module | undefined, { path, name }: AkanSymbol): string {
  const surface = module && SURFACES.find((known) => partPath(module, known) === path);
  if (module && surface) return `${capitalise(module.name)}.${surface}.${name}`;
  const stem = path.slice(scope.path.length + 1, -".tsx".length);
  return baseName(stem) === name ? stem : `${stem}.${name}`;
}

/** A field is a part of its model's node, and a value of its enum's. */
export function identityOf(project: Project, symbol: AkanSymbol): Identity | undefined {
  const { kind, name, path, owner } = symbol;
  const scope = project.scopeAt(path);
  if (!scope) return undefined;
  const module = project.moduleHolding(path);
  if (kind === "page") return pageIdentity(scope, name);
  if (kind === "guard") return identity("guard", scope, name);
  if (kind === "component") return identity("component", scope, name, componentLabel(scope, module, symbol));
  if (kind === "enum" || kind === "enum-value") {
    const className = kind === "enum" ? name : owner;
    const declared = project.outline(path)?.enums.find((known) => known.name === className);
    return declared && identity("enum", scope, declared.refName || declared.name);
  }
  if (!module) return undefined;
  if (kind === "method") {
    const ofDocument = owner === capitalise(module.name) && path === partPath(module, "document");
    const holder = path === partPath(module, "service") ? "" : ofDocument ? "document." : `${owner}.`;
    return identity("method", scope, name, `${module.name}.${holder}${name}`);
  }
  const member = MEMBER_KINDS[kind];
  if (member) return identity(member, scope, name, `${module.name}.${name}`);
  return ["module", "model", "field", "insight-field", "sort"].includes(kind) ? modelIdentity(module) : undefined;
}

/** Innermost first. */
export function holdersIn(project: Project, path: string): Holder[] {
  const outline = project.outline(path);
  const scope = project.scopeAt(path);
  if (!outline || !scope || isTestFile(baseName(path))) return [];
  const holders: Holder[] = [];
  const add = ({ start, end }: Span, nameStart: number, node: Identity | undefined, helper = ""): void => {
    holders.push({ start, end, nameStart, node, id: node?.id ?? helperId(path, helper) });
  };
  const taken = new Set<number>();
  for (const symbol of symbolsIn(project, path)) {
    const isPart = ["field", "insight-field", "enum-value", "sort"].includes(symbol.kind);
    const node = isPart ? undefined : identityOf(project, symbol);
    if (!node) continue;
    add(symbol.extent, symbol.start, node);
    taken.add(symbol.start);
  }
  for (const declaration of outline.declarations) {
    const { name, nameStart, kind } = declaration;
    if (kind === "type" || taken.has(nameStart)) continue;
    const isAdaptor = outline.classes.some((known) => known.name === name && known.factory === "adapt");
    add(declaration, nameStart, isAdaptor ? identity("adaptor", scope, name) : undefined, name);
  }
  for (const { factory, declaredKeys } of outline.classes)
    for (const key of factory === "serve" ? (declaredKeys?.items ?? []) : [])
      add(key, key.start, undefined, `this.${key.name}`);
  const unnamed = outline.exports.find(({ name, local }) => name === "default" && local === undefined);
  if (unnamed && !taken.has(unnamed.start)) add(unnamed, unnamed.start, undefined, "default");
  return holders.sort(
    (a, b) => b.start - a.start || a.end - b.end || Number(b.node?.kind === "route") - Number(a.node?.kind === "route"),
  );
}

export function holderAt(holders: readonly Holder[], offset: number): Holder | undefined {
  return holders.find(({ start, end }) => start <= offset && offset < end);
}

/** The node or the helper that a top-level name of a file is. */
export function declarationId(project: Project, path: string, name: string): string {
  const outline = project.outline(path);
  const scope = project.scopeAt(path);
  if (scope && outline?.classes.some((known) => known.name === name && known.factory === "adapt"))
    return nodeId("adaptor", scope.path, name);
  const symbol = symbolsIn(project, path).find(
    (known) => known.name === name && !known.owner && known.kind === "component",
  );
  return (symbol && identityOf(project, symbol)?.id) ?? helperId(path, name);
}
