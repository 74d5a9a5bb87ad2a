import { schema } from "../../domain/input-schema";
import type { JsonObject } from "../../domain/json";
import { WORKFLOW_NAMES } from "../../domain/operations/workflows";
import type { ApplyWorkflow } from "../change/apply-workflow";
import type { BrowseWorkflows } from "../change/browse-workflows";
import type { PlanWorkflow } from "../change/plan-workflow";
import type { ReportStore } from "../change/report-store";
import type { ValidateChange } from "../change/validate-change";
import type { LazyParts } from "../lazy";
import type { Repairs } from "../repair/repairs";
import { applyResult, planResult, repairResult, validationResult } from "./model-results";
import type { RunnableTool } from "./tool";
import { CURSOR as cursor } from "./tool";

const { string, boolean, object, record } = schema;

export type ChangingUseCases = LazyParts<{
  workflows: BrowseWorkflows;
  plan: PlanWorkflow;
  apply: ApplyWorkflow;
  validate: ValidateChange;
  repairs: Repairs;
  reports: ReportStore;
}>;

export const CHANGING_TOOLS: RunnableTool<ChangingUseCases>[] = [
  {
    name: "list_workflows",
    mode: "plan",
    changes: "nothing",
    description: "Each workflow with its inputs.",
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
    description: `Plans a change and returns its exact diff and planPath; edits nothing. Plan a whole feature as one batch. Workflows: ${WORKFLOW_NAMES.join(", ")}.`,
    inputSchema: object(
      {
        workflow: string(),
        inputs: record(
          'For batch: {"steps":[{"workflow":"add-field","inputs":{"module":"item","field":"size","type":"Int"}}]}; see list_workflows.',
        ),
        out: string(),
        cursor,
      },
      "workflow",
    ),
    async run({ plan }, input: { workflow: string; inputs?: JsonObject; out?: string }, { boundary }) {
      return planResult(await (await plan()).execute({ ...input, boundary }));
    },
  },
  {
    name: "apply_workflow",
    mode: "apply",
    changes: "source",
    description: "Applies a plan to all of its files or none. The workflow undo takes it back by runId.",
    inputSchema: object({ planPath: string(), dryRun: boolean() }, "planPath"),
    async run({ apply, reports }, { planPath, dryRun }: { planPath: string; dryRun?: boolean }, { boundary }) {
      const { diagnostics } = (await reports()).load(planPath).data;
      const report = await (await apply()).plan(planPath, { dryRun, boundary });
      return applyResult(report, Array.isArray(diagnostics) ? diagnostics : []);
    },
  },
  {
    name: "run_validation",
    mode: "apply",
    changes: "reports",
    description:
      "Finish here. Checks a run or a plan: rules, types, and unless builtInOnly the framework's sync and lint. Splits old findings from new.",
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
      return validationResult(report);
    },
  },
  {
    name: "repair_generated",
    mode: "apply",
    changes: "source",
    description: "Regenerates the generated files of an app or lib.",
    inputSchema: object({ app: string() }, "app"),
    run: async ({ repairs }, { app }: { app: string }, options) =>
      repairResult(await (await repairs()).generated(app, options)),
  },
  {
    name: "repair_imports",
    mode: "apply",
    changes: "source",
    description: "Sorts, merges and prunes the imports of an app, lib or package.",
    inputSchema: object({ target: string() }, "target"),
    run: async ({ repairs }, { target }: { target: string }, options) =>
      repairResult(await (await repairs()).imports(target, options)),
  },
  {
    name: "repair_module_shape",
    mode: "apply",
    changes: "source",
    description: "Reports a module's missing files, and with write creates them.",
    inputSchema: object({ app: string(), module: string(), write: boolean() }, "app", "module"),
    run: async ({ repairs }, input: { app: string; module: string; write?: boolean }, options) =>
      repairResult(await (await repairs()).moduleShape(input, options)),
  },
];
