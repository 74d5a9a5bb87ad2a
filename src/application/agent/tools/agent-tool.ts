import type { Abilities } from "../../../domain/agent/profiles";
import type { ConversationEntry } from "../../../domain/agent/records";
import type { ImageBlock, ToolCall, ToolDetails } from "../../../domain/agent/transcript";
import type { ToolSpec } from "../../ports/model-client";
import type { ApprovalNeed } from "../gate/approvals";
import type { Asker, Consent } from "../gate/asks";
import type { PromptWork } from "../loop/prompt-work";

/** What belongs to one call. Everything that outlives a call comes through the tool's constructor. */
export interface ToolContext {
  call: ToolCall;
  /** Those of the agent or sub-agent that made the call. */
  abilities: Abilities;
  tools: readonly AgentTool[];
  /** The user typed this call, and no model made it. */
  isUsersCommand: boolean;
  conversationId: string;
  /** The conversation so far of whoever made the call. */
  entries: readonly ConversationEntry[];
  work: PromptWork;
  signal: AbortSignal;
  ask: Asker["question"];
  /** Throws a `Failure` unless a person agrees. */
  approve(need: ApprovalNeed): Promise<Consent>;
  /** Takes the end of the output so far, masked. */
  progress(tail: string): void;
  /** Wraps the work of another program, and learns what it changed and which secret files it made. */
  watch<T>(work: () => Promise<T>, goesOnAfterwards?: boolean): Promise<T>;
}

export interface ToolReply {
  text: string;
  images?: ImageBlock[];
  isError?: boolean;
  details?: ToolDetails;
}

export interface AgentTool extends ToolSpec {
  /** A tool that is not offered cannot be called either. Without this method it is always offered. */
  isOffered?(abilities: Abilities): boolean;
  /** Calls that change nothing run side by side. */
  isExclusive(input: never): boolean;
  /** Refuses input that holds the mask of a secret, since the mask would go into a file or a shell command. */
  refusesMasks?: boolean;
  /** It passes on a program's output, which may hold any part of a file. */
  quotesFiles?: boolean;
  /** An MCP server's tool. That server checks the input. */
  isForeign?: boolean;
  run(input: never, context: ToolContext): Promise<ToolReply>;
}

export const always = (): boolean => true;
export const never = (): boolean => false;
export const whereWriting = ({ profile }: Abilities): boolean => profile.writes;

export function offeredTools(tools: readonly AgentTool[], abilities: Abilities): AgentTool[] {
  return tools.filter((tool) => tool.isOffered?.(abilities) ?? true);
}
