import { createFetch } from "../../../src/adapters/http/node-fetch";
import { SdkModelClient } from "../../../src/adapters/models/sdk-model-client";
import type { ModelRequest } from "../../../src/application/ports/model-client";
import { resolveModel } from "../../../src/domain/agent/providers/resolve-model";
import {
  type AssistantMessage,
  type Message,
  type ToolResultMessage,
  toolCallsOf,
  type UserMessage,
} from "../../../src/domain/agent/transcript";

export const ONE_PER_API = ["deepseek", "openai", "anthropic"];
export const EVERY_PROVIDER = [
  ...ONE_PER_API,
  "openrouter",
  "groq",
  "xai",
  "mistral",
  "google",
  "ollama/qwen3",
  "llama.cpp/qwen3",
];
export const KEYED = EVERY_PROVIDER.filter((name) => !name.includes("/"));
export const READ = { name: "read", args: { path: "화분.ts" } };

const TOOLS = [
  {
    name: "read",
    description: "Reads a file.",
    inputSchema: { type: "object", properties: { path: { type: "string" } } },
  },
];

/** The least of an agent: it keeps the conversation, and answers every call. */
export class ChatSession {
  messages: Message[] = [];
  readonly deltas = { text: [] as string[], thinking: [] as string[] };

  constructor(
    private readonly shell: Record<string, string>,
    private readonly client = new SdkModelClient(createFetch({})),
  ) {}

  say(content: UserMessage["content"]): this {
    this.messages.push({ role: "user", content, timestamp: 0 });
    return this;
  }

  async step(
    name: string,
    given: Partial<ModelRequest> = {},
    result: ToolResultMessage["content"] = [{ type: "text", text: "12 cm" }],
  ): Promise<AssistantMessage> {
    const reply = await this.client.complete({
      model: resolveModel(name, { shell: this.shell, workspace: {} }),
      system: "Tend the nursery.",
      messages: this.messages,
      tools: TOOLS,
      conversationId: "conversation-1",
      signal: new AbortController().signal,
      onDelta: (kind, text) => this.deltas[kind].push(text),
      ...given,
    });
    this.messages.push(reply);
    for (const { id, name: toolName } of toolCallsOf(reply)) {
      this.messages.push({
        role: "toolResult",
        toolCallId: id,
        toolName,
        content: result,
        isError: false,
        timestamp: 0,
      });
    }
    return reply;
  }

  /** As storing the conversation and resuming it does, less the fields named. */
  reload(without?: RegExp): void {
    this.messages = JSON.parse(JSON.stringify(this.messages, (key, value) => (without?.test(key) ? undefined : value)));
  }
}
