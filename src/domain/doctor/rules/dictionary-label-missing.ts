import { checkStages, dictionaryOf } from "../../akan/labels";
import { moduleLabel, partPath } from "../../akan/module";
import type { Span } from "../../syntax/outline";
import { type DoctorRule, dictionaryRepair } from "../rule";

function openingOf(span: Span | undefined): Span | undefined {
  return span && { start: span.start, end: span.start + 1 };
}

export const dictionaryLabelMissing: DoctorRule = {
  code: "dictionary-label-missing",
  level: "warning",
  summary: "Every field, and every value of an enum that has a stage, has a label.",
  *checkModule(module, project) {
    if (module.kind === "service") return;
    const path = partPath(module, "dictionary");
    const dictionary = dictionaryOf(project, module);
    if (!dictionary && project.outline(path)) {
      const factory = module.kind === "scalar" ? "scalarDictionary" : "modelDictionary";
      yield {
        path,
        message: `No label of ${moduleLabel(module)} can be found: the file has no ${factory}(…) chain.`,
      };
    }
    for (const { stage, stageName, subject, missing } of checkStages(project, module)) {
      for (const key of missing) {
        yield {
          path,
          message: `"${key}" (${subject}) has no label in .${stageName}() of ${moduleLabel(module)}.`,
          range: openingOf(stage?.builder?.object ?? dictionary),
          repair: dictionary?.languages && dictionaryRepair(module),
        };
      }
    }
  },
};
