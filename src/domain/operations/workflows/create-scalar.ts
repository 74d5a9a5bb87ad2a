import { addFirstFields, FIELDS_INPUT } from "../fields/first-fields";
import { LABEL_INPUT, newName, SYS_INPUT } from "../input-spec";
import { createRoleFiles } from "../scaffolds/create-files";
import { requireFreeAddress } from "../targets";
import { defineWorkflow, step } from "../workflow";

export const createScalar = defineWorkflow({
  name: "create-scalar",
  description: "Create a scalar: a value that models embed.",
  whenToUse: "Several fields belong together and have no id of their own.",
  example: "address nursery --fields city:String,floor:Int?",
  inputs: { app: SYS_INPUT, scalar: newName("c"), label: LABEL_INPUT, fields: FIELDS_INPUT },
  steps: [step("create-scalar", "createScalar", "Create the scalar's files")],
  includes: ["dictionary"],
  completionCriteria: ["The scalar has its fields."],
  build(draft, { app, scalar, label, fields = [] }) {
    const module = createRoleFiles(draft, requireFreeAddress(draft, app, "scalar", scalar), { label });
    addFirstFields(draft, module, fields);
  },
});
