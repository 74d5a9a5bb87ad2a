import { dictionaryTexts, placeholdersIn } from "../../akan/dictionary-texts";
import type { Translation } from "../../syntax/outline";
import type { DoctorRule } from "../rule";

function placeholdersOf(text: string): string {
  const written = placeholdersIn(text).map((name) => `{${name}}`);
  return written.sort().join(", ") || "none";
}

export const dictionaryPlaceholderMismatch: DoctorRule = {
  code: "dictionary-placeholder-mismatch",
  level: "warning",
  summary: "A text has the same {placeholders} in every language.",
  *checkFile({ path, module, outline: { dictionary } }, project) {
    const hasAny = ({ translations }: { translations: Translation[] }): boolean =>
      translations.some(({ texts }) => texts.some(({ value }) => value?.includes("{")));
    if (!module || !dictionary?.stages.some((stage) => hasAny(stage) || stage.builder?.object.items.some(hasAny)))
      return;
    const { languages = [] } = dictionary;
    for (const { key, translation } of dictionaryTexts(module.name, dictionary, project.text(path) ?? "")) {
      const [first, ...others] = translation.texts.slice(0, languages.length);
      if (first?.value === undefined) continue;
      const expected = placeholdersOf(first.value);
      for (const [at, range] of others.entries()) {
        const found = range.value === undefined ? expected : placeholdersOf(range.value);
        const message = `The placeholders of "${key}" differ: ${languages[0]} has ${expected}, and ${languages[at + 1]} has ${found}.`;
        if (found !== expected) yield { path, range, message };
      }
    }
  },
};
