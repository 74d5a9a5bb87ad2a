import type {
  ChatCompletionContentPart,
  ChatCompletionMessageFunctionToolCall,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions";
import type { LanguageModel } from "../../../domain/agent/model";
import { quirksOf } from "../../../domain/agent/providers/quirks";
import { type ThinkingBlock, type ToolCall, textOf } from "../../../domain/agent/transcript";
import { parseJson } from "../../../domain/json";
import { type CallAnswer, dataUrl, type Exchange, type HistoryFormat, type Part } from "../history";

/** The fields in which servers stream thinking. A block's signature names the one to send it back in. */
export const THINKING_FIELDS = ["reasoning_content", "reasoning", "reasoning_text"] as const;

/** The placeholder signature that Google documents for a tool call that Gemini did not make. */
const UNSIGNED_CALL = "skip_thought_signature_validator";

function userMessages(parts: Part[], model: LanguageModel, afterAnswers: boolean): ChatCompletionMessageParam[] {
  const content = parts.every((part) => part.type === "text")
    ? textOf({ content: parts })
    : parts.map(
        (part): ChatCompletionContentPart =>
          part.type === "text"
            ? { type: "text", text: part.text }
            : { type: "image_url", image_url: { url: dataUrl(part) } },
      );
  const bridged = afterAnswers && quirksOf(model).requiresAssistantAfterToolResult;
  const bridge = bridged ? [assistantMessage([{ type: "text", text: "I have the results." }], model)] : [];
  return [...bridge, { role: "user", content }];
}

function thinkingFields(blocks: ThinkingBlock[], text: string, model: LanguageModel): object {
  const { requiresReasoningContentOnAssistantMessages, requiresThinkingInContent } = quirksOf(model);
  const thinking = blocks.map((block) => block.thinking).join("\n");
  const signature = blocks.find((block) => block.thinkingSignature)?.thinkingSignature;
  if (requiresThinkingInContent && thinking) {
    const thought = { type: "thinking", thinking: [{ type: "text", text: thinking }] };
    return { content: text ? [thought, { type: "text", text }] : [thought] };
  }
  const field = THINKING_FIELDS.find((name) => name === signature);
  const details = signature?.startsWith("[") ? parseJson(signature) : undefined;
  return {
    ...(field && { [field]: thinking }),
    ...(Array.isArray(details) && { reasoning_details: details }),
    ...(requiresReasoningContentOnAssistantMessages && { reasoning_content: thinking }),
  };
}

function functionCall(call: ToolCall, mustBeSigned: boolean): ChatCompletionMessageFunctionToolCall {
  const signature = call.thoughtSignature ?? (mustBeSigned ? UNSIGNED_CALL : undefined);
  return {
    id: call.id,
    type: "function",
    // Never `malformedArguments`: servers parse the calls in the history, and would refuse every later request.
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
    ...(signature && { extra_content: { google: { thought_signature: signature } } }),
  };
}

function assistantMessage(blocks: Exchange["blocks"], model: LanguageModel): ChatCompletionMessageParam {
  const text = textOf({ content: blocks });
  const thinking = blocks.filter((block) => block.type === "thinking");
  const calls = blocks
    .filter((block) => block.type === "toolCall")
    .map((call, index) => functionCall(call, index === 0 && quirksOf(model).requiresThoughtSignature === true));
  return {
    role: "assistant",
    content: text || null,
    ...thinkingFields(thinking, text, model),
    tool_calls: calls.length > 0 ? calls : undefined,
  };
}

/** A `tool` message holds only text, so images follow in a `user` message. */
function answerMessages(answers: CallAnswer[], model: LanguageModel): ChatCompletionMessageParam[] {
  const results = answers.map(
    ({ callId, parts }): ChatCompletionMessageParam => ({
      role: "tool",
      tool_call_id: callId,
      content: textOf({ content: parts }) || "The image is in the next user message.",
    }),
  );
  const images = answers.flatMap(({ callId, parts }): Part[] => {
    const own = parts.filter((part) => part.type === "image");
    return own.length > 0 ? [{ type: "text", text: `From the result of call ${callId}:` }, ...own] : [];
  });
  return images.length > 0 ? [...results, ...userMessages(images, model, true)] : results;
}

export const chatDialect: HistoryFormat<ChatCompletionMessageParam> = {
  prompt: userMessages,
  exchange: ({ blocks, answers }, model) => [assistantMessage(blocks, model), ...answerMessages(answers, model)],
};
