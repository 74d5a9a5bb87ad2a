import { type DeclaredField, findEnum } from "../../akan/model";
import { partPath } from "../../akan/module";
import { Failure } from "../../failure";
import { isNumericEnum, valueSymbols } from "../../symbols/enums";
import { suggest } from "../../text/near-matches";
import { capitalise } from "../../text/words";
import { ENUM_FIELD_INPUT, enumsSpreading, requireEnumOf, requireFreeValue } from "../fields/enum-fields";
import { declaredTypeName } from "../fields/field-type";
import { relabel, warnOfStaleLabel } from "../fields/relabel";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required, TO_INPUT } from "../input-spec";
import { invalidInput } from "../inputs";
import { replacedValue } from "../migrations/data-changes";
import { stepsToElements } from "../migrations/stored-places";
import { migrateData } from "../migrations/write-migrations";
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
    field: ENUM_FIELD_INPUT,
    value: required("The value to rename."),
    to: TO_INPUT,
    label: LABEL_INPUT,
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
      throw invalidInput(
        `${located.enumClass.name} holds numbers, whose uses cannot be told from other numbers. Change it by hand.`,
      );
    // The value may come from an enum that this one spreads.
    const enumClass = draft.outline(symbol.path).enums.find(({ name }) => name === symbol.owner);
    const declaring = enumClass ? { path: symbol.path, enumClass } : located;
    requireFreeValue(project, declaring, to);
    const enums = enumsSpreading(project, declaring);
    const stepsInto = (declared: DeclaredField): string[] | undefined => {
      const held = findEnum(project, partPath(declared.module, "constant"), declaredTypeName(declared.field).name);
      const holdsValue = enums.some((each) => each.path === held?.path && each.enumClass.name === held.enumClass.name);
      return holdsValue ? stepsToElements(declared.field) : undefined;
    };
    migrateData(
      draft,
      {
        module: project.moduleHolding(symbol.path) ?? module,
        name: `rename${capitalise(declaring.enumClass.name.replace(/[^A-Za-z0-9]/g, ""))}Value`,
        title: `Rename a value of ${declaring.enumClass.name}`,
        consequence: `"${value}" stays in the database until it is changed to "${to}".`,
        stepsInto,
        change: (style) => replacedValue(symbol.name, to, style),
      },
      context.now,
    );
    await renameSymbol(draft, [symbol], to, context);
    for (const each of enums) {
      const labelling = project.moduleHolding(each.path);
      if (!labelling) continue;
      const stage = { name: "enum", enumClass: each.enumClass } as const;
      relabel(draft, labelling, stage, to, inputs);
      warnOfStaleLabel(draft, labelling, stage, to, value);
    }
  },
});
