import { contextTokens, isNearEnd } from "../../../domain/agent/compaction";
import type { StopReason } from "../../../domain/agent/events";
import { suspectImages } from "../../../domain/agent/history";
import { type LanguageModel, ModelFailure } from "../../../domain/agent/model";
import type { Parked } from "../../../domain/agent/records";
import type { Message } from "../../../domain/agent/transcript";
import {
  type AssistantMessage,
  imageCount,
  NO_USAGE,
  type ToolCall,
  textOf,
  toolCallsOf,
  typedText,
  type UserMessage,
} from "../../../domain/agent/transcript";
import { describeError } from "../../../domain/failure";
import type { Host } from "../../ports/host";
import type { PromptComposer } from "../context/prompt-composer";
import type { Emit } from "../event-stream";
import { Suspension } from "../gate/asks";
import type { Gate } from "../gate/gate";
import type { ModelChoice } from "../model-choice";
import type { Compactor } from "./compactor";
import type { ContextMeter } from "./context-meter";
import type { CurrentPreamble } from "./current-preamble";
import type { Inbox } from "./inbox";
import type { ModelCaller } from "./model-caller";
import { RepeatedFailures } from "./repeated-failures";
import type { Turn } from "./turn";

const OVERFLOW_TRIES = 3;
const NOT_RUN = "The call was not run, because the turn was stopped.";

export interface TurnResult {
  stopReason: StopReason;
  /** Why it stopped, where that needs saying. */
  message?: string;
  parked?: Parked;
}

/** Calls the model and passes its tool calls to the gate until it stops. The agent and its sub-agents share it. */
export class ModelLoop {
  constructor(
    private readonly choice: ModelChoice,
    private readonly caller: ModelCaller,
    private readonly gate: Gate,
    private readonly compactor: Compactor,
    private readonly inbox: Inbox,
    private readonly composer: PromptComposer,
    private readonly preamble: CurrentPreamble,
    private readonly meter: ContextMeter,
    private readonly host: Host,
  ) {}

  /** Adds a user's message to the turn. */
  async say({ id: turnId, conversation, emit }: Turn, raw: UserMessage): Promise<void> {
    const { entryId, message } = await conversation.add(raw);
    const text = typedText(message);
    if (text.trim())
      emit({
        type: "message",
        turnId,
        role: "user",
        text,
        entryId,
        synthetic: message.synthetic,
        images: imageCount(message),
      });
  }

  /** Takes the turn to its end. It leaves every call with a result, unless the turn ends `awaiting`. */
  async complete(turn: Turn, resumed?: Parked): Promise<TurnResult> {
    const { conversation, work } = turn;
    const failures = new RepeatedFailures();
    try {
      if (resumed) await this.callTools(turn, conversation.openCalls, failures, resumed);
      return await this.steps(turn, failures);
    } catch (error) {
      if (error instanceof Suspension) return { stopReason: "awaiting", parked: error.parked };
      await conversation.closeCalls(NOT_RUN);
      return work.signal.aborted ? { stopReason: "aborted" } : { stopReason: "error", message: describeError(error) };
    }
  }

  private async steps(turn: Turn, failures: RepeatedFailures): Promise<TurnResult> {
    const { work, budget, conversation } = turn;
    // Only the main agent takes steering messages, reports its context size and picks up changed tools.
    const isOwn = turn.abilities.depth === 0;
    for (let isFinished = false; ; ) {
      work.signal.throwIfAborted();
      const steering = isOwn ? this.inbox.takeSteering() : [];
      if (isFinished && steering.length === 0) return { stopReason: "done" };
      for (const prompt of steering)
        await this.say(turn, { ...(await this.composer.compose(prompt, conversation.messages)), steers: true });
      if (budget.exhausted) return { stopReason: "maxTurns", message: budget.exhausted };
      if (isOwn) turn.preamble = await this.preamble.prepare(conversation);
      if (isOwn) this.meter.report(conversation, turn.preamble);
      const reply = await this.nextReply(turn);
      budget.spend(reply.usage);
      await this.keep(turn, reply);
      if (isOwn) this.meter.report(conversation, turn.preamble);
      if (reply.stopReason === "length")
        return {
          stopReason: "truncated",
          message: "The reply hit the model's output limit, and no call in it was run.",
        };
      // The calls run as the model wrote them; only what is kept of them is masked.
      const calls = toolCallsOf(reply);
      await this.callTools(turn, calls, failures);
      isFinished = calls.length === 0;
    }
  }

  /** Compacts first where the window is nearly full, and recovers from an overflow and from a refused image. */
  private async nextReply(turn: Turn): Promise<AssistantMessage> {
    const { conversation, preamble } = turn;
    // Read at each step, since the user may switch in mid-turn.
    const { model, autoCompactAt } = this.choice;
    const used = contextTokens(conversation.context, preamble);
    if (conversation.messages.length > 2 && isNearEnd(used, model.contextWindow, autoCompactAt))
      await this.compactor.compact(turn, "threshold");
    const suspects: string[] = [];
    let refusal: ModelFailure | undefined;
    for (let overflows = 0; ; ) {
      const context = conversation.contextWithoutImages(suspects);
      try {
        const reply = await this.streamReply(
          turn,
          model,
          context.map(({ message }) => message),
        );
        // An error may mention images and have another cause, so they are dropped for good only once a retry without
        // them has succeeded.
        if (refusal) await this.leaveOutImages(turn, suspects, refusal);
        return reply;
      } catch (error) {
        if (!(error instanceof ModelFailure)) throw error;
        const blamed = error.kind === "image" ? suspectImages(context) : [];
        if (blamed.length > 0) {
          suspects.push(...blamed);
          refusal = error;
        } else if (error.kind === "overflow" && ++overflows <= OVERFLOW_TRIES && conversation.messages.length >= 2)
          await this.compactor.compact(turn, "overflow");
        else throw error;
      }
    }
  }

  private async leaveOutImages({ conversation, emit }: Turn, entryIds: string[], refusal: ModelFailure): Promise<void> {
    await conversation.note({ kind: "images-refused", entryIds });
    emit({ type: "notice", level: "warning", message: `An image was refused, and is left out. ${refusal.message}` });
  }

  private async streamReply(turn: Turn, model: LanguageModel, messages: readonly Message[]): Promise<AssistantMessage> {
    const { id: turnId, conversation, preamble } = turn;
    const { signal } = turn.work;
    let shown = "";
    const emit: Emit = (event) => {
      if (event.type === "text_delta") shown += event.text;
      if (event.type === "retry") shown = "";
      turn.emit(event);
    };
    const conversationId = conversation.id;
    try {
      const request = { ...preamble, model, effort: this.choice.effort, messages, conversationId, signal };
      return await this.caller.call(request, emit, turnId);
    } catch (error) {
      // After an abort, keep the text that the user has already seen, so that the model knows what it said.
      if (signal.aborted && shown.trim()) await this.keep(turn, this.cutReply(model, shown));
      throw error;
    }
  }

  private cutReply({ api, provider, id: model }: LanguageModel, text: string): AssistantMessage {
    const content = [{ type: "text", text } as const];
    const timestamp = this.host.now().getTime();
    return { role: "assistant", content, api, provider, model, usage: NO_USAGE, stopReason: "aborted", timestamp };
  }

  private async keep({ id: turnId, conversation, emit }: Turn, reply: AssistantMessage): Promise<void> {
    const { entryId, message } = await conversation.add(reply);
    const text = textOf(message);
    if (text.trim()) emit({ type: "message", turnId, role: "assistant", text, entryId });
  }

  /** Runs read-only calls in parallel, and each other call on its own. */
  private async callTools(
    turn: Turn,
    calls: readonly ToolCall[],
    failures: RepeatedFailures,
    resumed?: Parked,
  ): Promise<void> {
    const { gate } = this;
    for (let at = 0; at < calls.length; ) {
      turn.work.signal.throwIfAborted();
      const exclusiveAt = calls.findIndex((call, index) => index >= at && gate.isExclusive(call, turn));
      const batch = calls.slice(at, exclusiveAt === -1 ? undefined : Math.max(exclusiveAt, at + 1));
      const results = await Promise.all(batch.map((call) => gate.pass(call, turn, at === 0 ? resumed : undefined)));
      for (const result of results) await turn.conversation.add(result);
      for (const [index, call] of batch.entries()) {
        if (results[index]?.isError) failures.count(call);
        // After a change, a call that failed before may well succeed.
        else if (gate.isExclusive(call, turn)) failures.reset();
      }
      at += batch.length;
    }
  }
}
