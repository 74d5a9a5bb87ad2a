import { textGroups, withArguments } from "../../akan/dictionary-texts";
import { standIn } from "../../text/translations";
import type { DoctorRule } from "../rule";

export const dictionaryTextUntranslated: DoctorRule = {
  code: "dictionary-text-untranslated",
  level: "warning",
  summary: "No text is only another language's text. Acronyms and names are fine.",
  *checkFile({ path, module, outline: { dictionary } }, project) {
    const languages = dictionary?.languages ?? [];
    if (!module || !dictionary || languages.length < 2) return;
    for (const { key, descriptionKey, label, description } of withArguments(
      textGroups(module.name, dictionary, project.text(path) ?? ""),
    ))
      for (const translation of [label, description]) {
        const values = translation?.texts.map(({ value }) => value) ?? [];
        for (const [at, range] of translation?.texts.entries() ?? []) {
          const source = standIn(languages, values, at, () => description?.texts[at]?.value);
          if (source === undefined) continue;
          const message = `"${translation === label ? key : descriptionKey}" has no ${languages[at]} text: ${source} stands in for it.`;
          yield { path, range, message };
        }
      }
  },
};
