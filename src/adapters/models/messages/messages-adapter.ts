import { BaseAnthropic } from "@anthropic-ai/sdk/client";
import type { Stream } from "@anthropic-ai/sdk/core/streaming";
import type {
  MessageCreateParamsStreaming,
  MessageParam,
  RawMessageStreamEvent,
  Tool,
} from "@anthropic-ai/sdk/resources/messages";
import type { ModelRequest } from "../../../application/ports/model-client";
import type { Effort } from "../../../domain/agent/model";
import { acceptedEffort, quirksOf } from "../../../domain/agent/providers/quirks";
import { toolCallsOf } from "../../../domain/agent/transcript";
import type { ApiAdapter } from "../api-adapter";
import { HistoryTranslator, isOwnReply } from "../history";
import type { ReplyDraft } from "../reply-draft";
import { CLIENT_OPTIONS, requestOptions, withoutVariable } from "../sdk-options";
import { wellFormed } from "../well-formed";
import { MessageReader } from "./message-reader";
import { messagesDialect } from "./messages-dialect";

type Fields = Omit<MessageCreateParamsStreaming, "messages">;

const CACHED = { type: "ephemeral" } as const;
/** The cache finds an earlier request only within 20 blocks, and a call with its result takes two. */
const CALLS_WITHIN_LOOK_BACK = 7;
const MIN_BUDGET = 1024;
const BUDGETS: Partial<Record<Effort, number>> = { minimal: MIN_BUDGET, low: 2048, medium: 8192 };
const HIGH_BUDGET = 16_384;

/** The API refuses a thinking budget in the middle of tool calls whose first reply has no signed thinking. */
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
    // This caches the whole request. The mark on `system` lets a new or compacted conversation reuse the prompt.
    cache_control: CACHED,
    tools: tools.length > 0 ? tools : undefined,
    system: system ? [{ type: "text", text: system, cache_control: CACHED }] : undefined,
  };
}

/** Adds a cache breakpoint where the last request ended, if the reply's calls put that beyond the cache's look-back. */
function withPreviousRequestMarked(turns: MessageParam[], { messages }: ModelRequest): MessageParam[] {
  const reply = messages.findLast((message) => message.role === "assistant");
  if (!reply || toolCallsOf(reply).length <= CALLS_WITHIN_LOOK_BACK) return turns;
  const at = turns.findLastIndex(({ role }) => role === "assistant") - 1;
  const turn = turns[at];
  if (turn?.role !== "user" || typeof turn.content === "string") return turns;
  const last = turn.content.length - 1;
  const content = turn.content.map((block, index) => (index === last ? { ...block, cache_control: CACHED } : block));
  return turns.with(at, { ...turn, content });
}

export class MessagesAdapter implements ApiAdapter {
  private readonly history = new HistoryTranslator(messagesDialect);
  private readonly client: BaseAnthropic;

  constructor(fetch: typeof globalThis.fetch) {
    // Our `fetch` watches for silence, so the SDK's own idle timeout is off.
    const unset = { baseURL: null, webhookKey: null, openTelemetry: false, streamIdleTimeout: null } as const;
    const create = (): BaseAnthropic => new BaseAnthropic({ ...CLIENT_OPTIONS, ...unset, fetch });
    this.client = withoutVariable("ANTHROPIC_CUSTOM_HEADERS", create);
  }

  async stream(request: ModelRequest, draft: ReplyDraft): Promise<void> {
    const { model } = request;
    const messages = withPreviousRequestMarked(this.history.translate(request.messages, model), request);
    const body: MessageCreateParamsStreaming = { ...wellFormed(fieldsOf(request)), messages };
    const url = `${model.baseUrl.replace(/\/v1$/, "")}/v1/messages`;
    // `messages.create` prints a warning on each call to an older model, which would tear the full screen.
    const events = await this.client.post<Stream<RawMessageStreamEvent>>(url, {
      ...requestOptions(body, request),
      stream: true,
    });
    const reader = new MessageReader(draft, model);
    for await (const event of events) reader.read(event);
  }
}
