// The keys that `l()`, `msg` and `Err` take.

import type { Role } from "../akan/conventions";
import { predatesRelease3 } from "../akan/framework-version";
import { dictionaryOf } from "../akan/labels";
import { BASE_FIELDS } from "../akan/model";
import type { Module, Scope } from "../akan/module";
import type { Project } from "../project/project";
import { query } from "../project/project";
import { keyOf, partsOf } from "../project/query-keys";
import { nearMatches } from "../text/near-matches";
import { capitalise } from "../text/words";
import type { AkanSymbol, SymbolKind } from "./declarations";
import { symbolsOf } from "./declarations";
import type { EnumValues } from "./enums";
import { enumByRefName, valueSymbols } from "./enums";
import { BUILT_IN_FILTERS, BUILT_IN_SORTS, FRAMEWORK_MODULES, PAGING_ARGUMENTS } from "./framework-names";
import type { Link } from "./links";
import { linkTo, spell } from "./links";
import { isTableComplete, lineageOf, modulesCalled, namesInTable } from "./scope-names";
import type { Namespace } from "./shape";
import { KNOWN, MISSING } from "./shape";

interface ModuleKeys {
  /** The link is undefined for a key that has no declaration of its own, such as `plant.modelName`. */
  byKey: Map<string, Link | undefined>;
  isOpen: boolean;
}

/** The symbol kinds that a dictionary's stages label, with the file that declares them. */
export const LABELLED: Readonly<Record<string, [role: Role, kind: SymbolKind]>> = {
  model: ["constant", "field"],
  insight: ["constant", "insight-field"],
  query: ["document", "filter"],
  sort: ["document", "sort"],
  slice: ["signal", "slice"],
  endpoint: ["signal", "endpoint"],
};

/** What stands before a name in the keys of each stage. */
function prefixesOf({ name }: Module, stage: string): string[] {
  if (stage === "slice") return [`${name}.signal.${name}List`, `${name}.signal.${name}Insight`];
  return [stage === "model" ? `${name}.` : `${name}.${stage === "endpoint" ? "signal" : stage}.`];
}

function builtInKeys(module: Module): [key: string, argumentNames: string[]][] {
  const [m, M] = [module.name, capitalise(module.name)];
  const signals = [m, `light${M}`, `create${M}`, `update${M}`, `remove${M}`, `${m}List`, `${m}Insight`];
  const plain = [
    ...BASE_FIELDS,
    "insight.count",
    ...BUILT_IN_FILTERS.map((name) => `query.${name}`),
    ...BUILT_IN_SORTS.map((name) => `sort.${name}`),
  ];
  return [
    ...["modelName", "modelDesc", ...(module.kind === "domain" ? plain : [])].map((key): [string, string[]] => [
      `${m}.${key}`,
      [],
    ]),
    ...(module.kind === "domain" ? signals : []).map((key): [string, string[]] => [
      `${m}.signal.${key}`,
      [`${m}Id`, "data", "query", "queryKey", "args", ...PAGING_ARGUMENTS],
    ]),
  ];
}

function endingsFor(argumentNames: readonly string[]): string[] {
  return ["", ".desc", ...argumentNames.flatMap((name) => [`.arg.${name}`, `.arg.${name}.desc`])];
}

/** The fields' keys are by far the most used, and need no file but the constant. */
const keysOfModule = query("label-keys", (project, key): ModuleKeys => {
  const [part, folder] = partsOf<["fields" | "all", string]>(key);
  const module = project.moduleHolding(folder);
  const keys: ModuleKeys = { byKey: new Map(), isOpen: false };
  if (!module) return keys;
  const lineage = lineageOf(project, module);
  const add = (prefix: string, name: string, symbol: AkanSymbol | undefined, endings: readonly string[]): void => {
    for (const ending of endings) {
      const link = symbol && linkTo(symbol, prefix, ending);
      const word = link ? spell(link) : prefix + (prefix.endsWith(".") ? name : capitalise(name)) + ending;
      if (!keys.byKey.has(word)) keys.byKey.set(word, link);
    }
  };
  for (const [stage, [role, kind]] of Object.entries(LABELLED).slice(0, part === "fields" ? 1 : undefined)) {
    for (const symbol of symbolsOf(project, lineage, role, kind)) {
      const named =
        (symbol.entry ?? symbol.filter)?.arguments.filter((known) => known.kind !== "with").map(({ name }) => name) ??
        [];
      const endings = endingsFor(stage === "slice" ? [...named, ...PAGING_ARGUMENTS] : named);
      for (const prefix of prefixesOf(module, stage)) add(prefix, symbol.name, symbol, endings);
    }
  }
  if (part === "fields") return keys;
  for (const symbol of symbolsOf(project, lineage, "dictionary", "error", "text"))
    add(`${module.name}.${symbol.kind === "error" ? "error." : ""}`, symbol.name, symbol, [""]);
  for (const [word, named] of builtInKeys(module))
    for (const ending of endingsFor(named))
      if (!keys.byKey.has(word + ending)) keys.byKey.set(word + ending, undefined);
  for (const member of lineage) {
    const dictionary = dictionaryOf(project, member);
    keys.isOpen ||= !dictionary || (dictionary.extendsLib && lineage.length === 1);
    for (const { name, builder, entries } of dictionary?.stages ?? []) {
      if (name === "of" || name === "enum") continue;
      keys.isOpen ||= (builder?.object ?? entries)?.opaque.length !== 0;
      // A label is still a valid key after the field or the entry that it labels is gone.
      for (const label of builder?.object.items ?? []) {
        const endings = endingsFor(label.arguments?.object.items.map((known) => known.name) ?? []);
        for (const prefix of prefixesOf(module, name)) add(prefix, label.name, undefined, endings);
      }
    }
  }
  return keys;
});

function moduleKeys(project: Project, module: Module, part: "fields" | "all" = "all"): ModuleKeys {
  return keysOfModule(project, keyOf(part, module.path));
}

/** The keys of a scope and its libs. `wanted` narrows them to those that the function takes. */
export function labelNamespace(
  project: Project,
  scope: Scope,
  near: Module | undefined,
  wanted: "label" | "error" | "any",
): Namespace {
  const headOf = (key: string): string => key.slice(0, key.includes(".") ? key.indexOf(".") : undefined);
  const modulesOf = (head: string): Module[] => (near?.name === head ? [near] : modulesCalled(project, scope, head));
  const fits = (key: string): boolean =>
    wanted === "any" || (key.split(".")[1] === "error" && key.split(".").length > 2) === (wanted === "error");
  const valuesOf = (head: string): EnumValues | undefined => {
    const located = enumByRefName(project, scope, head, near);
    return located && valueSymbols(project, located);
  };
  return {
    kind: wanted === "error" ? "error-key" : "label-key",
    title: "a dictionary",
    find(key) {
      const head = headOf(key);
      if (FRAMEWORK_MODULES.includes(head)) return KNOWN;
      const modules = modulesOf(head);
      for (const part of ["fields", "all"] as const)
        for (const module of modules) {
          const { byKey } = moduleKeys(project, module, part);
          const link = byKey.get(key);
          if (!byKey.has(key)) continue;
          // Since 3.0, `Err` takes only the keys of the `.error()` stage.
          if (wanted === "error" && !fits(key) && !predatesRelease3(project))
            return { links: link ? [link] : [], isMissing: true };
          return link ? { links: [link] } : KNOWN;
        }
      const values = valuesOf(head);
      const ending = ["", ".desc"].flatMap(
        (end) =>
          values?.symbols
            .filter(({ name }) => key === `${head}.${name}${end}`)
            .map((symbol) => linkTo(symbol, `${head}.`, end)) ?? [],
      );
      if (ending.length > 0) return { links: ending };
      const isOpen =
        modules.length > 0
          ? modules.some((module) => moduleKeys(project, module).isOpen)
          : values
            ? values.isOpen
            : !isTableComplete(project, scope, "enum");
      return isOpen ? undefined : MISSING;
    },
    names(written) {
      const head = headOf(written);
      const heads = (): string[] => [
        ...namesInTable(project, scope, "module"),
        ...namesInTable(project, scope, "enum"),
      ];
      const keysOf = (known: string): string[] =>
        [
          ...modulesOf(known).flatMap((module) => [...moduleKeys(project, module).byKey.keys()]),
          ...(valuesOf(known)?.symbols ?? []).map(({ name }) => `${known}.${name}`),
        ].filter(fits);
      if (!written.includes(".")) return [...new Set(heads())].map((known) => `${known}.`);
      const own = keysOf(head);
      return own.length > 0 ? own : nearMatches(head, heads()).flatMap(keysOf);
    },
  };
}
