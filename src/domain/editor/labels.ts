// Finds the dictionary's entry for a key or a symbol, as one file sees it: an app's text comes before its lib's.

import type { TextGroup } from "../akan/dictionary-texts";
import { textGroups, withArguments } from "../akan/dictionary-texts";
import { dictionaryOf } from "../akan/labels";
import type { Module } from "../akan/module";
import { partPath } from "../akan/module";
import type { Project } from "../project/project";
import type { AkanSymbol } from "../symbols/declarations";
import { enumByRefName } from "../symbols/enums";
import { LABELLED } from "../symbols/label-keys";
import { lineageOf, modulesCalled } from "../symbols/scope-names";
import type { Translation } from "../syntax/outline";

export interface ShownLabel extends TextGroup {
  path: string;
  languages: readonly string[];
}

function entriesOf(project: Project, modules: readonly Module[]): ShownLabel[] {
  return modules
    .flatMap((module) => lineageOf(project, module))
    .flatMap((module) => {
      const path = partPath(module, "dictionary");
      const dictionary = dictionaryOf(project, module);
      const groups = dictionary ? withArguments(textGroups(module.name, dictionary, project.text(path) ?? "")) : [];
      return groups.map((group) => ({ ...group, path, languages: dictionary?.languages ?? [] }));
    });
}

/** The entries of the module or the enum whose name a key starts with. */
export function entriesUnder(project: Project, from: string, key: string): ShownLabel[] {
  const scope = project.scopeAt(from);
  const [head = ""] = key.split(".", 1);
  if (!scope) return [];
  const modules = modulesCalled(project, scope, head);
  if (modules.length > 0) return entriesOf(project, modules);
  const located = enumByRefName(project, scope, head, project.moduleHolding(from));
  const holder = located && project.moduleHolding(located.path);
  return holder ? entriesOf(project, modulesCalled(project, scope, holder.name)) : [];
}

export function entryOfKey(entries: readonly ShownLabel[], key: string): ShownLabel | undefined {
  return entries.find((entry) => entry.key === key || entry.descriptionKey === key);
}

function labels({ stage, entry }: ShownLabel, { kind, name }: AkanSymbol, refName: string | undefined): boolean {
  if (kind === "module" || kind === "model") return stage.name === "of";
  const isOwn = entry?.name === name && (stage.builder?.object ?? stage.entries)?.items.includes(entry) === true;
  if (kind === "enum-value") return isOwn && stage.refName === refName;
  if (kind === "error" || kind === "text") return isOwn && stage.name === (kind === "error" ? "error" : "translate");
  return isOwn && LABELLED[stage.name]?.[1] === kind;
}

/** Gives a symbol's entry. It reads each dictionary once, however many symbols it is asked about. */
export function labelFinder(project: Project, from: string): (symbol: AkanSymbol) => ShownLabel | undefined {
  const scope = project.scopeAt(from);
  const byFile = new Map<string, ShownLabel[]>();
  const entriesFor = (path: string): ShownLabel[] => {
    const module = project.moduleHolding(path);
    if (!module || !scope) return [];
    const extending = modulesCalled(project, scope, module.name).filter(({ kind }) => kind === module.kind);
    return entriesOf(project, [...extending.slice(0, 1), module]);
  };
  return (symbol) => {
    const entries = byFile.get(symbol.path) ?? entriesFor(symbol.path);
    byFile.set(symbol.path, entries);
    const refName = project.outline(symbol.path)?.enums.find(({ name }) => name === symbol.owner)?.refName;
    return entries.find((entry) => labels(entry, symbol, refName));
  };
}

/** One text for each language. A computed one is empty. */
export function textsOf(translation: Translation | undefined): string[] {
  return translation?.texts.map(({ value }) => value ?? "") ?? [];
}
