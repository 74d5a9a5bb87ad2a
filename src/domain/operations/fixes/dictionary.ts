import { checkStages } from "../../akan/labels";
import { type Module, partPath } from "../../akan/module";
import { addLabels, requireDictionary, type StageAddress } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { Labeller } from "../label-texts";
import { defineOperation } from "../operation";

export function insertMissingLabels(draft: Draft, address: Module): void {
  const { project } = draft;
  const module = project.moduleAt(address) ?? address;
  const lacking = project.strictly(() => checkStages(project, module)).filter(({ missing }) => missing.length > 0);
  if (lacking.length === 0) return;
  const labeller = new Labeller(requireDictionary(draft, module).languages);
  for (const { stageName, stage, missing } of lacking) {
    const enumClass: StageAddress["enumClass"] =
      stage?.refName === undefined ? undefined : { name: stage.typeArgument ?? "", refName: stage.refName };
    addLabels(
      draft,
      module,
      { name: stageName, enumClass },
      missing.map((key) => labeller.entry(key)),
    );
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
