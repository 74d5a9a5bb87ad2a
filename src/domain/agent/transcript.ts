// Messages have the shape in which conversations are stored.
import type { JsonObject } from "../json";

export interface TextBlock {
  type: "text";
  text: string;
  /** Provider state that must come back with this text. */
  textSignature?: string;
}

export interface ImageBlock {
  type: "image";
  /** Base64. */
  data: string;
  mimeType: string;
}

export interface ThinkingBlock {
  type: "thinking";
  thinking: string;
  /** Provider state that must come back unchanged: a signature, or an encrypted item. */
  thinkingSignature?: string;
  redacted?: boolean;
}

export interface ToolCall {
  type: "toolCall";
  id: string;
  name: string;
  arguments: JsonObject;
  /** What the model sent, where that was not a JSON object. Such a call is answered with an error, never run. */
  malformedArguments?: string;
  /** Provider state that must come back with this call. */
  thoughtSignature?: string;
}

export interface Usage {
  /** Input tokens that were neither read from nor written to the provider's cache. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  totalTokens: number;
}

export interface UserMessage {
  role: "user";
  content: string | (TextBlock | ImageBlock)[];
  timestamp: number;
  /** Written by the agent, such as findings or a summary, and not by the user. */
  synthetic?: boolean;
  /** Sent into a running turn, which it does not end. */
  steers?: boolean;
  /** The fingerprint of each attached file, by its real path. */
  seen?: Record<string, string>;
}

export interface AssistantMessage {
  role: "assistant";
  content: (TextBlock | ThinkingBlock | ToolCall)[];
  api: string;
  provider: string;
  model: string;
  usage: Usage;
  stopReason: "stop" | "length" | "toolUse" | "error" | "aborted";
  timestamp: number;
}

export interface ToolResultMessage {
  role: "toolResult";
  toolCallId: string;
  toolName: string;
  content: (TextBlock | ImageBlock)[];
  isError: boolean;
  /** For people and for undo; never sent to a model. */
  details?: ToolDetails;
  timestamp: number;
}

export interface ToolDetails {
  diff?: string;
  /** The journal entries that take the call's changes back. */
  runIds?: string[];
  changedFiles?: string[];
  /** The fingerprint of the text that the model now knows a file to have, by its real path. */
  seen?: Record<string, string>;
  blocked?: boolean;
}

export type Message = UserMessage | AssistantMessage | ToolResultMessage;

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0 };

/** All that was sent, cached or not. */
export function inputTokens({ input, cacheRead, cacheWrite }: Usage): number {
  return input + cacheRead + cacheWrite;
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cacheRead: a.cacheRead + b.cacheRead,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    totalTokens: a.totalTokens + b.totalTokens,
  };
}

export function textOf({ content }: Pick<Message, "content">): string {
  if (typeof content === "string") return content;
  return content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

/** Undefined for none. */
export function imageCount({ content }: Pick<Message, "content">): number | undefined {
  return (typeof content === "string" ? 0 : content.filter(({ type }) => type === "image").length) || undefined;
}

export function toolCallsOf(message: Message): ToolCall[] {
  return message.role === "assistant" ? message.content.filter((block) => block.type === "toolCall") : [];
}

/** What the user typed, without the files that were attached to it. */
export function typedText({ content }: UserMessage): string {
  return typeof content === "string" ? content : textOf({ content: content.slice(0, 1) });
}
