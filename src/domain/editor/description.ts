// What a hover shows.

import { typeText } from "../akan/field-types";
import { modelClass } from "../akan/model";
import { moduleLabel, partPath } from "../akan/module";
import type { Project } from "../project/project";
import type { AkanSymbol } from "../symbols/declarations";
import { valueSymbols } from "../symbols/enums";
import { lineageOf } from "../symbols/scope-names";
import type { Field, SignalArgument } from "../syntax/outline";
import type { ShownLabel } from "./labels";
import { entriesUnder, entryOfKey, labelFinder, textsOf } from "./labels";
import type { Word } from "./word";
import { labelKeyOf } from "./word";

export interface Description {
  /** Such as `field`, `slice` or `label`. */
  kind: string;
  /** The name, with its arguments and its type where it has those. */
  signature: string;
  /** The module that declares it. */
  module?: string;
  /** A field's flags, an endpoint's guards or an enum's values, a line each. */
  facts: string[];
  labels: { language: string; text: string; description?: string }[];
}

function argumentsText(declared: readonly SignalArgument[]): string {
  return declared
    .map(({ kind, name, type, optional }) =>
      kind === "with" ? `with ${name}` : `${kind} ${name}${optional ? "?" : ""}: ${type ? typeText(type) : "?"}`,
    )
    .join(", ");
}

function signatureOf({ kind, name, owner, field, entry, filter }: AkanSymbol): string {
  if (field) return `${name}${field.optional ? "?" : ""}: ${typeText(field.type)}`;
  if (entry) return `${name}(${argumentsText(entry.arguments)})${entry.returns ? `: ${typeText(entry.returns)}` : ""}`;
  if (filter) return `${name}(${argumentsText(filter.arguments)})`;
  return kind === "enum-value" ? `${JSON.stringify(name)} of ${owner}` : name;
}

function flagsOf(project: Project, { path, owner }: AkanSymbol, field: Field): string[] {
  const module = project.moduleHolding(path);
  const isLight = (module ? lineageOf(project, module) : []).some((member) =>
    modelClass(project.outline(partPath(member, "constant")), member, "light")?.lightFields?.items.some(
      ({ name }) => name === field.name,
    ),
  );
  return [
    field.optional ? "optional" : "required",
    ...(field.kind === "field" ? [] : [field.kind]),
    `in ${owner}${isLight ? " and the Light class" : ""}`,
    ...Object.entries(field.options ?? {}).map(([option, value]) => `${option}: ${value.replace(/\s+/g, " ")}`),
  ];
}

function factsOf(project: Project, symbol: AkanSymbol): string[] {
  const { kind, name, path, field, entry } = symbol;
  if (field) return [flagsOf(project, symbol, field).join(", ")];
  if (entry && kind !== "job")
    return [`Guards: ${entry.guards?.join(", ") || (entry.hasUnreadOptions ? "computed" : "none")}`];
  const enumClass = kind === "enum" ? project.outline(path)?.enums.find((known) => known.name === name) : undefined;
  const values = enumClass && valueSymbols(project, { path, enumClass }).symbols.map((value) => value.name);
  return values ? [`Values: ${values.join(", ")}`] : [];
}

function labelsOf(entry: ShownLabel | undefined): Description["labels"] {
  const descriptions = textsOf(entry?.description);
  return textsOf(entry?.label).map((text, at) => ({
    language: entry?.languages[at] ?? String(at + 1),
    text,
    description: descriptions[at],
  }));
}

export function describeWord(project: Project, word: Word): Description | undefined {
  const key = labelKeyOf(word);
  const keyed = key === undefined ? undefined : entryOfKey(entriesUnder(project, word.path, key), key);
  const symbol = word.link?.symbol;
  if (!symbol) return keyed && { kind: "label", signature: keyed.key, facts: [], labels: labelsOf(keyed) };
  const module = project.moduleHolding(symbol.path);
  const facts = factsOf(project, symbol);
  const labels = labelsOf(keyed ?? labelFinder(project, word.path)(symbol));
  // TypeScript's own hover has all there is to say of a plain method or a component.
  if (facts.length + labels.length === 0 && !symbol.filter && symbol.kind !== "enum-value") return undefined;
  return {
    kind: symbol.kind === "endpoint" && symbol.entry ? symbol.entry.kind : symbol.kind.replace("-", " "),
    signature: signatureOf(symbol),
    module: module && moduleLabel(module),
    facts,
    labels,
  };
}
