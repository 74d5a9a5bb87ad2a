import type {
  ContentBlock,
  MessageDeltaUsage,
  RawContentBlockDelta,
  RawMessageDeltaEvent,
  RawMessageStreamEvent,
} from "@anthropic-ai/sdk/resources/messages";
import { type LanguageModel, ModelFailure } from "../../../domain/agent/model";
import type { TextBlock, ThinkingBlock } from "../../../domain/agent/transcript";
import { isObject } from "../../../domain/json";
import type { CallDraft, ReplyDraft } from "../reply-draft";

export class MessageReader {
  private readonly blocks = new Map<number, TextBlock | ThinkingBlock | CallDraft>();
  /** Some compatible servers give a call's arguments whole as it starts. */
  private readonly givenWhole = new Set<CallDraft>();

  constructor(
    private readonly draft: ReplyDraft,
    private readonly model: LanguageModel,
  ) {}

  read(event: RawMessageStreamEvent): void {
    switch (event.type) {
      case "message_start":
        this.count(event.message.usage);
        break;
      case "content_block_start":
        this.open(event.content_block, event.index);
        break;
      case "content_block_delta":
        this.extend(event.delta, event.index);
        break;
      case "message_delta":
        this.count(event.usage);
        this.end(event.delta);
        break;
    }
  }

  private open(block: ContentBlock, index: number): void {
    if (block.type === "text") {
      const text = this.draft.add<TextBlock>({ type: "text", text: "" });
      this.blocks.set(index, text);
      this.draft.write(text, block.text ?? "");
    } else if (block.type === "thinking") {
      const thought = this.draft.add<ThinkingBlock>({
        type: "thinking",
        thinking: "",
        thinkingSignature: block.signature,
      });
      this.blocks.set(index, thought);
      this.draft.write(thought, block.thinking ?? "");
    } else if (block.type === "redacted_thinking") {
      this.draft.add({ type: "thinking", thinking: "", thinkingSignature: block.data, redacted: true });
    } else if (block.type === "tool_use") {
      const json = isObject(block.input) ? JSON.stringify(block.input) : "";
      const call = this.draft.add<CallDraft>({ type: "toolCall", id: block.id, name: block.name, json });
      this.blocks.set(index, call);
      this.givenWhole.add(call);
    }
  }

  private extend(delta: RawContentBlockDelta, index: number): void {
    const block = this.blocks.get(index);
    if (delta.type === "text_delta" && block?.type === "text") this.draft.write(block, delta.text);
    if (delta.type === "thinking_delta" && block?.type === "thinking") this.draft.write(block, delta.thinking);
    if (delta.type === "signature_delta" && block?.type === "thinking") {
      block.thinkingSignature = (block.thinkingSignature ?? "") + delta.signature;
    }
    if (delta.type === "input_json_delta" && block?.type === "toolCall" && delta.partial_json) {
      block.json = (this.givenWhole.delete(block) ? "" : block.json) + delta.partial_json;
    }
  }

  /** Counts are totals so far, and an event leaves out those that have not changed. */
  private count(usage: Partial<MessageDeltaUsage> | undefined): void {
    const known = this.draft.usage;
    const input = usage?.input_tokens ?? known.input;
    const output = usage?.output_tokens ?? known.output;
    const cacheRead = usage?.cache_read_input_tokens ?? known.cacheRead;
    const cacheWrite = usage?.cache_creation_input_tokens ?? known.cacheWrite;
    this.draft.usage = { input, output, cacheRead, cacheWrite, totalTokens: input + output + cacheRead + cacheWrite };
  }

  private end({ stop_reason: reason, stop_details: details }: RawMessageDeltaEvent["delta"]): void {
    const message = `${this.model.provider} stopped the reply: ${details?.explanation ?? reason}`;
    if (reason === "model_context_window_exceeded") throw new ModelFailure("overflow", message);
    if (reason === "schema_enforcement_failed") throw new ModelFailure("retryable", message);
    if (reason === "refusal") throw new ModelFailure("permanent", message);
    if (reason) this.draft.ending = reason === "max_tokens" ? "length" : "stop";
  }
}
