import { Failure } from "../../failure";
import { valueSymbols } from "../../symbols/enums";
import { suggest } from "../../text/near-matches";
import { isNumericEnum, requireEnumOf, requireFreeValue } from "../fields/enum-fields";
import { warnOfMigration } from "../fields/usage-warnings";
import { APP_INPUT, FIELD_INPUT, MODULE_INPUT, required, TO_INPUT } from "../input-spec";
import { renameSymbol } from "../rename-symbol";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

export const renameEnumValue = defineWorkflow({
  name: "rename-enum-value",
  description: "Rename a value of a field's enum, with its labels, defaults and the strings that are that value.",
  whenToUse: "A value of an enum has the wrong name.",
  example: "--app nursery --module plant --field stage --value ready --to grown",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    field: FIELD_INPUT,
    value: required("The value to rename."),
    to: TO_INPUT,
  },
  steps: [step("rename-enum-value", "renameEnumValue", "Rename the value and its uses")],
  includes: ["dictionary"],
  completionCriteria: ["Each listed use has been checked by hand.", "Stored data is migrated."],
  async build(draft, inputs, context) {
    const { field, value, to } = inputs;
    const { project } = draft;
    const module = requireModule(draft, inputs, ["domain", "scalar"]);
    const located = requireEnumOf(draft, module, field);
    const { symbols } = valueSymbols(project, located);
    const symbol = symbols.find(({ name }) => name === value) ?? symbols.find(({ name }) => name.normalize() === value);
    if (!symbol)
      throw new Failure("primitive-enum-value-missing", `${located.enumClass.name} has no value "${value}".`, {
        path: located.path,
        next: suggest(
          value,
          symbols.map(({ name }) => name),
        ),
      });
    if (isNumericEnum(project, located))
      throw new Failure(
        "workflow-input-invalid",
        `${located.enumClass.name} holds numbers, whose uses cannot be told from other numbers. Change it by hand.`,
      );
    // The value may come from an enum that this one spreads.
    const enumClass = draft.outline(symbol.path).enums.find(({ name }) => name === symbol.owner);
    requireFreeValue(project, enumClass ? { path: symbol.path, enumClass } : located, to);
    await renameSymbol(draft, [symbol], to, context);
    warnOfMigration(draft, module, `"${value}" stays in the database until it is changed to "${to}".`);
  },
});
