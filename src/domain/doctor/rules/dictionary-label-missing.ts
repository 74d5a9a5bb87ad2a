import { checkEntryStages, unlabelledEnums } from "../../akan/entry-labels";
import { checkStages, dictionaryOf } from "../../akan/labels";
import { moduleLabel, partPath } from "../../akan/module";
import type { Span, Stage } from "../../syntax/outline";
import type { Finding } from "../rule";
import { type DoctorRule, dictionaryRepair } from "../rule";

function openingOf(span: Span | undefined): Span | undefined {
  return span && { start: span.start, end: span.start + 1 };
}

export const dictionaryLabelMissing: DoctorRule = {
  code: "dictionary-label-missing",
  level: "warning",
  summary: "Every field, enum value, filter, sort, slice, endpoint and argument has a label.",
  *checkModule(module, project) {
    const path = partPath(module, "dictionary");
    const dictionary = dictionaryOf(project, module);
    if (!dictionary && module.kind !== "service" && project.outline(path)) {
      const factory = module.kind === "scalar" ? "scalarDictionary" : "modelDictionary";
      yield {
        path,
        message: `No label of ${moduleLabel(module)} can be found: the file has no ${factory}(…) chain.`,
      };
    }
    const repair = dictionary?.languages && dictionaryRepair(module);
    const unlabelled = (what: string, stageName: string, range: Span | undefined): Finding => ({
      path,
      message: `${what} has no label in .${stageName}() of ${moduleLabel(module)}.`,
      range,
      repair,
    });
    const placeIn = (stage?: Stage): Span | undefined => openingOf(stage?.builder?.object ?? dictionary);
    for (const { stage, stageName, subject, missing } of checkStages(project, module))
      for (const key of missing) yield unlabelled(`"${key}" (${subject})`, stageName, placeIn(stage));
    for (const { refName } of unlabelledEnums(project, module))
      yield unlabelled(`"${refName}" (enum)`, "enum", placeIn());
    for (const { stage, stageName, subject, missing, labelled } of checkEntryStages(project, module)) {
      for (const { name } of missing) yield unlabelled(`"${name}" (${subject})`, stageName, placeIn(stage));
      for (const { label, missing: names } of labelled)
        for (const name of names)
          yield unlabelled(`"${name}" (argument of ${label.name})`, stageName, {
            start: label.start,
            end: label.keyEnd,
          });
    }
  },
};
