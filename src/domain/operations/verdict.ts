import { type Diagnostic, statusOf } from "../doctor/diagnostic";
import { type DoctorReport, repairsFor } from "../doctor/report";
import type { NextAction, RanCommand, Status, ValidationReport, Verdict } from "./reports";

/** What the framework's commands found, or why they could not run. */
export interface FrameworkOutcome {
  commands: RanCommand[];
  diagnostics: Diagnostic[];
}

type Judgement = Omit<ValidationReport, "schemaVersion" | "runId" | "workflow" | "mode" | "source">;

export function judge(doctor: DoctorReport, { commands, diagnostics }: FrameworkOutcome): Judgement {
  const { workflowDiagnostics = [], baselineDiagnostics = [], baselineSummary } = doctor;
  if (!baselineSummary) throw new Error("Validation needs a doctor report that was compared with an earlier state.");
  const introduced = [...workflowDiagnostics, ...diagnostics.filter(({ scope }) => scope === "workflow")];
  const others = diagnostics.filter(({ scope }) => scope !== "workflow");
  const blockers = others.filter(
    ({ failureScope }) => failureScope === "environment" || failureScope === "workspace-config",
  );
  const blockedBy = (scope: Diagnostic["failureScope"]): boolean =>
    blockers.some(({ failureScope }) => failureScope === scope);
  const verdictOf = (ran: RanCommand[]): Verdict =>
    ran.length === 0 ? "unknown" : ran.every(({ status }) => status === "passed") ? "passed" : "failed";
  const ifRan = (failed: boolean): Verdict => (failed ? "failed" : commands.length > 0 ? "passed" : "unknown");
  const isUnexplained = others.length > blockers.length;
  const sourceStatus: Verdict = statusOf(introduced) === "failed" ? "failed" : isUnexplained ? "unknown" : "passed";
  const outcomes: [boolean, ValidationReport["overallStatus"]][] = [
    [sourceStatus !== "passed", "failed"],
    [blockedBy("environment"), "blocked-by-environment"],
    [blockedBy("workspace-config"), "blocked-by-workspace-config"],
    [baselineSummary.status === "failed", "passed-with-baseline-blockers"],
  ];
  const overallStatus = outcomes.find(([applies]) => applies)?.[1] ?? "passed";
  const status: Status = overallStatus === "passed" ? "passed" : "failed";
  const repairActions = repairsFor(introduced);
  const nextActions: NextAction[] = [
    ...repairActions.map(({ command, reason }): NextAction => ({ command, reason, action: "repair" })),
    ...blockers.flatMap(({ command }): NextAction[] =>
      command ? [{ command, reason: "The framework's checks did not run.", action: "blocked" }] : [],
    ),
  ];
  return {
    status,
    overallStatus,
    builtInStatus: statusOf(workflowDiagnostics),
    sourceStatus,
    workspaceStatus: baselineSummary.status === "failed" ? "failed" : ifRan(blockedBy("workspace-config")),
    validationCommandsStatus: verdictOf(commands),
    baselineStatus: baselineSummary.status,
    summary: {
      sourceChange: sourceStatus,
      generatedSync: verdictOf(commands.filter(({ kind }) => kind === "sync")),
      validationCommands: verdictOf(commands),
      baseline: baselineSummary.status,
      workspaceConfig: ifRan(blockedBy("workspace-config")),
      environment: ifRan(blockedBy("environment")),
    },
    knownBlockers: blockers.map(({ code, message, failureScope, command }) => ({
      code,
      message,
      failureScope,
      command,
      count: 1,
    })),
    commands,
    diagnostics: [...introduced, ...others, ...baselineDiagnostics],
    baselineSummary,
    baselineDiagnostics,
    workflowDiagnostics: introduced,
    repairActions,
    nextActions: nextActions.slice(0, 3),
  };
}
