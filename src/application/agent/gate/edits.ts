import { isGitHook } from "../../../domain/agent/path-policy";
import { hasChangedSinceSeen } from "../../../domain/agent/seen-files";
import type { ToolDetails } from "../../../domain/agent/transcript";
import { type AnyChange, actionOf, textChanges } from "../../../domain/change/change-set";
import { Failure } from "../../../domain/failure";
import { defineOperation, planStep } from "../../../domain/operations/operation";
import { shortDigest } from "../../../domain/text/digest";
import type { ChangeMaker } from "../../change/change-maker";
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
    private readonly maker: Lazy<ChangeMaker>,
    private readonly events: EventStream,
    private readonly usesSandbox: boolean,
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
    const { call, abilities, signal, work, entries } = context;
    if (named.endsWith("/")) throw new Failure("path-invalid", `${named} names a folder. Give the path of a file.`);
    let seen: ToolDetails["seen"];
    const edit = defineOperation({
      name: call.name,
      inputs: {},
      build: (draft) => {
        const path = this.paths.resolve(named, "write");
        const real = this.files.realPath(path);
        const before = draft.currentText(real);
        const isStale = before !== undefined && hasChangedSinceSeen(entries, real, before);
        const after = next(before, path, isStale).toWellFormed();
        // Editing a stale file does not show the model the other changes in it, so the file stays stale.
        seen = isStale ? undefined : { [real]: shortDigest(after) };
        draft.restore(real, after);
      },
    });
    // Git runs hooks outside the sandbox, so writing one needs approval. In a pod, the container confines hooks too.
    const isHook =
      this.usesSandbox && abilities.profile.name !== "pod" && isGitHook(this.paths.resolve(named, "write"));
    const needsYes = isHook || abilities.profile.approval === "writes";
    const maker = await this.maker();
    const { runId, changes, recovered } = await maker.makeOrThrow({
      name: call.name,
      plan: [planStep(edit, {})],
      signal,
      approve: needsYes ? (shown) => this.approve(shown, context, isHook) : undefined,
    });
    for (const message of recovered) this.events.warn(message);
    await work.review.tracker.record(runId, changes, true);
    const isChanged = changes.length > 0;
    return {
      text: isChanged ? `Wrote ${named}.` : `${named} already has this text.`,
      details: {
        runIds: isChanged ? [runId] : [],
        changedFiles: changes.map(({ path }) => path),
        diff: maker.diff(changes),
        seen,
      },
    };
  }

  private async approve(changes: readonly AnyChange[], { call, approve }: ToolContext, isHook: boolean): Promise<void> {
    const summary = changes
      .map((change) => `${actionOf(change) === "create" ? "write" : call.name} ${change.path}`)
      .join(", ");
    await approve({
      summary: isHook ? `${summary}, a git hook that will run outside the sandbox` : summary,
      diff: (await this.maker()).diff(changes),
      changes: textChanges(changes),
      subject: JSON.stringify(changes),
      remedy: `${isHook ? "Git runs its hooks outside the sandbox. " : ""}Describe the change in your answer instead.`,
    });
  }
}
