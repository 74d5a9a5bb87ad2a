import { schema } from "../../domain/input-schema";
import type { JsonObject } from "../../domain/json";
import type { ApplyReport, RanCommand, RepairReport } from "../../domain/operations/reports";
import { SHORT_POLICY as policy } from "../../domain/operations/validation-contract";
import { WORKFLOW_NAMES } from "../../domain/operations/workflows";
import { count } from "../../domain/text/words";
import type { ApplyWorkflow } from "../change/apply-workflow";
import type { BrowseWorkflows } from "../change/browse-workflows";
import type { PlanWorkflow } from "../change/plan-workflow";
import type { ValidateChange } from "../change/validate-change";
import type { LazyParts } from "../lazy";
import type { Repairs } from "../repair/repairs";
import type { RunnableTool } from "./tool";
import { CURSOR as cursor } from "./tool";

const { string, boolean, object, record } = schema;

// An agent's context is scarce, so results leave out what the stored report holds and the agent has seen.
function withoutOutput(commands: RanCommand[]): RanCommand[] {
  return commands.map((command) => ({ ...command, stdout: undefined }));
}

/** A check that fails writes nothing, so the checks of a written change all say the same. */
function compactApply({ postApplyChecks, plan, diff, ...rest }: ApplyReport): JsonObject {
  const message = `${count(postApplyChecks.length, "file")} parsed.`;
  return {
    ...rest,
    postApplyChecks: postApplyChecks.slice(0, 1).map((check) => ({ ...check, target: "changedFiles", message })),
    plan: { workflow: plan.workflow, planPath: plan.planPath },
    diff: rest.mode === "dry-run" ? diff : undefined,
  };
}

function compactRepair(report: RepairReport): JsonObject {
  return {
    ...report,
    commands: withoutOutput(report.commands),
    next: { tool: "doctor_workspace", args: { strict: true } },
  };
}

export type ChangingUseCases = LazyParts<{
  workflows: BrowseWorkflows;
  plan: PlanWorkflow;
  apply: ApplyWorkflow;
  validate: ValidateChange;
  repairs: Repairs;
}>;

export const CHANGING_TOOLS: RunnableTool<ChangingUseCases>[] = [
  {
    name: "list_workflows",
    mode: "plan",
    changes: "nothing",
    description: "The workflows that can be planned.",
    inputSchema: object({}),
    run: async ({ workflows }) => (await workflows()).list(),
  },
  {
    name: "explain_workflow",
    mode: "plan",
    changes: "nothing",
    description: "A workflow's inputs, steps and checks.",
    inputSchema: object({ workflow: string() }, "workflow"),
    run: async ({ workflows }, { workflow }: { workflow: string }) => (await workflows()).explain(workflow),
  },
  {
    name: "plan_workflow",
    mode: "plan",
    changes: "reports",
    description: `Plans a change and returns its exact diff and planPath; edits nothing. Workflows: ${WORKFLOW_NAMES.join(", ")}.`,
    inputSchema: object(
      {
        workflow: string(),
        inputs: record('Such as {"app":"shop","module":"item","field":"size","type":"Int"}; see explain_workflow.'),
        out: string(),
        cursor,
      },
      "workflow",
    ),
    async run({ plan }, input: { workflow: string; inputs?: JsonObject; out?: string }, { boundary }) {
      const planned = await (await plan()).execute({ ...input, boundary });
      return {
        ...planned,
        steps: planned.steps.map((step) => ({ ...step, description: undefined })),
        next: planned.approval.canApplyWith && { tool: "apply_workflow", args: planned.approval.canApplyWith },
        policy,
      };
    },
  },
  {
    name: "apply_workflow",
    mode: "apply",
    changes: "source",
    description: "Applies a plan to all of its files or none. The workflow undo takes it back by runId.",
    inputSchema: object({ planPath: string(), dryRun: boolean() }, "planPath"),
    async run({ apply }, { planPath, dryRun }: { planPath: string; dryRun?: boolean }, { boundary }) {
      const report = await (await apply()).plan(planPath, { dryRun, boundary });
      const next =
        report.nextActions.length > 0
          ? { tool: "run_validation", args: { runIdOrPlan: report.validationTarget } }
          : undefined;
      return { ...compactApply(report), next, policy };
    },
  },
  {
    name: "run_validation",
    mode: "apply",
    changes: "reports",
    description:
      "Checks a run or a plan: rules, types, and unless builtInOnly the framework's sync and lint. Splits old findings from new.",
    inputSchema: object(
      { runIdOrPlan: string(), includeBaselineDetails: boolean(), builtInOnly: boolean() },
      "runIdOrPlan",
    ),
    async run(
      { validate },
      input: { runIdOrPlan: string; includeBaselineDetails?: boolean; builtInOnly?: boolean },
      { signal, onProgress },
    ) {
      const { runIdOrPlan, includeBaselineDetails, builtInOnly } = input;
      const options = { includeBaselineDetails, builtInOnly, signal, onProgress };
      const report = await (await validate()).execute(runIdOrPlan, options);
      return { ...report, commands: withoutOutput(report.commands) };
    },
  },
  {
    name: "repair_generated",
    mode: "apply",
    changes: "source",
    description: "Regenerates the generated files of an app or lib.",
    inputSchema: object({ app: string() }, "app"),
    run: async ({ repairs }, { app }: { app: string }, options) =>
      compactRepair(await (await repairs()).generated(app, options)),
  },
  {
    name: "repair_imports",
    mode: "apply",
    changes: "source",
    description: "Sorts, merges and prunes the imports of an app, lib or package.",
    inputSchema: object({ target: string() }, "target"),
    run: async ({ repairs }, { target }: { target: string }, options) =>
      compactRepair(await (await repairs()).imports(target, options)),
  },
  {
    name: "repair_module_shape",
    mode: "apply",
    changes: "source",
    description: "Reports a module's missing files, and with write creates them.",
    inputSchema: object({ app: string(), module: string(), write: boolean() }, "app", "module"),
    run: async ({ repairs }, input: { app: string; module: string; write?: boolean }, options) =>
      compactRepair(await (await repairs()).moduleShape(input, options)),
  },
];
