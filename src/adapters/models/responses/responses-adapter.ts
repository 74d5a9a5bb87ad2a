import type { ResponseCreateParamsStreaming } from "openai/resources/responses/responses";
import type { ModelRequest } from "../../../application/ports/model-client";
import { acceptedEffort, quirksOf } from "../../../domain/agent/providers/quirks";
import type { ApiAdapter } from "../api-adapter";
import { HistoryTranslator, systemMessages } from "../history";
import { OpenAiClients } from "../openai-clients";
import type { ReplyDraft } from "../reply-draft";
import { requestOptions } from "../sdk-options";
import { wellFormed } from "../well-formed";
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
  private readonly history = new HistoryTranslator(responsesDialect);
  private readonly clients: OpenAiClients;

  constructor(fetch: typeof globalThis.fetch) {
    this.clients = new OpenAiClients(fetch);
  }

  async stream(request: ModelRequest, draft: ReplyDraft): Promise<void> {
    const { system, model } = request;
    const input = [...systemMessages(system), ...this.history.translate(request.messages, model)];
    const body = { ...wellFormed(fieldsOf(request)), input };
    const events = await this.clients.at(model.baseUrl).responses.create(body, requestOptions(body, request));
    const reader = new ResponseReader(draft, model);
    for await (const event of events) reader.read(event);
  }
}
