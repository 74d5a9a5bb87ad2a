import {
  BYTES_PER_TOKEN,
  contextTokens,
  estimateTokens,
  keptFrom,
  SUMMARY_INSTRUCTION,
  transcriptText,
  withVerbatim,
} from "../../../domain/agent/compaction";
import { type LanguageModel, ModelFailure } from "../../../domain/agent/model";
import { type AssistantMessage, type Message, textOf } from "../../../domain/agent/transcript";
import { describeError, Failure } from "../../../domain/failure";
import type { Secrets } from "../../secrets/secrets";
import type { ModelChoice } from "../model-choice";
import type { ModelCaller } from "./model-caller";
import type { Turn } from "./turn";

const SMALLEST_TRANSCRIPT = 2000;
const SUMMARY_TOKENS = 8000;

/** Replaces the older part of a conversation with a summary. */
export class Compactor {
  constructor(
    private readonly choice: ModelChoice,
    private readonly caller: ModelCaller,
    private readonly secrets: Secrets,
  ) {}

  async compact(turn: Turn, reason: "manual" | "threshold" | "overflow", instructions?: string): Promise<void> {
    const { conversation, preamble, emit, work } = turn;
    const { contextWindow } = this.choice.model;
    emit({ type: "compaction", phase: "start", reason });
    try {
      const { context } = conversation;
      const size = context.reduce((sum, { message }) => sum + estimateTokens(message), 0);
      // After an overflow the true window is unknown; it is only known to be smaller than what was sent.
      const room = Math.min(contextWindow, size);
      const from = keptFrom(context, room / 4);
      const messages = context.map(({ message }) => message);
      const bytes = Math.max(
        SMALLEST_TRANSCRIPT,
        (reason === "overflow" ? room : contextWindow) * BYTES_PER_TOKEN * 0.5,
      );
      const summary = await this.summarise(turn, messages.slice(0, from), bytes, instructions);
      const changedNow = (await work.review.tracker.changes()).paths;
      await conversation.record({
        type: "compaction",
        summary: withVerbatim(summary, conversation.entries, messages.slice(from), changedNow, bytes),
        firstKeptEntryId: context[from]?.entryId ?? "",
        tokensBefore: contextTokens(context, preamble),
      });
      emit({ type: "compaction", phase: "end", reason });
    } catch (error) {
      const outcome = work.signal.aborted ? { aborted: true } : { error: describeError(error) };
      emit({ type: "compaction", phase: "end", reason, ...outcome });
      throw error;
    }
  }

  private async summarise(turn: Turn, messages: Message[], bytes: number, instructions = ""): Promise<string> {
    const { model } = this.choice;
    const wish = this.secrets.known.text(instructions);
    const brief = { ...model, maxTokens: Math.min(model.maxTokens, SUMMARY_TOKENS) };
    // A model that always thinks may use up `SUMMARY_TOKENS`, so the second try gets its full output limit.
    for (const [asked, request] of [
      [brief, wish],
      [model, `${wish} Keep it under 500 words.`],
    ] as const) {
      const reply = await this.ask(turn, asked, messages, bytes, `Summarise this. ${request.trim()}`.trim());
      if (reply.stopReason !== "length") return textOf(reply).trim();
    }
    throw new Failure(
      "summary-cut",
      "The summary hit the model's output limit, so the conversation is left as it was.",
      {
        next: "Compact with another model, or start a new conversation.",
      },
    );
  }

  /** The transcript is halved until the request fits, since recovery must not need the room that ran out. */
  private async ask(
    turn: Turn,
    model: LanguageModel,
    messages: Message[],
    bytes: number,
    order: string,
  ): Promise<AssistantMessage> {
    for (let size = Math.floor(bytes); ; size = Math.floor(size / 2)) {
      const content = `<transcript>\n${transcriptText(messages, size)}\n</transcript>\n\n${order}`;
      const request = {
        model,
        effort: "off",
        system: SUMMARY_INSTRUCTION,
        messages: [{ role: "user", content, timestamp: 0 }],
        tools: [],
        conversationId: turn.conversation.id,
        signal: turn.work.signal,
      } as const;
      try {
        const reply = await this.caller.call(request, turn.emit);
        turn.budget.spend(reply.usage, 0);
        return reply;
      } catch (error) {
        if (!(error instanceof ModelFailure) || error.kind !== "overflow" || size < SMALLEST_TRANSCRIPT) throw error;
      }
    }
  }
}
