import { type ModuleAddress, partPath } from "../akan/module";
import type { Dictionary, Stage } from "../syntax/outline";
import { indentAt } from "../text/lines";
import { capitalise } from "../text/words";
import { builderParameter, unsupportedShape } from "./builders";
import { type CodeStyle, fits, indented } from "./code-style";
import type { Draft } from "./draft";
import { ensureImport } from "./imports";
import { insertMembers, memberMargin } from "./list-edits";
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
  name: "model" | "insight" | "enum" | "slice" | "endpoint";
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

function entryCode(
  entry: LabelEntry,
  builder: string,
  languages: readonly string[],
  style: CodeStyle,
  margin: string,
): string {
  const head = `${style.key(entry.key)}: ${builder}(${style.strings(languages.map(entry.label))})`;
  const descriptions = entry.description && languages.map(entry.description);
  const described = descriptions ? `.desc(${style.strings(descriptions)})` : "";
  if (entry.arguments) {
    const inner = entry.arguments.map((argument) => `${entryCode(argument, "t", languages, style, `${margin}  `)},`);
    const named = `.arg((t) => ({\n${indented(inner.join("\n"))}\n}))`;
    return descriptions ? `${head}\n${indented(`${described}\n${named}`)}` : head + named;
  }
  if (!descriptions || fits(margin, `${head}${described},`)) return head + described;
  return `${head}.desc([\n${descriptions.map((text) => `  ${style.string(text)},\n`).join("")}])`;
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
  if (added.length === 0) return;
  const text = draft.text(path);
  const style = draft.style(path);
  const parameter = builderParameter(text, builder, builderNameOf(address));
  const margin = memberMargin(text, builder.object, style);
  const codes = added.map((entry) => entryCode(entry, parameter.name, dictionary.languages, style, margin));
  draft.edit(
    path,
    [...parameter.edits, ...insertMembers(text, builder.object, codes, style, { onOwnLine: true })],
    codes.join("\n"),
  );
}

function builderNameOf({ name }: StageAddress): string {
  return name === "slice" || name === "endpoint" ? "fn" : "t";
}

function addStage(draft: Draft, module: ModuleAddress, address: StageAddress): void {
  const path = partPath(module, "dictionary");
  const { name, enumClass } = address;
  const typeName = enumClass?.name ?? capitalise(module.name) + (name === "model" ? "" : capitalise(name));
  const source = `./${module.name}.${builderNameOf(address) === "fn" ? "signal" : "constant"}`;
  const type = ensureImport(draft, path, { source, name: typeName, isType: true });
  const text = draft.text(path);
  const style = draft.style(path);
  const dictionary = requireDictionary(draft, module);
  const { stages } = dictionary;
  const next = stages.find((stage) => STAGE_ORDER.indexOf(stage.name) > STAGE_ORDER.indexOf(name));
  const sample = stages
    .map((stage) => /^\s*\n([ \t]*)\./.exec(text.slice(stage.start, stage.end))?.[1])
    .find((margin) => margin !== undefined);
  const margin = sample ?? indentAt(text, dictionary.start) + style.indent;
  const refName = enumClass ? `${style.string(enumClass.refName)}, ` : "";
  // A comment that ends the line before belongs to that line.
  const offset = next
    ? next.start + (/^[ \t]*\/\/[^\r\n]*/.exec(text.slice(next.start, next.end))?.[0].length ?? 0)
    : dictionary.end;
  const added = insertAt(offset, `\n${margin}.${name}<${type}>(${refName}(${builderNameOf(address)}) => ({}))`);
  // A chain on one line is opened up; stages that span lines would need indenting anew, and stay.
  const isOneLine = !text.slice(dictionary.start, dictionary.end).includes("\n");
  const breaks = isOneLine ? stages.filter(({ start }) => text[start] === ".") : [];
  draft.edit(path, [added, ...breaks.map(({ start }) => insertAt(start, `\n${margin}`))]);
}
