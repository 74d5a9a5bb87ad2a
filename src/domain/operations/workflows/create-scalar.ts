import type { LabelInput } from "../label-texts";
import { createRoleFiles } from "../scaffolds/create-files";
import { requireFreeAddress } from "../targets";
import { APP_INPUT, LABEL_INPUT, required, step, type Workflow } from "../workflow";

export const createScalar: Workflow = {
  name: "create-scalar",
  description: "Create a scalar: a value that models embed. Give it fields with add-field.",
  whenToUse: "Several fields belong together and have no id of their own.",
  inputs: { app: APP_INPUT, scalar: required("Its name, in camelCase."), label: LABEL_INPUT },
  steps: [step("create-scalar", "createScalar", "Create the scalar's files")],
  includes: ["dictionary"],
  completionCriteria: ["The scalar has its fields."],
  build(draft, { app, scalar, label }: { app: string; scalar: string; label?: LabelInput }) {
    createRoleFiles(draft, requireFreeAddress(draft, app, "scalar", scalar), { label });
  },
};
