import type { ModelRequest } from "../../application/ports/model-client";
import { ModelFailure } from "../../domain/agent/model";
import {
  type AssistantMessage,
  NO_USAGE,
  type TextBlock,
  type ThinkingBlock,
  type ToolCall,
  type Usage,
} from "../../domain/agent/transcript";
import { isObject, parseJson } from "../../domain/json";
import { callIdFrom } from "./call-ids";

export interface CallDraft {
  type: "toolCall";
  id: string;
  name: string;
  /** The arguments so far. */
  json: string;
  thoughtSignature?: string;
}

type BlockDraft = TextBlock | ThinkingBlock | CallDraft;

/** For APIs whose count of input tokens includes the cached ones. */
export function usageFromTotals(input: number, output: number, cacheRead: number, cacheWrite: number): Usage {
  return {
    input: Math.max(0, input - cacheRead - cacheWrite),
    output,
    cacheRead,
    cacheWrite,
    totalTokens: input + output,
  };
}

function finishCall({ json, ...call }: CallDraft): ToolCall {
  const parsed = json.trim() ? parseJson(json) : {};
  return isObject(parsed) ? { ...call, arguments: parsed } : { ...call, arguments: {}, malformedArguments: json };
}

/** A reply while it streams. */
export class ReplyDraft {
  usage: Usage = NO_USAGE;
  /** Set once the provider has said that the reply is over. */
  ending?: "stop" | "length";
  private readonly blocks: BlockDraft[] = [];
  private readonly halfCharacter = { text: "", thinking: "" };

  constructor(private readonly request: Pick<ModelRequest, "model" | "onDelta">) {}

  add<Block extends BlockDraft>(block: Block): Block {
    this.blocks.push(block);
    return block;
  }

  write(block: TextBlock | ThinkingBlock, delta: string): void {
    if (block.type === "text") block.text += delta;
    else block.thinking += delta;
    // A provider may put the halves of a surrogate pair into two events.
    const pending = this.halfCharacter[block.type] + delta;
    const whole = pending.replace(/[\uD800-\uDBFF]$/, "");
    this.halfCharacter[block.type] = pending.slice(whole.length);
    if (whole) this.request.onDelta(block.type, whole.toWellFormed());
  }

  finish(): AssistantMessage {
    const { api, provider, id } = this.request.model;
    if (!this.ending) throw new ModelFailure("retryable", `The stream from ${provider} ended before the reply did.`);
    const timestamp = Date.now();
    const callIds = new Set<string>();
    const content = this.blocks.flatMap((block): AssistantMessage["content"] => {
      if (block.type === "text") return block.text ? [{ ...block, text: block.text.toWellFormed() }] : [];
      if (block.type === "thinking") return [{ ...block, thinking: block.thinking.toWellFormed() }];
      // A cut reply loses all of its calls, since even a whole one may depend on the one that was cut.
      if (this.ending === "length") return [];
      if (!block.id || callIds.has(block.id)) block.id = callIdFrom(String(Math.random()));
      callIds.add(block.id);
      return [finishCall(block)];
    });
    const stopReason = callIds.size > 0 ? "toolUse" : this.ending;
    return { role: "assistant", content, api, provider, model: id, usage: this.usage, stopReason, timestamp };
  }
}
