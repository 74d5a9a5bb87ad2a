import { isGenerated } from "../../domain/akan/conventions";
import type { AnyChange } from "../../domain/change/change-set";
import { type Diagnostic, statusOf } from "../../domain/doctor/diagnostic";
import { repairsFor } from "../../domain/doctor/report";
import { describeError, Failure } from "../../domain/failure";
import { changedFiles, failureDiagnostic } from "../../domain/operations/describe";
import type { RanCommand, RepairReport } from "../../domain/operations/reports";
import type { FrameworkOutcome } from "../../domain/operations/verdict";
import type { ChangeMaker, ChangeRequest } from "../change/change-maker";
import { diagnosticsOf } from "../change/change-maker";
import type { ChangeWriter } from "../change/change-writer";
import { type ReportStore, runPath } from "../change/report-store";
import type { FrameworkChecks, RunOptions } from "../framework/framework-checks";
import type { Files } from "../ports/files";
import type { Host } from "../ports/host";
import type { Projects } from "../project/projects";
import { watchRewrites } from "./rewrites";

export interface RepairOptions extends RunOptions {
  /** The folder that it may change; the whole workspace where absent. */
  boundary?: string;
}

/** One repair: our own edits, then the framework's commands. */
export interface RepairJob {
  kind: string;
  command: string;
  target?: string;
  /** Each step is made or refused on its own. */
  plan?: ChangeRequest["plan"];
  /** Arguments of the framework's commands, and the folders that those work on. */
  framework?: { commands: string[][]; folders: string[] };
  /** It changes no file, so it needs no lock and works in a read-only folder. */
  onlyReports?: boolean;
  /** Scopes whose generated files it refreshes. */
  synced?: string[];
}

/** Makes a repair one change that can be undone, whoever writes the files. */
export class RepairRunner {
  constructor(
    private readonly projects: Projects,
    private readonly maker: ChangeMaker,
    private readonly writer: ChangeWriter,
    private readonly framework: FrameworkChecks,
    private readonly store: ReportStore,
    private readonly host: Pick<Host, "now">,
    private readonly files: Files,
  ) {}

  async run(job: RepairJob, options: RepairOptions): Promise<RepairReport> {
    const { kind, plan = [], framework, onlyReports } = job;
    const { boundary } = options;
    for (const folder of framework?.folders ?? []) this.writer.confine(folder, boundary);
    let outcome: FrameworkOutcome = { commands: [], diagnostics: [] };
    const afterwards = async (): Promise<AnyChange[]> => {
      const compare = watchRewrites(this.projects, this.files, this.writer.kept);
      const ran = await this.runFramework(framework?.commands ?? [], options);
      const { changes, warnings } = compare();
      outcome = { ...ran, diagnostics: [...ran.diagnostics, ...warnings] };
      return changes;
    };
    const request = { name: kind, plan, keepsGoing: true, boundary, afterwards: framework && afterwards };
    const made = await (onlyReports ? this.maker.preview(request) : this.maker.makeOrThrow(request));
    return this.report(
      made.runId,
      job,
      made.changes,
      [...diagnosticsOf(made), ...outcome.diagnostics],
      outcome.commands,
    );
  }

  private async runFramework(commands: string[][], options: RunOptions): Promise<FrameworkOutcome> {
    try {
      return await this.framework.run(commands, options);
    } catch (error) {
      // A command that failed or was cancelled may have written too, and the report names the run that takes it back.
      const failure = error instanceof Failure ? error : new Failure("framework-command-failed", describeError(error));
      return { commands: [], diagnostics: [failureDiagnostic(failure)] };
    }
  }

  private report(
    runId: string,
    { kind, command, target, synced }: RepairJob,
    changes: AnyChange[],
    diagnostics: Diagnostic[],
    commands: RanCommand[],
  ): Promise<RepairReport> {
    const project = this.projects.layout();
    const isSynced = ({ path }: AnyChange): boolean => isGenerated(path, project.scopeAt(path));
    const sources = changes.filter((change) => !isSynced(change));
    const status = statusOf(diagnostics);
    const syncedAt = synced && status === "passed" ? this.host.now().toISOString() : undefined;
    const generatedFiles = changedFiles(changes.filter(isSynced), "Regenerated.");
    const report: RepairReport = {
      schemaVersion: 1,
      runId,
      repairReportPath: runPath(runId),
      command,
      kind,
      target: target ?? null,
      status,
      diagnostics,
      repairActions: repairsFor(diagnostics),
      nextActions: changes.length > 0 ? [{ command: `akan workflow undo ${runId}`, reason: "Take it back." }] : [],
      commands,
      changedFiles: changedFiles(sources, kind),
      generatedFiles,
      syncedAt,
      diff: this.writer.diff(sources),
    };
    return this.store.keep(report, () => {
      for (const name of syncedAt ? (synced ?? []) : [])
        this.store.saveSync(name, { schemaVersion: 1, target: name, status, syncedAt, command, runId, generatedFiles });
    });
  }
}
