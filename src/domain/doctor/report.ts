import { predatesRelease3 } from "../akan/framework-version";
import type { Freshness } from "../akan/freshness";
import type { ProjectLayout } from "../project/project";
import type { BaselineSummary } from "./comparison";
import type { Diagnostic, RepairAction } from "./diagnostic";

export interface DoctorReport {
  schemaVersion: 1;
  repoName: string;
  root: string;
  strict: boolean;
  status: "passed" | "failed";
  diagnostics: Diagnostic[];
  generatedFiles: string[];
  generatedFilesFreshness: Freshness;
  validationCommands: string[];
  repairActions: RepairAction[];
  /** With a type check: what it could not cover, and why. */
  notChecked?: string[];
  /** The next three appear only where findings were compared with an earlier state. */
  baselineSummary?: BaselineSummary;
  baselineDiagnostics?: Diagnostic[];
  workflowDiagnostics?: Diagnostic[];
}

export interface IosReport {
  schemaVersion: 1;
  kind: "ios";
  repoName: string;
  status: "passed" | "failed";
  diagnostics: Diagnostic[];
}

const GENERAL_REPAIRS: RepairAction[] = [
  {
    kind: "generated",
    command: "akan repair generated --app <app-or-lib>",
    reason: "Refresh the generated files.",
    safeToRun: true,
  },
  {
    kind: "format",
    command: "akan repair format --target <app-or-lib-or-pkg>",
    reason: "Format the source.",
    safeToRun: true,
  },
];

/** Our generated files are those of 3.0, so an earlier workspace is not advised to write them. */
export function generalRepairs(project: ProjectLayout): RepairAction[] {
  return predatesRelease3(project) ? GENERAL_REPAIRS.filter(({ kind }) => kind !== "generated") : GENERAL_REPAIRS;
}

/** Each repair once, in the order of the findings. */
export function repairsFor(diagnostics: readonly Diagnostic[]): RepairAction[] {
  const repairs = diagnostics.flatMap(({ repairActions }) => repairActions ?? []);
  return [...new Map(repairs.map((repair) => [repair.command, repair])).values()];
}
