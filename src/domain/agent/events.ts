// The wire protocol's events. Plain output, JSON, RPC, ACP and the full screen are views of these.
import type { Diagnostic } from "../doctor/diagnostic";
import type { Effort, ModelName } from "./model";
import type { Profile, ProfileName } from "./profiles";
import type { Usage } from "./transcript";

export const WIRE_VERSION = 1;

export interface SessionInfo {
  sessionId: string;
  wireVersion: number;
  cwd: string;
  profile: ProfileName;
  app?: string;
  model?: ModelName & { name: string };
  tools: string[];
  /** The model's context window. */
  contextTokens?: number;
  effort?: Effort;
  /** The share of the window, in percent, at which the conversation is compacted. */
  autoCompactAt?: number;
  name?: string;
  /** Only reading and planning pass the gate. */
  planMode: boolean;
  interaction: { question: Profile["interaction"]; approval: Profile["interaction"] };
}

export interface ToolSummary {
  toolCallId: string;
  name: string;
  op: "read" | "write" | "list" | "search" | "execute" | "other";
  path?: string;
  title: string;
  /** The argument that says most: a path, a command, a pattern or a URL. */
  subject?: string;
}

export interface UserQuestion {
  questionId: string;
  prompt: string;
  kind: "text" | "select" | "confirm";
  options?: { key: string; label: string; detail?: string; recommended?: boolean }[];
  multiSelect?: boolean;
  freeText?: boolean;
}

export interface UserAnswer {
  keys?: string[];
  text?: string;
}

export interface ApprovalRequest {
  approvalId: string;
  toolCallId: string;
  name: string;
  summary: string;
  policy: Profile["approval"];
  diff?: string;
  /** The answer may be "always in this workspace". */
  offersAlways?: boolean;
}

export interface SubagentInfo {
  id: string;
  kind: string;
  description: string;
  startedAt: number;
  tokens: number;
}

/** `maxTurns` is a used-up budget of steps or tokens. */
export type StopReason = "done" | "aborted" | "truncated" | "error" | "awaiting" | "maxTurns";

/** How the work on one prompt ended, over all of its turns. */
export interface PromptSummary {
  stopReason: StopReason;
  usage: Usage;
  changedFiles: string[];
  /** Errors that the prompt brought and did not fix. */
  newErrors: number;
  /** No check has seen the changes as they are, so the next prompt checks them. */
  unchecked?: true;
}

export type ToolOutcome = "ok" | "error" | "blocked";

export type AgentEvent =
  | { type: "session"; info: SessionInfo }
  | { type: "turn_start"; turnId: string }
  | { type: "turn_end"; turnId: string; stopReason: StopReason; usage: Usage }
  | { type: "text_delta" | "thinking_delta"; turnId: string; text: string }
  | {
      type: "message";
      turnId: string;
      role: "user" | "assistant";
      text: string;
      entryId?: string;
      synthetic?: boolean;
      /** How many images came with a user's message. */
      images?: number;
    }
  | { type: "tool_start"; turnId: string; tool: ToolSummary }
  | { type: "tool_progress"; turnId: string; toolCallId: string; text: string; tail: string }
  | {
      type: "tool_end";
      turnId: string;
      tool: ToolSummary;
      outcome: ToolOutcome;
      output: string;
      truncated: boolean;
      tail?: string;
      diff?: string;
      /** With a `diff`: its files, and the journal entries that hold their whole texts. */
      changedFiles?: string[];
      runIds?: string[];
    }
  | { type: "question"; question: UserQuestion }
  | { type: "question_resolved"; questionId: string; answer: UserAnswer; rendered: string }
  | { type: "approval"; request: ApprovalRequest }
  | { type: "approval_resolved"; approvalId: string; approved: boolean }
  | {
      type: "context";
      used: number;
      max?: number;
      /** The tokens of the last request that came from the provider's cache, and their share of it. */
      cached?: number;
      cachedPercent?: number;
    }
  | {
      type: "compaction";
      phase: "start" | "end";
      reason: "manual" | "threshold" | "overflow";
      error?: string;
      aborted?: boolean;
    }
  | { type: "retry"; attempt: number; maxAttempts: number; delayMs: number; message: string }
  | { type: "queue"; steering: string[]; followUp: string[] }
  | {
      type: "notice";
      level: "info" | "warning" | "error";
      message: string;
      diagnostics?: Diagnostic[];
      /** With no findings: the checks that could not run, or not in full. */
      notChecked?: string[];
      untrustedServer?: string;
      loginServer?: string;
    }
  | { type: "subagent"; agents: SubagentInfo[] }
  | { type: "error"; message: string; fatal: boolean }
  | { type: "idle"; run?: PromptSummary };

export type SequencedEvent = AgentEvent & { seq: number };

export function renderAnswer({ options = [] }: UserQuestion, { keys = [], text = "" }: UserAnswer): string {
  const labels = keys.flatMap((key) => options.find((option) => option.key === key)?.label ?? []);
  return [labels.join(", "), text.trim()].filter(Boolean).join(" — ");
}
