import { extendedModules } from "../../akan/dependencies";
import { checkStages, dictionaryOf } from "../../akan/labels";
import { enumValues } from "../../akan/model";
import { type Module, partPath } from "../../akan/module";
import { addLabels, findStage, type StageAddress } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { labelEntries } from "../endpoints";
import { Labeller } from "../label-texts";
import { defineOperation } from "../operation";

/** Labels the fields, enum values, filters, slices and endpoints that have no label, in new stages where needed. */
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
  const outline = module.kind === "service" ? undefined : project.outline(path);
  const parents = dictionary.extendsLib ? extendedModules(project, module) : [];
  const dictionaries = [dictionary, ...parents.flatMap((parent) => dictionaryOf(project, parent) ?? [])];
  for (const enumClass of outline?.enums ?? []) {
    const isExported = outline?.exports.some(({ name }) => name === enumClass.name);
    if (isExported && !dictionaries.some((known) => findStage(known, { name: "enum", enumClass })))
      label({ name: "enum", enumClass }, enumValues(project, { path, enumClass }).values);
  }
  for (const stage of ["query", "slice", "endpoint"] as const)
    if (!findStage(dictionary, { name: stage })) labelEntries(draft, module, stage, labeller);
  const sorts = project.outline(partPath(module, "document"))?.filters?.sorts?.items ?? [];
  if (!findStage(dictionary, { name: "sort" }))
    label(
      { name: "sort" },
      sorts.map(({ name }) => name),
    );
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
