import { MODULE_SHAPES, type Surface } from "../../akan/conventions";
import { stringOption, targetOf } from "../../akan/field-types";
import { dictionaryOf } from "../../akan/labels";
import { type DeclaredField, enumValues, fieldsOf, modelClass } from "../../akan/model";
import { type Module, partPath } from "../../akan/module";
import { Dialect } from "../../editing/dialect";
import type { Draft } from "../../editing/draft";
import { Failure } from "../../failure";
import { capitalise } from "../../text/words";
import { isInLight } from "../fields/declarations";
import type { FieldType } from "../fields/field-type";
import { type FieldSurface, showField } from "../fields/field-ui";
import { APP_INPUT, MODULE_INPUT } from "../input-spec";
import { surfaceScaffold } from "../scaffolds/surfaces";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

function typeOf(draft: Draft, { field, module }: DeclaredField): FieldType {
  const target = targetOf(draft.project, module, field);
  const name = field.type.name.replace(/^.*\./, "");
  const shape = { depth: field.type.depth, isMap: name === "Map" };
  if (target.kind === "enum") {
    const { located } = target;
    const { values } = enumValues(draft.project, located);
    return {
      ...shape,
      element: {
        kind: "enum",
        name: located.enumClass.name,
        module,
        refName: located.enumClass.refName,
        values,
        isNumeric: false,
      },
    };
  }
  if (!("module" in target))
    return { ...shape, element: { kind: "base", name: target.kind === "unknown" || name === "JSON" ? "Any" : name } };
  if (stringOption(field, "ref")) return { ...shape, element: { kind: "base", name: "ID" }, ref: target.module };
  return { ...shape, element: { kind: target.kind, name, module: target.module } };
}

/** A form edits Input fields, a Unit has the Light ones, and a View has all that reach the client. */
function fieldsFor(draft: Draft, module: Module, surface: FieldSurface): DeclaredField[] {
  const visible = fieldsOf(draft.project, module, "model").fields.filter(
    ({ field }) => field.kind !== "hidden" && field.kind !== "secret" && /^\w+$/.test(field.name),
  );
  if (module.kind === "scalar" || surface === "View") return visible;
  if (surface === "Unit") return visible.filter((declared) => isInLight(draft, module, declared));
  return visible.filter(
    ({ owner, module: declaring }) =>
      owner === modelClass(draft.outline(partPath(declaring, "constant")), declaring, "input"),
  );
}

function createSurface(draft: Draft, module: Module, surface: Surface, dialect: Dialect): void {
  draft.create(partPath(module, surface), surfaceScaffold(module, surface, dialect), dialect.style);
  if (surface === "Zone" && module.kind === "domain") {
    // A Zone renders the Unit and the View.
    for (const needed of ["Unit", "View"] as const)
      if (!draft.project.entry(partPath(module, needed))) createSurface(draft, module, needed, dialect);
  }
  if (surface === "Zone" || surface === "Util") return;
  for (const declared of fieldsFor(draft, module, surface)) {
    const { name, optional } = declared.field;
    const labels = dictionaryOf(draft.project, declared.module)?.stages.find((stage) => stage.name === "model")?.builder
      ?.object.items;
    const hasDescription = (labels?.find((label) => label.name === name)?.translations.length ?? 0) > 1;
    showField(draft, { module, name, optional, hasDescription, type: typeOf(draft, declared) }, surface, dialect);
  }
}

export const createUi = defineWorkflow({
  name: "create-ui",
  description: "Create one component file of a module, showing its fields.",
  whenToUse: "A module lacks a Template, Unit, View, Zone or Util.",
  example: "--app nursery --module supplier --surface zone",
  inputs: {
    app: APP_INPUT,
    module: MODULE_INPUT,
    surface: {
      type: "string",
      description: "Which file.",
      required: true,
      allowedValues: ["view", "unit", "template", "zone", "util"],
      cli: { letter: "u", fallback: "template" },
    },
  },
  steps: [step("create-ui", "createUi", "Create the component file")],
  includes: [],
  completionCriteria: ["The component shows what users need."],
  build(draft, inputs) {
    const module = requireModule(draft, inputs, ["domain", "scalar", "service"]);
    const { surfaces } = MODULE_SHAPES[module.kind];
    const surface = surfaces.find((known) => known === capitalise(inputs.surface));
    if (!surface)
      throw new Failure(
        "workflow-input-not-allowed",
        `A ${module.kind} module can have only: ${surfaces.join(", ").toLowerCase()}.`,
      );
    createSurface(draft, module, surface, Dialect.near(draft.project, module));
  },
});
