import { summariseBaseline } from "../doctor/comparison";
import { type Diagnostic, statusOf } from "../doctor/diagnostic";
import { type DoctorReport, repairsFor } from "../doctor/report";
import type { NextAction, RanCommand, Status, ValidationReport, Verdict } from "./reports";

/** What the framework's commands found, or why they could not run. */
export interface FrameworkOutcome {
  commands: RanCommand[];
  diagnostics: Diagnostic[];
  /** What the commands that ran left uncovered. */
  notChecked?: string[];
}

type Judgement = Omit<ValidationReport, "schemaVersion" | "runId" | "workflow" | "mode" | "source">;

/** Whether it stopped a command before that could check anything. */
export function isBlocker({ failureScope }: Diagnostic): boolean {
  return failureScope === "environment" || failureScope === "workspace-config";
}

/** `doctor` lists its older findings, and each of the framework's has its `scope`. */
export function judge(doctor: DoctorReport, outcome: FrameworkOutcome, listsBaseline: boolean): Judgement {
  const { commands, diagnostics } = outcome;
  const { workflowDiagnostics, baselineDiagnostics: olderFindings = [] } = doctor;
  if (!workflowDiagnostics)
    throw new Error("Validation needs a doctor report that was compared with an earlier state.");
  const introduced = [...workflowDiagnostics, ...diagnostics.filter(({ scope }) => scope === "workflow")];
  const older = [...olderFindings, ...diagnostics.filter(({ scope }) => scope === "baseline")];
  const baselineSummary = summariseBaseline(older, listsBaseline);
  const baselineDiagnostics = listsBaseline ? older : [];
  const blockers = diagnostics.filter(isBlocker);
  const notChecked = [...(doctor.notChecked ?? []), ...(outcome.notChecked ?? [])];
  const blockedBy = (scope: Diagnostic["failureScope"]): boolean =>
    blockers.some(({ failureScope }) => failureScope === scope);
  const verdictOf = (ran: RanCommand[]): Verdict =>
    ran.length === 0 ? "unknown" : ran.every(({ status }) => status === "passed") ? "passed" : "failed";
  const ifRan = (failed: boolean): Verdict => (failed ? "failed" : commands.length > 0 ? "passed" : "unknown");
  // An error that a command did not list may be the change's own.
  const sourceStatus: Verdict =
    statusOf(introduced) === "passed" && outcome.notChecked?.length ? "unknown" : statusOf(introduced);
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
    notChecked,
    knownBlockers: blockers.map(({ code, message, failureScope, command }) => ({
      code,
      message,
      failureScope,
      command,
      count: 1,
    })),
    commands,
    diagnostics: [...introduced, ...blockers, ...baselineDiagnostics],
    baselineSummary,
    baselineDiagnostics,
    workflowDiagnostics: introduced,
    repairActions,
    nextActions: nextActions.slice(0, 3),
  };
}
