import type { SubagentInfo } from "../../../domain/agent/events";
import { messagesOf } from "../../../domain/agent/history";
import type { Abilities } from "../../../domain/agent/profiles";
import { type Briefing, SUBAGENT_NOTE, systemPrompt } from "../../../domain/agent/system-prompt";
import { type ToolDetails, textOf } from "../../../domain/agent/transcript";
import { Failure } from "../../../domain/failure";
import { clip } from "../../../domain/text/clip";
import type { Host } from "../../ports/host";
import type { Secrets } from "../../secrets/secrets";
import type { EventStream } from "../event-stream";
import type { Conversation } from "../history/conversation";
import type { Conversations } from "../history/conversations";
import { offeredTools, type ToolContext, type ToolReply } from "../tools/agent-tool";
import { Budget } from "./budget";
import type { ModelLoop } from "./model-loop";
import type { Turn } from "./turn";

const ANSWER_LENGTH = 8000;
const REPORT_MS = 1000;

export interface TaskOrder {
  description: string;
  prompt: string;
  type?: "explore" | "code";
}

function rolledUp(conversation: Conversation): ToolDetails {
  const all = messagesOf(conversation.entries).flatMap((message) =>
    message.role === "toolResult" && message.details ? [message.details] : [],
  );
  return {
    runIds: all.flatMap(({ runIds = [] }) => runIds),
    changedFiles: all.flatMap(({ changedFiles = [] }) => changedFiles),
    diff: all.map(({ diff = "" }) => diff).join(""),
  };
}

/** Gives tasks to sub-agents. They pass the same gate as their caller, and share one token budget for each prompt. */
export class Subagents {
  private readonly running = new Map<Omit<SubagentInfo, "tokens">, Budget>();

  constructor(
    private readonly loop: ModelLoop,
    private readonly conversations: Conversations,
    private readonly briefing: Briefing,
    private readonly events: EventStream,
    private readonly secrets: Secrets,
    private readonly host: Host,
  ) {}

  async delegate(order: TaskOrder, caller: ToolContext): Promise<ToolReply> {
    const { profile, depth, isPlanning } = caller.abilities;
    const { subagentBudget } = caller.work;
    const { description, type: kind = "explore" } = order;
    const refusal = [
      kind === "code" &&
        !profile.writes &&
        `A code task needs the right to write, which you lack${isPlanning ? " in plan mode" : ""}.`,
      this.running.size >= profile.subagents.maxConcurrent &&
        `At most ${profile.subagents.maxConcurrent} sub-agents run at once.`,
      subagentBudget.exhausted,
    ].find(Boolean);
    if (refusal) throw new Failure("tool-unavailable", `${refusal} Do the work yourself.`);
    const info = { id: caller.call.id, kind, description, startedAt: this.host.now().getTime() };
    const budget = new Budget({}, subagentBudget);
    const done = new AbortController();
    this.running.set(info, budget);
    void this.keepReporting(done.signal);
    try {
      const narrowed = kind === "code" ? profile : { ...profile, writes: false, mcp: false };
      return await this.work(
        order,
        this.newTurn(caller, { profile: narrowed, canAsk: false, depth: depth + 1 }, budget),
      );
    } finally {
      this.running.delete(info);
      done.abort();
      this.report();
    }
  }

  private newTurn({ tools, work, conversationId }: ToolContext, abilities: Abilities, budget: Budget): Turn {
    const system = `${systemPrompt({ ...this.briefing, profile: abilities.profile })}\n\n${SUBAGENT_NOTE}`;
    return {
      id: "task",
      work,
      conversation: this.conversations.scratch(`${conversationId}-task`),
      preamble: { system: this.secrets.known.text(system), tools: offeredTools(tools, abilities) },
      abilities,
      budget,
      // The user sees a sub-agent as one line, and its result as its caller's.
      emit: () => undefined,
    };
  }

  private async work({ prompt }: TaskOrder, turn: Turn): Promise<ToolReply> {
    const { conversation } = turn;
    await this.loop.say(turn, { role: "user", content: prompt, timestamp: this.host.now().getTime() });
    const { stopReason, message } = await this.loop.complete(turn);
    const last = conversation.messages.findLast((said) => said.role === "assistant" && textOf(said).trim() !== "");
    const ending = stopReason === "done" ? "" : `[The sub-agent did not finish. ${message ?? "It was interrupted."}]`;
    const text = [last && clip(textOf(last), ANSWER_LENGTH), ending].filter(Boolean).join("\n") || "(no answer)";
    return { text, isError: stopReason !== "done", details: rolledUp(conversation) };
  }

  private async keepReporting(done: AbortSignal): Promise<void> {
    while (!done.aborted) {
      this.report();
      await this.host.sleep(REPORT_MS, done);
    }
  }

  private report(): void {
    this.events.emit({
      type: "subagent",
      agents: [...this.running].map(([info, { usage }]) => ({ ...info, tokens: usage.totalTokens })),
    });
  }
}
