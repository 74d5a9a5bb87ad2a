import { capitalise } from "../../text/words";
import { requireFreeFieldName, requireOwnField } from "../fields/field-lookups";
import { familyOf, fieldSymbols } from "../fields/field-usages";
import { relabel, warnOfStaleLabel } from "../fields/relabel";
import { implementersIn, isReturnedAsData, warnOfInterfaces } from "../fields/usage-warnings";
import { APP_INPUT, FIELD_INPUT, LABEL_INPUT, MODULE_INPUT, TO_INPUT } from "../input-spec";
import { movedKey } from "../migrations/data-changes";
import { migrateData, ofField } from "../migrations/write-migrations";
import { renameSymbol } from "../rename-symbol";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

export const renameField = defineWorkflow({
  name: "rename-field",
  description: "Rename a field, its labels, its setters and every use that can be proved.",
  whenToUse: "A field has the wrong name.",
  example: "--app nursery --module plant --field price --to cost",
  inputs: { app: APP_INPUT, module: MODULE_INPUT, field: FIELD_INPUT, to: TO_INPUT, label: LABEL_INPUT },
  steps: [step("rename-field", "renameField", "Rename the field and its uses")],
  includes: ["dictionary", "template", "unit", "view", "store"],
  completionCriteria: ["Each listed use has been checked by hand.", "Stored data is migrated."],
  async build(draft, inputs, context) {
    const { field, to } = inputs;
    const module = requireModule(draft, inputs, ["domain", "scalar"]);
    const declared = requireOwnField(draft, module, field);
    const family = familyOf(draft.project, module);
    requireFreeFieldName(draft, family, to);
    if (declared.field.kind !== "resolve")
      migrateData(
        draft,
        {
          module,
          name: `rename${capitalise(module.name)}${capitalise(field)}To${capitalise(to)}`,
          title: `Rename ${module.name}.${field} to ${to}`,
          consequence: `its values stay under "${field}" until they are moved to "${to}".`,
          ...ofField(family, field),
          change: (style) => movedKey(to, style),
        },
        context.now,
      );
    const isInDoubt = implementersIn(draft, module).length > 0 || isReturnedAsData(draft, module);
    const symbols = fieldSymbols(draft.project, module, field);
    const { isChecked } = await renameSymbol(draft, symbols, to, context, { isInDoubt });
    if (!isChecked) warnOfInterfaces(draft, module, field);
    relabel(draft, module, { name: "model" }, to, inputs);
    warnOfStaleLabel(draft, module, { name: "model" }, to, field);
  },
});
