import { MODULE_SHAPES } from "../../akan/conventions";
import { typeText } from "../../akan/field-types";
import { type ClassRole, classNameOf, modelClass } from "../../akan/model";
import { type Module, partPath } from "../../akan/module";
import { builderParameter, unsupportedShape } from "../../editing/builders";
import { Dialect } from "../../editing/dialect";
import { addLabels, requireDictionary } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/import-edits";
import { insertMembers } from "../../editing/list-edits";
import { fits } from "../../editing/long-lines";
import type { Named } from "../../syntax/outline";
import { indentAt } from "../../text/lines";
import { capitalise } from "../../text/words";
import { defaultCode } from "../fields/default-value";
import { requireFreeFieldName } from "../fields/field-lookups";
import {
  type Element,
  type FieldType,
  importBaseType,
  importElement,
  parseTypeName,
  requireReferent,
  resolveElement,
} from "../fields/field-type";
import { type FieldSurface, showField } from "../fields/field-ui";
import { familyOf } from "../fields/field-usages";
import { declareEnum, labelEnum } from "../fields/new-enum";
import { warnOfLiterals } from "../fields/usage-warnings";
import type { LabelInput } from "../input-spec";
import { APP_INPUT, LABEL_INPUT, MODULE_INPUT, required } from "../input-spec";
import { invalidInput } from "../inputs";
import { Labeller, titleOf } from "../label-texts";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

export interface FieldInputs {
  field: string;
  type: string;
  values?: string[];
  valueLabels?: unknown;
  ref?: string;
  default?: unknown;
  label?: LabelInput;
  description?: LabelInput;
  optional?: boolean;
  hidden?: boolean;
  secret?: boolean;
  into?: "input" | "object";
  surfaces?: string[];
  includeInLight?: boolean;
}

const SHOWN_ON: FieldSurface[] = ["Template", "View", "Unit"];

export function surfacesNamed(names: readonly string[] = []): FieldSurface[] {
  return SHOWN_ON.filter((surface) => names.some((name) => capitalise(name) === surface));
}

export function checkCombination(module: Module, inputs: Partial<FieldInputs>, surfaces: FieldSurface[]): void {
  const { hidden, secret, includeInLight, into } = inputs;
  if (hidden && secret) throw invalidInput("A field is hidden or secret, not both.");
  if ((hidden || secret) && (includeInLight || surfaces.length > 0)) {
    throw invalidInput(
      "A hidden or secret field never reaches the client, so it cannot be in the Light class or on a surface.",
    );
  }
  if (module.kind === "scalar" && (includeInLight || into))
    throw invalidInput("A scalar has one class, and no Light class.");
  const lacking = surfaces.find((surface) => !MODULE_SHAPES[module.kind].surfaces.includes(surface));
  if (lacking) throw invalidInput(`A ${module.kind} module has no ${lacking}.`);
  if (into === "object" && surfaces.includes("Template"))
    throw invalidInput("A form saves only Input fields, so an Object field gets no control.");
}

export function resolveType(draft: Draft, module: Module, inputs: FieldInputs, dialect: Dialect): FieldType {
  const { name, depth, isMap } = parseTypeName(inputs.type);
  const isNewEnum = name.toLowerCase() === "enum";
  if (isNewEnum !== (inputs.values !== undefined))
    throw invalidInput('The type "enum" and the input "values" go together.');
  if (!isNewEnum && inputs.valueLabels !== undefined) throw invalidInput('"valueLabels" goes with "values".');
  const element = inputs.values
    ? declareEnum(draft, module, inputs.field, inputs.values, dialect)
    : resolveElement(draft, module, name);
  if (inputs.ref === undefined) return { element, depth, isMap };
  if (element.name !== "ID") throw invalidInput('"ref" goes with the type "ID".');
  return { element, depth, isMap, ref: requireReferent(draft.project, module, inputs.ref) };
}

export function requireDeclaredAbove(
  draft: Draft,
  path: string,
  element: Element,
  user: Pick<Named, "name" | "start">,
): void {
  const declared = draft.outline(path).enums.find(({ name }) => element.kind === "enum" && name === element.name);
  if (declared && declared.start > user.start)
    throw invalidInput(`${element.name} is declared below ${user.name}, which fails at start-up.`, "Move it up.");
}

function declareField(draft: Draft, module: Module, inputs: FieldInputs, type: FieldType, dialect: Dialect): ClassRole {
  const path = partPath(module, "constant");
  const style = draft.style(path);
  const typeCode = typeText({ name: importElement(draft, module, type.element, dialect), depth: type.depth });
  const dayjs = (): string => ensureImport(draft, path, { source: dialect.framework("base"), name: "dayjs" });
  const options = [
    ...(type.isMap ? [`of: ${typeCode}`] : []),
    ...(type.ref ? [`ref: ${style.string(type.ref.name)}`] : []),
    ...(inputs.default === undefined ? [] : [`default: ${defaultCode(type, inputs.default, style, dayjs)}`]),
  ];
  const mark = inputs.secret ? ".secret" : inputs.hidden ? ".hidden" : "";
  // Clients can write whatever the Input class has, so a hidden or secret field goes into the Object class by default.
  const role: ClassRole = module.kind === "scalar" ? "full" : (inputs.into ?? (mark ? "object" : "input"));
  const builder = modelClass(draft.outline(path), module, role)?.builder;
  if (!builder) throw unsupportedShape("constant", path, `class ${classNameOf(module, role)}`);
  requireDeclaredAbove(draft, path, type.element, { name: classNameOf(module, role), start: builder.start });
  const text = draft.text(path);
  const parameter = builderParameter(text, builder, "field");
  const args = [
    type.isMap ? importBaseType(draft, path, "Map", dialect) : typeCode,
    ...(options.length > 0 ? [`{ ${options.join(", ")} }`] : []),
  ];
  const code = `${inputs.field}: ${parameter.name}${mark}(${args.join(", ")})${inputs.optional ? ".optional()" : ""}`;
  draft.edit(
    path,
    [...parameter.edits, ...insertMembers(text, builder.object, [code], style, { onOwnLine: true })],
    code,
  );
  return role;
}

export function includeInLight(draft: Draft, module: Module, field: string): void {
  const path = partPath(module, "constant");
  const list = modelClass(draft.outline(path), module, "light")?.lightFields;
  if (!list) throw unsupportedShape("constant", path, `field list in ${classNameOf(module, "light")}`);
  const text = draft.text(path);
  const code = draft.style(path).string(field);
  const onOwnLine = !fits(indentAt(text, list.start), `${text.slice(list.start, list.end)}, ${code} as const,`);
  draft.edit(path, insertMembers(text, list, [code], draft.style(path), { onOwnLine }), `light ${code}`);
}

export function addFieldTo(draft: Draft, module: Module, inputs: FieldInputs): void {
  const { field, optional = false } = inputs;
  const surfaces = surfacesNamed(inputs.surfaces);
  checkCombination(module, inputs, surfaces);
  draft.outline(partPath(module, "constant"));
  requireFreeFieldName(draft, familyOf(draft.project, module), field);
  const dialect = Dialect.near(draft.project, module);
  const { languages } = requireDictionary(draft, module);
  const labeller = new Labeller(languages);
  const type = resolveType(draft, module, inputs, dialect);
  const role = declareField(draft, module, inputs, type, dialect);
  // A Unit is given the Light class.
  const isLight = module.kind === "domain" && (inputs.includeInLight || surfaces.includes("Unit"));
  if (isLight) includeInLight(draft, module, field);
  const classes: ClassRole[] = [role, "object", "full", ...(isLight ? (["light"] as const) : [])];
  // A field that is named after the model it holds takes that model's label.
  const held = "module" in type.element ? type.element.module : type.ref;
  const label =
    inputs.label ??
    (held?.name === field && type.element.kind !== "enum" ? titleOf(draft, held, languages) : undefined);
  addLabels(draft, module, { name: "model" }, [labeller.entry(field, label, inputs.description)]);
  if (inputs.values && type.element.kind === "enum") labelEnum(draft, type.element, labeller, inputs.valueLabels);
  labeller.report(draft, partPath(module, "dictionary"));
  const shown = { module, name: field, type, optional, hasDescription: inputs.description !== undefined };
  for (const surface of surfaces) showField(draft, shown, surface, dialect);
  if (!optional && inputs.default === undefined) warnOfLiterals(draft, module, field, classes);
}

export const addField = defineWorkflow({
  name: "add-field",
  description: "Add a field with its import and labels, and on request its control and rows.",
  whenToUse: "A domain module or a scalar needs one more value.",
  example: "--app nursery --module plant --field height --type Int --label ko=키",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    field: required("The field's name, in camelCase.", { letter: "f" }),
    type: required(
      "String, Boolean, Date, Int, Float, ID, Any, enum, or an enum, scalar or model class; [T] is a list, Map<T> a map.",
      { letter: "t" },
    ),
    values: { type: "string-list", description: "The values of a new enum.", cli: { letter: "l" } },
    valueLabels: { type: "object", description: "A label for each of those values." },
    ref: { type: "string", description: "The module that an ID points to." },
    default: { type: "json", description: 'A string or a JSON value; "now" for a Date.', cli: { letter: "d" } },
    label: LABEL_INPUT,
    description: { type: "label", description: "A longer text, by language." },
    optional: { type: "boolean", description: "It may be null." },
    hidden: { type: "boolean", description: "Never sent to clients." },
    secret: { type: "boolean", description: "Never sent to clients, and loaded only on request." },
    into: {
      type: "string",
      description: "Its class: input, or object for one that only the server sets.",
      allowedValues: ["input", "object"],
    },
    surfaces: {
      type: "string-list",
      description: "Where to show it. The dictionary and the store need no request.",
      allowedValues: ["template", "view", "unit", "dictionary", "store", "option"],
      cli: { letter: "s" },
    },
    includeInLight: { type: "boolean", description: "List it in the Light class.", cli: { letter: "p" } },
  },
  steps: [
    step("update-constant", "updateConstantField", "Declare the field"),
    step("update-dictionary", "updateDictionaryField", "Label it"),
    step("update-ui-surfaces", "updateUiSurfaces", "Show it where asked"),
  ],
  includes: ["dictionary"],
  completionCriteria: ["The field is declared and has a label in every language."],
  build: (draft, inputs) => addFieldTo(draft, requireModule(draft, inputs, ["domain", "scalar"]), inputs),
});
