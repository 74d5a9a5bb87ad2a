import type { Effort, LanguageModel } from "../../domain/agent/model";
import type { AssistantMessage, Message } from "../../domain/agent/transcript";
import type { JsonObject } from "../../domain/json";

export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: JsonObject;
}

export interface ModelRequest {
  model: LanguageModel;
  system: string;
  /** Append-only between compactions. Each call has its result. Earlier replies may be another model's. */
  messages: readonly Message[];
  tools: readonly ToolSpec[];
  /** Absent means the provider's default. */
  effort?: Effort;
  /** The same for every request of a conversation, for providers that key their prompt cache. */
  conversationId: string;
  signal: AbortSignal;
  onDelta(kind: "text" | "thinking", text: string): void;
}

export interface ModelClient {
  /**
   * Streams one reply, without retrying. Throws a `ModelFailure`, also for a stream that ends early.
   * A reply cut by the output limit has `stopReason: "length"` and no tool calls.
   */
  complete(request: ModelRequest): Promise<AssistantMessage>;
}
