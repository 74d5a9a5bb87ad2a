import type { MessageCreateParamsStreaming, Tool } from "@anthropic-ai/sdk/resources/messages";
import type { ModelRequest } from "../../../application/ports/model-client";
import type { Effort } from "../../../domain/agent/model";
import { acceptedEffort, quirksOf } from "../../../domain/agent/providers/quirks";
import { toolCallsOf } from "../../../domain/agent/transcript";
import type { ApiAdapter } from "../api-adapter";
import { HistoryEncoder, isOwnReply } from "../history";
import { encodeBody } from "../json-body";
import type { ReplyDraft } from "../reply-draft";
import { AnthropicTransport } from "./anthropic-transport";
import { MessageReader } from "./message-reader";
import { messagesDialect } from "./messages-dialect";

type Fields = Omit<MessageCreateParamsStreaming, "messages">;

const CACHED = { type: "ephemeral" } as const;
/** The cache finds an earlier request only within 20 blocks, and a call with its result takes two. */
const CALLS_WITHIN_LOOK_BACK = 7;
const MIN_BUDGET = 1024;
const BUDGETS: Partial<Record<Effort, number>> = { minimal: MIN_BUDGET, low: 2048, medium: 8192 };
const HIGH_BUDGET = 16_384;

/** With a budget, a run of tool calls that did not open with signed thinking cannot go on with thinking. */
function continuesWithoutThinking({ messages, model }: ModelRequest): boolean {
  const start = messages.findLastIndex((message) => message.role === "assistant" && toolCallsOf(message).length === 0);
  const opening = messages.slice(start + 1).find((message) => message.role === "assistant");
  const [first] = opening?.content ?? [];
  return (
    opening !== undefined && !(isOwnReply(opening, model) && first?.type === "thinking" && first.thinkingSignature)
  );
}

function thinkingFields(request: ModelRequest): Pick<Fields, "thinking" | "output_config"> {
  const { model } = request;
  const effort = acceptedEffort(model, request.effort);
  if (effort === "off") return { thinking: { type: "disabled" } };
  if (model.reasons && quirksOf(model).forceAdaptiveThinking) {
    const thinking = { type: "adaptive", display: "summarized" } as const;
    return { thinking, output_config: effort && { effort: effort === "minimal" ? "low" : effort } };
  }
  if (!effort || continuesWithoutThinking(request)) return {};
  const budget = Math.min(BUDGETS[effort] ?? HIGH_BUDGET, model.maxTokens - MIN_BUDGET);
  return budget < MIN_BUDGET ? {} : { thinking: { type: "enabled", budget_tokens: budget } };
}

function fieldsOf(request: ModelRequest): Fields {
  const { model, system } = request;
  const tools = request.tools.map(
    ({ name, description, inputSchema }): Tool => ({
      name,
      description,
      input_schema: { type: "object", ...inputSchema },
    }),
  );
  return {
    model: model.id,
    stream: true,
    max_tokens: model.maxTokens,
    ...thinkingFields(request),
    // One mark moves with the conversation. The one on `system` serves a new conversation, and a compacted one.
    cache_control: CACHED,
    tools: tools.length > 0 ? tools : undefined,
    system: system ? [{ type: "text", text: system, cache_control: CACHED }] : undefined,
  };
}

/** Marks where the last request ended, when the reply to it made too many calls for the cache to look past. */
function withPreviousRequestMarked(turns: Buffer[], { messages }: ModelRequest): Buffer[] {
  const index = messages.findLastIndex((message) => message.role === "assistant");
  const reply = messages[index];
  if (!reply || toolCallsOf(reply).length <= CALLS_WITHIN_LOOK_BACK) return turns;
  const at = turns.length - 2 - messages.slice(index).filter((message) => message.role === "user").length;
  // Every turn ends by closing a block, its list and its message.
  const mark = Buffer.from(`,"cache_control":${JSON.stringify(CACHED)}}]}`);
  return turns.map((turn, each) => (each === at ? Buffer.concat([turn.subarray(0, -"}]}".length), mark]) : turn));
}

export class MessagesAdapter implements ApiAdapter {
  private readonly history = new HistoryEncoder(messagesDialect);
  private readonly transport: AnthropicTransport;

  constructor(fetch: typeof globalThis.fetch) {
    this.transport = new AnthropicTransport(fetch);
  }

  async stream(request: ModelRequest, draft: ReplyDraft): Promise<void> {
    const turns = withPreviousRequestMarked(this.history.encode(request.messages, request.model), request);
    const body = encodeBody(fieldsOf(request), "messages", turns);
    const reader = new MessageReader(draft, request.model);
    for await (const event of await this.transport.events(body, request)) reader.read(event);
  }
}
