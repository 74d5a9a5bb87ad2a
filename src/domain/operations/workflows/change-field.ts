import { typeText } from "../../akan/field-types";
import { type DeclaredField, modelClass } from "../../akan/model";
import { type Module, partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import { requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/import-edits";
import { droppingFreedImports } from "../../editing/import-removal";
import { removeMember } from "../../editing/list-edits";
import { attempt, Failure } from "../../failure";
import { parseJson } from "../../json";
import { UseFinder } from "../../symbols/find-uses";
import { capitalise } from "../../text/words";
import { defaultCode } from "../fields/default-value";
import { isInLight, requireField, requireOwnField } from "../fields/field-lookups";
import { removeFromComponents, reshowField } from "../fields/field-markup";
import { declaredTypeOf, type FieldType, importBaseType, importElement } from "../fields/field-type";
import { type FieldSurface, showField } from "../fields/field-ui";
import { familyOf, fieldSymbols } from "../fields/field-usages";
import { removeIdleEnum } from "../fields/idle-enum";
import { labelEnum } from "../fields/new-enum";
import { FieldDeclaration } from "../fields/redeclare";
import { relabel } from "../fields/relabel";
import { warnOfAffectedUses } from "../fields/usage-warnings";
import { FIELD_INPUT, type InputsOf } from "../input-spec";
import { invalidInput } from "../inputs";
import { Labeller } from "../label-texts";
import { convertedValue, isConvertible, isStoredAlike } from "../migrations/data-changes";
import { EACH } from "../migrations/stored-places";
import { migrateData, ofField, warnOfMigration } from "../migrations/write-migrations";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";
import {
  addField,
  checkCombination,
  includeInLight,
  requireDeclaredAbove,
  resolveType,
  surfacesNamed,
} from "./add-field";

const { into: _into, ...FIELD_OPTIONS } = addField.inputs;

const INPUTS = {
  ...FIELD_OPTIONS,
  field: FIELD_INPUT,
  type: { ...FIELD_OPTIONS.type, required: false },
  dropDefault: { type: "boolean", description: "Remove its default." },
  surfaces: { ...FIELD_OPTIONS.surfaces, description: "Where else to show it." },
  dropSurfaces: {
    type: "string-list",
    description: "Where to stop showing it.",
    allowedValues: ["template", "view", "unit"],
  },
} as const;

type Inputs = InputsOf<typeof INPUTS>;

/** The field that is being changed. */
interface Subject {
  draft: Draft;
  module: Module;
  /** As it was before the change. */
  declared: DeclaredField;
  dialect: Dialect;
}

function finderOf({ draft, module, declared }: Subject): UseFinder {
  return new UseFinder(draft.project, fieldSymbols(draft.project, module, declared.field.name));
}

function isShownOn(subject: Subject, surface: FieldSurface): boolean {
  const path = partPath(subject.module, surface);
  const uses = subject.draft.project.entry(path) ? finderOf(subject).usesIn(path) : [];
  return uses.some(({ link, namespace }) => link && namespace !== "label-key");
}

function requireConsistent({ draft, module, declared }: Subject, inputs: Inputs): void {
  const { app: _app, module: _module, field, ...changes } = inputs;
  const { kind } = declared.field;
  if (Object.keys(changes).length === 0)
    throw invalidInput(`Name what is to change about "${field}", such as its "type".`);
  if (inputs.dropDefault && inputs.default !== undefined)
    throw invalidInput('Give "default" or "dropDefault", not both.');
  if (inputs.type === undefined && (inputs.values || inputs.valueLabels || inputs.ref))
    throw invalidInput('"values", "valueLabels" and "ref" go with "type".', "add-enum-value adds a value to an enum.");
  if (kind === "resolve" && (inputs.hidden || inputs.secret || inputs.default !== undefined))
    throw invalidInput(`"${field}" is computed, so it cannot be hidden or secret, or have a default.`);
  const surfaces = surfacesNamed(inputs.surfaces);
  if (surfacesNamed(inputs.dropSurfaces).some((surface) => surfaces.includes(surface)))
    throw invalidInput('A surface is in "surfaces" or in "dropSurfaces", not in both.');
  if (inputs.includeInLight === false && surfaces.includes("Unit"))
    throw invalidInput("A Unit is given the Light class, so a field that it shows must be in that class.");
  const hidden = inputs.hidden ?? (kind === "hidden" && !inputs.secret);
  const secret = inputs.secret ?? (kind === "secret" && !inputs.hidden);
  if ((inputs.hidden || inputs.secret) && inputs.includeInLight === undefined && isInLight(draft, module, declared))
    throw invalidInput(`"${field}" is in the Light class, which every client gets.`, 'Add "includeInLight": false.');
  const isInput =
    declared.owner.name === modelClass(draft.outline(partPath(module, "constant")), module, "input")?.name;
  const into = module.kind === "domain" && !isInput ? "object" : undefined;
  checkCombination(module, { hidden, secret, into, includeInLight: inputs.includeInLight }, surfaces);
}

/** The default that the field keeps under another type. */
function keptDefault({ declared: { field } }: Subject, codeOf: (value: unknown) => string): string | undefined {
  const written = field.options?.default;
  if (written === undefined) return undefined;
  const value = parseJson(written.replace(/^'([^'"\\]*)'$/, '"$1"'));
  if (value === null) return written;
  const code = value === undefined ? undefined : attempt(() => codeOf(value));
  if (typeof code === "string") return code;
  throw new Failure("workflow-default-value-invalid", `The default of "${field.name}" does not fit its new type.`, {
    next: 'Give another "default", or "dropDefault".',
  });
}

function redeclare(subject: Subject, inputs: Inputs, type: FieldType, isRetyped: boolean): void {
  const { draft, module, declared, dialect } = subject;
  const { name, kind } = declared.field;
  const path = partPath(module, "constant");
  const style = draft.style(path);
  const declaration = new FieldDeclaration(draft, module, name);
  const dayjs = (): string => ensureImport(draft, path, { source: dialect.framework("base"), name: "dayjs" });
  const codeOf = (value: unknown): string => defaultCode(type, value, style, dayjs);
  if (isRetyped) {
    const { element, depth, isMap, ref } = type;
    const code = typeText({ name: importElement(draft, module, element, dialect), depth });
    requireDeclaredAbove(draft, path, element, requireField(draft.project, module, name).owner);
    declaration.setType(isMap ? importBaseType(draft, path, "Map", dialect) : code);
    declaration.setOption("of", isMap ? code : undefined);
    if (ref || element.name !== "ID") declaration.setOption("ref", ref && style.string(ref.name));
  }
  if (inputs.default !== undefined) declaration.setOption("default", codeOf(inputs.default));
  else if (inputs.dropDefault) declaration.setOption("default", undefined);
  else if (isRetyped) declaration.setOption("default", keptDefault(subject, codeOf));
  if (inputs.optional !== undefined) declaration.setOptional(inputs.optional);
  if (inputs.hidden || inputs.secret) declaration.setKind(inputs.secret ? "secret" : "hidden");
  else if ((kind === "hidden" || kind === "secret") && inputs[kind] === false) declaration.setKind("field");
}

function setInLight({ draft, module, declared }: Subject, isWanted: boolean): void {
  const { name } = declared.field;
  if (isWanted && !isInLight(draft, module, declared)) includeInLight(draft, module, name);
  for (const member of isWanted ? [] : familyOf(draft.project, module)) {
    const path = partPath(member, "constant");
    const list = modelClass(draft.outline(path), member, "light")?.lightFields;
    const item = list?.items.find((known) => known.name === name);
    if (list && item) draft.edit(path, removeMember(draft.text(path), list, item), `light -${name}`);
  }
}

function migrateType({ draft, module, declared }: Subject, from: FieldType, to: FieldType, now: Date): void {
  const { name, kind } = declared.field;
  if (kind === "resolve" || isStoredAlike(from, to)) return;
  const consequence = `the values of "${name}" keep their old type until they are converted.`;
  if (!isConvertible(from, to)) {
    warnOfMigration(draft, module, `${consequence} No general rule converts these, so write it by hand.`);
    return;
  }
  migrateData(
    draft,
    {
      module,
      name: `convert${capitalise(module.name)}${capitalise(name)}`,
      title: `Convert ${module.name}.${name}`,
      consequence,
      ...ofField(familyOf(draft.project, module), name, to.isMap ? [EACH] : []),
      change: (style) => convertedValue(from, to, style),
    },
    now,
  );
}

function isSameType(from: FieldType, to: FieldType): boolean {
  const keyOf = ({ element, depth, isMap, ref }: FieldType): string =>
    JSON.stringify([element.name, "module" in element && element.module.path, depth, isMap, ref?.path]);
  return keyOf(from) === keyOf({ ...to, ref: to.ref ?? from.ref });
}

export const changeField = defineWorkflow({
  name: "change-field",
  description: "Change a field's type, default, label, visibility or surfaces. Whatever is not named stays.",
  whenToUse: "A field has the right name, and something else about it is wrong.",
  example: "--app nursery --module plant --field price --type Float",
  inputs: INPUTS,
  steps: [
    step("update-constant", "updateConstantField", "Change the declaration"),
    step("update-dictionary", "updateDictionaryField", "Change its label"),
    step("update-ui-surfaces", "updateUiSurfaces", "Adapt its controls and rows"),
  ],
  includes: [],
  completionCriteria: ["Each listed use has been checked by hand.", "Stored data is migrated."],
  async build(draft, inputs, context) {
    const { field: name } = inputs;
    const module = requireModule(draft, inputs, ["domain", "scalar"]);
    const declared = requireOwnField(draft, module, name);
    const dialect = Dialect.near(draft.project, module);
    const subject = { draft, module, declared, dialect };
    requireConsistent(subject, inputs);
    const earlier = new Map(draft.changes.map(({ path, after }) => [path, after]));
    const { optional: wasOptional, kind } = declared.field;
    const optional = inputs.optional ?? wasOptional;
    const path = partPath(module, "constant");
    const from = declaredTypeOf(draft.project, declared);
    const to = inputs.type === undefined ? from : resolveType(draft, module, { ...inputs, type: inputs.type }, dialect);
    const isRetyped = !isSameType(from, to);
    const wasInLight = isInLight(draft, module, declared);

    for (const surface of surfacesNamed(inputs.dropSurfaces).filter((each) => isShownOn(subject, each)))
      removeFromComponents(draft, finderOf(subject), partPath(module, surface), module);
    if (isRetyped) migrateType(subject, from, to, context.now);
    if (wasOptional && !optional && kind !== "resolve")
      warnOfMigration(draft, module, `the rows in which "${name}" is null need a value.`);
    droppingFreedImports(draft, path, () => redeclare(subject, inputs, to, isRetyped));
    const surfaces = surfacesNamed(inputs.surfaces);
    const isLight = surfaces.includes("Unit") || inputs.includeInLight;
    if (module.kind === "domain" && isLight !== undefined) setInLight(subject, isLight);

    relabel(draft, module, { name: "model" }, name, inputs);
    if (inputs.values && to.element.kind === "enum") {
      const labeller = new Labeller(requireDictionary(draft, module).languages);
      labelEnum(draft, to.element, labeller, inputs.valueLabels);
      labeller.report(draft, partPath(module, "dictionary"));
    }

    const isReshaped = isRetyped || optional !== wasOptional;
    if (isReshaped) {
      const before = { module, name, type: from, optional: wasOptional };
      for (const surface of surfacesNamed(["template", "view", "unit"]))
        reshowField(draft, before, { module, name, type: to, optional }, surface, dialect);
    }
    const hasDescription = inputs.description !== undefined;
    for (const surface of surfaces.filter((each) => !isShownOn(subject, each)))
      showField(draft, { module, name, type: to, optional, hasDescription }, surface, dialect);
    if (isRetyped && from.element.kind === "enum") removeIdleEnum(draft, finderOf(subject), module, from.element.name);

    await warnOfAffectedUses(draft, finderOf(subject), context, {
      module,
      earlier,
      isReshaped,
      isWithheld: kind === "field" && (inputs.hidden === true || inputs.secret === true),
      hasLeftLight: wasInLight && isLight === false,
    });
  },
});
