import { fingerprintOf, hasChangedSinceSeen } from "../../../domain/agent/seen-files";
import type { ToolDetails } from "../../../domain/agent/transcript";
import { actionOf, type ChangeSet } from "../../../domain/change/change-set";
import type { ChangeWriter } from "../../change/change-writer";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { EventStream } from "../event-stream";
import type { ToolContext, ToolReply } from "../tools/agent-tool";
import type { AgentPaths } from "./path-access";

/** Writes the changes that a tool drafts, after any approval that the profile asks for. */
export class Edits {
  constructor(
    private readonly files: FileReader,
    private readonly paths: AgentPaths,
    private readonly writer: Lazy<ChangeWriter>,
    private readonly events: EventStream,
  ) {}

  /**
   * Gives a file the text that `next` makes of its present one. It may call `next` more than once, and tells it
   * whether the file has changed since the model last saw it.
   */
  async changeFile(
    named: string,
    context: ToolContext,
    next: (before: string | undefined, path: string, isStale: boolean) => string,
  ): Promise<ToolReply> {
    let seen: ToolDetails["seen"];
    const written = await this.commit(() => {
      const path = this.paths.resolve(named, "write");
      const before = this.files.read(path)?.text;
      const real = this.files.realPath(path);
      const isStale = before !== undefined && hasChangedSinceSeen(context.entries, real, before);
      const after = next(before, path, isStale);
      // An edit in one place does not show the model what has changed in another.
      seen = isStale ? undefined : { [real]: fingerprintOf(after.toWellFormed()) };
      return [{ path, before, after }];
    }, context);
    const details = { ...written, seen };
    return { text: details.runIds?.length ? `Wrote ${named}.` : `${named} already has this text.`, details };
  }

  private async commit(draft: () => ChangeSet, context: ToolContext): Promise<ToolDetails> {
    const { call, abilities, signal, work } = context;
    const writer = await this.writer();
    const realChanges = (): ChangeSet => draft().filter(({ before, after }) => before !== after);
    for (;;) {
      const approved = abilities.profile.approval === "writes" ? await this.approve(realChanges(), context) : undefined;
      const details = await writer.exclusively(async (transaction): Promise<ToolDetails | undefined> => {
        signal.throwIfAborted();
        for (const message of transaction.recovered) this.events.warn(message);
        const changes = realChanges();
        // A yes was for the diff that was shown. If the file has moved on since, ask again.
        if (approved !== undefined && approved !== JSON.stringify(changes)) return undefined;
        const runId = writer.newRunId(call.name);
        transaction.commit(runId, changes);
        const real = changes.map((change) => ({ ...change, path: this.files.realPath(change.path) }));
        await work.review.tracker.record(runId, real, true);
        return {
          runIds: changes.length > 0 ? [runId] : [],
          changedFiles: changes.map(({ path }) => path),
          diff: writer.diff(changes),
        };
      });
      if (details) return details;
    }
  }

  /** Returns the text that the yes holds for. */
  private async approve(changes: ChangeSet, { call, approve }: ToolContext): Promise<string> {
    const subject = JSON.stringify(changes);
    if (changes.length === 0) return subject;
    const summary = changes
      .map((change) => `${actionOf(change) === "create" ? "write" : call.name} ${change.path}`)
      .join(", ");
    const diff = (await this.writer()).diff(changes);
    await approve({ summary, diff, changes, subject, remedy: "Describe the change in your answer instead." });
    return subject;
  }
}
