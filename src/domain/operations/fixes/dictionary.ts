import { argumentNames, checkEntryStages, unlabelledEnums } from "../../akan/entry-labels";
import { checkStages, dictionaryOf } from "../../akan/labels";
import { enumValues } from "../../akan/model";
import { type Module, partPath } from "../../akan/module";
import type { LabelEntry } from "../../editing/dictionary-edits";
import { addArgumentLabels, addLabels, type StageAddress } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { Labeller } from "../label-texts";
import { defineOperation } from "../operation";

/** Labels the fields, enum values, filters, sorts, slices, endpoints and arguments that have no label, in new stages where needed. */
export function insertMissingLabels(draft: Draft, address: Module): void {
  const { project } = draft;
  const module = project.moduleAt(address) ?? address;
  const dictionary = project.strictly(() => dictionaryOf(project, module));
  if (!dictionary) return;
  const labeller = new Labeller(dictionary.languages ?? []);
  const label = (stage: StageAddress, keys: readonly string[]): void => {
    const entries = keys.map((key) => labeller.entry(key));
    if (entries.length > 0) addLabels(draft, module, stage, entries);
  };
  for (const { stageName, stage, missing } of project.strictly(() => checkStages(project, module))) {
    const refName = stage?.refName;
    label(
      { name: stageName, enumClass: refName === undefined ? undefined : { name: stage?.typeArgument ?? "", refName } },
      missing,
    );
  }
  const path = partPath(module, "constant");
  for (const enumClass of unlabelledEnums(project, module))
    label({ name: "enum", enumClass }, enumValues(project, { path, enumClass }).values);
  for (const { stageName, missing, labelled } of checkEntryStages(project, module)) {
    const argumentLabel = (name: string): LabelEntry => labeller.argument(module, name);
    const entries = missing.map((entry) => {
      const named = argumentNames(entry).map(argumentLabel);
      return { ...labeller.entry(entry.name), arguments: named.length > 0 ? named : undefined };
    });
    if (entries.length > 0) addLabels(draft, module, { name: stageName }, entries);
    for (const { label: entry, missing: names } of labelled)
      if (names.length > 0) addArgumentLabels(draft, module, { name: stageName }, entry.name, names.map(argumentLabel));
  }
  labeller.report(draft, partPath(module, "dictionary"));
}

export const repairDictionary = defineOperation({
  name: "repair-dictionary",
  inputs: { folder: { type: "text", description: "The module's folder.", required: true } },
  build(draft, { folder }) {
    const module = draft.project.moduleHolding(folder);
    if (module) insertMissingLabels(draft, module);
  },
});
