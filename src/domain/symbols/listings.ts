// The places where a module's files list its symbols by name: labels, the Light list, and resolvers of fields.

import type { Role } from "../akan/conventions";
import { findEnum } from "../akan/model";
import type { Project } from "../project/project";
import type { Reference } from "../syntax/code";
import { UNKNOWN_ORIGIN } from "../syntax/code";
import type { Named } from "../syntax/outline";
import { capitalise } from "../text/words";
import type { AkanSymbol, SymbolKind } from "./declarations";
import { nameSpan, symbolsOf } from "./declarations";
import { enumByRefName, valueSymbols } from "./enums";
import { LABELLED } from "./label-keys";
import { linkTo } from "./links";
import { lineageOf } from "./scope-names";
import type { Namespace, NamespaceKind } from "./shape";
import { KNOWN } from "./shape";

export interface NameListing {
  reference: Reference;
  namespace: Namespace;
}

/** Other rules judge whether a listing is stale, so a name that is not found here is not reported as missing. */
function namespaceOf(kind: NamespaceKind, title: string, read: () => readonly AkanSymbol[]): Namespace {
  let symbols: readonly AkanSymbol[] | undefined;
  const all = (): readonly AkanSymbol[] => {
    symbols ??= read();
    return symbols;
  };
  return {
    kind,
    title,
    find(name) {
      const symbol = all().find((known) => known.name === name);
      return symbol ? { links: [linkTo(symbol)] } : KNOWN;
    },
    names: () => all().map(({ name }) => name),
  };
}

export function listingsIn(project: Project, path: string): NameListing[] {
  const outline = project.outline(path);
  const hasListings = outline && (outline.dictionary || outline.models.length > 0 || outline.signals.length > 0);
  const module = hasListings ? project.moduleHolding(path) : undefined;
  if (!outline || !module) return [];
  const text = project.text(path) ?? "";
  const listings: NameListing[] = [];
  const add = (items: readonly (Named & { keyEnd?: number })[] | undefined, namespace: Namespace): void => {
    for (const { name, start, end, keyEnd } of items ?? []) {
      const span = nameSpan(text, start, keyEnd ?? end);
      const [kind, form] = [keyEnd === undefined ? "string" : "key", keyEnd === end ? "shorthand" : "plain"] as const;
      listings.push({
        reference: {
          kind,
          name,
          start: span.start,
          end: span.end,
          owner: UNKNOWN_ORIGIN,
          value: undefined,
          call: undefined,
          form,
        },
        namespace,
      });
    }
  };
  const declared = (role: Role, kind: SymbolKind) => (): AkanSymbol[] =>
    symbolsOf(project, lineageOf(project, module), role, kind);
  const fields = namespaceOf("field-path", capitalise(module.name), declared("constant", "field"));
  for (const { lightFields } of outline.models) add(lightFields?.items, fields);
  for (const { builder } of outline.signals)
    add(
      builder?.object.items.filter(({ kind }) => kind === "resolveField"),
      fields,
    );
  for (const { name, builder, refName = "", typeArgument } of outline.dictionary?.stages ?? []) {
    const labelled = Object.hasOwn(LABELLED, name) ? LABELLED[name] : undefined;
    if (labelled) add(builder?.object.items, namespaceOf("other", name, declared(...labelled)));
    if (name !== "enum") continue;
    const values = (): AkanSymbol[] => {
      const located =
        (typeArgument && findEnum(project, path, typeArgument)) ||
        enumByRefName(project, module.scope, refName, module);
      return located ? valueSymbols(project, located).symbols : [];
    };
    add(builder?.object.items, namespaceOf("enum-value", refName, values));
  }
  return listings;
}
