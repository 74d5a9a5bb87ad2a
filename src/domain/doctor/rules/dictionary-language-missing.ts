import { dictionaryOf } from "../../workspace/labels";
import { moduleLabel, partPath } from "../../workspace/module";
import type { Translation } from "../../workspace/outline";
import type { DoctorRule, Finding } from "../rule";

export const dictionaryLanguageMissing: DoctorRule = {
  code: "dictionary-language-missing",
  level: "warning",
  summary: "Every text of a dictionary is there in each of its languages.",
  check(workspace) {
    const findings: Finding[] = [];
    for (const module of workspace.modules) {
      const { languages = [], stages = [] } = dictionaryOf(workspace, module) ?? {};
      const check = (translations: Translation[], stage: string, key?: string): void => {
        for (const { size, start } of translations) {
          if (size >= languages.length) continue;
          const place = `${key === undefined ? "" : `"${key}" in `}.${stage}() of ${moduleLabel(module)}`;
          const message = `A text of ${place} lacks ${languages.slice(size).join(", ")}.`;
          findings.push({ path: partPath(module, "dictionary"), message, offset: start });
        }
      };
      for (const stage of stages) {
        check(stage.translations, stage.name);
        for (const label of stage.builder?.object.items ?? []) check(label.translations, stage.name, label.name);
      }
    }
    return findings;
  },
};
