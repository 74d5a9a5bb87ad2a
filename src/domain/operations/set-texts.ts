import { type TextGroup, textGroups } from "../akan/dictionary-texts";
import { type Module, partPath } from "../akan/module";
import { requireDictionary } from "../editing/dictionary-edits";
import type { Draft } from "../editing/draft";
import { TranslationEditor, withStandIns } from "../editing/translation-edits";

export function groupsOf(draft: Draft, module: Module): TextGroup[] {
  return textGroups(module.name, requireDictionary(draft, module), draft.text(partPath(module, "dictionary")));
}

/** `wanted` has texts by key and language. A language that is not given keeps its text. */
export function setTexts(draft: Draft, module: Module, wanted: Map<string, Map<string, string>>): void {
  const path = partPath(module, "dictionary");
  const { languages } = requireDictionary(draft, module);
  const style = draft.style(path);
  const standIns = new Set<string>();
  const revise = (key: string, codes: string[]): string[] => {
    const texts = wanted.get(key);
    if (!texts?.size) return codes;
    const given = languages.map((language) =>
      texts.has(language) ? style.string(texts.get(language) ?? "") : undefined,
    );
    if (languages.some((_, at) => (given[at] ?? codes[at]) === undefined)) standIns.add(key);
    const standIn = style.string(texts.get("en") ?? [...texts.values()][0] ?? "");
    return withStandIns(codes.length > 0 ? codes : [standIn], languages, languages.length).map(
      (code, at) => given[at] ?? code,
    );
  };
  const editor = new TranslationEditor(draft.text(path), style);
  const essence = JSON.stringify([...wanted].map(([key, texts]) => [key, ...texts]));
  draft.edit(
    path,
    groupsOf(draft, module).flatMap((group) => editor.edits(group, revise)),
    essence,
  );
  if (standIns.size > 0)
    draft.warn(
      "workflow-label-untranslated",
      `Another language stands in for a missing translation of: ${[...standIns].join(", ")}.`,
      path,
    );
}
