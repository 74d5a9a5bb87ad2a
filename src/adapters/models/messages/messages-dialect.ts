import type {
  Base64ImageSource,
  ContentBlockParam,
  ImageBlockParam,
  MessageParam,
  TextBlockParam,
  ToolResultBlockParam,
} from "@anthropic-ai/sdk/resources/messages";
import { type CallAnswer, type Exchange, type HistoryFormat, type Part, withoutTrailingThinking } from "../history";

function partBlock(part: Part): TextBlockParam | ImageBlockParam {
  if (part.type === "text") return { type: "text", text: part.text };
  const mediaType = part.mimeType as Base64ImageSource["media_type"];
  return { type: "image", source: { type: "base64", media_type: mediaType, data: part.data } };
}

function replyBlocks(block: Exchange["blocks"][number]): ContentBlockParam[] {
  if (block.type === "text") return [partBlock(block)];
  if (block.type === "toolCall") return [{ type: "tool_use", id: block.id, name: block.name, input: block.arguments }];
  const { thinking, thinkingSignature: signature, redacted } = block;
  if (!signature) return [];
  return [redacted ? { type: "redacted_thinking", data: signature } : { type: "thinking", thinking, signature }];
}

function resultBlock({ callId, parts, isError }: CallAnswer): ToolResultBlockParam {
  // The API refuses `is_error` on a result that holds an image.
  const flagged = isError && parts.every((part) => part.type === "text");
  return { type: "tool_result", tool_use_id: callId, content: parts.map(partBlock), is_error: flagged || undefined };
}

// The API joins neighbouring messages of one role by itself.
export const messagesDialect: HistoryFormat<MessageParam> = {
  prompt: (parts) => [{ role: "user", content: parts.map(partBlock) }],
  exchange({ blocks, answers }) {
    const reply: MessageParam = { role: "assistant", content: withoutTrailingThinking(blocks).flatMap(replyBlocks) };
    return answers.length > 0 ? [reply, { role: "user", content: answers.map(resultBlock) }] : [reply];
  },
};
