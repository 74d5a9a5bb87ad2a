import { type Api, demand, halves, type Reply, type SeenMessage, sign, textIn, type Wire } from "./model-server-api";

const blocksOf = ({ content }: Wire): Wire[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;
const usesOf = (message: Wire): string[] =>
  blocksOf(message).flatMap((block) => (block.type === "tool_use" ? [block.id] : []));

/** A thinking block is bound to the model, the system prompt, the tools and the messages before it. */
function signatureOf(thinking: string, body: Wire, messagesBefore: number): string {
  const prefix = [body.system, body.tools, body.messages.slice(0, messagesBefore)];
  const bound = JSON.stringify(prefix, (key, value) => (key === "cache_control" ? undefined : value));
  return sign(body.model, thinking, bound);
}

function seenMessages(message: Wire): SeenMessage[] {
  const blocks = blocksOf(message);
  if (message.role === "assistant") return [{ role: "assistant", text: textIn(blocks), callIds: usesOf(message) }];
  const results = blocks.filter((block) => block.type === "tool_result");
  const rest = blocks.filter((block) => block.type !== "tool_result");
  return [
    ...results.map(
      (result): SeenMessage => ({ role: "tool", text: textIn(result.content), callIds: [result.tool_use_id] }),
    ),
    ...(rest.length > 0 ? [{ role: "user" as const, text: textIn(rest), callIds: [] }] : []),
  ];
}

function checkThinkingSettings({ thinking, model, max_tokens: maxTokens, messages }: Wire): void {
  const takesBudget = /-4-[0-5]/.test(model);
  demand(
    thinking?.type !== (takesBudget ? "adaptive" : "enabled"),
    `thinking.type ${thinking?.type} is not supported by ${model}.`,
  );
  if (thinking?.type !== "enabled") return;
  demand(
    thinking.budget_tokens >= 1024 && thinking.budget_tokens < maxTokens,
    "budget_tokens must be from 1024 to max_tokens.",
  );
  const turnStart = messages.findLastIndex(
    (message: Wire) => message.role === "user" && blocksOf(message)[0].type !== "tool_result",
  );
  const opening = messages[turnStart + 1];
  demand(
    !opening || /thinking/.test(blocksOf(opening)[0].type),
    "A final assistant message must start with a thinking block.",
  );
}

function checkBlock(block: Wire, body: Wire, index: number): void {
  demand(block.type !== "text" || block.text.trim(), `messages.${index}: text content blocks must not be blank.`);
  demand(
    block.type !== "tool_use" || /^[\w-]+$/.test(block.id),
    `messages.${index}: tool_use.id does not match its pattern.`,
  );
  demand(
    block.type !== "thinking" || block.signature === signatureOf(block.thinking, body, index),
    `messages.${index}: Invalid signature in thinking block.`,
  );
  demand(
    block.type !== "image" || /^image\/(png|jpeg|gif|webp)$/.test(block.source.media_type),
    "Unsupported media_type.",
  );
  if (block.type === "tool_result" && Array.isArray(block.content))
    for (const part of block.content) checkBlock(part, body, index);
}

function blocksIn({ thinking, text, calls }: Reply, body: Wire): { start: object; deltas: object[] }[] {
  const thought = () => ({
    start: { type: "thinking", thinking: "", signature: "" },
    deltas: [
      ...halves(thinking).map((piece) => ({ type: "thinking_delta", thinking: piece })),
      { type: "signature_delta", signature: signatureOf(thinking, body, body.messages.length) },
    ],
  });
  const said = {
    start: { type: "text", text: "" },
    deltas: halves(text).map((piece) => ({ type: "text_delta", text: piece })),
  };
  const uses = calls.map(({ id, name, json }) => ({
    start: { type: "tool_use", id, name, input: {} },
    deltas: ["", ...halves(json)].map((piece) => ({ type: "input_json_delta", partial_json: piece })),
  }));
  return [...(thinking ? [thought()] : []), ...(text ? [said] : []), ...uses];
}

export const messagesApi: Api = {
  read: (body) => ({
    system: textIn(body.system),
    tools: (body.tools ?? []).map((tool: Wire) => tool.name),
    messages: body.messages.flatMap(seenMessages),
  }),

  check({ body, headers, raw }) {
    demand(headers["anthropic-version"], "anthropic-version: header is required.");
    demand(body.max_tokens > 0, "max_tokens: field required.");
    demand((raw.match(/[,{]"cache_control":/g) ?? []).length <= 4, "At most 4 blocks may have cache_control.");
    const ids = body.messages.flatMap(usesOf);
    demand(new Set(ids).size === ids.length, "tool_use ids must be unique.");
    for (const [index, message] of body.messages.entries()) {
      const blocks = blocksOf(message);
      demand(blocks.length > 0, `messages.${index}: content must not be empty.`);
      demand(!/thinking/.test(blocks.at(-1).type), `messages.${index}: the final block cannot be thinking.`);
      for (const block of blocks) checkBlock(block, body, index);
    }
    checkThinkingSettings(body);
  },

  events(reply, { body }) {
    const { input, output, cacheRead } = reply.usage;
    const usage = {
      input_tokens: input,
      cache_read_input_tokens: cacheRead,
      cache_creation_input_tokens: 0,
      output_tokens: 1,
    };
    const blocks = blocksIn(reply, body).flatMap(({ start, deltas }, index) => [
      { type: "content_block_start", index, content_block: start },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]);
    const finished = reply.calls.length > 0 ? "tool_use" : "end_turn";
    return {
      opening: [
        {
          type: "message_start",
          message: { id: "msg_1", type: "message", role: "assistant", model: body.model, content: [], usage },
        },
        { type: "ping" },
        ...blocks.slice(0, -1),
      ],
      closing: [
        ...blocks.slice(-1),
        {
          type: "message_delta",
          delta: { stop_reason: reply.cutByLength ? "max_tokens" : finished },
          usage: { output_tokens: output },
        },
        { type: "message_stop" },
      ],
    };
  },

  error: (type, message) => ({ type: "error", error: { type, message } }),
};
