import { uncheckedChanges } from "../../../domain/agent/history";
import { isGenerated } from "../../../domain/akan/conventions";
import { type AnyChange, type ExactChange, isExact } from "../../../domain/change/change-set";
import { isSameContent } from "../../../domain/change/kept-files";
import { netChanges } from "../../../domain/change/net-changes";
import { attempt, Failure } from "../../../domain/failure";
import { earlierTextOf } from "../../change/file-contents";
import type { Journal } from "../../change/journal";
import type { EarlierTexts } from "../../doctor/earlier-state";
import type { Lazy } from "../../lazy";
import type { Checkpoint, KeptFiles } from "../../ports/checkpoints";
import type { FileReader } from "../../ports/files";
import type { Host } from "../../ports/host";
import type { Projects } from "../../project/projects";
import type { Conversation } from "../history/conversation";
import { noteChanges, type ShellWatch } from "./shell-watch";

export interface PromptChangeSet {
  /** Every changed file, as it was before the prompt. */
  earlier: EarlierTexts;
  /** The changed files that are worth naming. */
  paths: string[];
}

/** Knows what the work on one prompt changed, through tools and through programs. */
export class ChangeTracker {
  private readonly steps: AnyChange[] = [];
  /** The files that `write` or `edit` changed. */
  private readonly edited = new Set<string>();
  /** What tools have written since the last `checkpoint.advance()`. */
  private readonly writtenSince = new Map<string, string | undefined>();
  private readonly ownRuns = new Set<string>();
  private checkpoint?: Checkpoint;
  private checkpointTime = new Date(0);
  private programs = 0;
  private programsStarted = 0;
  private hasBackgroundProgram = false;
  private tracked?: Promise<string[]>;
  private queue: Promise<unknown> = Promise.resolve();
  /** Goes up with each change. */
  revision = 0;
  /** When the last change was seen, in milliseconds. */
  changedAt = 0;

  constructor(
    private readonly projects: Projects,
    private readonly files: FileReader,
    private readonly shell: ShellWatch,
    private readonly host: Pick<Host, "now">,
    private readonly kept: Lazy<KeptFiles>,
    private readonly journal: Lazy<Journal>,
    /** Absent for a command of the user's own, which belongs to no prompt. */
    private readonly conversation?: Conversation,
  ) {}

  /** Differs after anything that may alter a check's result. A program can install packages, which no checkpoint sees. */
  get state(): string {
    return `${this.revision} ${this.programsStarted}`;
  }

  /** Adds the changes of earlier prompts whose check never finished, also those of an earlier process. */
  async adoptUnchecked(): Promise<void> {
    if (!this.conversation) return;
    await this.shell.recover(this.conversation);
    const { texts, runs } = uncheckedChanges(this.conversation.entries);
    this.add(texts);
    for (const { runId, paths } of runs) {
      const journal = await this.journal();
      const entry = attempt(() => journal.find(runId));
      // Without a journal entry the files count as new, so every error in them is reported.
      this.add(entry && !(entry instanceof Failure) ? entry.changes : paths.map((path) => ({ path, after: "" })));
    }
  }

  async markChecked(): Promise<void> {
    if (this.revision > 0) await this.conversation?.note({ kind: "unchecked", files: [] });
  }

  /** For a change that a tool has made through the writer. `isEdit` marks one by `write` or `edit`. */
  async record(runId: string, changes: readonly AnyChange[], isEdit = false): Promise<void> {
    if (changes.length === 0) return;
    this.add(changes);
    this.ownRuns.add(runId);
    for (const change of changes) {
      if (isEdit) this.edited.add(change.path);
      if (this.checkpoint && !isExact(change)) this.writtenSince.set(change.path, change.after);
    }
    if (this.conversation) await noteChanges(this.conversation, runId, changes);
  }

  /**
   * Runs work that bypasses the journal, such as a shell command, and records what it changes.
   * What the user edits before or after it does not count.
   */
  async watch<T>(work: () => Promise<T>, goesOnAfterwards = false): Promise<T> {
    await this.oneAtATime(async () => {
      this.tracked ??= this.shell.trackedDespiteRules();
      const written = this.steps.flatMap((step) => (isExact(step) ? [] : step.path));
      if (!this.checkpoint) this.checkpointTime = this.host.now();
      this.checkpoint ??= await this.shell.open(this.conversation?.id ?? "", [...(await this.tracked), ...written]);
      this.hasBackgroundProgram ||= goesOnAfterwards;
      this.programs++;
      this.programsStarted++;
    });
    try {
      return await work();
    } finally {
      this.programs--;
      await this.catchUp();
    }
  }

  async changes(): Promise<PromptChangeSet> {
    await this.catchUp();
    if (this.revision === 0) return { earlier: new Map(), paths: [] };
    const kept = await this.kept();
    const all = netChanges(this.steps, (path) => this.files.read(path)?.text, kept).map(({ change }) => change);
    const earlier = new Map(all.map((change) => [change.path, earlierTextOf(change, kept)]));
    const project = this.projects.layout();
    // Generated files follow from their sources, so they are listed only if no source has changed.
    const sources = [...earlier.keys()].filter(
      (path) => this.edited.has(path) || !isGenerated(path, project.scopeAt(path)),
    );
    return { earlier, paths: (sources.length > 0 ? sources : [...earlier.keys()]).sort() };
  }

  /** Stops watching. What a background program writes from now on belongs to no prompt. */
  async finish(): Promise<void> {
    this.hasBackgroundProgram = false;
    await this.catchUp();
  }

  private add(changes: readonly AnyChange[]): void {
    for (const change of changes) this.steps.push(change);
    if (changes.length === 0) return;
    this.revision++;
    this.changedAt = this.host.now().getTime();
  }

  private catchUp(): Promise<void> {
    return this.oneAtATime(async () => {
      const { checkpoint } = this;
      if (!checkpoint) return;
      const since = this.checkpointTime;
      this.checkpointTime = this.host.now();
      const found = await checkpoint.advance();
      // Another agent's edits are not this prompt's to check or to undo.
      const written = found.changes.length > 0 ? (await this.journal()).toolWritesSince(since, this.ownRuns) : [];
      for (const { path, after } of written) this.writtenSince.set(path, after);
      const changes = this.writtenSince.size > 0 ? await this.withoutToolWrites(found.changes) : found.changes;
      this.add(await this.shell.record({ ...found, changes }, this.conversation));
      if (this.programs > 0 || this.hasBackgroundProgram) return;
      checkpoint.close();
      this.checkpoint = undefined;
    });
  }

  /** A checkpoint that stays open also sees what tools write, which is journalled already. */
  private async withoutToolWrites(changes: ExactChange[]): Promise<ExactChange[]> {
    const kept = await this.kept();
    const written = new Map(this.writtenSince);
    this.writtenSince.clear();
    return changes.flatMap((change) => {
      if (!written.has(change.path)) return change;
      const text = written.get(change.path);
      if (isSameContent(kept, text, change.after)) return [];
      return { ...change, before: text === undefined ? undefined : kept.keepText(text, change.before ?? change.after) };
    });
  }

  private oneAtATime(work: () => Promise<void>): Promise<void> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
