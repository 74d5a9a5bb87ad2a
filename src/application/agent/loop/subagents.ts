import type { SubagentInfo } from "../../../domain/agent/events";
import { messagesOf } from "../../../domain/agent/history";
import { type ToolDetails, textOf } from "../../../domain/agent/transcript";
import { Failure } from "../../../domain/failure";
import { clip } from "../../../domain/text/clip";
import { Gate, type Surroundings } from "../gate/gate";
import { Conversation } from "../history/conversation";
import type { TaskOrder, ToolReply } from "../tools/agent-tool";
import { type Abilities, toolsFor } from "../tools/toolset";
import { Budget } from "./budget";
import type { RunSetting } from "./run";
import { StepLoop } from "./step-loop";

const ANSWER_LENGTH = 8000;
const REPORT_MS = 1000;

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

/** The sub-agents of one run. They share its gate's rules, its tracker and one token budget. */
export class Subagents {
  private readonly running = new Map<Omit<SubagentInfo, "tokens">, Budget>();
  private readonly budget: Budget;

  constructor(
    private readonly setting: RunSetting,
    private readonly surroundings: Surroundings,
    runBudget: Budget,
  ) {
    this.budget = new Budget({ maxTokens: setting.profile.subagents.budget }, runBudget);
  }

  async run(id: string, order: TaskOrder, parent: Abilities): Promise<ToolReply> {
    const { services, profile } = this.setting;
    const { description, type: kind = "explore" } = order;
    const refusal = [
      kind === "code" && !parent.profile.writes && "A code task needs the right to write, which you lack.",
      this.running.size >= profile.subagents.maxConcurrent &&
        `At most ${profile.subagents.maxConcurrent} sub-agents run at once.`,
      this.budget.exhausted,
    ].find(Boolean);
    if (refusal) throw new Failure("tool-unavailable", `${refusal} Do the work yourself.`);
    const info = { id, kind, description, startedAt: services.host.now().getTime() };
    const budget = new Budget({}, this.budget);
    const done = new AbortController();
    this.running.set(info, budget);
    void this.keepReporting(done.signal);
    try {
      const narrowed = kind === "code" ? parent.profile : { ...parent.profile, writes: false, mcp: false };
      return await this.work(order, { ...parent, profile: narrowed, canAsk: false, depth: parent.depth + 1 }, budget);
    } finally {
      this.running.delete(info);
      done.abort();
      this.report();
    }
  }

  private async work({ prompt }: TaskOrder, abilities: Abilities, budget: Budget): Promise<ToolReply> {
    const { services, signal, choice, subagentPrompt } = this.setting;
    const tools = toolsFor(abilities);
    // The user sees a sub-agent as one line, and its result as its caller's.
    const emit = (): void => undefined;
    const conversation = new Conversation(`${this.setting.conversation.id}-task`, {
      host: services.host,
      secrets: services.secrets,
      cwd: "",
      onStoreFailure: emit,
    });
    const gate = new Gate({
      ...this.surroundings,
      profile: abilities.profile,
      tools,
      emit,
      runTask: (id, order) => this.run(id, order, abilities),
    });
    const preamble = { system: subagentPrompt(abilities.profile.writes), tools };
    const loop = new StepLoop({ services, conversation, preamble, gate, emit, signal, choice, takeSteering: () => [] });
    await loop.say("task", { role: "user", content: prompt, timestamp: services.host.now().getTime() });
    const { stopReason, message } = await loop.run("task", budget);
    const last = conversation.messages.findLast((said) => said.role === "assistant" && textOf(said).trim() !== "");
    const ending = stopReason === "done" ? "" : `[The sub-agent did not finish. ${message ?? "It was interrupted."}]`;
    const text = [last && clip(textOf(last), ANSWER_LENGTH), ending].filter(Boolean).join("\n") || "(no answer)";
    return { text, isError: stopReason !== "done", details: rolledUp(conversation) };
  }

  private async keepReporting(done: AbortSignal): Promise<void> {
    while (!done.aborted) {
      this.report();
      await this.setting.services.host.sleep(REPORT_MS, done);
    }
  }

  private report(): void {
    this.setting.emit({
      type: "subagent",
      agents: [...this.running].map(([info, { usage }]) => ({ ...info, tokens: usage.totalTokens })),
    });
  }
}
