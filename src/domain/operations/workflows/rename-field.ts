import { requireFreeFieldName, requireOwnField } from "../fields/declarations";
import { familyOf, fieldSymbols } from "../fields/field-usages";
import { implementersIn, warnOfInterfaces, warnOfMigration } from "../fields/usage-warnings";
import { APP_INPUT, FIELD_INPUT, MODULE_INPUT, TO_INPUT } from "../input-spec";
import { renameSymbol } from "../rename-symbol";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

export const renameField = defineWorkflow({
  name: "rename-field",
  description: "Rename a field, its labels, its setters and every use that can be proved.",
  whenToUse: "A field has the wrong name.",
  example: "--app nursery --module plant --field price --to cost",
  inputs: { app: APP_INPUT, module: MODULE_INPUT, field: FIELD_INPUT, to: TO_INPUT },
  steps: [step("rename-field", "renameField", "Rename the field and its uses")],
  includes: ["dictionary", "template", "unit", "view", "store"],
  completionCriteria: ["Each listed use has been checked by hand.", "Stored data is migrated."],
  async build(draft, inputs, context) {
    const { field, to } = inputs;
    const module = requireModule(draft, inputs, ["domain", "scalar"]);
    requireOwnField(draft, module, field);
    requireFreeFieldName(draft, familyOf(draft.project, module), to);
    const isInDoubt = implementersIn(draft, module).length > 0;
    const symbols = fieldSymbols(draft.project, module, field);
    const { isChecked } = await renameSymbol(draft, symbols, to, context, { isInDoubt });
    if (!isChecked) warnOfInterfaces(draft, module, field);
    warnOfMigration(draft, module, `its values stay under "${field}" until they are moved to "${to}".`);
  },
});
