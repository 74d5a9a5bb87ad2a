import { checkLabels } from "../../workspace/labels";
import { moduleLabel, partPath } from "../../workspace/module";
import type { DoctorRule } from "../rule";

export const dictionaryLabelOrphan: DoctorRule = {
  code: "dictionary-label-orphan",
  level: "warning",
  summary: "Every label belongs to a field or to an enum's value.",
  *check(workspace) {
    for (const module of workspace.modules) {
      for (const { stageName, subject, orphans } of checkLabels(workspace, module)) {
        for (const { name, start } of orphans) {
          const message = `The label "${name}" in .${stageName}() of ${moduleLabel(module)} matches no ${subject}.`;
          yield { path: partPath(module, "dictionary"), message, offset: start };
        }
      }
    }
  },
};
