// Changes the texts of a label that a dictionary already has.

import { dictionaryOf } from "../../akan/labels";
import { type Module, partPath } from "../../akan/module";
import { unsupportedShape } from "../../editing/builders";
import { addLabels, findLabel, requireDictionary, type StageAddress } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { titleCase } from "../../text/words";
import type { LabelInput } from "../input-spec";
import { byLanguage, Labeller } from "../label-texts";
import { groupsOf, setTexts } from "../set-texts";

export interface LabelInputs {
  label?: LabelInput;
  description?: LabelInput;
}

/** A language that is not given keeps its text. */
export function relabel(draft: Draft, module: Module, stage: StageAddress, key: string, given: LabelInputs): void {
  if (given.label === undefined && given.description === undefined) return;
  const path = partPath(module, "dictionary");
  const { languages } = requireDictionary(draft, module);
  const known = findLabel(dictionaryOf(draft.project, module), stage, key);
  if (!known) {
    const labeller = new Labeller(languages);
    addLabels(draft, module, stage, [labeller.entry(key, given.label, given.description)]);
    labeller.report(draft, path);
    return;
  }
  const group = groupsOf(draft, module).find(({ entry }) => entry?.start === known.start);
  if (!group?.label || (given.description !== undefined && group.hasComputedDescription))
    throw unsupportedShape("dictionary", path, `label of "${key}"`);
  const wanted = new Map([[group.key, byLanguage(given.label, languages)]]);
  setTexts(draft, module, wanted.set(`${group.key}.desc`, byLanguage(given.description, languages)));
}

/** Names a label that still spells out the name that its subject had. */
export function warnOfStaleLabel(draft: Draft, module: Module, stage: StageAddress, key: string, was: string): void {
  const words = (text: string): string => titleCase(text).toLowerCase();
  const texts = findLabel(dictionaryOf(draft.project, module), stage, key)?.translations[0]?.texts ?? [];
  const stale = texts.find(({ value = "" }) => words(value) === words(was) && words(was) !== words(key));
  if (stale)
    draft.warn(
      "workflow-label-stale",
      `The label of "${key}" is still "${stale.value}". The input "label" changes it.`,
      partPath(module, "dictionary"),
      stale.start,
    );
}
