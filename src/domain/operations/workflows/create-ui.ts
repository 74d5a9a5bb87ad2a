import { MODULE_SHAPES } from "../../akan/conventions";
import { Dialect } from "../../editing/dialect";
import { Failure } from "../../failure";
import { capitalise } from "../../text/words";
import { APP_INPUT, MODULE_INPUT } from "../input-spec";
import { createSurface } from "../scaffolds/create-surface";
import { requireModule } from "../targets";
import { defineWorkflow, step } from "../workflow";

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
