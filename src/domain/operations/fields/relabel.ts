// Changes the texts of a label that a dictionary already has.

import { type Module, partPath } from "../../akan/module";
import { addLabels, findStage, requireDictionary, type StageAddress } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { insertAt, replaceSpan } from "../../editing/text-edit";
import { Failure } from "../../failure";
import type { Label, Translation } from "../../syntax/outline";
import { titleCase } from "../../text/words";
import type { LabelInput } from "../input-spec";
import { byLanguage, Labeller } from "../label-texts";

export interface LabelInputs {
  label?: LabelInput;
  description?: LabelInput;
}

function labelOf(draft: Draft, module: Module, stage: StageAddress, key: string): Label | undefined {
  const dictionary = draft.project.outline(partPath(module, "dictionary"))?.dictionary;
  return dictionary && findStage(dictionary, stage)?.builder?.object.items.find(({ name }) => name === key);
}

/** A language that is not given keeps its text. */
export function relabel(draft: Draft, module: Module, stage: StageAddress, key: string, given: LabelInputs): void {
  if (given.label === undefined && given.description === undefined) return;
  const path = partPath(module, "dictionary");
  const { languages } = requireDictionary(draft, module);
  const style = draft.style(path);
  const labeller = new Labeller(languages);
  const entry = labeller.entry(key, given.label, given.description);
  const known = labelOf(draft, module, stage, key);
  const replaced = (translation: Translation | undefined, texts: LabelInput | undefined) =>
    [...byLanguage(texts, languages)].map(([language, text]) => {
      const old = translation?.texts[languages.indexOf(language)];
      if (old) return replaceSpan(old, style.string(text));
      throw new Failure("primitive-dictionary-shape-unsupported", `"${key}" has no text in ${language} to replace.`, {
        path,
        next: "Give it a text in each language first.",
      });
    });
  if (known) {
    const [label, description] = known.translations;
    const edits = replaced(label, given.label);
    if (description) edits.push(...replaced(description, given.description));
    else if (entry.description)
      edits.push(insertAt(known.end, `.desc(${style.strings(languages.map(entry.description))})`));
    draft.edit(path, edits, `${key} ${edits.map(({ text }) => text).join(" ")}`);
  } else addLabels(draft, module, stage, [entry]);
  labeller.report(draft, path);
}

/** Names a label that still spells out the name that its subject had. */
export function warnOfStaleLabel(draft: Draft, module: Module, stage: StageAddress, key: string, was: string): void {
  const words = (text: string): string => titleCase(text).toLowerCase();
  const texts = labelOf(draft, module, stage, key)?.translations[0]?.texts ?? [];
  const stale = texts.find(({ value = "" }) => words(value) === words(was) && words(was) !== words(key));
  if (stale)
    draft.warn(
      "workflow-label-stale",
      `The label of "${key}" is still "${stale.value}". The input "label" changes it.`,
      partPath(module, "dictionary"),
      stale.start,
    );
}
