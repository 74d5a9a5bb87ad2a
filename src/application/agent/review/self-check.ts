import { type Diagnostic, describeDiagnostic } from "../../../domain/doctor/diagnostic";
import type { ValidationReport } from "../../../domain/operations/reports";
import type { ValidateChange } from "../../change/validate-change";
import type { Lazy } from "../../lazy";
import type { ChangeTracker } from "./change-tracker";
import type { DevLogs } from "./dev-logs";

const LISTED_FINDINGS = 40;

export interface CheckResult {
  /** What the prompt's changes brought. */
  findings: Diagnostic[];
  /** The checks that could not run, or not in full. */
  problems: string[];
  older: Diagnostic[];
}

export function listFindings(findings: readonly Diagnostic[]): string {
  const rest = findings.length > LISTED_FINDINGS ? [`… and ${findings.length - LISTED_FINDINGS} more.`] : [];
  return [...findings.slice(0, LISTED_FINDINGS).map((finding) => `- ${describeDiagnostic(finding)}`), ...rest].join(
    "\n",
  );
}

/** Checks what a prompt has changed so far. */
export class SelfCheck {
  /** The framework's commands and the type check are slow, so their results hold until something changes. */
  private passed?: { state: string; commands: string[] };
  private last?: { state: string; mayRunFramework: boolean; report: ValidationReport };

  constructor(
    private readonly validate: Lazy<ValidateChange>,
    private readonly tracker: ChangeTracker,
    private readonly logs: DevLogs,
  ) {}

  sawValidation({ commands = [] }: Partial<ValidationReport>): void {
    const passed = commands.filter(({ status }) => status === "passed").map(({ command }) => command);
    this.passed = { state: this.tracker.state, commands: passed };
  }

  async run(
    signal: AbortSignal,
    mayRunFramework: boolean,
    onProgress?: (message: string) => void,
  ): Promise<CheckResult> {
    const { tracker } = this;
    const { earlier } = await tracker.changes();
    const isKnown =
      earlier.size > 0 && this.last?.state === tracker.state && this.last.mayRunFramework === mayRunFramework;
    const report =
      (isKnown && this.last?.report) ||
      (await (
        await this.validate()
      ).check(
        { workflow: "akan code", source: { type: "changed-files" }, earlier },
        {
          signal,
          onProgress,
          includeBaselineDetails: true,
          builtInOnly: !mayRunFramework || earlier.size === 0,
          passed: this.passed?.state === tracker.state ? this.passed.commands : [],
          watch: (work) => tracker.watch(work),
        },
      ));
    this.last = { state: tracker.state, mayRunFramework, report };
    const failedBefore = report.commands.filter(
      ({ status, command }) =>
        status === "failed" && report.baselineDiagnostics.some((older) => older.command === command),
    );
    const logged = earlier.size > 0 ? await this.logs.newErrors(tracker.changedAt, signal) : [];
    return {
      findings: [...report.workflowDiagnostics, ...logged],
      problems: [
        ...report.knownBlockers.map(({ message }) => message),
        ...(report.notChecked ?? []).map((gap) => `Not checked: ${gap}`),
        ...failedBefore.map(({ command }) => `${command} fails on errors that were there before.`),
      ],
      older: report.baselineDiagnostics,
    };
  }
}
