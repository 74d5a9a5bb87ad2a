import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";
import { addField, addFieldTo } from "./add-field";

const { type: _type, ref: _ref, ...fieldInputs } = addField.inputs;

export const addEnumField = defineWorkflow({
  ...addField,
  name: "add-enum-field",
  description: "Add an enum, a field of it, and labels for the field and each value.",
  whenToUse: "A field takes one of a fixed set of values.",
  example: "--app nursery --module plant --field light --values sun,shade --label ko=일조량",
  inputs: { ...fieldInputs, values: { ...fieldInputs.values, description: "The enum's values.", required: true } },
  steps: [
    step("update-constant", "updateConstantEnumField", "Declare the enum and the field"),
    step("update-dictionary", "updateDictionaryEnum", "Label the field and each value"),
    step("update-ui-surfaces", "updateUiSurfaces", "Show it where asked"),
  ],
  build: (draft, inputs) =>
    addFieldTo(draft, requireModule(draft, inputs, ["domain", "scalar"]), { ...inputs, type: "enum" }),
});
