// The `fields` input of create-module and create-scalar.
import type { Module } from "../../akan/module";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import type { InputsOf } from "../input-spec";
import { addField, addFieldTo } from "../workflows/add-field";

const { app: _app, module: _module, ...fieldInputs } = addField.inputs;

export const FIELDS_INPUT = {
  type: "object-list",
  description: "Its fields, each with the inputs of add-field or add-enum-field, less app and module.",
  fields: { ...fieldInputs, type: { ...fieldInputs.type, required: false } },
  cli: { shorthand: ["field", "type"] },
} as const;

export type FirstField = InputsOf<typeof FIELDS_INPUT.fields>;

/**
 * A field that names no surfaces is shown in the Template and the View, and the first of them in the Unit too.
 * A scalar gets only the Template, which the forms of its holders use.
 */
function withDefaultSurfaces({ kind }: Module, fields: readonly FirstField[]): FirstField[] {
  const isShown = ({ surfaces, hidden, secret }: FirstField): boolean => !surfaces && !hidden && !secret;
  const title = fields.some(({ surfaces }) => surfaces?.includes("unit"))
    ? undefined
    : fields.find((field) => isShown(field) && field.includeInLight !== false);
  return fields.map((field): FirstField => {
    if (!isShown(field)) return field;
    if (kind === "scalar") return { ...field, surfaces: ["template"] };
    const surfaces: FirstField["surfaces"] = field.into === "object" ? ["view"] : ["template", "view"];
    return { ...field, surfaces: field === title ? [...surfaces, "unit"] : surfaces };
  });
}

export function addFirstFields(draft: Draft, module: Module, fields: readonly FirstField[]): void {
  for (const inputs of withDefaultSurfaces(module, fields)) {
    try {
      const type = inputs.type ?? (inputs.values && "enum");
      if (type === undefined) throw new Failure("workflow-input-missing", 'It needs "type", or "values" for an enum.');
      addFieldTo(draft, module, { ...inputs, type });
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      throw new Failure(error.code, `Field "${inputs.field}": ${error.message}`, error);
    }
  }
}
