import { moduleLabel, partPath } from "../../akan/module";
import { labelReport } from "../label-report";
import type { DoctorRule } from "../rule";

export const dictionaryLanguageMissing: DoctorRule = {
  code: "dictionary-language-missing",
  level: "warning",
  summary: "Every text of a dictionary is there in each of its languages.",
  *check(workspace) {
    for (const module of workspace.modules) {
      for (const { start, stage, key, lacking } of labelReport(workspace, module).shortTexts) {
        const place = `${key === undefined ? "" : `"${key}" in `}.${stage}() of ${moduleLabel(module)}`;
        const message = `A text of ${place} lacks ${lacking.join(", ")}.`;
        yield { path: partPath(module, "dictionary"), message, offset: start };
      }
    }
  },
};
