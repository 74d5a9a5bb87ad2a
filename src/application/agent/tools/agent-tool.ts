import type { Profile } from "../../../domain/agent/profiles";
import type { ImageBlock, ToolDetails } from "../../../domain/agent/transcript";
import type { ChangeSet } from "../../../domain/change/change-set";
import type { ToolSpec } from "../../ports/model-client";
import type { ApprovalNeed } from "../gate/approvals";
import type { Asker, Consent } from "../gate/asks";
import type { AgentPaths } from "../gate/path-access";
import type { ChangeTracker } from "../review/change-tracker";
import type { SelfCheck } from "../review/self-check";
import type { AgentServices } from "../services";

export interface TaskOrder {
  description: string;
  prompt: string;
  type?: "explore" | "code";
}

/** What the gate lends a tool for one call. */
export interface ToolContext {
  services: AgentServices;
  profile: Profile;
  paths: AgentPaths;
  tracker: ChangeTracker;
  check: SelfCheck;
  signal: AbortSignal;
  ask: Asker["question"];
  /** Throws a `Failure` unless a person agrees. */
  approve(need: ApprovalNeed): Promise<Consent>;
  /** Takes the end of the output so far, masked. */
  progress(tail: string): void;
  /** Writes what `draft` returns, after any approval. It may call `draft` more than once. */
  commit(draft: () => ChangeSet): Promise<ToolDetails>;
  /** Runs another program, and learns what it changed and which secret files it made. */
  watch<T>(work: () => Promise<T>, goesOnAfterwards?: boolean): Promise<T>;
  runTask(order: TaskOrder): Promise<ToolReply>;
}

export interface ToolReply {
  text: string;
  images?: ImageBlock[];
  isError?: boolean;
  details?: ToolDetails;
}

export interface AgentTool extends ToolSpec {
  /** Calls that change nothing run side by side. */
  isExclusive(input: never): boolean;
  /** Its input goes into a file or a shell, where a mask would do damage. */
  refusesMasks?: boolean;
  /** Its own server checks the input. */
  isForeign?: boolean;
  run(input: never, context: ToolContext): Promise<ToolReply>;
}

export const always = (): boolean => true;
export const never = (): boolean => false;
