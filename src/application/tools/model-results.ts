// A model's context is scarce, so its results say each thing once. The stored plan and report have everything.

import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { addTo } from "../../domain/groups";
import type { JsonObject } from "../../domain/json";
import type {
  ApplyReport,
  Plan,
  PredictedChange,
  RanCommand,
  RepairReport,
  ValidationReport,
} from "../../domain/operations/reports";
import { SHORT_POLICY as policy } from "../../domain/operations/validation-contract";
import { parentPath } from "../../domain/project/paths";
import { count } from "../../domain/text/words";

function withoutOutput(commands: RanCommand[]): RanCommand[] {
  return commands.map((command) => ({ ...command, stdout: undefined }));
}

/** The diff names each file, so the files that are created in one folder become one entry. */
function byFolder(changes: PredictedChange[]): PredictedChange[] {
  const groups = new Map<string, PredictedChange[]>();
  for (const change of changes) {
    const key = change.action === "create" ? `${parentPath(change.target)}/` : change.target;
    addTo(groups, key, change);
  }
  return [...groups].flatMap(([target, group]) =>
    group.length === 1
      ? group
      : { target, action: "create", reason: `${count(group.length, "file")}; see diff.`, applyScope: "auto" },
  );
}

export function planResult(plan: Plan): JsonObject {
  const { workflow, inputs, predictedChanges, steps, approval } = plan;
  return {
    ...plan,
    ...(workflow === "batch" && { inputs: { app: inputs.app }, predictedChanges: byFolder(predictedChanges) }),
    steps: steps.map((step) => ({ ...step, description: undefined })),
    next: approval.canApplyWith && { tool: "apply_workflow", args: approval.canApplyWith },
    policy,
  };
}

/** Replaces the warnings that a batch's plan has already listed with one that counts them. */
function withoutRepeats({ workflow, diagnostics, runId }: ApplyReport, planned: readonly unknown[]): Diagnostic[] {
  const seen = new Set(workflow === "batch" ? planned.map((found) => JSON.stringify(found)) : []);
  const fresh = diagnostics.filter((found) => found.severity === "error" || !seen.has(JSON.stringify(found)));
  if (fresh.length === diagnostics.length) return diagnostics;
  const repeats = count(diagnostics.length - fresh.length, "warning");
  const message = `Still open: ${repeats} of the plan. To list them again: akan workflow report ${runId}`;
  return [...fresh, { severity: "warning", code: "workflow-plan-warnings", message }];
}

/** `planned` is the diagnostics of the stored plan. */
export function applyResult(report: ApplyReport, planned: readonly unknown[]): JsonObject {
  const { postApplyChecks, plan, diff, nextActions, validationTarget } = report;
  const message = `${count(postApplyChecks.length, "file")} parsed.`;
  return {
    ...report,
    diagnostics: withoutRepeats(report, planned),
    // A check that fails writes nothing, so the checks of a written change all say the same.
    postApplyChecks: postApplyChecks.slice(0, 1).map((check) => ({ ...check, target: "changedFiles", message })),
    plan: { workflow: plan.workflow, planPath: plan.planPath },
    diff: report.mode === "dry-run" ? diff : undefined,
    // These would repeat `recommendedValidationCommands` and `next`.
    commands: [],
    nextActions: nextActions.filter(({ action }) => action !== "validate"),
    next: nextActions.length > 0 ? { tool: "run_validation", args: { runIdOrPlan: validationTarget } } : undefined,
    policy,
  };
}

export function validationResult(report: ValidationReport): JsonObject {
  const repairs = new Set(report.repairActions.map(({ command }) => command));
  return {
    ...report,
    commands: withoutOutput(report.commands),
    nextActions: report.nextActions.filter(({ command }) => !repairs.has(command)),
  };
}

export function repairResult(report: RepairReport): JsonObject {
  return {
    ...report,
    commands: withoutOutput(report.commands),
    next: { tool: "doctor_workspace", args: { strict: true } },
  };
}
