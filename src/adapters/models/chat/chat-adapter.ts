import type { ChatCompletionCreateParamsStreaming } from "openai/resources/chat/completions";
import type { ModelRequest } from "../../../application/ports/model-client";
import type { Effort, LanguageModel } from "../../../domain/agent/model";
import { acceptedEffort, quirksOf } from "../../../domain/agent/providers/quirks";
import type { ApiAdapter } from "../api-adapter";
import { HistoryTranslator, systemMessages } from "../history";
import { OpenAiClients } from "../openai-clients";
import type { ReplyDraft } from "../reply-draft";
import { requestOptions } from "../sdk-options";
import { wellFormed } from "../well-formed";
import { chatDialect } from "./chat-dialect";
import { ChunkReader } from "./chunk-reader";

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
  private readonly history = new HistoryTranslator(chatDialect);
  private readonly clients: OpenAiClients;

  constructor(fetch: typeof globalThis.fetch) {
    this.clients = new OpenAiClients(fetch);
  }

  async stream(request: ModelRequest, draft: ReplyDraft): Promise<void> {
    const { system, model } = request;
    const messages = [...systemMessages(system), ...this.history.translate(request.messages, model)];
    const body = { ...wellFormed(fieldsOf(request)), messages };
    const chunks = await this.clients.at(model.baseUrl).chat.completions.create(body, requestOptions(body, request));
    const reader = new ChunkReader(draft, model);
    for await (const chunk of chunks) reader.read(chunk);
  }
}
