import { isSourceFile } from "../../domain/akan/conventions";
import { type Diagnostic, statusOf } from "../../domain/doctor/diagnostic";
import { Failure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import { actionsAfter, changedFiles, targetsOf, validationCommands } from "../../domain/operations/describe";
import type { ApplyReport } from "../../domain/operations/reports";
import { loadWorkflow } from "../../domain/operations/workflows";
import type { ChangeMaker, Drafted, MadeChange } from "./change-maker";
import { diagnosticsOf } from "./change-maker";
import { planOf } from "./plan-workflow";
import { type ReportStore, runPath } from "./report-store";
import type { WorkflowInputs } from "./workflow-inputs";

export interface ApplyOptions {
  dryRun?: boolean;
  /** The folder that it may change; the whole workspace where absent. */
  boundary?: string;
}

interface ApplyRequest {
  workflow: string;
  inputs: JsonObject;
  planPath?: string;
  editsDigest?: string | null;
  /** The diff that the plan showed. */
  diff?: string | null;
  /** The stored plan reported an error. */
  isRefused?: boolean;
}

/** The error codes that a workflow gives when its change has already been made. */
const ALREADY_DONE = /-exists$|^(primitive-field|primitive-enum-value|rename-key-source)-missing$/;

function inFileOrder(diff: string): string {
  return diff
    .split(/^(?=--- .*\n\+\+\+ )/m)
    .sort()
    .join("");
}

export class ApplyWorkflow {
  constructor(
    private readonly checker: WorkflowInputs,
    private readonly maker: ChangeMaker,
    private readonly store: ReportStore,
  ) {}

  /** Rebuilds the edits from the plan's workflow and inputs. Nothing else in the file is acted on. */
  async plan(reference: string, options: ApplyOptions = {}): Promise<ApplyReport> {
    const { path, data } = this.store.loadRun(reference);
    const { mode, workflow, inputs, editsDigest, diff, diagnostics } = data;
    if (mode !== "plan" || !workflow) throw new Failure("workflow-plan-invalid", `${path} is not a plan.`, { path });
    const isRefused = diagnostics?.some(({ severity }) => severity === "error");
    return this.apply({ workflow, inputs: inputs ?? {}, planPath: path, editsDigest, diff, isRefused }, options);
  }

  /** Plans and applies in one step. */
  direct(workflow: string, inputs: JsonObject, options: ApplyOptions = {}): Promise<ApplyReport> {
    return this.apply({ workflow, inputs }, options);
  }

  private async apply(given: ApplyRequest, { dryRun = false, boundary }: ApplyOptions): Promise<ApplyReport> {
    const { inputs, change } = await this.checker.check(await loadWorkflow(given.workflow), given.inputs);
    const order = { ...given, inputs };
    const mode = dryRun ? "dry-run" : "apply";
    const request = { amend: (drafted: Drafted) => this.agreed(order, drafted), ...change, name: mode, boundary };
    return this.report(mode, order, await (dryRun ? this.maker.preview(request) : this.maker.make(request)));
  }

  /** The drafted changes, if they are the ones that the plan showed. */
  private agreed(
    { workflow, inputs, planPath, editsDigest, diff, isRefused }: ApplyRequest,
    drafted: Drafted,
  ): Drafted {
    const instead = (severity: Diagnostic["severity"], code: string, message: string): Drafted => ({
      ...drafted,
      changes: [],
      diagnostics: [{ severity, code, message }],
    });
    const error = drafted.diagnostics.find(({ severity }) => severity === "error");
    const earlier =
      planPath && !isRefused && ALREADY_DONE.test(error?.code ?? "") && this.store.appliedRun({ workflow, inputs });
    if (earlier)
      return instead("warning", "workflow-already-applied", `This plan was applied as ${earlier}, so nothing changed.`);
    if (error) return drafted;
    if (isRefused)
      return instead("error", "workflow-plan-invalid", "This plan holds an error, so it applies nothing. Plan again.");
    // The digest still matches after unrelated edits to the files. But it depends on the order of a workflow's edits,
    // which can differ between versions, so an equal diff is accepted too.
    const hasSameDigest = !editsDigest || editsDigest === drafted.editsDigest;
    if (!hasSameDigest && !(diff && inFileOrder(diff) === inFileOrder(this.maker.diff(drafted.changes)))) {
      return instead(
        "error",
        "workflow-plan-stale",
        "The files or the plan have changed, and it would now make other edits than it showed. Plan again.",
      );
    }
    return drafted.changes.length > 0
      ? drafted
      : instead("warning", "workflow-already-applied", "The files are already as this would leave them.");
  }

  private async report(mode: ApplyReport["mode"], order: ApplyRequest, made: MadeChange): Promise<ApplyReport> {
    const { workflow, inputs, planPath } = order;
    const { runId, changes } = made;
    const diagnostics = diagnosticsOf(made);
    const isWritten = mode === "apply" && changes.length > 0;
    const targets = targetsOf(inputs.app, changes);
    const commands = isWritten ? validationCommands(targets) : [];
    const parsed = changes.filter(
      ({ path, after }) => workflow !== "undo" && after !== undefined && isSourceFile(path),
    );
    const report: ApplyReport = {
      schemaVersion: 1,
      runId,
      applyReportPath: runPath(runId),
      validationTarget: runPath(runId),
      workflow,
      mode,
      status: statusOf(diagnostics),
      diagnostics,
      summary: { sourceFilesChanged: changes.length, generatedFilesSynced: 0 },
      changedFiles: changedFiles(changes, workflow),
      generatedFiles: [],
      appliedCommands: [],
      recommendedValidationCommands: commands,
      commands,
      postApplyChecks: parsed.map(({ path }) => ({
        code: "workflow-post-apply-file-valid",
        target: path,
        status: "passed",
        message: "Parses.",
      })),
      recommendations: [],
      nextActions: isWritten ? actionsAfter(runId, targets, changes) : [],
      plan: { ...planOf(await loadWorkflow(workflow), inputs, { ...made, diagnostics }), planPath },
      diff: this.maker.diff(changes),
    };
    return this.store.keep(report, () => {
      if (!isWritten) return;
      this.store.markApplied({ workflow, inputs }, runId);
      if (workflow === "undo") this.store.markUndone(String(inputs.runId));
    });
  }
}
