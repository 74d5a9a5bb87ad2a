import { replaceSpan, type TextEdit } from "../../editing/text-edit";
import { capitalise } from "../../text/words";
import { listingsOf, requireFreeFieldName, requireOwnField } from "../fields/declarations";
import { type FieldUse, UsageFinder } from "../fields/field-usages";
import { warnOfInterfaces, warnOfMigration, warnOfUses } from "../fields/usage-warnings";
import { APP_INPUT, FIELD_INPUT, MODULE_INPUT, TO_INPUT } from "../input-spec";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

function renamed(written: string, { kind, reference }: FieldUse, model: string, from: string, to: string): string {
  const [old, next] =
    kind === "setter"
      ? reference.name.startsWith("_postSet")
        ? [`_postSet${capitalise(from)}`, `_postSet${capitalise(to)}`]
        : [`${capitalise(from)}On${capitalise(model)}`, `${capitalise(to)}On${capitalise(model)}`]
      : kind === "label-key"
        ? [`${model}.${from}`, `${model}.${to}`]
        : [from, to];
  const at = kind === "setter" ? written.lastIndexOf(old) : written.indexOf(old);
  const result = at === -1 ? written : written.slice(0, at) + next + written.slice(at + old.length);
  // The variable keeps its name, so no other code has to follow.
  return reference.shorthand ? `${result}: ${written}` : result;
}

export const renameField = defineWorkflow({
  name: "rename-field",
  description: "Rename a field, its labels, its setters and every use that can be proved.",
  whenToUse: "A field has the wrong name.",
  example: "--app nursery --module plant --field price --to cost",
  inputs: { app: APP_INPUT, module: MODULE_INPUT, field: FIELD_INPUT, to: TO_INPUT },
  steps: [step("rename-field", "renameField", "Rename the field and its uses")],
  includes: ["dictionary", "template", "unit", "view", "store"],
  completionCriteria: ["Each listed use has been checked by hand.", "Stored data is migrated."],
  build(draft, inputs) {
    const { field, to } = inputs;
    const module = requireModule(draft, inputs, ["domain", "scalar"]);
    requireOwnField(draft, module, field);
    const finder = new UsageFinder(draft.project, module);
    requireFreeFieldName(draft, finder.family, to);
    const paths = finder.candidates(field);
    for (const path of paths) {
      const text = draft.text(path);
      const edits = finder
        .usesIn(path, field)
        .filter(({ isProven }) => isProven)
        .map(
          (use): TextEdit =>
            replaceSpan(
              use.reference,
              renamed(text.slice(use.reference.start, use.reference.end), use, module.name, field, to),
            ),
        );
      draft.edit(path, edits, edits.map((edit) => edit.text).join(" "));
    }
    for (const member of finder.family) {
      // From the end, so that each edit leaves the earlier offsets true.
      for (const { path, item } of listingsOf(draft.project, member, field).sort(
        (a, b) => b.item.start - a.item.start,
      )) {
        const start = draft.text(path).indexOf(field, item.start);
        const isShorthand = "keyEnd" in item && item.keyEnd === item.end;
        draft.edit(path, [{ start, end: start + field.length, text: isShorthand ? `${to}: ${field}` : to }], to);
      }
    }
    warnOfUses(draft, field, finder, paths);
    warnOfInterfaces(draft, module, field);
    warnOfMigration(draft, module, `its values stay under "${field}" until they are moved to "${to}".`);
  },
});
