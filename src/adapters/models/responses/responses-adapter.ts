import type { ResponseCreateParamsStreaming, ResponseStreamEvent } from "openai/resources/responses/responses";
import type { ModelRequest } from "../../../application/ports/model-client";
import { acceptedEffort, quirksOf } from "../../../domain/agent/providers/quirks";
import type { ApiAdapter } from "../api-adapter";
import { HistoryEncoder } from "../history";
import { encodeBody, encodeSystemMessage } from "../json-body";
import { OpenAiTransport } from "../openai-transport";
import type { ReplyDraft } from "../reply-draft";
import { ResponseReader } from "./response-reader";
import { responsesDialect } from "./responses-dialect";

const MIN_OUTPUT_TOKENS = 16;
const CACHE_KEY_LENGTH = 64;

function fieldsOf({ model, tools, effort: wanted, conversationId }: ModelRequest): ResponseCreateParamsStreaming {
  const effort = acceptedEffort(model, wanted);
  const summarises = effort !== "off" && quirksOf(model).supportsReasoningSummary !== false;
  const functions = tools.map(({ name, description, inputSchema }) => ({
    type: "function" as const,
    name,
    description,
    parameters: inputSchema,
    // Strict schemas cannot have optional arguments.
    strict: false,
  }));
  return {
    model: model.id,
    stream: true,
    store: false,
    max_output_tokens: Math.max(MIN_OUTPUT_TOKENS, model.maxTokens),
    prompt_cache_key: conversationId.slice(0, CACHE_KEY_LENGTH),
    ...(model.reasons && { include: ["reasoning.encrypted_content"] }),
    ...(model.reasons &&
      (effort || summarises) && {
        reasoning: { effort: effort === "off" ? "none" : effort, summary: summarises ? "auto" : undefined },
      }),
    tools: functions.length > 0 ? functions : undefined,
  };
}

export class ResponsesAdapter implements ApiAdapter {
  private readonly history = new HistoryEncoder(responsesDialect);
  private readonly transport: OpenAiTransport;

  constructor(fetch: typeof globalThis.fetch) {
    this.transport = new OpenAiTransport(fetch);
  }

  async stream(request: ModelRequest, draft: ReplyDraft): Promise<void> {
    const { system, messages, model } = request;
    const opening = encodeSystemMessage(system);
    const body = encodeBody(fieldsOf(request), "input", [opening, ...this.history.encode(messages, model)]);
    const reader = new ResponseReader(draft, model);
    for await (const event of await this.transport.events<ResponseStreamEvent>("/responses", body, request))
      reader.read(event);
  }
}
