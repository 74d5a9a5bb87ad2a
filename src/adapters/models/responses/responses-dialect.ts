import type {
  ResponseInputContent,
  ResponseInputItem,
  ResponseOutputMessage,
  ResponseReasoningItem,
} from "openai/resources/responses/responses";
import { type TextBlock, type ThinkingBlock, type ToolCall, textOf } from "../../../domain/agent/transcript";
import { parseJson, stringAt } from "../../../domain/json";
import { type CallAnswer, dataUrl, type HistoryFormat, type Part, withoutTrailingThinking } from "../history";

/** A message's id and phase, in the format in which the pi coding agent stores them. */
export function textSignatureOf({ id, phase }: ResponseOutputMessage): string {
  return JSON.stringify({ v: 1, id, phase: phase ?? undefined });
}

function inputContent(part: Part): ResponseInputContent {
  return part.type === "text"
    ? { type: "input_text", text: part.text }
    : { type: "input_image", image_url: dataUrl(part), detail: "auto" };
}

function reasoningItem({ thinkingSignature }: ThinkingBlock): ResponseReasoningItem | undefined {
  const item = parseJson(thinkingSignature) as ResponseReasoningItem | undefined;
  // Nothing is stored on the server, so an item that is only an id would be refused.
  return item?.type === "reasoning" && (item.encrypted_content || item.content?.length) ? item : undefined;
}

function messageItem({ text, textSignature }: TextBlock, withId: boolean): ResponseInputItem {
  const state = parseJson(textSignature);
  const id = state ? stringAt(state, "id") : textSignature;
  const phase = stringAt(state, "phase") as ResponseOutputMessage["phase"];
  if (!withId || !id) return { role: "assistant", content: text, phase };
  const content = [{ type: "output_text" as const, text, annotations: [] }];
  return { type: "message", id, role: "assistant", status: "completed", content, phase };
}

function callItem(call: ToolCall, withId: boolean): ResponseInputItem {
  return {
    type: "function_call",
    id: withId ? call.thoughtSignature : undefined,
    call_id: call.id,
    name: call.name,
    arguments: JSON.stringify(call.arguments),
    status: "completed",
  };
}

function outputItem({ callId, parts }: CallAnswer): ResponseInputItem {
  const output = parts.every((part) => part.type === "text") ? textOf({ content: parts }) : parts.map(inputContent);
  return { type: "function_call_output", call_id: callId, output };
}

export const responsesDialect: HistoryFormat<ResponseInputItem> = {
  prompt: (parts) => [{ role: "user", content: parts.map(inputContent) }],
  exchange({ blocks, answers }) {
    const kept = withoutTrailingThinking(blocks);
    const reasoning = kept.filter((block) => block.type === "thinking").map(reasoningItem);
    // An item that is sent with its id is refused without the reasoning that led to it.
    const withIds = reasoning.length > 0 && reasoning.every(Boolean);
    const items = kept.flatMap((block) => {
      if (block.type === "thinking") return reasoning.shift() ?? [];
      return block.type === "text" ? messageItem(block, withIds) : callItem(block, withIds);
    });
    return [...items, ...answers.map(outputItem)];
  },
};
