import { isGenerated } from "../../domain/akan/conventions";
import { usesCodeOf } from "../../domain/akan/dependencies";
import type { Scope } from "../../domain/akan/module";
import { type Diagnostic, locationOf } from "../../domain/doctor/diagnostic";
import type { DoctorReport } from "../../domain/doctor/report";
import { describeError, Failure } from "../../domain/failure";
import { attributed } from "../../domain/operations/attribution";
import type { ValidationReport } from "../../domain/operations/reports";
import { type FrameworkOutcome, isBlocker, judge } from "../../domain/operations/verdict";
import type { Project } from "../../domain/project/project";
import { filesIn, walk } from "../../domain/project/walk";
import type { Baselines, RunBaseline } from "../doctor/baselines";
import type { TypeOrder } from "../doctor/check-types";
import type { EarlierTexts } from "../doctor/earlier-state";
import type { DoctorRequest, RunDoctor } from "../doctor/run-doctor";
import type { FrameworkChecks, RunOptions } from "../framework/framework-checks";
import type { Projects } from "../project/projects";
import type { ChangeWriter } from "./change-writer";
import type { ReportStore } from "./report-store";

export interface ValidateOptions extends RunOptions {
  includeBaselineDetails?: boolean;
  /** Leaves out the framework's commands, which run the workspace's code. The rules and the type check still run. */
  builtInOnly?: boolean;
}

export interface CheckOptions extends ValidateOptions {
  /** Command lines of the framework that have passed on the files as they are. */
  passed?: readonly string[];
  /** Wraps the framework's commands, which write generated files. */
  watch?<T>(work: () => Promise<T>): Promise<T>;
}

const NO_OUTCOME: FrameworkOutcome = { commands: [], diagnostics: [], notChecked: [] };

/** Release 3.0 type-checks apps only, so a lib is checked through the apps that use it. */
function typecheckCommands(project: Project, touched: readonly Scope[]): string[][] {
  const apps = project.scopes.filter(
    (scope) => scope.type === "app" && touched.some((other) => usesCodeOf(project, scope, other)),
  );
  return (apps.length > 0 ? apps : touched).map(({ name }) => ["typecheck", name]);
}

function generatedTexts(project: Project, scopes: readonly Scope[]): Map<string, string | undefined> {
  const paths = scopes.flatMap((scope) =>
    walk(project, scope.path)
      .flatMap(filesIn)
      .filter((path) => isGenerated(path, scope)),
  );
  return new Map(paths.map((path) => [path, project.text(path)]));
}

export class ValidateChange {
  constructor(
    private readonly projects: Projects,
    private readonly doctor: RunDoctor,
    private readonly baselines: Baselines,
    private readonly framework: FrameworkChecks,
    private readonly writer: ChangeWriter,
    private readonly store: ReportStore,
  ) {}

  /** Validates a run or a plan, and stores the report. */
  async execute(runIdOrPlan: string, options: ValidateOptions = {}): Promise<ValidationReport> {
    return this.store.keep(await this.check(await this.baselines.ofRun(runIdOrPlan), options));
  }

  async check({ workflow, source, app, earlier }: RunBaseline, options: CheckOptions): Promise<ValidationReport> {
    const { signal, onProgress, includeBaselineDetails = false } = options;
    const changedPaths = [...earlier.keys()];
    const project = await this.projects.open();
    const touched = project.scopes.filter(
      (scope) => scope.name === app || changedPaths.some((path) => project.scopeAt(path) === scope),
    );
    const beforeSync = options.builtInOnly ? new Map() : generatedTexts(project, touched);
    // The sync comes first, so that the built-in checks see its files.
    const outcomes = [
      await this.runFramework(
        [
          ...touched.toReversed().map(({ name }) => ["sync", name]),
          ...touched.map(({ name }) => ["lint", name, "--fix", "false"]),
        ],
        options,
      ),
    ];
    const synced = await this.projects.open();
    // The "before" state needs the generated files from before the sync, to match the earlier sources.
    const regenerated = [...beforeSync].filter(([path, text]) => synced.text(path) !== text);
    const past: EarlierTexts = new Map([...regenerated, ...earlier]);
    const request: DoctorRequest = {
      strict: true,
      earlier: past,
      includeBaselineDetails: true,
    };
    const reach = changedPaths.length > 0 ? "changed" : "all";
    let report = await this.examine(request, { reach, signal, onProgress });
    // The framework's slower type check runs only where ours could not see everything.
    if (report.notChecked?.length && !outcomes.some(({ diagnostics }) => diagnostics.some(isBlocker))) {
      const { commands, diagnostics } = await this.runFramework(typecheckCommands(synced, touched), options);
      const placeOf = (error: Diagnostic): string => `${error.code} ${locationOf(error)}`;
      const ours = new Set(report.diagnostics.map(placeOf));
      outcomes.push({ commands, diagnostics: diagnostics.filter((error) => !ours.has(placeOf(error))) });
      if (commands.length > 0 && !diagnostics.some(isBlocker)) report = { ...report, notChecked: [] };
    }
    const facts = { changedPaths, isIgnored: (path: string) => synced.isIgnored(path) };
    const outcome: FrameworkOutcome = {
      commands: outcomes.flatMap(({ commands }) => commands),
      diagnostics: outcomes.flatMap(({ diagnostics }) => diagnostics).map((error) => attributed(error, facts)),
      notChecked: outcomes.flatMap(({ notChecked = [] }) => notChecked),
    };
    const judged = judge(report, outcome, includeBaselineDetails);
    if (changedPaths.length === 0 && source.type !== "changed-files") {
      judged.diagnostics.push({
        severity: "warning",
        code: "workflow-nothing-applied",
        message: "This plan or run has changed no file, so only the workspace as it stands was checked.",
      });
    }
    return {
      schemaVersion: 1,
      runId: this.writer.newRunId("validation"),
      workflow,
      mode: "validate",
      source,
      ...judged,
    };
  }

  private async examine(request: DoctorRequest, types: TypeOrder): Promise<DoctorReport> {
    try {
      return await this.doctor.execute({ ...request, types });
    } catch (error) {
      if (!(error instanceof Failure) || error.code !== "types-unavailable") throw error;
      return { ...(await this.doctor.execute(request)), notChecked: [describeError(error)] };
    }
  }

  private async runFramework(commands: string[][], options: CheckOptions): Promise<FrameworkOutcome> {
    if (options.builtInOnly) return NO_OUTCOME;
    const { passed = [], watch } = options;
    const due = commands.filter((args) => !passed.includes(this.framework.lineOf(args)));
    const run = (): Promise<FrameworkOutcome> => this.framework.run(due, options);
    return watch && due.length > 0 && this.framework.isInstalled ? watch(run) : run();
  }
}
