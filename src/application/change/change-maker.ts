import type { AnyChange } from "../../domain/change/change-set";
import { combine, isExact, textChanges } from "../../domain/change/change-set";
import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { Draft } from "../../domain/editing/draft";
import { settleLayout } from "../../domain/editing/line-breaking";
import { attempt, Failure } from "../../domain/failure";
import { failureDiagnostic } from "../../domain/operations/describe";
import type { History, PlanStep, RecordedRun } from "../../domain/operations/operation";
import { runStep } from "../../domain/operations/operation";
import type { Project } from "../../domain/project/project";
import type { Compiler, CompilerRequest } from "../../domain/types/compiler";
import type { Lazy } from "../lazy";
import type { Hasher } from "../ports/formats";
import type { Host } from "../ports/host";
import type { TypeChecker } from "../ports/type-checker";
import type { Projects } from "../project/projects";
import type { ChangeWriter, FolderChanges, Transaction } from "./change-writer";
import type { Journal } from "./journal";

export interface ChangeRequest {
  /** The prefix of the run id, such as `apply`. */
  name: string;
  /** The steps. Given as a function, it gets the draft, and each step that it yields is applied before it resumes. */
  plan: Iterable<PlanStep> | ((draft: Draft) => Iterable<PlanStep>);
  /** A refused step is reported, and the others are still made. */
  keepsGoing?: boolean;
  /** The folder that it may change; the whole workspace where absent. */
  boundary?: string;
  signal?: AbortSignal;
  /** Throws to refuse. It is asked again if the files change before the lock is taken. */
  approve?(changes: readonly AnyChange[]): Promise<void>;
  /** Gets the drafted changes, and returns what is written in their place. */
  amend?(drafted: Drafted): Drafted;
  /** Runs another program while the lock is held. What that wrote joins the same run. */
  afterwards?(): Promise<AnyChange[]>;
}

/** A project with texts that are not on the disk. */
export interface Unsaved {
  project: Project;
  /** Those texts, for the compiler. */
  texts: ReadonlyMap<string, string>;
}

export interface Drafted {
  /** None where the change was refused. */
  changes: AnyChange[];
  folders?: FolderChanges;
  diagnostics: Diagnostic[];
  refusal?: Failure;
  /** A digest of the text that the change inserts and removes. */
  editsDigest?: string;
}

export interface MadeChange extends Drafted {
  runId: string;
  /** What recovery from an earlier crash did, for the user to know. */
  recovered: string[];
}

export function refused(refusal: Failure): Drafted {
  return { changes: [], diagnostics: [failureDiagnostic(refusal)], refusal };
}

/** All that a report should say of a change. */
export function diagnosticsOf({ recovered, diagnostics }: MadeChange): Diagnostic[] {
  return [
    ...recovered.map((message): Diagnostic => ({ severity: "warning", code: "change-recovered", message })),
    ...diagnostics,
  ];
}

/** The one way to change a workspace: it drafts a plan, asks for approval, locks, commits and journals. */
export class ChangeMaker {
  constructor(
    private readonly projects: Projects,
    private readonly writer: ChangeWriter,
    private readonly journal: Journal,
    private readonly hasher: Hasher,
    private readonly host: Pick<Host, "now">,
    private readonly types: Lazy<TypeChecker>,
  ) {}

  diff(changes: readonly AnyChange[]): string {
    return this.writer.diff(changes);
  }

  /** What `make` would do, with nothing written. It starts from `unsaved` where that is given, and else from the disk. */
  async preview(request: ChangeRequest, unsaved?: Unsaved): Promise<MadeChange> {
    return { ...(await this.draft(request, unsaved)), runId: this.writer.newRunId(request.name), recovered: [] };
  }

  async make(request: ChangeRequest): Promise<MadeChange> {
    for (;;) {
      const shown = request.approve && (await this.draft(request)).changes;
      if (shown?.length) await request.approve?.(shown);
      const made = await this.writer.exclusively(async (transaction) => {
        request.signal?.throwIfAborted();
        const drafted = await this.draft(request);
        // The approval covered the diff that was shown, so a different one is asked about again.
        if (shown && !drafted.refusal && JSON.stringify(shown) !== JSON.stringify(drafted.changes)) return undefined;
        return this.commit(request, drafted, transaction);
      });
      if (made) return made;
    }
  }

  /** For a caller that has no report in which to tell of a refusal. */
  async makeOrThrow(request: ChangeRequest): Promise<MadeChange> {
    const made = await this.make(request);
    if (!made.refusal) return made;
    const { code, message, path, next } = made.refusal;
    throw new Failure(code, [...made.recovered, message].join("\n"), { path, next });
  }

  /** Journals what another program has written, so that it can be undone. */
  record(name: string, { changes, ...folders }: RecordedRun): Promise<Pick<MadeChange, "runId" | "recovered">> {
    return this.writer.exclusively(({ record, recovered }) => {
      const runId = this.writer.newRunId(name);
      record(runId, changes, folders);
      return { runId, recovered };
    });
  }

  private async commit(request: ChangeRequest, drafted: Drafted, transaction: Transaction): Promise<MadeChange> {
    const run = { runId: this.writer.newRunId(request.name), recovered: transaction.recovered };
    const failure = attempt(() => transaction.commit(run.runId, drafted.changes, drafted.folders));
    if (failure) return { ...refused(failure), ...run };
    if (drafted.refusal || !request.afterwards) return { ...drafted, ...run };
    const all = [...drafted.changes, ...(await request.afterwards())];
    const changes = [...combine(textChanges(all)), ...all.filter(isExact)];
    transaction.record(run.runId, changes);
    return { ...drafted, ...run, changes };
  }

  private async draft(request: ChangeRequest, unsaved?: Unsaved): Promise<Drafted> {
    const drafted = await this.build(request, unsaved).catch((error) => {
      if (error instanceof Failure) return refused(error);
      throw error;
    });
    return request.amend?.(drafted) ?? drafted;
  }

  private async build({ plan, keepsGoing, boundary, signal }: ChangeRequest, unsaved?: Unsaved): Promise<Drafted> {
    const draft = new Draft(unsaved?.project ?? (await this.projects.open()));
    const history: History = { require: (runId) => this.journal.require(runId), kept: this.writer.kept };
    const compiler = async (): Promise<Compiler> => {
      const types = await this.types();
      const overUnsaved = <T extends CompilerRequest>(request: T): T & { signal?: AbortSignal } => ({
        ...request,
        layer: new Map([...(unsaved?.texts ?? []), ...request.layer]),
        signal,
      });
      return {
        errors: (request) => types.errors(overUnsaved(request)),
        members: (request) => types.members(overUnsaved(request)),
      };
    };
    const context = { history, now: this.host.now(), compiler };
    const refusals: Diagnostic[] = [];
    for (const step of typeof plan === "function" ? plan(draft) : plan) {
      await runStep(draft, step, context).catch((error) => {
        if (!keepsGoing || !(error instanceof Failure)) throw error;
        refusals.push(failureDiagnostic(error));
      });
      draft.project.dropIfLarge();
    }
    settleLayout(draft);
    const { emptiedFolders, restoredFolders, warnings, essence } = draft;
    const changes = [...draft.changes, ...draft.exactChanges];
    for (const change of changes) this.writer.confineChange(change, boundary);
    // Several steps may warn of the same thing.
    const distinct = new Map(warnings.map((warning) => [JSON.stringify(warning), warning])).values();
    const editsDigest = this.hasher.digest(JSON.stringify(essence)).slice(0, 16);
    return {
      changes,
      folders: { emptiedFolders, restoredFolders },
      diagnostics: [...refusals, ...distinct],
      editsDigest,
    };
  }
}
