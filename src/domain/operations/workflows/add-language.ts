import { SCOPE_CONFIG } from "../../akan/conventions";
import { libsOf } from "../../akan/dependencies";
import { dictionaryTexts, textGroups, withArguments } from "../../akan/dictionary-texts";
import { dictionaryOf } from "../../akan/labels";
import { hasPart, type Module, partPath, type Scope } from "../../akan/module";
import { requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { insertMembers } from "../../editing/list-edits";
import { insertAt, type TextEdit } from "../../editing/text-edit";
import { TranslationEditor, withStandIns } from "../../editing/translation-edits";
import { Failure } from "../../failure";
import { requireScope } from "../../project/name-lookup";
import { sourceFilesOf } from "../../project/source-files";
import type { Dictionary } from "../../syntax/outline";
import { count } from "../../text/words";
import { required } from "../input-spec";
import { invalidInput } from "../inputs";
import { defineWorkflow, step } from "../workflow";

const LANGUAGE = /^[a-z]{2,3}(?:[-_]?[A-Z][A-Za-z]+)?$/;
/** The framework's locales where an app names none. */
const DEFAULT_LOCALES = ["en", "ko"];

/** A dictionary that lists no language has only English. */
function languageEdits(draft: Draft, path: string, dictionary: Dictionary, language: string): TextEdit[] {
  const style = draft.style(path);
  return dictionary.languageList
    ? insertMembers(draft.text(path), dictionary.languageList, [style.string(language)], style)
    : [insertAt(dictionary.argumentsEnd, style.strings(["en", language]))];
}

/** Returns how many texts got a stand-in, or undefined where the dictionary has the language. */
function addToDictionary(draft: Draft, module: Module, language: string): number | undefined {
  const path = partPath(module, "dictionary");
  const dictionary = requireDictionary(draft, module);
  const { languages, stages } = dictionary;
  if (languages.includes(language)) return undefined;
  const text = draft.text(path);
  const groups = textGroups(module.name, dictionary, text);
  const editor = new TranslationEditor(text, draft.style(path));
  const edits = groups.flatMap((group) =>
    editor.edits(group, (_key, codes) => withStandIns(codes, languages, languages.length + 1)),
  );
  const computed = [
    ...withArguments(groups).flatMap(({ key, label, hasComputedDescription }) =>
      !label || hasComputedDescription ? [key] : [],
    ),
    ...stages.flatMap(({ name, builder, entries }) =>
      name !== "of" && (builder?.object ?? entries)?.opaque.length !== 0 ? [`some of .${name}()`] : [],
    ),
  ];
  draft.edit(path, [...languageEdits(draft, path, dictionary, language), ...edits], language);
  if (computed.length > 0)
    draft.warn(
      "workflow-logic-manual",
      `Add "${language}" by hand to the computed texts: ${computed.join(", ")}.`,
      path,
    );
  return dictionaryTexts(module.name, dictionary, text).length;
}

function dictionaryModules({ project }: Draft, scope: Scope): Module[] {
  return project.modulesOf(scope).filter((module) => hasPart(module, "dictionary"));
}

/** What an app or lib needs besides its own dictionaries. */
function warnOfTheRest(draft: Draft, scope: Scope, language: string): void {
  const { project } = draft;
  const lacks = (module: Module): boolean => dictionaryOf(project, module)?.languages?.includes(language) === false;
  for (const lib of libsOf(project, scope).filter((known) => dictionaryModules(draft, known).some(lacks)))
    draft.warn(
      "workflow-language-partial",
      `${scope.name} uses ${lib.name}, which lacks "${language}". Add it there too.`,
    );
  const inline = sourceFilesOf(project, scope).filter((path) => project.text(path)?.includes("l.trans("));
  if (inline.length > 0)
    draft.warn(
      "workflow-logic-manual",
      `Add "${language}" by hand to the l.trans() calls in ${count(inline.length, "file")} of ${scope.name}.`,
      inline[0],
    );
  if (scope.type !== "app") return;
  const path = `${scope.path}/${SCOPE_CONFIG}`;
  const config = project.details(path, "defaultExport");
  const i18n = config?.kind === "object" ? config.entries.i18n : undefined;
  const listed = i18n?.kind === "object" ? i18n.entries.locales : undefined;
  const locales =
    listed?.kind === "array" ? listed.items.map((item) => item.kind === "literal" && item.value) : DEFAULT_LOCALES;
  if (!locales.includes(language))
    draft.warn("workflow-language-not-served", `To serve its pages in "${language}", list it in i18n.locales.`, path);
}

export const addLanguage = defineWorkflow({
  name: "add-language",
  description:
    "Add a language to every dictionary. The English texts stand in until set-labels gives the translations.",
  whenToUse: "An app, a lib or the whole workspace is to be translated.",
  example: "--language ja",
  inputs: {
    app: { type: "string", description: "The app or lib; the whole workspace where absent.", cli: { letter: "a" } },
    language: required("Its code, such as ja or zhChs."),
  },
  steps: [step("add-language", "addLanguage", "Add the language to each dictionary and each text")],
  includes: ["dictionary"],
  completionCriteria: ["Doctor lists no untranslated text."],
  build(draft, { app, language }) {
    if (!LANGUAGE.test(language)) throw invalidInput(`"${language}" is no language code, such as ja, pt-BR or zhChs.`);
    const { project } = draft;
    const scopes = app === undefined ? project.strictly(() => project.searchScopes()) : [requireScope(project, app)];
    const modules = project.strictly(() => scopes.flatMap((scope) => dictionaryModules(draft, scope)));
    if (modules.length === 0)
      throw new Failure("workflow-module-missing", `${app ?? "The workspace"} has no dictionary.`);
    const added = modules.flatMap((module) => addToDictionary(draft, module, language) ?? []);
    if (added.length === 0)
      throw new Failure("primitive-language-exists", `Every dictionary already has "${language}".`);
    const texts = count(
      added.reduce((sum, size) => sum + size, 0),
      "text",
    );
    draft.warn(
      "workflow-label-untranslated",
      `Another language stands in for "${language}" in ${texts}. Doctor lists them, and set-labels takes their translations.`,
    );
    for (const scope of scopes) warnOfTheRest(draft, scope, language);
  },
});
