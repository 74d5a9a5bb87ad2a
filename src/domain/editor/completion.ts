// Completions for the places where TypeScript offers none, or knows nothing about the names.

import type { FileChange } from "../change/change-set";
import { Dialect } from "../editing/dialect";
import { Draft } from "../editing/draft";
import { ensureImport } from "../editing/import-edits";
import { attempt, Failure } from "../failure";
import { guardNames, guardSource } from "../operations/endpoints";
import type { Project } from "../project/project";
import type { Namespace } from "../symbols/shape";
import type { Use } from "../symbols/uses";
import type { Span } from "../syntax/outline";
import { entriesUnder, entryOfKey, labelFinder, textsOf } from "./labels";
import { touches, usesAt } from "./word";

export interface Choice {
  name: string;
  /** `prefix` is the first part of a key, after which more is offered. */
  kind: "key" | "prefix" | "field" | "value" | "guard";
  /** What to write, where that is not the name. */
  code?: string;
  /** Its labels, or where it comes from. */
  detail?: string;
  /** The file's text without and with the import that it needs. */
  importing?: FileChange;
}

export interface Choices {
  /** What a choice replaces. */
  span: Span;
  choices: Choice[];
}

/** A scope may have thousands of modules. The list is asked for again as more is typed. */
const MOST_CHOICES = 300;

/** The names that hold the typed letters in their order, those that start with them first. */
function narrowed(names: readonly string[], typed: string): string[] {
  const letters = typed.toLowerCase();
  const starting: string[] = [];
  const holding: string[] = [];
  for (const name of new Set(names)) {
    const lower = name.toLowerCase();
    let found = 0;
    for (let at = 0; at < lower.length && found < letters.length; at++) if (lower[at] === letters[found]) found++;
    if (found === letters.length) (lower.startsWith(letters) ? starting : holding).push(name);
  }
  return [...starting, ...holding].slice(0, MOST_CHOICES);
}

function keyChoices(project: Project, path: string, namespace: Namespace, typed: string): Choice[] {
  if (!typed.includes(".")) {
    const own = `${project.moduleHolding(path)?.name}.`;
    const heads = namespace.names(typed);
    return narrowed(heads.includes(own) ? [own, ...heads] : heads, typed).map((name) => ({ name, kind: "prefix" }));
  }
  const entries = entriesUnder(project, path, typed);
  return narrowed(namespace.names(typed), typed).map((name) => {
    const entry = entryOfKey(entries, name);
    return { name, kind: "key", detail: textsOf(entry?.key === name ? entry.label : entry?.description).join(" · ") };
  });
}

function isOffered({ reference, namespace, isListing }: Use): boolean {
  if (!namespace) return false;
  const isOfLight = namespace.kind === "property" && namespace.title.startsWith("Light");
  return isListing || isOfLight || reference.kind === "string";
}

function namedChoices(project: Project, path: string, use: Use, namespace: Namespace, typed: string): Choice[] {
  const light = project
    .outline(path)
    ?.models.find(({ lightFields }) => lightFields && touches(lightFields, use.reference.start));
  const listed = light?.lightFields?.items
    .filter((item) => !touches(item, use.reference.start))
    .map(({ name }) => name);
  const labelOf = labelFinder(project, path);
  return narrowed(namespace.names(typed), typed)
    .filter((name) => !listed?.includes(name))
    .map((name) => {
      const symbol = namespace.find(name)?.links[0]?.symbol;
      const detail = textsOf(symbol && labelOf(symbol)?.label).join(" · ");
      return { name, kind: namespace.kind === "enum-value" ? "value" : "field", detail };
    });
}

function isInGuards(project: Project, path: string, text: string, offset: number): boolean {
  return (project.outline(path)?.signals ?? []).some(({ guardSpans, builder }) => {
    const entry = builder?.object.items.find((known) => known.guards && touches(known, offset));
    const isInList = entry && /\bguards["']?\s*:\s*\[[^\]]*$/.test(text.slice(entry.start, offset));
    return isInList || Object.values(guardSpans).some((span) => touches(span, offset));
  });
}

function guardChoices(project: Project, path: string, typed: string): Choice[] {
  const module = project.moduleHolding(path);
  if (!module) return [];
  const dialect = Dialect.near(project, module);
  const whole = new Draft(project);
  return narrowed(guardNames(whole, module, dialect), typed).flatMap((name): Choice[] => {
    const choice = attempt((): Choice => {
      const source = guardSource(whole, module, name, dialect);
      const draft = new Draft(project);
      const code = ensureImport(draft, path, { source, name });
      return { name, kind: "guard", code, detail: source, importing: draft.changes[0] };
    });
    return choice instanceof Failure ? [] : [choice];
  });
}

function inString(name: string, quote: string): string {
  return JSON.stringify(name)
    .slice(1, -1)
    .replace(/\\"|['`]|\$\{/g, (found) => {
      if (found === '\\"') return quote === '"' ? found : '"';
      return found === quote || (found === "${" && quote === "`") ? `\\${found}` : found;
    });
}

/** The file must parse, and have a word at the offset. */
export function choicesAt(project: Project, path: string, offset: number): Choices | undefined {
  const text = project.text(path) ?? "";
  const uses = usesAt(project, path, offset);
  const variable = uses.find(({ reference }) => reference.kind === "variable")?.reference;
  if (variable && isInGuards(project, path, text, offset)) {
    // Blank out the typed word: a full guard name that is not imported yet would look taken, and get an alias.
    const blank = project.fork();
    blank.set(path, text.slice(0, variable.start) + "_".repeat(variable.name.length) + text.slice(variable.end));
    const choices = guardChoices(blank, path, text.slice(variable.start, offset));
    return { span: variable, choices };
  }
  const use = uses.find(isOffered);
  if (!use?.namespace) return undefined;
  const { reference, namespace } = use;
  const typed = text.slice(reference.start, offset);
  const isKey = namespace.kind === "label-key" || namespace.kind === "error-key";
  const choices = isKey
    ? keyChoices(project, path, namespace, typed)
    : namedChoices(project, path, use, namespace, typed);
  const quote = /["'`]/.exec(text.charAt(reference.start - 1))?.[0];
  const codeOf = (name: string): string =>
    quote ? inString(name, quote) : /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) ? name : JSON.stringify(name);
  return { span: reference, choices: choices.map((choice) => ({ ...choice, code: codeOf(choice.name) })) };
}
