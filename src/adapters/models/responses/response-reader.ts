import type { Response, ResponseOutputItem, ResponseStreamEvent } from "openai/resources/responses/responses";
import { type LanguageModel, ModelFailure } from "../../../domain/agent/model";
import type { TextBlock, ThinkingBlock } from "../../../domain/agent/transcript";
import { rejectionFailure } from "../classify-failure";
import { type CallDraft, type ReplyDraft, usageFromTotals } from "../reply-draft";
import { textSignatureOf } from "./responses-dialect";

export class ResponseReader {
  /** Each of these is keyed by the item's `output_index`. */
  private readonly texts = new Map<number, TextBlock>();
  private readonly thoughts = new Map<number, ThinkingBlock>();
  private readonly calls = new Map<number, CallDraft>();
  private readonly unfinishedCalls = new Set<number>();

  constructor(
    private readonly draft: ReplyDraft,
    private readonly model: LanguageModel,
  ) {}

  read(event: ResponseStreamEvent): void {
    switch (event.type) {
      case "response.output_item.added":
        this.open(event.item, event.output_index);
        break;
      case "response.output_text.delta":
      case "response.refusal.delta":
        this.draft.write(this.text(event.output_index), event.delta);
        break;
      case "response.reasoning_summary_part.added":
        if (event.summary_index > 0) this.draft.write(this.thought(event.output_index), "\n\n");
        break;
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta":
        this.draft.write(this.thought(event.output_index), event.delta);
        break;
      case "response.output_item.done":
        this.close(event.item, event.output_index);
        break;
      case "response.completed":
      case "response.incomplete":
        this.end(event.response);
        break;
      case "response.failed":
        throw rejectionFailure({ error: event.response.error ?? "the response failed" }, this.model);
      case "error":
        throw rejectionFailure({ error: event }, this.model);
    }
  }

  private text(index: number): TextBlock {
    const block = this.texts.get(index) ?? this.draft.add<TextBlock>({ type: "text", text: "" });
    this.texts.set(index, block);
    return block;
  }

  private thought(index: number): ThinkingBlock {
    const block = this.thoughts.get(index) ?? this.draft.add<ThinkingBlock>({ type: "thinking", thinking: "" });
    this.thoughts.set(index, block);
    return block;
  }

  private call(index: number): CallDraft {
    const block = this.calls.get(index) ?? this.draft.add<CallDraft>({ type: "toolCall", id: "", name: "", json: "" });
    this.calls.set(index, block);
    return block;
  }

  /** Items may end in any order, but must be sent back in the order in which they began. */
  private open({ type }: ResponseOutputItem, index: number): void {
    if (type === "message") this.text(index);
    if (type === "reasoning") this.thought(index);
    if (type === "function_call") {
      // Some servers give every item one index.
      if (!this.unfinishedCalls.has(index)) this.calls.delete(index);
      this.call(index);
      this.unfinishedCalls.add(index);
    }
  }

  private close(item: ResponseOutputItem, index: number): void {
    if (item.type === "reasoning") {
      this.thought(index).thinkingSignature = JSON.stringify(item);
    } else if (item.type === "message") {
      const block = this.text(index);
      const whole = item.content.map((part) => (part.type === "refusal" ? part.refusal : part.text)).join("");
      if (!block.text) this.draft.write(block, whole);
      block.textSignature = textSignatureOf(item);
    } else if (item.type === "function_call" && item.status !== "incomplete") {
      const earlier = this.calls.get(index);
      if (earlier?.name && (!item.call_id || earlier.id !== item.call_id)) this.calls.delete(index);
      Object.assign(this.call(index), {
        id: item.call_id,
        name: item.name,
        json: item.arguments,
        thoughtSignature: item.id,
      });
      this.unfinishedCalls.delete(index);
    }
  }

  private end({ usage, status, incomplete_details: details, output }: Response): void {
    if (usage) {
      const { cached_tokens: read = 0, cache_write_tokens: written = 0 } = usage.input_tokens_details ?? {};
      this.draft.usage = usageFromTotals(usage.input_tokens, usage.output_tokens, read, written);
    }
    if (details?.reason === "content_filter") {
      throw new ModelFailure("permanent", `${this.model.provider} stopped the reply: content_filter`);
    }
    // Some servers give a call whole only here.
    for (const index of this.unfinishedCalls) {
      const item = output?.[index];
      if (item?.type === "function_call" && item.status === "completed") this.close(item, index);
    }
    if (status === "incomplete") this.draft.ending = "length";
    else if (this.unfinishedCalls.size === 0) this.draft.ending = "stop";
  }
}
