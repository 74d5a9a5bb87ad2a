import { moduleLabel, partPath } from "../../akan/module";
import { labelReport } from "../label-report";
import type { DoctorRule } from "../rule";

export const dictionaryLabelOrphan: DoctorRule = {
  code: "dictionary-label-orphan",
  level: "warning",
  summary: "Every label belongs to a field or to an enum's value.",
  *check(workspace) {
    for (const module of workspace.modules) {
      for (const { stageName, subject, orphans } of labelReport(workspace, module).stages) {
        for (const { name, start } of orphans) {
          const message = `The label "${name}" in .${stageName}() of ${moduleLabel(module)} matches no ${subject}.`;
          yield { path: partPath(module, "dictionary"), message, offset: start };
        }
      }
    }
  },
};
