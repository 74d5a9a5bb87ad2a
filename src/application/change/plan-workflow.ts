import { actionOf } from "../../domain/change/change-set";
import { statusOf } from "../../domain/doctor/diagnostic";
import type { JsonObject } from "../../domain/json";
import { outlookOf } from "../../domain/operations/describe";
import type { Plan } from "../../domain/operations/reports";
import type { Workflow } from "../../domain/operations/workflow";
import { loadWorkflow } from "../../domain/operations/workflows";
import type { ChangeMaker, Drafted } from "./change-maker";
import type { ReportStore } from "./report-store";
import type { WorkflowInputs } from "./workflow-inputs";

export interface PlanRequest {
  workflow: string;
  inputs?: JsonObject;
  /** Where to store it, inside `.akan/workflows/`; a name is chosen where absent. */
  out?: string;
  /** The folder that it may change; the whole workspace where absent. */
  boundary?: string;
}

export function planOf(
  workflow: Workflow,
  inputs: JsonObject,
  { changes, diagnostics, editsDigest }: Drafted,
): Omit<Plan, "diff"> {
  return {
    schemaVersion: 1,
    workflow: workflow.name,
    mode: "plan",
    status: statusOf(diagnostics),
    inputs,
    diagnostics,
    editsDigest,
    predictedChanges: changes.map((change) => ({
      target: change.path,
      action: actionOf(change),
      reason: "See diff.",
      applyScope: "auto",
    })),
    ...outlookOf(workflow, inputs, changes),
    recommendations: [],
    requiresApproval: true,
    approval: { required: true, meaning: "Read the diff, then apply.", applyTool: "apply_workflow" },
  };
}

export class PlanWorkflow {
  constructor(
    private readonly checker: WorkflowInputs,
    private readonly maker: ChangeMaker,
    private readonly store: ReportStore,
  ) {}

  async execute(request: PlanRequest): Promise<Plan & { planPath: string }> {
    const workflow = await loadWorkflow(request.workflow);
    const { inputs, change } = await this.checker.check(workflow, request.inputs ?? {});
    const drafted = await this.maker.preview({ ...change, name: "plan", boundary: request.boundary });
    const plan = { ...planOf(workflow, inputs, drafted), diff: this.maker.diff(drafted.changes) };
    const planPath = await this.store.savePlan(plan, request.out);
    return {
      ...plan,
      planPath,
      approval: plan.status === "passed" ? { ...plan.approval, canApplyWith: { planPath } } : plan.approval,
    };
  }
}
