import { partPath } from "../../akan/module";
import { addTexts, requireDictionary } from "../../editing/dictionary-edits";
import { Failure } from "../../failure";
import { labelNamespace } from "../../symbols/label-keys";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { invalidInput } from "../inputs";
import { Labeller } from "../label-texts";
import { requireModule, requirePlainName } from "../targets";
import { defineWorkflow, step, type Workflow } from "../workflow";

/** The other stages keep their texts under these keys, so a free text with such a name would replace them. */
const STAGE_NAMES = ["error", "insight", "query", "signal", "sort"];

function textWorkflow(
  what: "error" | "text",
  described: Pick<Workflow, "description" | "whenToUse" | "example" | "completionCriteria">,
): Workflow {
  const stage = what === "error" ? "error" : "translate";
  return defineWorkflow({
    name: `add-${what}`,
    ...described,
    inputs: {
      app: APP_INPUT,
      module: MODULE_INPUT,
      key: required("Its name, in camelCase."),
      label: { ...LABEL_INPUT, description: "Its text by language. A placeholder is written {name}." },
    },
    steps: [step("update-dictionary", "updateDictionaryText", `Add the key to .${stage}()`)],
    includes: ["dictionary"],
    build(draft, { key, label, ...target }) {
      const module = requireModule(draft, target, ["domain", "service", "scalar"]);
      requirePlainName(`${what} key`, key);
      if (what === "text" && STAGE_NAMES.includes(key))
        throw invalidInput(`"${key}" cannot name a text: the dictionary's own keys start with it.`);
      const path = partPath(module, "dictionary");
      const { languages } = requireDictionary(draft, module);
      const fullKey = `${module.name}.${what === "error" ? "error." : ""}${key}`;
      const found = labelNamespace(draft.project, module.scope, module, "any").find(fullKey);
      if (found && !found.isMissing) {
        throw new Failure("primitive-dictionary-key-exists", `The key "${fullKey}" already exists.`, {
          path,
          next: "To change its texts, use set-labels.",
        });
      }
      const labeller = new Labeller(languages);
      const texts = labeller.texts(key, label);
      if (languages.some((language) => /\{\{\s*\w+\s*\}\}/.test(texts(language))))
        throw invalidInput("A placeholder has single braces, as in {name}.");
      addTexts(draft, module, stage, [{ key, label: texts }]);
      labeller.report(draft, path);
    },
  });
}

export const addError = textWorkflow("error", {
  description: 'Add an error key with its texts. Code throws it as new Err("<module>.error.<key>").',
  whenToUse: "Code must refuse something with a message for the user.",
  example: "--app nursery --module plant --key dry --label 'en={name} is dry' --label 'ko={name}: 건조'",
  completionCriteria: ["Code throws the error."],
});

export const addText = textWorkflow("text", {
  description: 'Add a free text in every language. Code reads it as l("<module>.<key>").',
  whenToUse: "A page or a component shows a text that is no field's label.",
  example: "--app nursery --module plant --key soldOut --label 'en=Sold out' --label ko=품절",
  completionCriteria: ["A page or a component shows the text."],
});
