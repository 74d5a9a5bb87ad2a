import type { Role } from "../akan/conventions";
import { type ModuleAddress, partPath } from "../akan/module";
import type { Builder, Dictionary, Label, List, Stage } from "../syntax/outline";
import { indentAt } from "../text/lines";
import { capitalise } from "../text/words";
import { builderParameter, unsupportedShape } from "./builders";
import type { CodeStyle } from "./code-style";
import type { Draft } from "./draft";
import { ensureImport } from "./import-edits";
import { insertMembers } from "./list-edits";
import { bracketed, fits, indented } from "./long-lines";
import { insertAt } from "./text-edit";

/** A text in a language. */
export type Texts = (language: string) => string;

export interface LabelEntry {
  key: string;
  label: Texts;
  description?: Texts;
  arguments?: LabelEntry[];
}

export interface StageAddress {
  name: "model" | "insight" | "query" | "sort" | "enum" | "slice" | "endpoint";
  enumClass?: { name: string; refName: string };
}

const STAGE_ORDER = ["of", "model", "insight", "query", "sort", "enum", "slice", "endpoint", "error", "translate"];

export function requireDictionary(draft: Draft, module: ModuleAddress): Dictionary & { languages: string[] } {
  const path = partPath(module, "dictionary");
  const { dictionary } = draft.outline(path);
  if (!dictionary?.languages) throw unsupportedShape("dictionary", path, "dictionary with a plain list of languages");
  return { ...dictionary, languages: dictionary.languages };
}

export function findStage({ stages }: Dictionary, { name, enumClass }: StageAddress): Stage | undefined {
  return stages.find((stage) => stage.name === name && stage.refName === enumClass?.refName);
}

export function findLabel(dictionary: Dictionary | undefined, stage: StageAddress, key: string): Label | undefined {
  return dictionary && findStage(dictionary, stage)?.builder?.object.items.find(({ name }) => name === key);
}

function entryCode(entry: LabelEntry, builder: string, languages: readonly string[], style: CodeStyle): string {
  const head = `${style.key(entry.key)}: ${builder}(${style.strings(languages.map(entry.label))})`;
  const described = entry.description ? `.desc(${style.strings(languages.map(entry.description))})` : "";
  if (!entry.arguments) return head + described;
  const inner = entry.arguments.map((argument) => entryCode(argument, "t", languages, style));
  const named = bracketed(".arg((t) => ({", inner, "}))");
  return described ? `${head}\n${indented(`${described}\n${named}`)}` : head + named;
}

/** Adds the entries that a stage lacks, and the stage itself where the dictionary has none. */
export function addLabels(
  draft: Draft,
  module: ModuleAddress,
  address: StageAddress,
  entries: readonly LabelEntry[],
): void {
  const path = partPath(module, "dictionary");
  if (!findStage(requireDictionary(draft, module), address)) addStage(draft, module, address);
  const dictionary = requireDictionary(draft, module);
  const builder = findStage(dictionary, address)?.builder;
  if (!builder) throw unsupportedShape("dictionary", path, `.${address.name}() stage`);
  const added = entries.filter(({ key }) => !builder.object.items.some(({ name }) => name === key));
  if (added.length > 0) insertEntries(draft, module, builder, builderNameOf(address), added);
}

function insertEntries(
  draft: Draft,
  module: ModuleAddress,
  builder: Builder<Label>,
  usualName: string,
  added: readonly LabelEntry[],
): void {
  const path = partPath(module, "dictionary");
  const dictionary = requireDictionary(draft, module);
  const text = draft.text(path);
  const style = draft.style(path);
  const parameter = builderParameter(text, builder, usualName);
  const codes = added.map((entry) => entryCode(entry, parameter.name, dictionary.languages, style));
  draft.edit(
    path,
    [...parameter.edits, ...insertMembers(text, builder.object, codes, style, { onOwnLine: true })],
    codes.join("\n"),
  );
}

/** Adds labels to the `.arg(…)` of a filter's, a slice's or an endpoint's label, and that call where it has none. */
export function addArgumentLabels(
  draft: Draft,
  module: ModuleAddress,
  address: StageAddress,
  key: string,
  entries: readonly LabelEntry[],
): void {
  const path = partPath(module, "dictionary");
  const find = (): Label | undefined => findLabel(requireDictionary(draft, module), address, key);
  const label = find();
  if (label && !label.arguments) draft.edit(path, [insertAt(label.end, ".arg((t) => ({}))")]);
  const builder = find()?.arguments;
  if (!builder) throw unsupportedShape("dictionary", path, `label of "${key}"`);
  insertEntries(draft, module, builder, "t", entries);
}

function builderNameOf({ name }: StageAddress): string {
  return name === "query" || name === "slice" || name === "endpoint" ? "fn" : "t";
}

/** The class that a stage labels: the ending of its name, and the file that declares it. */
const LABELLED_CLASSES: Record<StageAddress["name"], [ending: string, role: Role]> = {
  model: ["", "constant"],
  insight: ["Insight", "constant"],
  query: ["Filter", "document"],
  sort: ["Filter", "document"],
  enum: ["", "constant"],
  slice: ["Slice", "signal"],
  endpoint: ["Endpoint", "signal"],
};

function addStage(draft: Draft, module: ModuleAddress, address: StageAddress): void {
  const path = partPath(module, "dictionary");
  const { name, enumClass } = address;
  const [ending, role] = LABELLED_CLASSES[name];
  const typeName = enumClass?.name ?? capitalise(module.name) + ending;
  const type = ensureImport(draft, path, { source: `./${module.name}.${role}`, name: typeName, isType: true });
  const args = [
    ...(enumClass ? [draft.style(path).string(enumClass.refName)] : []),
    `(${builderNameOf(address)}) => ({})`,
  ];
  // The line ends at the object's brace once the stage has entries.
  const isShort = fits("  ", `.${name}<${type}>(${args.join(", ").slice(0, -2)}`);
  insertStage(draft, module, name, isShort ? `<${type}>(${args.join(", ")})` : bracketed(`<${type}>(`, args, ")"));
}

function insertStage(draft: Draft, module: ModuleAddress, name: string, call: string): void {
  const path = partPath(module, "dictionary");
  const text = draft.text(path);
  const style = draft.style(path);
  const dictionary = requireDictionary(draft, module);
  const { stages } = dictionary;
  const next = stages.find((stage) => STAGE_ORDER.indexOf(stage.name) > STAGE_ORDER.indexOf(name));
  const sample = stages
    .map((stage) => /^\s*\n([ \t]*)\./.exec(text.slice(stage.start, stage.end))?.[1])
    .find((margin) => margin !== undefined);
  const margin = sample ?? indentAt(text, dictionary.start) + style.indent;
  // A comment that ends the line before belongs to that line.
  const offset = next
    ? next.start + (/^[ \t]*\/\/[^\r\n]*/.exec(text.slice(next.start, next.end))?.[0].length ?? 0)
    : dictionary.end;
  const added = insertAt(offset, `\n${margin}.${name}${call.includes("\n") ? style.layOut(call, margin) : call}`);
  // A chain on one line gets a line for each stage. One that spans lines is left alone: it would need indenting again.
  const isOneLine = !text.slice(dictionary.start, dictionary.end).includes("\n");
  const breaks = isOneLine ? stages.filter(({ start }) => text[start] === ".") : [];
  draft.edit(path, [added, ...breaks.map(({ start }) => insertAt(start, `\n${margin}`))]);
}

/** The object of the `.error` or `.translate` stage. */
function textList(draft: Draft, module: ModuleAddress, name: string): List | undefined {
  const path = partPath(module, "dictionary");
  const stage = requireDictionary(draft, module).stages.find((known) => known.name === name);
  if (!stage) return undefined;
  if (!stage.entries) throw unsupportedShape("dictionary", path, `.${name}() stage`);
  return stage.entries;
}

/** Adds the errors or texts that a dictionary lacks, and the stage itself where it has none. */
export function addTexts(
  draft: Draft,
  module: ModuleAddress,
  name: "error" | "translate",
  entries: readonly Pick<LabelEntry, "key" | "label">[],
): void {
  const path = partPath(module, "dictionary");
  if (!textList(draft, module, name)) insertStage(draft, module, name, "({})");
  const list = textList(draft, module, name) as List;
  const style = draft.style(path);
  const { languages } = requireDictionary(draft, module);
  const codes = entries
    .filter(({ key }) => !list.items.some((item) => item.name === key))
    .map(({ key, label }) => `${style.key(key)}: ${style.strings(languages.map(label))}`);
  if (codes.length > 0)
    draft.edit(path, insertMembers(draft.text(path), list, codes, style, { onOwnLine: true }), codes.join("\n"));
}
