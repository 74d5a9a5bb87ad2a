import { type Diagnostic, describeDiagnostic } from "../../../domain/doctor/diagnostic";
import type { ValidationReport } from "../../../domain/operations/reports";
import type { ValidateChange } from "../../change/validate-change";
import type { Lazy } from "../../lazy";
import type { ChangeTracker } from "./change-tracker";

const LISTED_FINDINGS = 40;

export interface CheckResult {
  /** What the run brought. */
  findings: Diagnostic[];
  /** Checks that could not run, and errors that cannot be laid at the run's door. */
  problems: string[];
  older: Diagnostic[];
}

export function listFindings(findings: readonly Diagnostic[]): string {
  const rest = findings.length > LISTED_FINDINGS ? [`… and ${findings.length - LISTED_FINDINGS} more.`] : [];
  return [...findings.slice(0, LISTED_FINDINGS).map((finding) => `- ${describeDiagnostic(finding)}`), ...rest].join(
    "\n",
  );
}

/** Checks what a run has changed so far. */
export class SelfCheck {
  private lastFrameworkRun?: { revision: number; findings: Diagnostic[] };

  constructor(
    private readonly validate: Lazy<ValidateChange>,
    private readonly tracker: ChangeTracker,
  ) {}

  /** The framework's checks are slow, so their result holds until something changes. */
  sawValidation({ commands = [], workflowDiagnostics = [] }: Partial<ValidationReport>): void {
    if (commands.length > 0)
      this.lastFrameworkRun = {
        revision: this.tracker.revision,
        findings: workflowDiagnostics.filter(({ command }) => command),
      };
  }

  async run(
    signal: AbortSignal,
    mayRunFramework: boolean,
    onProgress?: (message: string) => void,
  ): Promise<CheckResult> {
    const { earlier } = await this.tracker.changes();
    const known = this.lastFrameworkRun?.revision === this.tracker.revision ? this.lastFrameworkRun : undefined;
    const report = await (await this.validate()).check(
      {
        workflow: "akan code",
        source: { type: "changed-files" },
        earlier,
      },
      {
        signal,
        onProgress,
        includeBaselineDetails: true,
        builtInOnly: !mayRunFramework || known !== undefined || earlier.size === 0,
      },
    );
    this.sawValidation(report);
    const unplaced = report.diagnostics.filter(({ scope }) => scope !== "workflow" && scope !== "baseline");
    return {
      findings: [...report.workflowDiagnostics, ...(known?.findings ?? [])],
      problems: unplaced
        .slice(0, LISTED_FINDINGS)
        .map((problem) => (problem.path ? `Not in a changed file: ${describeDiagnostic(problem)}` : problem.message)),
      older: report.baselineDiagnostics,
    };
  }
}
