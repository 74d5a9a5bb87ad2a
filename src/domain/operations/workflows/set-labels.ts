import { libsOf } from "../../akan/dependencies";
import { withArguments } from "../../akan/dictionary-texts";
import { hasPart, type Module, partPath, type Scope } from "../../akan/module";
import { requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { attempt, Failure } from "../../failure";
import { requireScope } from "../../project/name-lookup";
import { isWithin } from "../../project/paths";
import { mentions } from "../../project/source-files";
import { suggest } from "../../text/near-matches";
import { invalidInput, isLabel } from "../inputs";
import { byLanguage } from "../label-texts";
import { groupsOf, setTexts } from "../set-texts";
import { defineWorkflow, step } from "../workflow";

const LISTED_PROBLEMS = 20;

interface Holder {
  module: Module;
  /** Each key with whether its text can be set. */
  keys: Map<string, boolean>;
}

interface Search {
  value: Holder[];
  /** The dictionaries that could not be read, and may hold the key too. */
  failures: Map<string, Failure>;
}

/** Finds the dictionary that holds a key. */
class KeyFinder {
  private readonly holders = new Map<string, Search>();

  constructor(
    private readonly draft: Draft,
    private readonly own: Scope | undefined,
  ) {}

  /** `written` may name its app or lib, as in `garden:member.nickname`. */
  find(written: string): { module: Module; key: string } {
    const { project } = this.draft;
    const [, scopeName, typed = ""] = /^(?:([^.:]+):)?(.*)$/s.exec(written) ?? [];
    // A slice has one text for both its list and its insight.
    const key = typed.replace(/^(\w+)\.signal\.\1Insight(?=[A-Z])/, "$1.signal.$1List");
    const scope = scopeName === undefined ? this.own : requireScope(project, scopeName);
    const { value: candidates, failures } = this.holdersOf(key.split(".", 1)[0] ?? "");
    const holding = candidates.filter(({ keys }) => keys.has(key));
    const within = (scopes: readonly Scope[]): Holder[] =>
      holding.filter(({ module }) => scopes.some(({ path }) => path === module.scope.path));
    const own = scope ? within([scope]) : holding;
    const searched = scope ? [scope, ...(own.length > 0 ? [] : libsOf(project, scope))] : project.scopes;
    for (const [path, failure] of failures) if (searched.some((each) => isWithin(each.path, path))) throw failure;
    const [found, other] = own.length > 0 || !scope ? own : within(libsOf(project, scope));
    if (!found) {
      const known = candidates.flatMap(({ keys }) => [...keys.keys()]).filter((near) => near !== key);
      throw new Failure("workflow-label-unknown", `No dictionary${scope ? ` of ${scope.name}` : ""} has it.`, {
        next: known.length > 0 ? suggest(key, known) : undefined,
      });
    }
    if (other) {
      const [first, second] = [found, other].map(({ module }) => `"${module.scope.name}:${key}"`);
      throw new Failure("workflow-label-ambiguous", `Several dictionaries have it: write ${first} or ${second}.`);
    }
    if (!found.keys.get(key))
      throw new Failure("primitive-dictionary-shape-unsupported", "Its text is computed, so set it by hand.");
    return { module: found.module, key };
  }

  /** The dictionaries of the modules with this name, and those that label an enum of it. */
  private holdersOf(head: string): Search {
    const { project } = this.draft;
    const labelsEnum = (module: Module): boolean => {
      const path = partPath(module, "dictionary");
      const stages = mentions(project, path, head) ? project.outline(path)?.dictionary?.stages : undefined;
      return stages?.some(({ refName }) => refName === head) ?? false;
    };
    const search = (): Holder[] =>
      project.scopes
        .flatMap((scope) => project.modulesOf(scope))
        .filter((module) => hasPart(module, "dictionary") && (module.name === head || labelsEnum(module)))
        .map((module) => ({ module, keys: this.keysOf(module) }));
    const found = this.holders.get(head) ?? project.catchingFailures(search);
    this.holders.set(head, found);
    return found;
  }

  private keysOf(module: Module): Holder["keys"] {
    const keys: Holder["keys"] = new Map();
    for (const group of withArguments(groupsOf(this.draft, module))) {
      const { key, descriptionKey, label, description, hasComputedDescription } = group;
      keys.set(key, label !== undefined);
      if (descriptionKey) keys.set(descriptionKey, (description ?? label) !== undefined && !hasComputedDescription);
    }
    return keys;
  }
}

export const setLabels = defineWorkflow({
  name: "set-labels",
  description:
    "Set the texts of labels, descriptions, arguments, errors and free texts. Other languages stay as they are.",
  whenToUse: "Texts are to be translated or reworded.",
  example: `--labels '{"plant.price":{"ko":"판매가"}}'`,
  inputs: {
    app: { type: "string", description: "The app or lib, where several have a key.", cli: { letter: "a" } },
    labels: {
      type: "object",
      description:
        'Texts by the key that l() or Err takes, such as {"plant.price":{"ja":"価格"},"plant.price.desc":{"ja":"…"}}.',
      required: true,
    },
  },
  steps: [step("set-labels", "setLabels", "Set each text")],
  includes: ["dictionary"],
  completionCriteria: ["Doctor lists no untranslated text."],
  build(draft, { app, labels }) {
    const finder = new KeyFinder(draft, app === undefined ? undefined : requireScope(draft.project, app));
    const byFile = new Map<string, { module: Module; wanted: Map<string, Map<string, string>> }>();
    const take = (written: string, given: unknown): void => {
      if (!isLabel(given)) throw invalidInput('It needs texts by language, such as {"ko":"가격"}.');
      const { module, key } = finder.find(written);
      const file = byFile.get(module.path) ?? { module, wanted: new Map() };
      const texts = byLanguage(given, requireDictionary(draft, module).languages);
      byFile.set(module.path, file);
      file.wanted.set(key, new Map([...(file.wanted.get(key) ?? []), ...texts]));
    };
    // All mistakes come in one answer, since a translation is long to send again.
    const problems = Object.entries(labels).flatMap(([written, given]) => {
      const failure = attempt(() => take(written, given));
      return failure
        ? [{ code: failure.code, line: `"${written}": ${failure.message} ${failure.next ?? ""}`.trim() }]
        : [];
    });
    if (problems[0]) {
      const rest = problems.length - LISTED_PROBLEMS;
      const lines = problems.slice(0, LISTED_PROBLEMS).map(({ line }) => line);
      throw new Failure(problems[0].code, [...lines, ...(rest > 0 ? [`And ${rest} more.`] : [])].join("\n"));
    }
    for (const { module, wanted } of byFile.values()) setTexts(draft, module, wanted);
  },
});
