// The texts of a dictionary, under the keys that `l()` and `Err` read them by.
import type { Dictionary, Label, Span, Stage, Translation } from "../syntax/outline";
import { capitalise } from "../text/words";

/** A label, with its description and its arguments' labels. An error or a free text has only the first. */
export interface TextGroup {
  key: string;
  /** Absent for an error or a free text. */
  descriptionKey?: string;
  /** Absent where it is computed. */
  label?: Translation;
  description?: Translation;
  hasComputedDescription: boolean;
  arguments: TextGroup[];
  /** Absent for the model's own name. */
  entry?: Label;
  stage: Stage;
}

function keyOf(module: string, { name, refName }: Stage, key: string): string {
  if (name === "enum") return `${refName}.${key}`;
  if (name === "slice") return `${module}.signal.${module}List${capitalise(key)}`;
  if (name === "model" || name === "translate") return `${module}.${key}`;
  return `${module}.${name === "endpoint" ? "signal" : name}.${key}`;
}

function ownTexts(
  text: string,
  owner: Label | Stage,
  nested?: Span,
): Pick<TextGroup, "label" | "description" | "hasComputedDescription"> {
  const own = owner.translations.filter(({ start }) => !nested || start < nested.start || start >= nested.end);
  const isDescription = ({ start }: Span): boolean => /\.desc\(\s*$/.test(text.slice(Math.max(0, start - 80), start));
  const description = own.find(isDescription);
  const source = text.slice(owner.start, nested?.start ?? owner.end) + text.slice(nested?.end ?? owner.end, owner.end);
  const hasComputedDescription = !description && /\)\s*\.desc\(/.test(source);
  return { label: own.find((found) => !isDescription(found)), description, hasComputedDescription };
}

export function textGroups(module: string, { stages }: Dictionary, text: string): TextGroup[] {
  return stages.flatMap((stage): TextGroup[] => {
    if (stage.name === "of") {
      const keys = { key: `${module}.modelName`, descriptionKey: `${module}.modelDesc` };
      return [{ ...keys, ...ownTexts(text, stage), arguments: [], stage }];
    }
    const groupOf = (key: string, entry: Label): TextGroup => ({
      key,
      descriptionKey: stage.entries ? undefined : `${key}.desc`,
      ...ownTexts(text, entry, entry.arguments?.object),
      arguments: (entry.arguments?.object.items ?? []).map((named) => groupOf(`${key}.arg.${named.name}`, named)),
      entry,
      stage,
    });
    const entries = (stage.builder?.object ?? stage.entries)?.items ?? [];
    return entries.map((entry) => groupOf(keyOf(module, stage, entry.name), entry));
  });
}

export function withArguments(groups: readonly TextGroup[]): TextGroup[] {
  return groups.flatMap((group) => [group, ...group.arguments]);
}

export function dictionaryTexts(
  module: string,
  dictionary: Dictionary,
  text: string,
): { key: string; translation: Translation }[] {
  return withArguments(textGroups(module, dictionary, text)).flatMap(({ key, descriptionKey, label, description }) => [
    ...(label ? [{ key, translation: label }] : []),
    ...(description && descriptionKey ? [{ key: descriptionKey, translation: description }] : []),
  ]);
}

const PLACEHOLDER = /(?<=\{)[\p{L}_$][\p{L}\p{N}_$]*(?=\})/gu;

/** The names of a text's `{placeholders}`, each once. */
export function placeholdersIn(text: string): string[] {
  return [...new Set(text.normalize().match(PLACEHOLDER))];
}
