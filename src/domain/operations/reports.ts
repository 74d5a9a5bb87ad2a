import type { ChangedFile } from "../change/change-set";
import type { BaselineSummary } from "../doctor/comparison";
import type { Diagnostic, RepairAction } from "../doctor/diagnostic";
import type { JsonObject } from "../json";
import type { InputSpec } from "./input-spec";
import type { ShownStep } from "./workflow";

export type Status = "passed" | "failed";
export type Verdict = Status | "unknown";

export interface Command {
  command: string;
  reason: string;
  kind?: "sync" | "lint" | "typecheck" | "doctor" | "custom";
}

export interface RanCommand extends Command {
  status: Status;
  exitCode: number;
  failureScope?: Diagnostic["failureScope"];
  /** The end of what it printed, on either stream. */
  stdout?: string;
}

export interface NextAction {
  command: string;
  reason: string;
  action?: "validate" | "manual-review" | "repair" | "blocked";
}

export interface PredictedChange {
  target: string;
  action: "create" | "modify" | "remove" | "sync";
  reason: string;
  applyScope?: "auto" | "generated-sync";
}

interface Outlook {
  schemaVersion: 1;
  optionalSurfaces: Record<string, "include" | "skip">;
  steps: (ShownStep & { description: string })[];
  predictedChanges: PredictedChange[];
  validation: Command[];
}

export interface WorkflowSpec extends Outlook {
  name: string;
  description: string;
  whenToUse: string;
  inputs: Record<string, InputSpec>;
  completionCriteria: readonly string[];
}

export interface Plan extends Outlook {
  workflow: string;
  mode: "plan";
  status: Status;
  inputs: JsonObject;
  diff: string;
  /** A digest of the text that the plan inserts and removes. Apply refuses where that text would now be different. */
  editsDigest?: string;
  diagnostics: Diagnostic[];
  recommendations: never[];
  requiresApproval: true;
  approval: { required: true; meaning: string; applyTool: "apply_workflow"; canApplyWith?: { planPath: string } };
  /** Where it is stored, if it is. */
  planPath?: string;
}

/** What every run that may write reports. */
interface ChangeReport {
  schemaVersion: 1;
  runId: string;
  status: Status;
  changedFiles: ChangedFile[];
  generatedFiles: ChangedFile[];
  diff?: string;
  diagnostics: Diagnostic[];
  nextActions: NextAction[];
}

export interface ApplyReport extends ChangeReport {
  applyReportPath: string;
  validationTarget: string;
  workflow: string;
  mode: "apply" | "dry-run";
  summary: { sourceFilesChanged: number; generatedFilesSynced: number };
  appliedCommands: never[];
  recommendedValidationCommands: Command[];
  commands: Command[];
  postApplyChecks: { code: string; target: string; status: Status; message: string }[];
  recommendations: never[];
  plan: Omit<Plan, "diff">;
}

export interface RepairReport extends ChangeReport {
  repairReportPath: string;
  command: string;
  kind: string;
  target: string | null;
  repairActions: RepairAction[];
  commands: RanCommand[];
  syncedAt?: string;
}

export interface ValidationReport {
  schemaVersion: 1;
  runId: string;
  workflow: string;
  mode: "validate";
  source: { type: "plan" | "apply-report" | "run-report" | "changed-files"; path?: string; runId?: string };
  status: Status;
  overallStatus: Status | "passed-with-baseline-blockers" | "blocked-by-workspace-config" | "blocked-by-environment";
  /** The checks that need no framework, judged by new findings alone. */
  builtInStatus: Status;
  sourceStatus: Verdict;
  workspaceStatus: Verdict;
  validationCommandsStatus: Verdict;
  baselineStatus: Verdict;
  summary: Record<
    "sourceChange" | "generatedSync" | "validationCommands" | "baseline" | "workspaceConfig" | "environment",
    Verdict
  >;
  /** What the checks that ran could not cover, and why. Reports of earlier releases lack it. */
  notChecked?: string[];
  knownBlockers: (Pick<Diagnostic, "code" | "message" | "failureScope" | "command"> & { count: number })[];
  commands: RanCommand[];
  diagnostics: Diagnostic[];
  baselineSummary: BaselineSummary;
  baselineDiagnostics: Diagnostic[];
  workflowDiagnostics: Diagnostic[];
  repairActions: RepairAction[];
  nextActions: NextAction[];
}

export type RunReport = ApplyReport | RepairReport | ValidationReport;
