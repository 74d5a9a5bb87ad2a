import { dictionaryOf } from "../../akan/labels";
import { moduleLabel, partPath } from "../../akan/module";
import type { DoctorRule } from "../rule";

export const dictionaryLanguageMissing: DoctorRule = {
  code: "dictionary-language-missing",
  level: "warning",
  summary: "Every text of a dictionary is there in each of its languages.",
  *checkModule(module, project) {
    const { languages = [], stages = [] } = dictionaryOf(project, module) ?? {};
    for (const stage of stages) {
      for (const { name, translations } of [stage, ...(stage.builder?.object.items ?? [])]) {
        for (const text of translations.filter(({ size }) => size < languages.length)) {
          const key = translations === stage.translations ? "" : `"${name}" in `;
          const message = `A text of ${key}.${stage.name}() of ${moduleLabel(module)} lacks ${languages.slice(text.size).join(", ")}.`;
          yield { path: partPath(module, "dictionary"), message, range: text };
        }
      }
    }
  },
};
