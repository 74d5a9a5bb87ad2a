import { dictionaryOf } from "../akan/labels";
import type { Module } from "../akan/module";
import type { LabelEntry, Texts } from "../editing/dictionary-edits";
import { findLabel } from "../editing/dictionary-edits";
import type { Draft } from "../editing/draft";
import { attempt, Failure } from "../failure";
import { lineageOf } from "../symbols/scope-names";
import type { Dictionary, Translation } from "../syntax/outline";
import { suggest } from "../text/near-matches";
import { titleCase } from "../text/words";
import type { LabelInput } from "./input-spec";
import { invalidInput } from "./inputs";

export function byLanguage(given: LabelInput | undefined, languages: readonly string[]): Map<string, string> {
  if (typeof given === "string") {
    // Refuse `ko=크기`, the command line's syntax, which would otherwise become the label itself.
    const language = languages.find((known) => given.startsWith(`${known}=`));
    if (language) {
      const meant = JSON.stringify({ [language]: given.slice(language.length + 1) });
      throw invalidInput(`Texts by language go in an object, such as ${meant}.`);
    }
    const isKorean = /\p{Script=Hangul}/u.test(given) && languages.includes("ko");
    return new Map([[isKorean ? "ko" : (languages[0] ?? ""), given]]);
  }
  const unknown = Object.keys(given ?? {}).find((language) => !languages.includes(language));
  if (unknown === undefined) return new Map(Object.entries(given ?? {}));
  throw invalidInput(`The dictionary has no language "${unknown}".`, suggest(unknown, languages));
}

type Chooser = (dictionary: Dictionary) => Translation | undefined;

/** One list of texts of a module's dictionary, in those of `languages` that it has. */
export function textsIn(
  { project }: Draft,
  module: Module,
  languages: readonly string[],
  pick: Chooser,
): Record<string, string> {
  const dictionary = attempt(() => dictionaryOf(project, module));
  if (!dictionary || dictionary instanceof Failure) return {};
  const [texts, own] = [pick(dictionary)?.texts ?? [], dictionary.languages ?? []];
  if (texts.length !== own.length) return {};
  const pairs = own.map((language, at) => [language, texts[at]?.value ?? ""] as const);
  return Object.fromEntries(pairs.filter(([language, text]) => languages.includes(language) && text !== ""));
}

/** What a module's dictionary calls its model. */
export function titleOf(draft: Draft, module: Module, languages: readonly string[]): Record<string, string> {
  return textsIn(draft, module, languages, ({ stages }) => stages.find(({ name }) => name === "of")?.translations[0]);
}

/** The label of a field, its own or inherited. Undefined where there is no such label. */
export function fieldLabelOf(
  draft: Draft,
  module: Module,
  field: string,
  languages: readonly string[],
): Record<string, string> | undefined {
  return lineageOf(draft.project, module)
    .map((owner) =>
      textsIn(
        draft,
        owner,
        languages,
        (dictionary) => findLabel(dictionary, { name: "model" }, field)?.translations[0],
      ),
    )
    .find((texts) => Object.keys(texts).length > 0);
}

/** Makes dictionary entries. It guesses no translation, and notes each key where another language's text was used. */
export class Labeller {
  private readonly untranslated = new Set<string>();

  constructor(readonly languages: readonly string[]) {}

  entry(key: string, label?: LabelInput, description?: LabelInput): LabelEntry {
    const described = byLanguage(description, this.languages);
    const fallback = described.get("en") ?? [...described.values()][0];
    const describe = (language: string): string => {
      if (!described.has(language)) this.untranslated.add(`${key}.desc`);
      return described.get(language) ?? fallback ?? "";
    };
    return { key, label: this.texts(key, label), description: fallback === undefined ? undefined : describe };
  }

  /** The id of the module's own record needs no translation. */
  argument(module: Module, name: string): LabelEntry {
    return name === `${module.name}Id` ? { key: name, label: () => "ID" } : this.entry(name);
  }

  /** `english` is used where `label` has neither the language nor English. Its default is the key in title case. */
  texts(key: string, label?: LabelInput, english = titleCase(key)): Texts {
    const given = byLanguage(label, this.languages);
    const keyLanguage = /\p{Script=Hangul}/u.test(key) ? "ko" : "en";
    return (language) => {
      if (!given.has(language) && language !== keyLanguage && /\p{L}/u.test(key)) this.untranslated.add(key);
      return given.get(language) ?? given.get("en") ?? english;
    };
  }

  report(draft: Draft, path: string): void {
    if (this.untranslated.size === 0) return;
    draft.warn(
      "workflow-label-untranslated",
      `Another language stands in for a missing translation of: ${[...this.untranslated].join(", ")}.`,
      path,
    );
  }
}

/** Our own texts, in those of `languages` that we have them in. */
export function inLanguages(texts: Record<string, string>, languages: readonly string[]): Record<string, string> {
  return Object.fromEntries(Object.entries(texts).filter(([language]) => languages.includes(language)));
}
