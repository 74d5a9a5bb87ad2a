import { droppingFreedImports } from "../../editing/import-removal";
import { removeMember } from "../../editing/list-edits";
import { UseFinder } from "../../symbols/find-uses";
import { capitalise } from "../../text/words";
import { listingsOf, requireOwnField } from "../fields/field-lookups";
import { removedCode, removeFromComponents } from "../fields/field-markup";
import { familyOf, fieldSymbols } from "../fields/field-usages";
import { removeIdleEnum } from "../fields/idle-enum";
import { warnOfInterfaces, warnOfUses } from "../fields/usage-warnings";
import { APP_INPUT, FIELD_INPUT, MODULE_INPUT } from "../input-spec";
import { droppedKey } from "../migrations/data-changes";
import { hasMigrations, migrateData, ofField, warnOfMigration } from "../migrations/write-migrations";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

export const removeField = defineWorkflow({
  name: "remove-field",
  description: "Remove a field with its labels, controls and rows, and list the code that still uses it.",
  whenToUse: "A field is no longer needed.",
  example: "--app nursery --module plant --field price",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    field: FIELD_INPUT,
    dropData: { type: "boolean", description: "Also write a migration that drops its stored values." },
  },
  steps: [step("remove-field", "removeField", "Remove the field and what only shows it")],
  includes: ["dictionary", "template", "unit", "view"],
  completionCriteria: ["Each listed use has been rewritten by hand.", "Stored data is migrated."],
  build(draft, inputs, { now }) {
    const { field } = inputs;
    const module = requireModule(draft, inputs, ["domain", "scalar"]);
    const declared = requireOwnField(draft, module, field);
    const symbols = fieldSymbols(draft.project, module, field);
    const finder = new UseFinder(draft.project, symbols);
    const { value: paths, failures } = draft.project.catchingFailures(() => finder.candidates());
    for (const path of paths.filter((known) => known.endsWith(".tsx")))
      removeFromComponents(draft, finder, path, module);
    const left = new Map(
      paths.map((path) => [
        path,
        { text: draft.project.text(path), ...draft.project.catchingFailures(() => finder.usesIn(path)) },
      ]),
    );
    const consequence = `the values of "${field}" stay in the database until they are dropped.`;
    const family = familyOf(draft.project, module);
    const isStored = declared.field.kind !== "resolve";
    if (isStored && inputs.dropData) {
      const name = `drop${capitalise(module.name)}${capitalise(field)}`;
      const title = `Drop ${module.name}.${field}`;
      migrateData(draft, { module, name, title, consequence, ...ofField(family, field), change: droppedKey }, now);
    }
    for (const member of family) {
      for (
        let [listing] = listingsOf(draft.project, member, field);
        listing;
        [listing] = listingsOf(draft.project, member, field)
      ) {
        const { path, list, item } = listing;
        droppingFreedImports(draft, path, () =>
          draft.edit(path, removeMember(draft.text(path), list, item), removedCode(draft, path, [item])),
        );
      }
    }
    removeIdleEnum(draft, finder, module, declared.field.type.name);
    // Offsets have moved in the files that held the declaration, so those are searched again.
    const uses = [...left].flatMap(([path, { text, value }]) =>
      text === draft.project.text(path) ? value : finder.usesIn(path, true),
    );
    warnOfUses(
      draft,
      symbols[0],
      uses,
      new Map([...failures, ...[...left.values()].flatMap((search) => [...search.failures])]),
    );
    warnOfInterfaces(draft, module, field);
    if (isStored && !inputs.dropData)
      warnOfMigration(draft, module, consequence + (hasMigrations(draft, module) ? ' "dropData" writes one.' : ""));
  },
});
