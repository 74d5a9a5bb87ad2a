import { type Api, demand, halves, type Reply, type SeenRequest, sign, textIn, type Wire } from "./model-server-api";

const OWN_FIELDS: Record<string, string[]> = {
  groq: ["reasoning"],
  mistral: [],
  google: [],
  deepseek: ["reasoning_content"],
};

function checkAssistant(message: Wire, { provider, body }: SeenRequest): void {
  const { role: _role, content, tool_calls: calls, ...extra } = message;
  demand(calls?.length || content?.length, "An assistant message must have content or tool_calls.");
  demand(calls === undefined || calls.length > 0, "tool_calls must not be empty.");
  for (const field of Object.keys(extra))
    demand(OWN_FIELDS[provider]?.includes(field) ?? true, `Property '${field}' is unsupported.`);
  if (provider === "deepseek" && body.tools && body.thinking?.type !== "disabled") {
    demand(typeof extra.reasoning_content === "string", "The reasoning_content must be passed back to the API.");
  }
  for (const { text, signature } of extra.reasoning_details ?? []) {
    demand(signature === sign(body.model, text), "Invalid signature in reasoning_details.");
  }
  for (const [index, call] of (calls ?? []).entries()) {
    JSON.parse(call.function.arguments);
    demand(
      provider !== "mistral" || /^[A-Za-z0-9]{9}$/.test(call.id),
      `Tool call id ${call.id} must be 9 letters or digits.`,
    );
    demand(provider === "google" || !call.extra_content, "Property 'extra_content' is unsupported.");
    const signature = call.extra_content?.google?.thought_signature;
    const valid = [sign(body.model, call.function.name), "skip_thought_signature_validator"];
    demand(
      provider !== "google" || index > 0 || valid.includes(signature),
      "Function call is missing a valid thought_signature.",
    );
  }
}

function thinkingDeltas(thinking: string, { provider, body }: SeenRequest): object[] {
  const pieces = halves(thinking);
  if (provider === "google" || !thinking) return [];
  if (provider === "mistral")
    return pieces.map((text) => ({ content: [{ type: "thinking", thinking: [{ type: "text", text }] }] }));
  if (provider === "groq" || provider === "ollama") return pieces.map((reasoning) => ({ reasoning }));
  if (provider !== "openrouter") return pieces.map((piece) => ({ reasoning_content: piece }));
  const detail = { type: "reasoning.text", format: "anthropic-claude-v1", index: 0 };
  return [
    ...pieces.map((text) => ({ reasoning: text, reasoning_details: [{ ...detail, text }] })),
    { reasoning_details: [{ ...detail, signature: sign(body.model, thinking) }] },
  ];
}

function callDeltas({ calls }: Reply, { provider, body }: SeenRequest): object[] {
  return calls.flatMap(({ id, name, json }, index): object[] => {
    if (provider === "google") {
      const signed = index === 0 && { extra_content: { google: { thought_signature: sign(body.model, name) } } };
      return [{ tool_calls: [{ id, type: "function", function: { name, arguments: json }, ...signed }] }];
    }
    return [
      { tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] },
      ...halves(json).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ];
  });
}

export const chatApi: Api = {
  read: (body) => ({
    system: textIn(body.messages.find((message: Wire) => message.role === "system")?.content),
    tools: (body.tools ?? []).map((tool: Wire) => tool.function.name),
    messages: body.messages
      .filter((message: Wire) => message.role !== "system")
      .map(({ role, content, tool_call_id: answered, tool_calls: calls = [] }: Wire) => ({
        role,
        text: textIn(content),
        callIds: answered ? [answered] : calls.map((call: Wire) => call.id),
      })),
  }),

  check(request) {
    const { provider, body } = request;
    demand(provider !== "mistral" || !body.stream_options, "stream_options: extra inputs are not permitted.");
    demand(
      provider !== "deepseek" || [undefined, "low", "high", "max"].includes(body.reasoning_effort),
      "Unknown reasoning_effort.",
    );
    for (const [index, message] of body.messages.entries()) {
      demand(["system", "user", "assistant", "tool"].includes(message.role), `Unknown role ${message.role}.`);
      demand(message.role !== "tool" || typeof message.content === "string", "A tool message holds only text.");
      const afterTool = body.messages[index - 1]?.role === "tool";
      demand(
        provider !== "mistral" || !afterTool || message.role !== "user",
        "Unexpected role 'user' after role 'tool'.",
      );
      if (message.role === "assistant") checkAssistant(message, request);
    }
    demand(
      body.model !== "deepseek-v4-pro" || !request.raw.includes('"type":"image_url"'),
      "This model takes no images.",
    );
  },

  events(reply, request) {
    const chunk = (fields: object) => ({
      id: "chatcmpl-1",
      object: "chat.completion.chunk",
      model: request.body.model,
      ...fields,
    });
    const deltas = [
      { role: "assistant", content: "" },
      ...thinkingDeltas(reply.thinking, request),
      ...halves(reply.text).map((content) => ({ content })),
      ...callDeltas(reply, request),
    ];
    const { input, output, cacheRead } = reply.usage;
    const usage = {
      prompt_tokens: input + cacheRead,
      completion_tokens: output,
      total_tokens: input + cacheRead + output,
      ...(request.provider === "deepseek"
        ? { prompt_cache_hit_tokens: cacheRead, prompt_cache_miss_tokens: input }
        : { prompt_tokens_details: { cached_tokens: cacheRead } }),
    };
    const finished = reply.calls.length > 0 && request.provider !== "google" ? "tool_calls" : "stop";
    const counted = request.body.stream_options?.include_usage || request.provider === "mistral";
    return {
      opening: deltas.map((delta) => chunk({ choices: [{ index: 0, delta, finish_reason: null }] })),
      closing: [
        chunk({ choices: [{ index: 0, delta: {}, finish_reason: reply.cutByLength ? "length" : finished }] }),
        ...(counted ? [chunk({ choices: [], usage })] : []),
        "data: [DONE]\n\n",
      ],
    };
  },

  error: (type, message) => ({ error: { message, type, param: null, code: null } }),
};
