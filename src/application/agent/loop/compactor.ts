import {
  BYTES_PER_TOKEN,
  estimateTokens,
  keptFrom,
  SUMMARY_INSTRUCTION,
  transcriptText,
  withVerbatim,
} from "../../../domain/agent/compaction";
import { type LanguageModel, ModelFailure } from "../../../domain/agent/model";
import { type Message, textOf } from "../../../domain/agent/transcript";
import { describeError } from "../../../domain/failure";
import type { Emit } from "../event-stream";
import type { Conversation } from "../history/conversation";
import type { ChangeTracker } from "../review/change-tracker";
import type { AgentServices } from "../services";
import type { Budget } from "./budget";
import { callModel } from "./model-caller";

const SMALLEST_TRANSCRIPT = 2000;
const SUMMARY_TOKENS = 8000;

export interface CompactionSetting {
  services: AgentServices;
  conversation: Conversation;
  model: LanguageModel;
  emit: Emit;
  signal: AbortSignal;
  budget: Budget;
  tracker?: ChangeTracker;
}

/** The transcript is halved until the request fits, since recovery must not need the room that ran out. */
async function summarise(
  { services, conversation, model, emit, signal, budget }: CompactionSetting,
  messages: Message[],
  bytes: number,
  instructions?: string,
): Promise<string> {
  for (let size = Math.floor(bytes); ; size = Math.floor(size / 2)) {
    const content = `<transcript>\n${transcriptText(messages, size)}\n</transcript>\n\nSummarise this.${instructions ? ` ${services.secrets.known.text(instructions)}` : ""}`;
    const request = {
      model: { ...model, maxTokens: Math.min(model.maxTokens, SUMMARY_TOKENS) },
      system: SUMMARY_INSTRUCTION,
      messages: [{ role: "user", content, timestamp: 0 } as const],
      tools: [],
      conversationId: conversation.id,
      signal,
      onDelta: () => undefined,
    };
    try {
      const reply = await callModel(services, request, emit);
      budget.spend(reply.usage, 0);
      return textOf(reply).trim() || transcriptText(messages, SMALLEST_TRANSCRIPT);
    } catch (error) {
      if (!(error instanceof ModelFailure) || error.kind !== "overflow" || size < SMALLEST_TRANSCRIPT) throw error;
    }
  }
}

export async function compact(
  setting: CompactionSetting,
  reason: "manual" | "threshold" | "overflow",
  tokensBefore: number,
  instructions?: string,
): Promise<void> {
  const { conversation, model, emit, signal, tracker } = setting;
  emit({ type: "compaction", phase: "start", reason });
  try {
    const { context } = conversation;
    const size = context.reduce((sum, { message }) => sum + estimateTokens(message), 0);
    // After an overflow the true window is unknown; it is only known to be smaller than what was sent.
    const room = Math.min(model.contextWindow, size);
    const from = keptFrom(context, room / 4);
    const messages = context.map(({ message }) => message);
    const bytes = Math.max(
      SMALLEST_TRANSCRIPT,
      (reason === "overflow" ? room : model.contextWindow) * BYTES_PER_TOKEN * 0.5,
    );
    const summary = await summarise(setting, messages.slice(0, from), bytes, instructions);
    const changedNow = (await tracker?.changes())?.paths ?? [];
    const text = withVerbatim(summary, conversation.entries, messages.slice(from), changedNow);
    await conversation.record({
      type: "compaction",
      summary: text,
      firstKeptEntryId: context[from]?.entryId ?? "",
      tokensBefore,
    });
    emit({ type: "compaction", phase: "end", reason });
  } catch (error) {
    emit({
      type: "compaction",
      phase: "end",
      reason,
      ...(signal.aborted ? { aborted: true } : { error: describeError(error) }),
    });
    throw error;
  }
}
