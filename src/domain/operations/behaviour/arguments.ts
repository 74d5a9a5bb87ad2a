// The arguments of endpoints and filters, and how each layer writes their types.

import { typeText } from "../../akan/field-types";
import type { Module, ModulePart } from "../../akan/module";
import { partPath } from "../../akan/module";
import type { Dialect } from "../../editing/dialect";
import type { LabelEntry } from "../../editing/dictionary-edits";
import type { Draft } from "../../editing/draft";
import { ensureImport } from "../../editing/import-edits";
import type { Element, FieldType } from "../fields/field-type";
import { importBaseType, parseTypeName, resolveElement } from "../fields/field-type";
import { classPath } from "../fields/surface-writer";
import type { InputsOf, LabelInput } from "../input-spec";
import { LABEL_INPUT, required } from "../input-spec";
import { invalidInput } from "../inputs";
import type { Labeller } from "../label-texts";
import { fieldLabelOf, titleOf } from "../label-texts";
import { isKeyword, requirePlainName } from "../targets";

export interface Argument {
  name: string;
  type: FieldType;
  optional: boolean;
  label?: LabelInput;
}

export const ARGS_INPUT = {
  type: "object-list",
  description: "Its arguments. A model as a type stands for that model's id.",
  fields: {
    name: required("Its name, in camelCase."),
    type: required("A field type."),
    optional: { type: "boolean", description: "It may be left out." },
    label: LABEL_INPUT,
  },
  cli: { flag: "arg", shorthand: ["name", "type"] },
} as const;

/** Names that the code around an argument uses, and the paging arguments that every slice has. */
const TAKEN_NAMES = "cnst dayjs db fetch l limit q skip sort srv st usePage useState".split(" ");

export function isFreeArgumentName(name: string): boolean {
  return !isKeyword(name) && !TAKEN_NAMES.includes(name);
}

/** A related record is sent, and stored in another record, as its id. */
export function withIdForRelation(type: FieldType): FieldType {
  const { element } = type;
  return element.kind === "relation" ? { ...type, element: { kind: "base", name: "ID" }, ref: element.module } : type;
}

export function argumentType(draft: Draft, module: Module, written: string): FieldType {
  const { name, depth, isMap } = parseTypeName(written);
  if (isMap) throw invalidInput("An endpoint cannot take or return a Map.", "Use a scalar, a list or Any.");
  return { element: resolveElement(draft, module, name), depth, isMap };
}

export function requireRequiredFirst(args: readonly Argument[]): void {
  const late = args.find(({ optional }, at) => !optional && args[at - 1]?.optional);
  if (late) throw invalidInput(`"${late.name}" is required, so it must come before the optional arguments.`);
}

/** `taken` are the names that the new code binds itself. */
export function resolveArguments(
  draft: Draft,
  module: Module,
  given: InputsOf<typeof ARGS_INPUT.fields>[] = [],
  taken: readonly string[] = [],
): Argument[] {
  const args = given.map(({ name, type, optional = false, label }, at): Argument => {
    requirePlainName("parameter", name);
    if (!isFreeArgumentName(name) || taken.includes(name) || given.findIndex((other) => other.name === name) < at)
      throw invalidInput(`"${name}" cannot name an argument: the new code already uses that name.`);
    return { name, type: withIdForRelation(argumentType(draft, module, type)), optional, label };
  });
  requireRequiredFirst(args);
  return args;
}

export function namesOf(args: readonly Argument[]): string {
  return args.map(({ name }) => name).join(", ");
}

/** The labels of arguments. One named like a field, or pointing to a model, takes that field's or model's label. */
export function argumentLabels(
  draft: Draft,
  module: Module,
  args: readonly Argument[],
  labeller: Labeller,
): LabelEntry[] {
  return args.map(({ name, type: { ref }, label }) => {
    const { languages } = labeller;
    return labeller.entry(
      name,
      label ?? fieldLabelOf(draft, module, name, languages) ?? (ref && titleOf(draft, ref, languages)),
    );
  });
}

const TYPESCRIPT_TYPES: Record<string, string> = {
  String: "string",
  ID: "string",
  Int: "number",
  Float: "number",
  Boolean: "boolean",
  Any: "unknown",
};

/** Writes types in one file of a module, and imports what they need. */
export class TypeWriter {
  readonly path: string;

  constructor(
    private readonly draft: Draft,
    private readonly module: Module,
    private readonly part: ModulePart,
    readonly dialect: Dialect,
  ) {
    this.path = partPath(module, part);
  }

  /** As the framework's builders take it, such as `[cnst.PlantStage]`. */
  declared({ element, depth }: FieldType): string {
    const name =
      element.kind === "base"
        ? importBaseType(this.draft, this.path, element.name, this.dialect)
        : this.className(element, false);
    return typeText({ name, depth });
  }

  annotation({ element, depth }: FieldType): string {
    return this.elementAnnotation(element) + "[]".repeat(depth);
  }

  parameters(args: readonly Argument[]): string {
    return args.map(({ name, type, optional }) => `${name}${optional ? "?" : ""}: ${this.annotation(type)}`).join(", ");
  }

  fromFramework(entry: string, name: string, isType = false): string {
    return ensureImport(this.draft, this.path, { source: this.dialect.framework(entry), name, isType });
  }

  private elementAnnotation(element: Element): string {
    if (element.kind === "base") return TYPESCRIPT_TYPES[element.name] ?? this.fromFramework("base", "Dayjs", true);
    const name = this.className(element, true);
    if (element.kind === "enum") return `${name}[${this.draft.style(this.path).string("value")}]`;
    // The server gets a scalar's plain data, without the methods of its class.
    const isServer = this.part === "service" || this.part === "document";
    return isServer ? `${this.fromFramework("constant", "DocumentModel", true)}<${name}>` : name;
  }

  private className({ module, name }: Element & { module: Module }, isType: boolean): string {
    const wanted = this.path.endsWith(".tsx")
      ? { source: this.dialect.scope(this.module.scope, "client"), name: "cnst" }
      : { source: "../cnst", name: "*", local: "cnst" };
    return `${ensureImport(this.draft, this.path, { ...wanted, isType })}.${classPath(this.module, module, name)}`;
  }
}
