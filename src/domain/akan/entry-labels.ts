// Compares what a module's dictionary labels with its filters, sorts, slices, endpoints and enums.

import type { Project } from "../project/project";
import { BUILT_IN_FILTERS, BUILT_IN_SORTS, PAGING_ARGUMENTS } from "../symbols/framework-names";
import { isTableComplete, lineageOf, modulesDeclaring } from "../symbols/scope-names";
import type { EnumClass, Label, List, Outline, Property, SignalArgument, Stage } from "../syntax/outline";
import { dictionaryOf } from "./labels";
import type { Module } from "./module";
import { hasPart, partPath } from "./module";

export type EntryStage = "query" | "sort" | "slice" | "endpoint";
export type StageEntry = Property & { arguments?: SignalArgument[] };

export interface EntryCheck {
  stageName: EntryStage;
  /** What the keys are, for messages. */
  subject: string;
  /** Absent where the dictionary has no such stage. */
  stage?: Stage;
  missing: StageEntry[];
  orphans: Label[];
  /** For each entry that has a label: its arguments without a label, and its argument labels without an argument. */
  labelled: { label: Label; missing: string[]; orphans: Label[] }[];
}

const SUBJECTS: Record<EntryStage, string> = { query: "filter", sort: "sort", slice: "slice", endpoint: "endpoint" };
const PRE_LABELLED: Record<EntryStage, readonly string[]> = {
  query: BUILT_IN_FILTERS,
  sort: BUILT_IN_SORTS,
  slice: [""],
  endpoint: [],
};

/** Values given by `.with` take no label. */
export function argumentNames(entry: StageEntry): string[] {
  return (entry.arguments ?? []).filter(({ kind, name }) => kind !== "with" && name !== "").map(({ name }) => name);
}

function declaredBy(project: Project, module: Module, stage: EntryStage): { items: StageEntry[]; isOpen: boolean } {
  const role = stage === "query" || stage === "sort" ? "document" : "signal";
  const outline: Outline | undefined = hasPart(module, role) ? project.outline(partPath(module, role)) : undefined;
  const { filters, signals = [] } = outline ?? {};
  const owner = role === "document" ? filters : signals.find((signal) => signal.role === stage);
  const lists = { query: filters?.queries, sort: filters?.sorts };
  const list: List<StageEntry> | undefined =
    stage === "query" || stage === "sort" ? lists[stage] : owner?.builder?.object;
  const isUnknownLib = owner?.extendsLib === true && lineageOf(project, module).length === 1;
  return { items: list?.items ?? [], isOpen: list?.opaque.length !== 0 || isUnknownLib };
}

const KINDS = ["init", "query", "mutation", "pubsub", "message"];

/** Whether a label, or its `.arg(…)`, comes from code that cannot be read. */
function hidesArguments(text: string, label: Label): boolean {
  if (label.arguments) return label.arguments.object.opaque.length > 0;
  return label.translations.length === 0 || /\)\s*\.arg\(/.test(text.slice(label.start, label.end));
}

function checkStage(project: Project, module: Module, stageName: EntryStage, stages: Stage[]): EntryCheck {
  const { items, isOpen } = declaredBy(project, module, stageName);
  const labels = stages.flatMap(({ builder }) => builder?.object.items ?? []);
  const parents = (): Module[] => lineageOf(project, module).slice(1);
  const isInherited = (name: string): boolean =>
    parents().some((parent) => {
      const theirs = declaredBy(project, parent, stageName);
      return theirs.isOpen || theirs.items.some((entry) => entry.name === name);
    });
  const isAccounted = (name: string, names: readonly Property[]): boolean =>
    names.some((known) => known.name === name) || PRE_LABELLED[stageName].includes(name) || isInherited(name);
  const hidesLabels = stages.some(({ builder }) => builder?.object.opaque.length !== 0);
  const text = project.text(partPath(module, "dictionary")) ?? "";
  const labelled = labels.flatMap((label) => {
    const entry = items.find(({ name }) => name === label.name);
    // Arguments that a helper adds cannot be read.
    if (!entry?.arguments || ("kind" in entry && !KINDS.includes(String(entry.kind))) || hidesArguments(text, label))
      return [];
    const names = argumentNames(entry);
    const given = label.arguments?.object.items ?? [];
    const isNamed = (name: string): boolean =>
      names.includes(name) || (stageName === "slice" && PAGING_ARGUMENTS.includes(name));
    return {
      label,
      missing: names.filter((name) => !given.some((known) => known.name === name)),
      orphans: entry.arguments.some(({ name }) => name === "") ? [] : given.filter(({ name }) => !isNamed(name)),
    };
  });
  return {
    stageName,
    subject: SUBJECTS[stageName],
    stage: stages[0],
    missing: hidesLabels ? [] : items.filter(({ name }) => !isAccounted(name, labels)),
    orphans: isOpen ? [] : labels.filter(({ name }) => !isAccounted(name, items)),
    labelled,
  };
}

export function checkEntryStages(project: Project, module: Module): EntryCheck[] {
  const dictionary = module.kind === "scalar" ? undefined : dictionaryOf(project, module);
  const names: EntryStage[] = module.kind === "service" ? ["endpoint"] : ["query", "sort", "slice", "endpoint"];
  return (dictionary ? names : []).map((stageName) =>
    checkStage(project, module, stageName, dictionary?.stages.filter(({ name }) => name === stageName) ?? []),
  );
}

/** The enums that a module exports, and that no dictionary in its reach has a stage for. */
export function unlabelledEnums(project: Project, module: Module): EnumClass[] {
  const outline = module.kind === "service" ? undefined : project.outline(partPath(module, "constant"));
  const stages = dictionaryOf(project, module)?.stages.filter(({ name }) => name === "enum");
  if (!outline || !stages || stages.some(({ refName }) => refName === undefined)) return [];
  return outline.enums.filter(
    ({ name, refName }) =>
      refName !== "" &&
      !stages.some((stage) => stage.refName === refName) &&
      outline.exports.some(({ local }) => local === name) &&
      modulesDeclaring(project, module.scope, "enum-stage", refName).length === 0,
  );
}

/** The `.enum()` stages whose name no enum has. */
export function orphanEnumStages(project: Project, module: Module): Stage[] {
  const own = module.kind === "service" ? undefined : project.outline(partPath(module, "constant"));
  return (own ? (dictionaryOf(project, module)?.stages ?? []) : []).filter(
    ({ name, refName }) =>
      name === "enum" &&
      refName !== undefined &&
      !own?.enums.some((known) => known.refName === refName || known.refName === "") &&
      modulesDeclaring(project, module.scope, "enum", refName).length === 0 &&
      isTableComplete(project, module.scope, "enum"),
  );
}
