// Turns a stored conversation, whoever wrote it, into one that a given model accepts.
import type { LanguageModel } from "../../domain/agent/model";
import { quirksOf } from "../../domain/agent/providers/quirks";
import {
  type AssistantMessage,
  type ImageBlock,
  type Message,
  type TextBlock,
  type ToolCall,
  type ToolResultMessage,
  toolCallsOf,
  type UserMessage,
} from "../../domain/agent/transcript";
import { callIdFrom, isPortableId } from "./call-ids";
import { wellFormed } from "./well-formed";

export type Part = TextBlock | ImageBlock;

export interface CallAnswer {
  callId: string;
  parts: Part[];
  isError: boolean;
}

/** A reply with one answer for each of its calls. Thinking and signatures are kept only where this model made it. */
export interface Exchange {
  blocks: AssistantMessage["content"];
  answers: CallAnswer[];
}

/** How one API writes a conversation. */
export interface HistoryFormat<Item> {
  prompt(parts: Part[], model: LanguageModel, afterAnswers: boolean): Item[];
  exchange(exchange: Exchange, model: LanguageModel): Item[];
}

const IMAGE_TYPES = new Set(["image/png", "image/jpeg", "image/gif", "image/webp"]);

export function dataUrl({ mimeType, data }: ImageBlock): string {
  return `data:${mimeType};base64,${data}`;
}

/** Whether this model made the reply and finished it. Only then may its thinking and signatures be sent back. */
export function isOwnReply({ api, provider, model: id, stopReason }: AssistantMessage, model: LanguageModel): boolean {
  return (
    api === model.api &&
    provider === model.provider &&
    id === model.id &&
    stopReason !== "aborted" &&
    stopReason !== "error"
  );
}

function partsFor(content: UserMessage["content"], model: LanguageModel, ifEmpty: string): Part[] {
  const parts = (typeof content === "string" ? [{ type: "text", text: content } as const] : content)
    .filter((part) => part.type === "image" || part.text.trim())
    .map((part): Part => {
      if (part.type === "text" || (model.acceptsImages && IMAGE_TYPES.has(part.mimeType))) return part;
      return { type: "text", text: `[An image (${part.mimeType}) is left out: this model cannot see it.]` };
    });
  return parts.length > 0 ? parts : [{ type: "text", text: ifEmpty }];
}

function isContent(block: AssistantMessage["content"][number]): boolean {
  return block.type === "toolCall" || (block.type === "text" && block.text.trim() !== "");
}

/** The pi coding agent's format stores the id of a Responses call as `call_id|item_id`. */
function idsOf({ id }: ToolCall, { api }: AssistantMessage): string[] {
  return api === "openai-responses" ? id.split("|") : [id];
}

function exchangeOf(
  reply: AssistantMessage,
  results: ToolResultMessage[],
  callIds: string[],
  model: LanguageModel,
): Exchange {
  const own = isOwnReply(reply, model);
  const unclaimed = [...results];
  const answers: CallAnswer[] = [];
  const answered = (call: ToolCall): ToolCall => {
    const callId = callIds[answers.length] ?? call.id;
    const at = unclaimed.findIndex((result) => result.toolCallId === call.id);
    const [result] = at === -1 ? [] : unclaimed.splice(at, 1);
    const parts = partsFor(result?.content ?? "The call was interrupted.", model, "(no output)");
    answers.push({ callId, parts, isError: result?.isError ?? true });
    return {
      ...call,
      id: callId,
      thoughtSignature: own ? (call.thoughtSignature ?? idsOf(call, reply)[1]) : undefined,
    };
  };
  const blocks = reply.content.flatMap((block): Exchange["blocks"] => {
    if (block.type === "thinking") return own ? [block] : [];
    if (block.type === "toolCall") return [answered(block)];
    return isContent(block) ? [own ? block : { type: "text", text: block.text }] : [];
  });
  return { blocks, answers };
}

/** Other providers' ids may be too long, oddly spelled, or used again in a later reply. */
function callIdsFor(reply: AssistantMessage, model: LanguageModel, used: Set<string>): string[] {
  const own = isOwnReply(reply, model);
  return toolCallsOf(reply).map((call) => {
    let [id = ""] = idsOf(call, reply);
    if (!own && !isPortableId(id, quirksOf(model).requiresMistralToolIds ?? false)) id = callIdFrom(id);
    if (used.has(id)) id = callIdFrom(`${id} ${used.size}`);
    used.add(id);
    return id;
  });
}

/** The results that follow a reply, up to the next one. */
function resultsAfter(messages: readonly Message[], index: number): ToolResultMessage[] {
  const results: ToolResultMessage[] = [];
  for (let at = index + 1; at < messages.length && messages[at]?.role !== "assistant"; at++) {
    const message = messages[at];
    if (message?.role === "toolResult") results.push(message);
  }
  return results;
}

interface Translation<Item> {
  /** Everything besides the message and its results that the items depend on. */
  context: string;
  results: ToolResultMessage[];
  items: Item[];
}

/** Every request repeats the conversation, so each message is translated once and its items are kept. */
export class HistoryTranslator<Item> {
  private readonly cache = new WeakMap<Message, Translation<Item>>();

  constructor(private readonly dialect: HistoryFormat<Item>) {}

  /** The list is new, but its items are shared between requests: change one by copying it. */
  translate(messages: readonly Message[], model: LanguageModel): Item[] {
    const reader = JSON.stringify([model.provider, model.id, model.acceptsImages, model.compat]);
    const usedIds = new Set<string>();
    const items: Item[] = [];
    let afterAnswers = false;
    for (const [index, message] of messages.entries()) {
      if (message.role === "user") {
        const write = (): Item[] =>
          this.dialect.prompt(partsFor(message.content, model, "(empty)"), model, afterAnswers);
        items.push(...this.cached(message, `${reader}${afterAnswers}`, [], write));
        afterAnswers = false;
      } else if (message.role === "assistant" && message.content.some(isContent)) {
        const callIds = callIdsFor(message, model, usedIds);
        const results = resultsAfter(messages, index);
        const write = (): Item[] => this.dialect.exchange(exchangeOf(message, results, callIds, model), model);
        items.push(...this.cached(message, `${reader}${callIds}`, results, write));
        afterAnswers = callIds.length > 0;
      }
    }
    return items;
  }

  private cached(message: Message, context: string, results: ToolResultMessage[], write: () => Item[]): Item[] {
    const known = this.cache.get(message);
    const sameResults =
      known?.results.length === results.length && known.results.every((result, at) => result === results[at]);
    if (sameResults && known.context === context) return known.items;
    const items = wellFormed(write());
    this.cache.set(message, { context, results, items });
    return items;
  }
}

/** The system prompt as the first message of either OpenAI API. Not every server takes `instructions`. */
export function systemMessages(system: string): { role: "system"; content: string }[] {
  return system ? [{ role: "system", content: system.toWellFormed() }] : [];
}

/** Responses and Messages refuse thinking that nothing follows, as in a reply that was cut off. */
export function withoutTrailingThinking(blocks: Exchange["blocks"]): Exchange["blocks"] {
  return blocks.slice(0, blocks.findLastIndex(isContent) + 1);
}
