import { VALIDATION_COMMANDS } from "../akan/conventions";
import type { JsonObject } from "../json";

export const SHORT_POLICY = { mode: "apply-first", directSourceEdits: "fallback-only" } as const;

export function validationContract(modes: Record<string, string[]>): JsonObject {
  return {
    schemaVersion: 1,
    reports: ["WorkflowPlan", "WorkflowApplyReport", "WorkflowValidationRunReport", "RepairReport"],
    modes,
    validationCommands: VALIDATION_COMMANDS,
    validationFailureScopes: ["source-change", "workspace-config", "environment", "unknown"],
    artifactChainFields: ["planPath", "runId", "applyReportPath", "validationTarget", "repairReportPath", "next"],
    diagnosticScopes: ["baseline", "workflow", "unknown"],
    validationStatuses: {
      overallStatus: [
        "passed",
        "failed",
        "passed-with-baseline-blockers",
        "blocked-by-workspace-config",
        "blocked-by-environment",
      ],
      builtInStatus: ["passed", "failed"],
      sourceStatus: ["passed", "failed", "unknown"],
      workspaceStatus: ["passed", "failed", "unknown"],
    },
    moduleContextInputs: { module: "required", app: "needed where several apps or libs have the module" },
    generatedFreshnessStatuses: ["fresh", "stale", "missing", "unknown"],
    toolingRolloutGate: {
      builtInChecks: "always run, the type check included; notChecked lists what they could not cover",
      frameworkChecks: "run where the framework's CLI is installed, unless builtInOnly",
    },
    directEditFallbackPolicy: {
      ...SHORT_POLICY,
      applyRequiredWhen: ["A workflow covers the change and its plan has no error."],
      approvalMeaning: "Read the plan's diff and warnings, then apply it.",
      validationRequiredAfterApply: ["run_validation with the apply's validationTarget"],
      fallbackAllowedWhen: ["No workflow covers the change.", "A plan or report lists work to do by hand."],
      baselineDiagnosticsPolicy:
        "Findings from before the change are counted, and listed only with includeBaselineDetails.",
    },
    applyReportFields: [
      "runId",
      "status",
      "changedFiles",
      "generatedFiles",
      "postApplyChecks",
      "diagnostics",
      "nextActions",
    ],
    repairCommands: [
      "akan repair generated --app <app-or-lib>",
      "akan repair format --target <app-or-lib-or-pkg>",
      "akan repair imports --target <app-or-lib-or-pkg>",
      "akan repair dictionary --app <app-or-lib> --module <module>",
      "akan repair module-shape --app <app-or-lib> --module <module> --write",
    ],
  };
}
