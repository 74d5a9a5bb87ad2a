import type { JsonObject } from "../../domain/json";
import { checkInputs } from "../../domain/operations/inputs";
import { withInferredApp } from "../../domain/operations/operation";
import type { Workflow } from "../../domain/operations/workflow";
import { MASK } from "../../domain/secrets/redactor";
import type { Projects } from "../project/projects";
import type { Secrets } from "../secrets/secrets";
import type { ChangeRequest } from "./change-maker";

export interface CheckedRequest {
  /** In their plain form, as a plan stores them. */
  inputs: JsonObject;
  /** The workflow as a plan of one step, or an empty plan that reports what is wrong with the inputs. */
  change: Pick<ChangeRequest, "plan" | "amend">;
}

/** Checks what a user or a model gave to a workflow. Planning and applying share it. */
export class WorkflowInputs {
  constructor(
    private readonly projects: Projects,
    private readonly secrets: Secrets,
  ) {}

  async check(workflow: Workflow, given: JsonObject): Promise<CheckedRequest> {
    const layout = this.projects.layout();
    const { inputs, diagnostics } = checkInputs(workflow, withInferredApp(layout, workflow, given));
    for (const found of diagnostics.filter(({ code, input }) => code === "workflow-input-missing" && input === "app"))
      found.message += ` Known: ${layout.scopes.map(({ name }) => name).join(", ")}.`;
    // A stored plan is masked, and applying it would write the mask.
    if (diagnostics.length === 0 && JSON.stringify((await this.secrets.redactor()).value(inputs)).includes(MASK)) {
      const message = "An input holds a secret or its mask, which must not go into source.";
      diagnostics.push({ severity: "error", code: "workflow-input-invalid", message });
    }
    if (diagnostics.length === 0) return { inputs, change: { plan: [{ operation: workflow, inputs }] } };
    return { inputs, change: { plan: [], amend: () => ({ changes: [], diagnostics }) } };
  }
}
