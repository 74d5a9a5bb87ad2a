import { type PromptSummary, renderAnswer, type StopReason, type UserAnswer } from "../../../domain/agent/events";
import type { Parked } from "../../../domain/agent/records";
import { NO_USAGE, textOf, type UserMessage } from "../../../domain/agent/transcript";
import { describeError, Failure } from "../../../domain/failure";
import type { Prompt, PromptComposer } from "../context/prompt-composer";
import type { EventStream } from "../event-stream";
import { type Asks, isYes } from "../gate/asks";
import type { Gate } from "../gate/gate";
import type { Conversation } from "../history/conversation";
import type { McpServers } from "../mcp/mcp-servers";
import type { ChangeReview } from "../review/change-review";
import type { Session } from "../session";
import { Budget, type Limits } from "./budget";
import type { Compactor } from "./compactor";
import type { ModelLoop } from "./model-loop";
import type { PromptWork } from "./prompt-work";
import type { Turn } from "./turn";

/** How often in a row findings go back to the model. */
const FEEDBACK_ROUNDS = 2;
const NOT_CHECKED: StopReason[] = ["awaiting", "aborted"];

/** What opens a turn: a message, or a parked call that has had its answer. */
type Opening = UserMessage | { resumed: Parked; statement: string };

/** The work on one prompt: its turn, the check of what it changed, and the turns that findings open. */
export class PromptHandler {
  private turns = 0;

  constructor(
    private readonly session: Session,
    private readonly composer: PromptComposer,
    private readonly loop: ModelLoop,
    private readonly gate: Gate,
    private readonly compactor: Compactor,
    private readonly asks: Asks,
    private readonly mcp: McpServers,
    private readonly events: EventStream,
    private readonly limits: Limits,
    private readonly newReview: (conversation?: Conversation) => ChangeReview,
  ) {}

  async prompt(prompt: Prompt, signal: AbortSignal): Promise<PromptSummary> {
    try {
      await this.prepare(signal);
      await this.asks.dropParked(this.session.conversation);
      await this.session.nameAfter(prompt.text);
      return await this.workOn(await this.composer.compose(prompt, this.session.conversation.messages), signal);
    } catch (error) {
      return this.failed(error);
    }
  }

  /** Goes on with the prompt whose call was parked. */
  async answer(parked: Parked, answer: UserAnswer, signal: AbortSignal): Promise<PromptSummary> {
    const { ask } = parked;
    const { conversation } = this.session;
    try {
      await this.prepare(signal);
      if ("approval" in ask && !isYes(answer)) {
        await conversation.closeCalls("The user did not approve this change.", "The call was not run.");
        // No turn opens, but what the prompt changed before it asked is still checked.
        return await this.workOn(undefined, signal);
      }
      // Stored before the call runs, so that no crash can make it run twice.
      await conversation.note({ kind: "unparked" });
      const statement =
        "approval" in ask
          ? `Approved: ${ask.approval.summary}`
          : `Answer: ${renderAnswer(ask.question, answer) || "(skipped)"}`;
      return await this.workOn({ resumed: { ...parked, answers: [...parked.answers, answer] }, statement }, signal);
    } catch (error) {
      return this.failed(error);
    }
  }

  /** Passes the user's own command through the gate, and keeps its output for the model. */
  async shell(command: string, signal: AbortSignal): Promise<void> {
    const { conversation } = this.session;
    await this.asks.dropParked(conversation);
    const turn = { ...this.newTurn(this.newWork(signal)), isUsersCommand: true };
    const call = { type: "toolCall", id: `shell-${turn.id}`, name: "bash", arguments: { command } } as const;
    const result = await this.gate.pass(call, turn).finally(() => turn.work.review.tracker.finish());
    await conversation.add(conversation.synthetic(`The user ran \`${command}\`:\n${textOf(result)}`));
  }

  async compact(instructions: string | undefined, signal: AbortSignal): Promise<void> {
    const { conversation } = this.session;
    if (conversation.messages.length < 2) throw new Failure("nothing-to-compact", "There is nothing to compact yet.");
    if (this.asks.pending) throw new Failure("answer-pending", "Answer the open question or approval first.");
    await this.asks.dropParked(conversation);
    await this.compactor.compact(this.newTurn(this.newWork(signal), "compaction"), "manual", instructions);
  }

  private async prepare(signal: AbortSignal): Promise<void> {
    if (!signal.aborted)
      await Promise.race([this.mcp.ready, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    await this.session.prepare();
  }

  private async workOn(opening: Opening | undefined, signal: AbortSignal): Promise<PromptSummary> {
    const { conversation } = this.session;
    const work = this.newWork(signal, conversation);
    const { review } = work;
    try {
      await review.tracker.adoptUnchecked();
      let stopReason = opening ? await this.takeTurn(opening, work) : "done";
      let newErrors: number | undefined;
      let changes = await review.tracker.changes();
      for (let round = 0; !NOT_CHECKED.includes(stopReason) && changes.paths.length > 0; round++) {
        const mayGoOn = opening !== undefined && stopReason === "done" && round < FEEDBACK_ROUNDS;
        const { feedback, errors } = await review.judge(mayGoOn, signal);
        newErrors = errors;
        if (signal.aborted) stopReason = "aborted";
        else if (feedback) stopReason = await this.takeTurn(conversation.synthetic(feedback), work);
        else break;
        changes = await review.tracker.changes();
      }
      const isChecked = changes.paths.length === 0 || (newErrors !== undefined && !NOT_CHECKED.includes(stopReason));
      // Where the model had no chance to mend what the check found, the next prompt checks these changes again.
      if (isChecked && stopReason === "done") await review.tracker.markChecked();
      return {
        stopReason,
        usage: work.budget.usage,
        changedFiles: changes.paths,
        newErrors: changes.paths.length > 0 ? (newErrors ?? 0) : 0,
        ...(!isChecked && { unchecked: true }),
      };
    } finally {
      await review.tracker.finish();
    }
  }

  private async takeTurn(opening: Opening, work: PromptWork): Promise<StopReason> {
    const turn = this.newTurn(work);
    const { id: turnId, conversation, emit } = turn;
    emit({ type: "turn_start", turnId });
    if ("resumed" in opening) emit({ type: "message", turnId, role: "user", text: opening.statement, synthetic: true });
    else await this.loop.say(turn, opening);
    const resumed = "resumed" in opening ? opening.resumed : undefined;
    const { stopReason, message, parked } = await this.loop.complete(turn, resumed);
    if (parked) await this.asks.park(parked, conversation);
    if (message && stopReason === "error") emit({ type: "error", message, fatal: false });
    else if (message) emit({ type: "notice", level: "warning", message });
    emit({ type: "turn_end", turnId, stopReason, usage: turn.budget.usage });
    return stopReason;
  }

  /** Without a `conversation`, the changes belong to no prompt, as with the user's own shell command. */
  private newWork(signal: AbortSignal, conversation?: Conversation): PromptWork {
    const budget = new Budget(this.limits);
    const subagentBudget = new Budget({ maxTokens: this.session.abilities.profile.subagents.budget }, budget);
    return { signal, review: this.newReview(conversation), budget, subagentBudget };
  }

  private newTurn(work: PromptWork, id = `t${++this.turns}`): Turn {
    const { conversation, preamble, abilities } = this.session;
    const budget = new Budget({}, work.budget);
    return { id, work, conversation, preamble, abilities, budget, emit: this.events.emit };
  }

  private failed(error: unknown): PromptSummary {
    this.events.emit({ type: "error", message: describeError(error), fatal: false });
    return { stopReason: "error", usage: NO_USAGE, changedFiles: [], newErrors: 0 };
  }
}
