import { dictionaryOf } from "../../akan/labels";
import { type Module, partPath } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import { droppingFreedImports } from "../../editing/import-removal";
import { removeMember } from "../../editing/list-edits";
import { fits } from "../../editing/long-lines";
import { contains, removeLines, removeStatement, replaceSpan } from "../../editing/text-edit";
import { mentions } from "../../project/source-files";
import { UseFinder } from "../../symbols/find-uses";
import type { Use } from "../../symbols/uses";
import { usesIn } from "../../symbols/uses";
import type { Span } from "../../syntax/outline";
import { indentAt } from "../../text/lines";
import { listingsOf, requireOwnField } from "../fields/declarations";
import { familyOf, fieldSymbols } from "../fields/field-usages";
import { removableJsx } from "../fields/jsx-removal";
import { warnOfInterfaces, warnOfMigration, warnOfUses } from "../fields/usage-warnings";
import { APP_INPUT, FIELD_INPUT, MODULE_INPUT } from "../input-spec";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

function textOf(draft: Draft, path: string, spans: readonly Span[]): string {
  return spans.map(({ start, end }) => `-${draft.text(path).slice(start, end)}`).join("\n");
}

/** Drops the hooks that only the removed controls and rows needed. */
function dropIdleHooks(draft: Draft, path: string, touched: string[]): void {
  const variables = draft.details(path, "identifiers");
  const idle = draft
    .details(path, "components")
    .filter(({ name }) => touched.includes(name))
    .flatMap((component) =>
      component.locals.filter((local) => {
        const names = local.name ? [local.name] : (local.destructured?.items ?? []).map((item) => item.local);
        const isAlone = component.locals.every((other) => other === local || other.start !== local.start);
        const isUsed = variables.some(
          (use) => names.includes(use.name) && contains(component, use) && !contains(local, use),
        );
        return isAlone && !isUsed && names.length > 0 && /^(usePage|st\.use\.\w+)\(\)$/.test(local.callee ?? "");
      }),
    );
  draft.edit(
    path,
    idle.map((local) => removeLines(draft.text(path), local)),
  );
}

/** Puts a returned element that lost its last child on the line of its `return`. */
function closeEmptyRoots(draft: Draft, path: string, touched: string[]): void {
  const text = draft.text(path);
  const edits = draft.details(path, "components").flatMap(({ name, root }) => {
    if (!touched.includes(name) || root?.closingStart === undefined || root.children.length > 0) return [];
    const code = text.slice(root.start, root.closingStart).trimEnd() + text.slice(root.closingStart, root.end);
    const opening = /(?<=return )\(\s*$/.exec(text.slice(0, root.start));
    const closing = /^\s*\)/.exec(text.slice(root.end));
    if (!opening || !closing || code.includes("\n") || !fits(indentAt(text, opening.index), `return ${code};`))
      return [replaceSpan(root, code)];
    return [replaceSpan({ start: opening.index, end: root.end + closing[0].length }, code)];
  });
  draft.edit(path, edits);
}

function removeFromComponents(draft: Draft, finder: UseFinder, path: string, module: Module): void {
  const uses = finder.usesIn(path).flatMap(({ link, reference }) => (link ? [reference] : []));
  if (uses.length === 0) return;
  const isOtherField = ({ reference, links, namespace }: Use): boolean =>
    !uses.includes(reference) &&
    (links.some(
      ({ symbol }) => symbol.kind === "field" && draft.project.moduleHolding(symbol.path)?.name === module.name,
    ) ||
      (reference.name === "id" && namespace?.kind === "property"));
  const otherUses = usesIn(draft.project, path)
    .filter(isOtherField)
    .map(({ reference }) => reference);
  const variables = draft.details(path, "identifiers");
  const spans = removableJsx(draft.text(path), draft.details(path, "elements"), { uses, otherUses, variables });
  if (spans.length === 0) return;
  const touched = draft
    .details(path, "components")
    .flatMap((component) => (spans.some((span) => contains(component, span)) ? [component.name] : []));
  droppingFreedImports(draft, path, () => {
    draft.edit(
      path,
      spans.map((span) => removeLines(draft.text(path), span)),
      textOf(draft, path, spans),
    );
    dropIdleHooks(draft, path, touched);
    closeEmptyRoots(draft, path, touched);
  });
}

/** Removes the field's enum with its labels, where nothing else uses it. */
function removeIdleEnum(draft: Draft, finder: UseFinder, module: Module, name: string): void {
  const [constant, dictionary] = [partPath(module, "constant"), partPath(module, "dictionary")];
  const enumClass = draft.outline(constant).enums.find((known) => known.name === name);
  if (
    !enumClass ||
    draft.details(constant, "code").references.some((use) => use.kind === "variable" && use.name === name)
  )
    return;
  const { project } = draft;
  const others = finder.files.filter((path) => path !== constant && path !== dictionary);
  if (others.some((path) => mentions(project, path, name) || mentions(project, path, enumClass.refName))) return;
  droppingFreedImports(draft, constant, () =>
    draft.edit(constant, [removeStatement(draft.text(constant), enumClass)], textOf(draft, constant, [enumClass])),
  );
  const stage = dictionaryOf(draft.project, module)?.stages.find(({ refName }) => refName === enumClass.refName);
  if (!stage) return;
  // A comment between the stages stays.
  const lead =
    /^(\s*(\/\/[^\r\n]*\r?\n|\/\*[\s\S]*?\*\/))*/.exec(draft.text(dictionary).slice(stage.start, stage.end))?.[0] ?? "";
  const span = { start: stage.start + lead.length, end: stage.end };
  droppingFreedImports(draft, dictionary, () =>
    draft.edit(dictionary, [replaceSpan(span, "")], textOf(draft, dictionary, [span])),
  );
}

export const removeField = defineWorkflow({
  name: "remove-field",
  description: "Remove a field with its labels, controls and rows, and list the code that still uses it.",
  whenToUse: "A field is no longer needed.",
  example: "--app nursery --module plant --field price",
  inputs: { app: APP_INPUT, module: MODULE_INPUT, field: FIELD_INPUT },
  steps: [step("remove-field", "removeField", "Remove the field and what only shows it")],
  includes: ["dictionary", "template", "unit", "view"],
  completionCriteria: ["Each listed use has been rewritten by hand.", "Stored data is migrated."],
  build(draft, inputs) {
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
    for (const member of familyOf(draft.project, module)) {
      for (
        let [listing] = listingsOf(draft.project, member, field);
        listing;
        [listing] = listingsOf(draft.project, member, field)
      ) {
        const { path, list, item } = listing;
        droppingFreedImports(draft, path, () =>
          draft.edit(path, removeMember(draft.text(path), list, item), textOf(draft, path, [item])),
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
    warnOfMigration(draft, module, `the values of "${field}" stay in the database until they are dropped.`);
  },
});
