import { checkStages } from "../../akan/labels";
import { moduleLabel, partPath } from "../../akan/module";
import type { DoctorRule } from "../rule";

export const dictionaryLabelOrphan: DoctorRule = {
  code: "dictionary-label-orphan",
  level: "warning",
  summary: "Every label belongs to a field or to an enum's value.",
  *checkModule(module, project) {
    for (const { stageName, subject, orphans } of checkStages(project, module)) {
      for (const { name, start, keyEnd } of orphans) {
        const message = `The label "${name}" in .${stageName}() of ${moduleLabel(module)} matches no ${subject}.`;
        yield { path: partPath(module, "dictionary"), message, range: { start, end: keyEnd } };
      }
    }
  },
};
