// What each word of a file names. Rules, renames, usages, the graph and the language server all start here.

import type { Project } from "../project/project";
import type { Reference } from "../syntax/code";
import { HOLE } from "../syntax/code";
import type { Span } from "../syntax/outline";
import { capitalise } from "../text/words";
import { symbolsIn } from "./declarations";
import type { Link } from "./links";
import { listingsIn } from "./listings";
import { Resolver } from "./resolver";
import { modulesCalled } from "./scope-names";
import type { Found, Namespace, Shape } from "./shape";
import { KNOWN, MISSING, UNKNOWN } from "./shape";
import { modelInstance } from "./shapes/models";

export interface Use {
  reference: Reference;
  /** The symbols that the word names. A dotted path or a template may name several. */
  links: readonly Link[];
  /**
   * `found` has links. `missing` is surely not in its namespace. `other` surely names no symbol of the workspace's.
   * Of `unknown`, nothing can be told without a compiler.
   */
  verdict: "found" | "missing" | "other" | "unknown";
  /** The names that may stand here, where those are known. */
  namespace?: Namespace;
  /** The word is a label's key or an item of a Light list, which only lists its symbol by name. */
  isListing: boolean;
  /** For a template: the keys that it can be and that are missing. */
  missingNames?: string[];
}

function useOf(
  reference: Reference,
  namespace: Namespace | undefined,
  found: Found | undefined,
  isListing = false,
): Use {
  const links = found?.links ?? KNOWN.links;
  const verdict = !found ? "unknown" : found.isMissing ? "missing" : links.length > 0 ? "found" : "other";
  return { reference, links, verdict, namespace, isListing };
}

function symbolUse(reference: Reference, { symbol }: Shape): Use | undefined {
  if (!symbol) return undefined;
  const isSpelled = symbol.name === reference.name || capitalise(symbol.name) === reference.name;
  const link = { symbol, before: "", after: "", isCapitalised: isSpelled && symbol.name !== reference.name };
  return useOf(reference, undefined, { links: [link] });
}

/** A template whose only `${…}` is an enum value stands for one key for each value of the enum. */
function templateUse(reference: Reference, namespace: Namespace | undefined, holes: Shape[]): Use {
  const [values, other] = holes.map(({ texts }) => texts);
  if (!namespace || values?.kind !== "enum-value" || holes.length > 1 || other)
    return useOf(reference, namespace, undefined);
  const keys = values.names("").map((value) => reference.name.replace(HOLE, () => value));
  const missingNames = keys.filter((key) => namespace.find(key)?.isMissing);
  return { ...useOf(reference, namespace, missingNames.length > 0 ? MISSING : KNOWN), missingNames };
}

/**
 * Looks `name` up on the scope's own extension of a lib's model.
 * In an app that extends a model, the lib's endpoints and methods return the app's model.
 */
function inExtension(resolver: Resolver, path: string, { model }: Shape, name: string): Found | undefined {
  const scope = model && resolver.project.scopeAt(path);
  if (!model || !scope || model.module.scope.path === scope.path) return undefined;
  for (const module of modulesCalled(resolver.project, scope, model.module.name)) {
    if (module.path === model.module.path || module.kind !== model.module.kind) continue;
    const found = modelInstance(resolver, module, model.role).members?.find(name) ?? KNOWN;
    if (!found.isMissing) return found;
  }
  return undefined;
}

function templateOf(resolver: Resolver, path: string, reference: Reference, { texts }: Shape): Use {
  const { value } = reference;
  const holes = texts && value?.kind === "either" ? value.options.map((hole) => resolver.shapeOf(hole, path)) : [];
  return templateUse(reference, texts, holes);
}

function memberUse(resolver: Resolver, path: string, reference: Reference, owner: Shape): Use {
  const [{ name }, { members }] = [reference, owner];
  const own = members?.find(name);
  const found = own?.isMissing ? (inExtension(resolver, path, owner, name) ?? own) : own;
  const isExport = !found?.isMissing && (members?.kind === "export" || members?.kind === "component");
  const use = isExport ? symbolUse(reference, owner.member?.(name) ?? UNKNOWN) : undefined;
  return use ? { ...use, namespace: members } : useOf(reference, members, found);
}

function resolve(resolver: Resolver, path: string, reference: Reference): Use {
  const { kind, name } = reference;
  if (kind === "fragment") return useOf(reference, undefined, undefined);
  if (kind === "object" || kind === "attribute") return useOf(reference, undefined, KNOWN);
  const owner = resolver.shapeOfOwner(reference.owner, path);
  if (kind === "variable") return symbolUse(reference, owner) ?? useOf(reference, undefined, KNOWN);
  if (kind === "string") return useOf(reference, owner.texts, owner.texts?.find(name));
  return (kind === "template" ? templateOf : memberUse)(resolver, path, reference, owner);
}

/** Every word of a file, in order, except the names that its declarations introduce. */
export function usesIn(project: Project, path: string, isWanted?: (reference: Reference) => boolean): Use[] {
  return resolveWords(new Resolver(project), path, isWanted);
}

/** `usesIn` for one of several files. Neighbours mostly name the same things, which their resolver works out once. */
export function resolveWords(resolver: Resolver, path: string, isWanted?: (reference: Reference) => boolean): Use[] {
  const { project } = resolver;
  const references = project.details(path, "code")?.references ?? [];
  const listings = listingsIn(project, path).map(({ reference, namespace }) =>
    useOf(reference, namespace, namespace.find(reference.name), true),
  );
  const taken = new Set(
    [...symbolsIn(project, path), ...listings.map(({ reference }) => reference)].map(({ start }) => start),
  );
  const uses: Use[] = [];
  for (const reference of references) {
    const isDeclared = reference.kind !== "variable" && taken.has(reference.start);
    if (!isDeclared && (!isWanted || isWanted(reference))) uses.push(resolve(resolver, path, reference));
  }
  if (listings.length === 0) return uses;
  return [...uses, ...listings.filter(({ reference }) => !isWanted || isWanted(reference))].sort(
    (a, b) => a.reference.start - b.reference.start,
  );
}

/** Where in the file one link's name stands. */
export function spanOfLink({ reference }: Use, { before, symbol }: Link): Span {
  const start = reference.start + before.length;
  return { start, end: Math.min(reference.end, start + symbol.name.length) };
}
