import { changesByPrompt, lastNote, rewindPoints } from "../../../domain/agent/history";
import { Failure } from "../../../domain/failure";
import { listed } from "../../../domain/text/words";
import type { PromptUndo, UndoResult } from "../review/undo-prompt";
import type { Session } from "../session";
import type { Conversation } from "./conversation";
import type { Conversations } from "./conversations";

export interface RewindResult extends UndoResult {
  /** The prompt that was taken back, for the user to edit and send again. */
  text: string;
}

/** Goes back to just before an earlier prompt: the files, plan mode, and a copy of the conversation. The original stays stored. */
export class Rewind {
  constructor(
    private readonly session: Session,
    private readonly conversations: Conversations,
    private readonly promptUndo: PromptUndo,
  ) {}

  async to(entryId: string): Promise<RewindResult> {
    const original = this.session.conversation;
    const point = rewindPoints(original.entries).find((known) => known.entryId === entryId);
    if (!point) throw new Failure("entry-unknown", `This conversation has no prompt "${entryId}".`);
    const result = await this.promptUndo.undoSince(original, entryId);
    // The original can still be resumed, so its model must be told about the restored files too.
    if (result.restored.length > 0)
      await original.add(original.synthetic(`The user undid your changes to: ${listed(result.restored)}.`));
    const copy = await this.conversations.fork(original, entryId);
    await this.session.switchTo(copy, lastNote(copy.entries, "settings")?.planMode === true);
    await this.repeatUndos(original, copy);
    const kept = [...result.refused, ...result.notRestorable];
    if (kept.length > 0)
      await copy.add(copy.synthetic(`These files were changed by work that you do not see: ${listed(kept)}.`));
    return { ...result, text: point.text };
  }

  /**
   * Tells the copy of later undos that took back work from before the rewind point, which it would think still there.
   */
  private async repeatUndos(original: Conversation, copy: Conversation): Promise<void> {
    const standing = new Set(changesByPrompt(original.entries).flatMap(({ runs }) => [...runs.keys()]));
    for (const { runs } of changesByPrompt(copy.entries).toReversed()) {
      if ([...runs.keys()].every((runId) => standing.has(runId))) continue;
      await copy.note({ kind: "undone" });
      await copy.add(
        copy.synthetic(`The user undid your changes to: ${listed([...new Set([...runs.values()].flat())])}.`),
      );
    }
  }
}
