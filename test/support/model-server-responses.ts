import { randomUUID } from "node:crypto";
import { type Api, demand, halves, type Reply, type SeenMessage, sign, textIn, type Wire } from "./model-server-api";

const isReplyItem = (item: Wire): boolean =>
  item?.role === "assistant" || ["reasoning", "function_call"].includes(item?.type);

/** The items of one reply become one message. */
function messagesIn(input: Wire[]): SeenMessage[] {
  const messages: SeenMessage[] = [];
  for (const [index, item] of input.entries()) {
    if (item.role === "user") messages.push({ role: "user", text: textIn(item.content), callIds: [] });
    if (item.type === "function_call_output")
      messages.push({ role: "tool", text: textIn(item.output), callIds: [item.call_id] });
    if (!isReplyItem(item)) continue;
    if (!isReplyItem(input[index - 1])) messages.push({ role: "assistant", text: "", callIds: [] });
    const reply = messages.at(-1) as SeenMessage;
    if (item.type === "function_call") reply.callIds.push(item.call_id);
    if (item.role === "assistant") reply.text += textIn(item.content);
  }
  return messages;
}

/** An item's id ends in the id of the reasoning that led to it. */
function outputOf({ thinking, text, calls }: Reply, body: Wire): Wire[] {
  const reasoningId = thinking ? `rs_${randomUUID().slice(0, 8)}` : "alone";
  const encrypted = body.include?.includes("reasoning.encrypted_content") ? sign(body.model, reasoningId) : undefined;
  const reasoning = {
    type: "reasoning",
    id: reasoningId,
    summary: [{ type: "summary_text", text: thinking }],
    encrypted_content: encrypted,
  };
  const message = {
    type: "message",
    id: `msg_${randomUUID().slice(0, 8)}-${reasoningId}`,
    role: "assistant",
    status: "completed",
    phase: calls.length > 0 ? "commentary" : "final_answer",
    content: [{ type: "output_text", text, annotations: [] }],
  };
  const functionCalls = calls.map(({ id, name, json }) => ({
    type: "function_call",
    id: `fc_${id}-${reasoningId}`,
    call_id: id,
    name,
    arguments: json,
    status: "completed",
  }));
  return [...(thinking ? [reasoning] : []), ...(text ? [message] : []), ...functionCalls];
}

function itemEvents(item: Wire, index: number): object[] {
  const [kind, text, empty] =
    item.type === "reasoning"
      ? ["reasoning_summary_text", item.summary[0].text, { summary: [], encrypted_content: undefined }]
      : item.type === "message"
        ? ["output_text", item.content[0].text, { content: [], status: "in_progress" }]
        : ["function_call_arguments", item.arguments, { arguments: "", status: "in_progress" }];
  const at = { output_index: index, item_id: item.id };
  return [
    { type: "response.output_item.added", ...at, item: { ...item, ...empty } },
    ...halves(text).map((delta) => ({ type: `response.${kind}.delta`, ...at, delta })),
    { type: "response.output_item.done", ...at, item },
  ];
}

export const responsesApi: Api = {
  read: (body) => ({
    system:
      body.instructions ??
      textIn(body.input.find((item: Wire) => ["system", "developer"].includes(item.role))?.content),
    tools: (body.tools ?? []).map((tool: Wire) => tool.name),
    messages: messagesIn(body.input),
  }),

  check({ body }) {
    const reasoningIds = new Set<string>();
    demand(!body.model.startsWith("gpt-4") || !body.reasoning, "Unsupported parameter: 'reasoning'.");
    for (const [index, item] of body.input.entries()) {
      if (item.type === "reasoning") {
        demand(
          item.encrypted_content,
          `Item with id '${item.id}' not found. Items are not persisted when store is false.`,
        );
        demand(
          item.encrypted_content === sign(body.model, item.id),
          `The encrypted content for item ${item.id} could not be verified.`,
        );
        demand(
          isReplyItem(body.input[index + 1]),
          `Item '${item.id}' of type 'reasoning' was provided without its required following item.`,
        );
        reasoningIds.add(item.id);
      }
      const needed = /-(rs_\w+)$/.exec(item.id ?? "")?.[1];
      demand(
        !needed || reasoningIds.has(needed),
        `Item '${item.id}' was provided without its required 'reasoning' item.`,
      );
      if (item.type === "function_call") {
        demand(item.call_id.length > 0 && item.call_id.length <= 64, "call_id must have 1 to 64 characters.");
        demand(item.id === undefined || item.id.startsWith("fc"), "Expected an id that begins with 'fc'.");
      }
    }
  },

  events(reply, { body }) {
    const output = outputOf(reply, body);
    const status = reply.cutByLength ? "incomplete" : "completed";
    if (output.at(-1)?.status) output.at(-1).status = status;
    const { input, output: written, cacheRead } = reply.usage;
    const usage = {
      input_tokens: input + cacheRead,
      input_tokens_details: { cached_tokens: cacheRead },
      output_tokens: written,
      total_tokens: input + cacheRead + written,
    };
    const details = reply.cutByLength ? { reason: "max_output_tokens" } : null;
    const items = output.flatMap(itemEvents);
    return {
      opening: [
        { type: "response.created", response: { id: "resp_1", status: "in_progress", output: [] } },
        ...items.slice(0, -1),
      ],
      closing: [
        ...items.slice(-1),
        { type: `response.${status}`, response: { id: "resp_1", status, incomplete_details: details, output, usage } },
      ],
    };
  },

  error: (type, message) => ({ error: { message, type, param: null, code: null } }),
};
