import type { Abilities } from "../../../domain/agent/profiles";
import type { Emit } from "../event-stream";
import type { Conversation } from "../history/conversation";
import type { AgentTool } from "../tools/agent-tool";
import type { Budget } from "./budget";
import type { PromptWork } from "./prompt-work";

/** What precedes the messages in every request. */
export interface Preamble {
  system: string;
  tools: readonly AgentTool[];
}

/** One turn of the agent or of a sub-agent: from a message until the model stops. */
export interface Turn {
  id: string;
  work: PromptWork;
  conversation: Conversation;
  preamble: Preamble;
  abilities: Abilities;
  budget: Budget;
  /** A sub-agent's turn drops its events. */
  emit: Emit;
  /** Its one call is the user's own command, which plan mode does not hold back. */
  isUsersCommand?: boolean;
}
