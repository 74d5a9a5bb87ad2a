// The names that the framework derives from one module's model, fields, slices, filters and endpoints.

import type { Role } from "../akan/conventions";
import { MODULE_SHAPES } from "../akan/conventions";
import { BASE_FIELDS, fieldsOf } from "../akan/model";
import type { Module, Scope } from "../akan/module";
import { hasPart, partPath } from "../akan/module";
import type { Project } from "../project/project";
import { query } from "../project/project";
import { keyOf, partsOf } from "../project/query-keys";
import type { Outline } from "../syntax/outline";
import { nearMatches } from "../text/near-matches";
import { capitalise, decapitalise } from "../text/words";
import type { AkanSymbol, SymbolKind } from "./declarations";
import { moduleSymbol, symbolsOf } from "./declarations";
import type { Patterns, Yield } from "./framework-names";
import {
  ACTIONS_OF_FIELD,
  ACTIONS_OF_MODEL,
  ACTIONS_OF_SLICE,
  BUILT_IN_FILTERS,
  BUNDLE_OF_MODEL,
  BUNDLE_OF_SLICE,
  FETCH_OF_MODEL,
  FETCH_OF_SLICE,
  METHODS_OF_FILTER,
  METHODS_OF_MODEL,
  SLICE_NAME,
  STATE_OF_MODEL,
  STATE_OF_SLICE,
} from "./framework-names";
import type { Link } from "./links";
import { linkBy, linkTo, spell } from "./links";
import type { DeclaredTable } from "./scope-names";
import {
  isTableComplete,
  lineageOf,
  modulesCalled,
  modulesDeclaring,
  modulesSpelledIn,
  namesInTable,
  wordRuns,
} from "./scope-names";

export type NameTable = "fetch" | "state" | "action" | "method" | "bundle" | "slice";

export interface DerivedName {
  link: Link;
  /** Undefined for a name that is written by hand. */
  yields?: Yield;
}

export interface DerivedNames {
  byName: Map<string, DerivedName>;
  /** A declaration that names are derived from cannot be read, so there may be more names. */
  isOpen: boolean;
}

class NameList {
  readonly byName = new Map<string, DerivedName>();

  constructor(private readonly module: Module) {}

  add(link: Link, yields?: Yield): void {
    const name = spell(link);
    if (!this.byName.has(name)) this.byName.set(name, { link, yields });
  }

  derive(patterns: Patterns, symbols: readonly AkanSymbol[]): void {
    for (const [yields, pattern] of this.spelled(patterns))
      for (const symbol of symbols) this.add(linkBy(pattern, symbol), yields);
  }

  /** The root slice and the framework's filters have no declaration, so their names lead to the module. */
  deriveBuiltIn(patterns: Patterns, name: string): void {
    const symbol = moduleSymbol(this.module);
    for (const [yields, pattern] of this.spelled(patterns)) {
      const word = pattern.replace("*", capitalise(name));
      if (!this.byName.has(word))
        this.byName.set(word, { link: { symbol, before: word, after: "", isCapitalised: false }, yields });
    }
  }

  private spelled(patterns: Patterns): [Yield, string][] {
    const { name } = this.module;
    const spelled: [Yield, string][] = [];
    const capitalised = capitalise(name);
    for (const [yields, list] of Object.entries(patterns))
      for (const pattern of list) {
        const at = pattern.indexOf("#");
        const word = at < 0 ? pattern : pattern.slice(0, at) + (at === 0 ? name : capitalised) + pattern.slice(at + 1);
        spelled.push([yields as Yield, word]);
      }
    return spelled;
  }
}

function hasUnread(
  project: Project,
  lineage: readonly Module[],
  role: Role,
  isOpen: (outline: Outline) => boolean,
): boolean {
  return lineage.some((module) => {
    const outline = hasPart(module, role) ? project.outline(partPath(module, role)) : undefined;
    return outline ? isOpen(outline) : hasPart(module, role) || MODULE_SHAPES[module.kind].required.includes(role);
  });
}

const OF_MODEL: Partial<Record<NameTable, Patterns>> = {
  fetch: FETCH_OF_MODEL,
  bundle: BUNDLE_OF_MODEL,
  state: STATE_OF_MODEL,
  action: ACTIONS_OF_MODEL,
  method: METHODS_OF_MODEL,
};
const OF_SLICE: Partial<Record<NameTable, Patterns>> = {
  fetch: FETCH_OF_SLICE,
  bundle: BUNDLE_OF_SLICE,
  state: STATE_OF_SLICE,
  action: ACTIONS_OF_SLICE,
  slice: SLICE_NAME,
};
const PREFIXES: Readonly<Record<string, string>> = { pubsub: "subscribe", message: "listen" };

function deriveNames(project: Project, module: Module, table: NameTable): DerivedNames {
  const lineage = lineageOf(project, module);
  const declared = (role: Role, kind: SymbolKind): AkanSymbol[] => symbolsOf(project, lineage, role, kind);
  const names = new NameList(module);
  let isOpen = false;
  if (table === "fetch") {
    for (const symbol of declared("signal", "endpoint")) {
      const prefix = PREFIXES[symbol.entry?.kind ?? ""];
      if (prefix) names.add(linkTo(symbol, prefix), "other");
      names.add(linkTo(symbol));
    }
  } else if (table === "state" || table === "action")
    for (const symbol of declared("store", table)) names.add(linkTo(symbol));
  if (module.kind === "domain") {
    const ofSlice = OF_SLICE[table];
    names.derive(OF_MODEL[table] ?? {}, [moduleSymbol(module)]);
    if (ofSlice) {
      names.derive(ofSlice, declared("signal", "slice"));
      names.deriveBuiltIn(ofSlice, "");
      isOpen = hasUnread(project, lineage, "signal", ({ signals }) =>
        signals.some(({ builder }) => builder?.object.opaque.length !== 0),
      );
    }
    if (table === "action") {
      names.derive(ACTIONS_OF_FIELD, declared("constant", "field"));
      for (const field of BASE_FIELDS) names.deriveBuiltIn(ACTIONS_OF_FIELD, field);
      isOpen ||= fieldsOf(project, module, "model").isOpen;
    } else if (table === "method") {
      names.derive(METHODS_OF_FILTER, declared("document", "filter"));
      for (const filter of BUILT_IN_FILTERS) names.deriveBuiltIn(METHODS_OF_FILTER, filter);
      isOpen = hasUnread(project, lineage, "document", ({ filters }) => filters?.isOpen ?? true);
    }
  }
  // Each key of the state has a setter.
  if (table === "action")
    for (const [key, { link }] of derivedNames(project, module, "state").byName) {
      const setter =
        link.before === ""
          ? linkTo(link.symbol, "set", link.after)
          : { ...link, before: `set${capitalise(link.before)}` };
      const word = `set${capitalise(key)}`;
      if (!names.byName.has(word)) names.byName.set(word, { link: setter, yields: "other" });
    }
  return { byName: names.byName, isOpen };
}

const namesOfModule = query("derived-names", (project, key): DerivedNames => {
  const [table, folder] = partsOf<[NameTable, string]>(key);
  const module = project.moduleHolding(folder);
  return module ? deriveNames(project, module, table) : { byName: new Map(), isOpen: true };
});

/** A module's names in one table, those that it inherits from libs included. */
export function derivedNames(project: Project, module: Module, table: NameTable): DerivedNames {
  return namesOfModule(project, keyOf(table, module.path));
}

/** The names that a model and its slices put into `fetch`, even where an endpoint has taken one of them. */
export function generatedEndpoints(project: Project, module: Module): ReadonlyMap<string, DerivedName> {
  const names = new NameList(module);
  names.derive(FETCH_OF_MODEL, [moduleSymbol(module)]);
  names.derive(FETCH_OF_SLICE, symbolsOf(project, lineageOf(project, module), "signal", "slice"));
  names.deriveBuiltIn(FETCH_OF_SLICE, "");
  return names.byName;
}

const DECLARED: Partial<Record<NameTable, DeclaredTable>> = {
  fetch: "endpoint",
  state: "store-member",
  action: "store-member",
};

/**
 * The modules that may give `name`: those whose own name is part of it, then those that declare it or its stem, such as
 * `size` of `setSize`.
 */
function* candidatesFor(project: Project, scope: Scope, table: NameTable, name: string): Iterable<Module> {
  yield* modulesSpelledIn(project, scope, name);
  const declared = DECLARED[table];
  if (!declared) return;
  yield* modulesDeclaring(project, scope, declared, name);
  const stem = /^(?:set|subscribe|listen)([A-Z].*)/.exec(name)?.[1];
  if (stem) yield* modulesDeclaring(project, scope, declared, decapitalise(stem));
}

/** Looks a name up in the `fetch` or the store that a scope shares with its libs. The module `near` is tried first. */
export function findDerived(
  project: Project,
  scope: Scope,
  table: NameTable,
  name: string,
  near?: Module,
): (DerivedName & { module: Module }) | undefined {
  const own = near && derivedNames(project, near, table).byName.get(name);
  if (own) return { link: own.link, yields: own.yields, module: near };
  for (const module of candidatesFor(project, scope, table, name)) {
    const found = derivedNames(project, module, table).byName.get(name);
    if (found) return { link: found.link, yields: found.yields, module };
  }
  return undefined;
}

/** Whether a name that `findDerived` does not find is surely absent. */
export function isSurelyAbsent(project: Project, scope: Scope, table: NameTable, name: string): boolean {
  const declared = DECLARED[table];
  return (
    (!declared || isTableComplete(project, scope, declared)) &&
    !modulesSpelledIn(project, scope, name).some((module) => derivedNames(project, module, table).isOpen)
  );
}

/** The names that someone who wrote `name` may have meant. */
export function derivedNamesNear(
  project: Project,
  scope: Scope,
  table: NameTable,
  name: string,
  near?: Module,
): string[] {
  const declared = DECLARED[table];
  const moduleNames = namesInTable(project, scope, "module");
  const misspelt = wordRuns(name).flatMap((run) => (run.length > 3 ? nearMatches(run, moduleNames).slice(0, 1) : []));
  const modules = [
    ...(near ? [near] : []),
    ...modulesSpelledIn(project, scope, name),
    ...misspelt.flatMap((known) => modulesCalled(project, scope, known)),
    ...(declared ? nearMatches(name, namesInTable(project, scope, declared)) : []).flatMap((known) =>
      modulesDeclaring(project, scope, declared as DeclaredTable, known),
    ),
  ];
  return modules.flatMap((module) => [...derivedNames(project, module, table).byName.keys()]);
}
