import { dependsOn } from "../../domain/akan/dependencies";
import { changedSourceRule } from "../../domain/doctor/rules/changed-source";
import type { ValidationReport } from "../../domain/operations/reports";
import { type FrameworkOutcome, judge } from "../../domain/operations/verdict";
import type { Baselines, RunBaseline } from "../doctor/baselines";
import type { RunDoctor } from "../doctor/run-doctor";
import type { FrameworkChecks, RunOptions } from "../framework/framework-checks";
import type { Projects } from "../project/projects";
import type { ChangeWriter } from "./change-writer";
import type { ReportStore } from "./report-store";

export interface ValidateOptions extends RunOptions {
  includeBaselineDetails?: boolean;
  /** Leaves out the framework's commands, which run the workspace's code. */
  builtInOnly?: boolean;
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

  async check({ workflow, source, app, earlier }: RunBaseline, options: ValidateOptions): Promise<ValidationReport> {
    const paths = [...earlier.keys()];
    // The sync comes first, so that the built-in checks see its files.
    const outcome: FrameworkOutcome = options.builtInOnly
      ? { commands: [], diagnostics: [] }
      : await this.framework.run(await this.commandsFor(paths, app), paths, options);
    const { includeBaselineDetails } = options;
    const report = await this.doctor.execute({
      strict: true,
      earlier,
      includeBaselineDetails,
      extraRules: [changedSourceRule(paths)],
    });
    const judged = judge(report, outcome);
    if (paths.length === 0 && source.type !== "changed-files") {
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

  private async commandsFor(paths: string[], app?: string): Promise<string[][]> {
    const project = await this.projects.open();
    const touched = project.scopes.filter(
      (scope) => scope.name === app || paths.some((path) => project.scopeAt(path) === scope),
    );
    // Release 3.0 type-checks apps only, so a lib is checked through the apps that use it.
    const apps = project.scopes.filter(
      (scope) =>
        scope.type === "app" &&
        touched.some((other) => other === scope || (other.type === "lib" && dependsOn(project, scope, other))),
    );
    return [
      ...touched.toReversed().map(({ name }) => ["sync", name]),
      ...touched.map(({ name }) => ["lint", name, "--fix", "false"]),
      ...(apps.length > 0 ? apps : touched).map(({ name }) => ["typecheck", name]),
    ];
  }
}
