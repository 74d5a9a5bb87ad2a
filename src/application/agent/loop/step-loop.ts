import { contextTokens, estimateTokens, isNearEnd } from "../../../domain/agent/compaction";
import type { StopReason } from "../../../domain/agent/events";
import { type Effort, type LanguageModel, ModelFailure } from "../../../domain/agent/model";
import type { Parked } from "../../../domain/agent/records";
import {
  type AssistantMessage,
  NO_USAGE,
  type ToolCall,
  type ToolResultMessage,
  textOf,
  toolCallsOf,
  typedText,
  type UserMessage,
} from "../../../domain/agent/transcript";
import { describeError, Failure } from "../../../domain/failure";
import type { ToolSpec } from "../../ports/model-client";
import { Suspension } from "../gate/asks";
import type { Gate } from "../gate/gate";
import type { Budget } from "./budget";
import { type CompactionSetting, compact } from "./compactor";
import { callModel } from "./model-caller";

const OVERFLOW_TRIES = 3;
const SAME_FAILURE_LIMIT = 4;
const NOT_RUN = "The call was not run, because the turn was stopped.";

export interface Preamble {
  system: string;
  tools: readonly ToolSpec[];
}

export function preambleTokens({ system, tools }: Preamble): number {
  return estimateTokens({ content: system + JSON.stringify(tools) });
}

export interface LoopSetting extends Omit<CompactionSetting, "model" | "budget"> {
  preamble: Preamble;
  gate: Gate;
  /** Read before each step, since the user may switch in mid-turn. */
  choice(): { model: LanguageModel; effort?: Effort; autoCompactAt?: number };
  takeSteering(): UserMessage[];
}

export interface TurnResult {
  stopReason: StopReason;
  /** Why it stopped, where that needs saying. */
  message?: string;
  parked?: Parked;
}

/** Calls the model and runs its tools until it stops. The agent and its sub-agents share it. */
export class StepLoop {
  private readonly failures = new Map<string, number>();

  constructor(private readonly setting: LoopSetting) {}

  async say(turnId: string, raw: UserMessage): Promise<void> {
    const { entryId, message } = await this.setting.conversation.add(raw);
    const text = typedText(message);
    if (text.trim())
      this.setting.emit({ type: "message", turnId, role: "user", text, entryId, synthetic: message.synthetic });
  }

  /** It leaves every call with a result, unless the turn ends `awaiting`. */
  async run(turnId: string, budget: Budget, resumed?: Parked): Promise<TurnResult> {
    const { conversation, signal } = this.setting;
    try {
      if (resumed) await this.runCalls(conversation.openCalls, turnId, resumed);
      return await this.steps(turnId, budget);
    } catch (error) {
      if (error instanceof Suspension) return { stopReason: "awaiting", parked: error.parked };
      await conversation.closeCalls(NOT_RUN);
      return signal.aborted ? { stopReason: "aborted" } : { stopReason: "error", message: describeError(error) };
    }
  }

  private async steps(turnId: string, budget: Budget): Promise<TurnResult> {
    const { conversation, emit, signal, takeSteering } = this.setting;
    for (let isFinished = false; ; ) {
      signal.throwIfAborted();
      const steering = takeSteering();
      if (isFinished && steering.length === 0) return { stopReason: "done" };
      for (const message of steering) await this.say(turnId, message);
      if (budget.exhausted) return { stopReason: "maxTurns", message: budget.exhausted };
      const reply = await this.reply(turnId, budget);
      budget.spend(reply.usage);
      const { entryId, message } = await conversation.add(reply);
      if (textOf(message).trim()) emit({ type: "message", turnId, role: "assistant", text: textOf(message), entryId });
      if (reply.stopReason === "length")
        return {
          stopReason: "truncated",
          message: "The reply hit the model's output limit, and no call in it was run.",
        };
      // The calls run as the model wrote them; only what is kept of them is masked.
      const calls = toolCallsOf(reply);
      await this.runCalls(calls, turnId);
      isFinished = calls.length === 0;
    }
  }

  private async reply(turnId: string, budget: Budget): Promise<AssistantMessage> {
    const { services, conversation, preamble, emit, signal, choice } = this.setting;
    const { model, effort, autoCompactAt } = choice();
    const used = (): number => contextTokens(conversation.context, () => preambleTokens(preamble));
    const compaction = { ...this.setting, model, budget };
    if (conversation.messages.length > 2 && isNearEnd(used(), model.contextWindow, autoCompactAt))
      await compact(compaction, "threshold", used());
    for (let tries = 1; ; tries++) {
      let shown = "";
      const onDelta = (kind: "text" | "thinking", text: string): void => {
        if (kind === "text") shown += text;
        emit({ type: `${kind}_delta`, turnId, text });
      };
      const onEvent: typeof emit = (event) => {
        shown = "";
        emit(event);
      };
      try {
        return await callModel(
          services,
          {
            ...preamble,
            model,
            effort,
            messages: conversation.messages,
            conversationId: conversation.id,
            signal,
            onDelta,
          },
          onEvent,
        );
      } catch (error) {
        if (signal.aborted && shown.trim()) await this.keepCutReply(turnId, model, shown);
        if (
          !(error instanceof ModelFailure) ||
          error.kind !== "overflow" ||
          tries > OVERFLOW_TRIES ||
          conversation.messages.length < 2
        )
          throw error;
        await compact(compaction, "overflow", used());
      }
    }
  }

  /** The user has read this much, so the model should know that it said it. */
  private async keepCutReply(turnId: string, { api, provider, id }: LanguageModel, text: string): Promise<void> {
    const { conversation, services, emit } = this.setting;
    const timestamp = services.host.now().getTime();
    const { entryId } = await conversation.add({
      role: "assistant",
      content: [{ type: "text", text }],
      api,
      provider,
      model: id,
      usage: NO_USAGE,
      stopReason: "aborted",
      timestamp,
    });
    emit({ type: "message", turnId, role: "assistant", text, entryId });
  }

  private async runCalls(calls: readonly ToolCall[], turnId: string, resumed?: Parked): Promise<void> {
    const { gate, conversation, signal } = this.setting;
    for (let at = 0; at < calls.length; ) {
      signal.throwIfAborted();
      const exclusiveAt = calls.findIndex((call, index) => index >= at && gate.isExclusive(call));
      const batch = calls.slice(at, exclusiveAt === -1 ? undefined : Math.max(exclusiveAt, at + 1));
      const results = await Promise.all(batch.map((call) => gate.run(call, turnId, at === 0 ? resumed : undefined)));
      for (const result of results) await conversation.add(result);
      for (const [index, call] of batch.entries()) this.stopRepeats(call, results[index] as ToolResultMessage);
      at += batch.length;
    }
  }

  private stopRepeats(call: ToolCall, { isError }: ToolResultMessage): void {
    if (!isError) {
      // After a change, the same call may well succeed.
      if (this.setting.gate.isExclusive(call)) this.failures.clear();
      return;
    }
    const key = JSON.stringify([call.name, call.arguments]);
    const times = (this.failures.get(key) ?? 0) + 1;
    this.failures.set(key, times);
    if (times >= SAME_FAILURE_LIMIT)
      throw new Failure(
        "agent-stuck",
        `The model made the same failing ${call.name} call ${times} times, so it was stopped.`,
      );
  }
}
