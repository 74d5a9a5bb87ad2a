import { isGenerated } from "../../domain/akan/conventions";
import { combine, type FileChange } from "../../domain/change/change-set";
import { type Diagnostic, statusOf } from "../../domain/doctor/diagnostic";
import { repairsFor } from "../../domain/doctor/report";
import { Draft } from "../../domain/editing/draft";
import { settleLayout } from "../../domain/editing/line-breaking";
import { attempt, Failure } from "../../domain/failure";
import { changedFiles, failureDiagnostic } from "../../domain/operations/describe";
import type { RanCommand, RepairReport } from "../../domain/operations/reports";
import { UNREADABLE } from "../../domain/project/file-tree";
import { textFilesOf } from "../../domain/project/source-files";
import { recoveryWarnings } from "../change/apply-workflow";
import type { ChangeWriter, Transaction } from "../change/change-writer";
import { type ReportStore, runPath } from "../change/report-store";
import type { FrameworkChecks, RunOptions } from "../framework/framework-checks";
import type { Host } from "../ports/host";
import type { Projects } from "../project/projects";

export interface RepairOptions extends RunOptions {
  /** The folder that it may change; the whole workspace where absent. */
  boundary?: string;
}

/** One repair: our own edits, then the framework's commands. */
export interface RepairJob {
  kind: string;
  command: string;
  target?: string;
  /** Each part is made or refused on its own. */
  parts?(draft: Draft): Iterable<() => unknown> | Promise<Iterable<() => unknown>>;
  /** Arguments of the framework's commands, and the folders that those work on. */
  framework?: { commands: string[][]; folders: string[] };
  /** It changes no file, so it needs no lock and works in a read-only folder. */
  onlyReports?: boolean;
  /** Scopes whose generated files it refreshes. */
  synced?: string[];
}

const NO_WRITES: Transaction = { recovered: [], commit: () => undefined, record: () => undefined };

/** Makes a repair one change that can be undone, whoever writes the files. */
export class RepairRunner {
  constructor(
    private readonly projects: Projects,
    private readonly writer: ChangeWriter,
    private readonly framework: FrameworkChecks,
    private readonly store: ReportStore,
    private readonly host: Pick<Host, "now">,
  ) {}

  run(job: RepairJob, options: RepairOptions): Promise<RepairReport> {
    const runId = this.writer.newRunId(job.kind);
    const work = async (transaction: Transaction): Promise<RepairReport> => {
      const draft = new Draft(await this.projects.open());
      const refusals: Diagnostic[] = [];
      for (const part of (await job.parts?.(draft)) ?? []) {
        const failure = attempt(() => draft.atomically(part));
        if (failure instanceof Failure) refusals.push(failureDiagnostic(failure));
      }
      settleLayout(draft);
      const own = draft.changes;
      for (const path of [...own.map((change) => change.path), ...(job.framework?.folders ?? [])])
        this.writer.confine(path, options.boundary);
      transaction.commit(runId, own);
      let changes = own;
      const outcome = await this.runFramework(job, options, (rewritten) => {
        changes = combine([...own, ...rewritten]);
        transaction.record(runId, changes);
      });
      return this.report(
        runId,
        job,
        changes,
        [...recoveryWarnings(transaction), ...refusals, ...draft.warnings, ...outcome.diagnostics],
        outcome.commands,
      );
    };
    return job.onlyReports ? work(NO_WRITES) : this.writer.exclusively(work);
  }

  private async runFramework(
    { framework }: RepairJob,
    options: RunOptions,
    onRewritten: (changes: FileChange[]) => void,
  ): ReturnType<FrameworkChecks["run"]> {
    if (!framework) return { commands: [], diagnostics: [] };
    const before = this.texts();
    try {
      return await this.framework.run(framework.commands, [], options);
    } catch (error) {
      // The report of a cancelled run names what it wrote, and the run id that takes it back.
      if (error instanceof Failure) return { commands: [], diagnostics: [failureDiagnostic(error)] };
      throw error;
    } finally {
      // A command that failed or was cancelled may have written too.
      const after = this.texts();
      const paths = new Set([...before.keys(), ...after.keys()]);
      onRewritten(
        [...paths]
          .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
          // A text that is not known must not count as absent: undo would remove the file.
          .filter((change) => change.before !== change.after && ![change.before, change.after].includes(UNREADABLE)),
      );
    }
  }

  /** A sync also writes to the root and to the libs of its target, so every text is looked at. */
  private texts(): Map<string, string> {
    const project = this.projects.layout();
    return new Map(textFilesOf(project).map((path) => [path, project.text(path) ?? UNREADABLE]));
  }

  private report(
    runId: string,
    { kind, command, target, synced }: RepairJob,
    changes: FileChange[],
    diagnostics: Diagnostic[],
    commands: RanCommand[],
  ): Promise<RepairReport> {
    const project = this.projects.layout();
    const isSynced = ({ path }: FileChange): boolean => isGenerated(path, project.scopeAt(path));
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
