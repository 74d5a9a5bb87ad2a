import { Failure } from "../../failure";
import { suggest } from "../../text/near-matches";
import type { Workflow } from "../workflow";
import { addEnumField } from "./add-enum-field";
import { addField } from "./add-field";
import { addMutation } from "./add-mutation";
import { addSlice } from "./add-slice";
import { createModule } from "./create-module";
import { createScalar } from "./create-scalar";
import { createService } from "./create-service";
import { createUi } from "./create-ui";
import { removeField } from "./remove-field";
import { renameField } from "./rename-field";
import { undo } from "./undo";

export const WORKFLOWS: readonly Workflow[] = [
  addEnumField,
  addField,
  addMutation,
  addSlice,
  createModule,
  createScalar,
  createService,
  createUi,
  removeField,
  renameField,
  undo,
];

export function requireWorkflow(name: string): Workflow {
  const found = WORKFLOWS.find((workflow) => workflow.name === name);
  if (found) return found;
  throw new Failure("workflow-unknown", `There is no workflow "${name}".`, {
    next: suggest(
      name,
      WORKFLOWS.map((workflow) => workflow.name),
    ),
  });
}
