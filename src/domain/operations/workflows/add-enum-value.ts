import { partPath } from "../../akan/module";
import { unsupportedShape } from "../../editing/builders";
import { addLabels, findStage, requireDictionary } from "../../editing/dictionary-edits";
import { insertMembers } from "../../editing/list-edits";
import { isNumericEnum, valueSymbols } from "../../symbols/enums";
import { ENUM_FIELD_INPUT, enumsSpreading, requireEnumOf, requireFreeValue } from "../fields/enum-fields";
import { warnOfEnumTables } from "../fields/usage-warnings";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { invalidInput } from "../inputs";
import { Labeller } from "../label-texts";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

export const addEnumValue = defineWorkflow({
  name: "add-enum-value",
  description: "Add a value to a field's enum, with its label.",
  whenToUse: "An enum needs one more value.",
  example: "--app nursery --module plant --field stage --value sold --label ko=판매됨",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    field: ENUM_FIELD_INPUT,
    value: required("The new value."),
    label: LABEL_INPUT,
    description: { type: "label", description: "A longer text, by language." },
  },
  steps: [
    step("update-constant", "updateConstantEnum", "Add the value"),
    step("update-dictionary", "updateDictionaryEnum", "Label it"),
  ],
  includes: ["dictionary"],
  completionCriteria: ["The value has a label in every language.", "Each listed table of the values has it."],
  build(draft, inputs) {
    const { value } = inputs;
    const { project } = draft;
    const located = requireEnumOf(draft, requireModule(draft, inputs, ["domain", "scalar"]), inputs.field);
    const { path, enumClass } = located;
    const [text, style] = [draft.text(path), draft.style(path)];
    if (text[enumClass.values.start] !== "[") throw unsupportedShape("constant", path, `list in ${enumClass.name}`);
    const isNumeric = isNumericEnum(project, located);
    if (isNumeric && (String(Number(value)) !== value || !Number.isFinite(Number(value))))
      throw invalidInput(`${enumClass.name} holds numbers, and "${value}" is not one.`);
    requireFreeValue(project, located, value);
    const enums = enumsSpreading(project, located);
    const code = isNumeric ? value : style.string(value);
    draft.edit(path, insertMembers(text, enumClass.values, [code], style), `${enumClass.name} ${code}`);
    for (const each of enums) {
      const module = project.moduleHolding(each.path);
      if (!module) continue;
      const dictionary = requireDictionary(draft, module);
      const labeller = new Labeller(dictionary.languages);
      const stage = { name: "enum", enumClass: each.enumClass } as const;
      // A stage must be complete, so a new stage labels the older values too.
      const older = findStage(dictionary, stage) ? [] : valueSymbols(project, each).symbols.map(({ name }) => name);
      addLabels(draft, module, stage, [
        ...older.filter((name) => name !== value).map((name) => labeller.entry(name)),
        labeller.entry(value, inputs.label, inputs.description),
      ]);
      labeller.report(draft, partPath(module, "dictionary"));
    }
    warnOfEnumTables(draft, located, value);
  },
});
