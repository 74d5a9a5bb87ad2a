import type { AnyChange, ExactChange } from "../../../domain/change/change-set";
import { describeError } from "../../../domain/failure";
import type { ChangeMaker } from "../../change/change-maker";
import type { Lazy } from "../../lazy";
import type { Checkpoint, CheckpointChanges, Checkpoints } from "../../ports/checkpoints";
import type { Git } from "../../ports/git";
import type { EventStream } from "../event-stream";
import type { Conversation } from "../history/conversation";

/** Stores that a run belongs to the conversation's present prompt. Undo and the check both go by these notes. */
export function noteChanges(conversation: Conversation, runId: string, changes: readonly AnyChange[]): Promise<void> {
  return conversation.note({ kind: "changes", runId, paths: changes.map(({ path }) => path) });
}

/** Opens checkpoints around programs, and journals what those changed. */
export class ShellWatch {
  private readonly recovered = new WeakSet<Conversation>();
  private toldProblem?: string;

  constructor(
    private readonly checkpoints: Lazy<Checkpoints>,
    private readonly git: Lazy<Git>,
    private readonly maker: Lazy<ChangeMaker>,
    private readonly events: EventStream,
  ) {}

  /** Tracked files that match an ignore rule. Git does not ignore them, so a checkpoint must not either. */
  async trackedDespiteRules(): Promise<string[]> {
    return (await this.git()).trackedDespiteRules();
  }

  async open(owner: string, alsoWatched: readonly string[]): Promise<Checkpoint> {
    const checkpoint = await (await this.checkpoints()).open(owner, alsoWatched);
    if (checkpoint.problem && checkpoint.problem !== this.toldProblem)
      this.events.warn(`What commands change cannot be undone, since no checkpoint can be kept. ${checkpoint.problem}`);
    this.toldProblem = checkpoint.problem;
    return checkpoint;
  }

  /** Without a conversation, the changes are journalled but belong to no prompt. */
  async record(found: CheckpointChanges, conversation?: Conversation): Promise<ExactChange[]> {
    const { changes, createdFolders, removedFolders } = found;
    if (changes.length + createdFolders.length + removedFolders.length === 0) return [];
    // If journalling fails, this made-up id still records the change, though without the files' earlier state.
    let runId = `unrecorded-${conversation?.entries.length}`;
    try {
      const made = await (await this.maker()).record("shell", found);
      for (const message of made.recovered) this.events.warn(message);
      runId = made.runId;
    } catch (error) {
      this.events.warn(`What this command changed cannot be undone. ${describeError(error)}`);
    }
    if (conversation) await noteChanges(conversation, runId, changes);
    return changes;
  }

  /** Records what a command had changed when the conversation's last process was killed. */
  async recover(conversation: Conversation): Promise<void> {
    if (this.recovered.has(conversation)) return;
    this.recovered.add(conversation);
    const checkpoint = conversation.isStored ? (await this.checkpoints()).abandoned(conversation.id) : undefined;
    if (!checkpoint) return;
    await this.record(await checkpoint.advance(), conversation);
    checkpoint.close();
  }
}
