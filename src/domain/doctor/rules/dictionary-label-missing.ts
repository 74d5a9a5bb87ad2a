import { moduleLabel, partPath } from "../../akan/module";
import { labelReport } from "../label-report";
import { type DoctorRule, dictionaryRepair } from "../rule";

export const dictionaryLabelMissing: DoctorRule = {
  code: "dictionary-label-missing",
  level: "warning",
  summary: "Every field, and every value of an enum that has a stage, has a label.",
  *check(workspace) {
    const { view } = workspace;
    for (const module of workspace.modules) {
      if (module.kind === "service") continue;
      const path = partPath(module, "dictionary");
      const { dictionary, stages } = labelReport(workspace, module);
      if (!dictionary && view.outline(path)) {
        const factory = module.kind === "scalar" ? "scalarDictionary" : "modelDictionary";
        yield {
          path,
          message: `No label of ${moduleLabel(module)} can be found: the file has no ${factory}(…) chain.`,
        };
      }
      for (const { stage, stageName, subject, missing } of stages) {
        for (const key of missing) {
          yield {
            path,
            message: `"${key}" (${subject}) has no label in .${stageName}() of ${moduleLabel(module)}.`,
            offset: stage?.builder?.object.start ?? dictionary?.start,
            repair: dictionary?.languages && dictionaryRepair(module),
          };
        }
      }
    }
  },
};
