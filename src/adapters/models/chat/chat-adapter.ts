import type { ChatCompletionCreateParamsStreaming } from "openai/resources/chat/completions";
import type { ModelRequest } from "../../../application/ports/model-client";
import type { Effort, LanguageModel } from "../../../domain/agent/model";
import { acceptedEffort, quirksOf } from "../../../domain/agent/providers/quirks";
import type { ApiAdapter } from "../api-adapter";
import { HistoryEncoder } from "../history";
import { encodeBody, encodeSystemMessage } from "../json-body";
import { OpenAiTransport } from "../openai-transport";
import type { ReplyDraft } from "../reply-draft";
import { chatDialect } from "./chat-dialect";
import { type Chunk, ChunkReader } from "./chunk-reader";

function thinkingFields(model: LanguageModel, wanted: Effort | undefined): object {
  const effort = acceptedEffort(model, wanted);
  const { thinkingFormat, supportsReasoningEffort = true } = quirksOf(model);
  if (!effort) return {};
  const level = effort === "off" ? "none" : effort;
  if (thinkingFormat === "openrouter") return { reasoning: { effort: level } };
  const stated = supportsReasoningEffort ? { reasoning_effort: level } : {};
  if (thinkingFormat !== "deepseek") return stated;
  return effort === "off" ? { thinking: { type: "disabled" } } : { thinking: { type: "enabled" }, ...stated };
}

function fieldsOf({ model, tools, effort }: ModelRequest): Omit<ChatCompletionCreateParamsStreaming, "messages"> {
  const { maxTokensField = "max_tokens", supportsUsageInStreaming = true, cacheControlFormat } = quirksOf(model);
  const functions = tools.map(({ name, description, inputSchema }) => ({
    type: "function" as const,
    function: { name, description, parameters: inputSchema },
  }));
  return {
    model: model.id,
    stream: true,
    stream_options: supportsUsageInStreaming ? { include_usage: true } : undefined,
    [maxTokensField]: model.maxTokens,
    ...thinkingFields(model, effort),
    ...(cacheControlFormat === "anthropic" && { cache_control: { type: "ephemeral" } }),
    tools: functions.length > 0 ? functions : undefined,
  };
}

export class ChatAdapter implements ApiAdapter {
  private readonly history = new HistoryEncoder(chatDialect);
  private readonly transport: OpenAiTransport;

  constructor(fetch: typeof globalThis.fetch) {
    this.transport = new OpenAiTransport(fetch);
  }

  async stream(request: ModelRequest, draft: ReplyDraft): Promise<void> {
    const { system, messages, model } = request;
    const opening = encodeSystemMessage(system);
    const body = encodeBody(fieldsOf(request), "messages", [opening, ...this.history.encode(messages, model)]);
    const reader = new ChunkReader(draft, model);
    for await (const chunk of await this.transport.events<Chunk>("/chat/completions", body, request))
      reader.read(chunk);
  }
}
