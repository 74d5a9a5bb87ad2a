import { EventEmitter, once } from "node:events";
import { isDeepStrictEqual } from "node:util";
import type { ContentBlock, StopReason } from "@agentclientprotocol/sdk";
import type { Agent } from "../../application/agent/agent";
import type { AgentEvent, ApprovalRequest, PromptSummary, UserQuestion } from "../../domain/agent/events";
import { Failure } from "../../domain/failure";
import { availableCommands, calledCommand } from "./commands";
import { EventUpdates } from "./event-updates";
import type { HostLink } from "./host-link";
import { HostQuestions } from "./host-questions";
import { type PromptContent, promptContent } from "./prompt-content";
import { type Settings, settingsOf } from "./settings";
import { ToolCalls } from "./tool-calls";

const STOP_REASONS: Partial<Record<PromptSummary["stopReason"], StopReason>> = {
  aborted: "cancelled",
  truncated: "max_tokens",
  maxTurns: "max_turn_requests",
};

/** One agent as one session of the protocol. */
export class AcpSession {
  private readonly updates: EventUpdates;
  private readonly questions: HostQuestions;
  /** Emits `pause` when the agent is idle, or waits for the user's next message to answer its question. */
  private readonly pauses = new EventEmitter();
  /** Present while the host waits for a prompt to end. */
  private turn?: AbortController;
  private lastError = "";
  private hasOfferedTrust = false;
  /** What the host has been told. */
  private shown: { title?: string; settings: Settings };

  constructor(
    readonly agent: Agent,
    private readonly host: HostLink,
  ) {
    const calls = new ToolCalls(agent.state().info.cwd, agent.lookups.wholeTexts);
    this.updates = new EventUpdates(host, calls);
    this.questions = new HostQuestions(host, calls);
    this.shown = { settings: settingsOf(agent) };
  }

  /** Resolves to the session's settings. With `replays`, the host has the stored conversation by then. */
  async start(replays: boolean): Promise<Settings> {
    const { agent, host } = this;
    if (replays) {
      host.open();
      this.updates.replay(agent.history());
      await host.flush();
    }
    agent.subscribe((event) => this.receive(event));
    await agent.start();
    // The timer delays updates until the SDK has queued the response that tells the host this session's id.
    setTimeout(() => {
      host.open();
      host.send({ sessionUpdate: "available_commands_update", availableCommands: availableCommands(agent) });
    });
    return this.shown.settings;
  }

  async prompt(blocks: readonly ContentBlock[]): Promise<StopReason> {
    if (this.turn) throw new Failure("agent-busy", "A prompt is still running. Wait for it, or cancel it.");
    const turn = new AbortController();
    this.turn = turn;
    try {
      const stopReason = await this.carryOut(promptContent(blocks), turn.signal);
      return turn.signal.aborted ? "cancelled" : stopReason;
    } catch (error) {
      if (turn.signal.aborted) return "cancelled";
      throw error;
    } finally {
      await this.host.flush();
      this.turn = undefined;
    }
  }

  cancel(): void {
    this.turn?.abort();
    this.agent.abort();
  }

  async close(): Promise<void> {
    this.turn?.abort();
    await this.agent.close();
  }

  private async carryOut(content: PromptContent, signal: AbortSignal): Promise<StopReason> {
    const { agent } = this;
    const command = calledCommand(content.text);
    if (command) {
      // An unanswered question keeps the agent's turn open, so a command would wait for ever.
      if (agent.isBusy) throw new Failure("answer-pending", "Answer the open question first.");
      const output = await command(agent);
      if (output) this.host.say(output);
      return "end_turn";
    }
    await this.offerTrust(signal);
    signal.throwIfAborted();
    // A cancel between two prompts may still be ending the turn that asked a question.
    if (!agent.state().pending) await agent.idle();
    signal.throwIfAborted();
    this.send(content);
    let summary = await this.nextPause();
    if (summary?.stopReason === "done" && agent.state().info.planMode && (await this.questions.plan(signal))) {
      // The user may have left plan mode in the host while the request was open.
      await agent.setPlanMode(true);
      signal.throwIfAborted();
      agent.acceptPlan();
      summary = await this.nextPause();
    }
    if (summary?.stopReason === "error") throw new Failure("prompt-failed", this.lastError);
    return (summary && STOP_REASONS[summary.stopReason]) ?? "end_turn";
  }

  /** Resolves to nothing where the agent waits for an answer. */
  private async nextPause(): Promise<PromptSummary | undefined> {
    return (await once(this.pauses, "pause"))[0];
  }

  private send({ text, images, attachments }: PromptContent): void {
    const { agent } = this;
    const { pending } = agent.state();
    if (!pending || !("question" in pending)) {
      agent.prompt(text, { images, attachments });
      return;
    }
    agent.answer(pending.question.questionId, { text });
    // An answer is only text, so its files follow as a message in the same turn.
    if (images.length + attachments.length > 0) agent.prompt(text, { images, attachments, deliverAs: "steer" });
  }

  /**
   * Asks whether to trust each untrusted MCP server. It asks once, in the first prompt, since a host shows
   * permission requests only during a prompt.
   */
  private async offerTrust(signal: AbortSignal): Promise<void> {
    const { mcp } = this.agent;
    if (this.hasOfferedTrust) return;
    for (const server of mcp.states)
      if (server.status === "untrusted" && !signal.aborted && (await this.questions.trust(server, signal)))
        await mcp.trust(server.name);
    this.hasOfferedTrust = !signal.aborted;
  }

  private receive(event: AgentEvent): void {
    this.updates.show(event);
    if (event.type === "session") this.showSettings(event.info.name);
    else if (event.type === "error") this.lastError = event.message;
    else if (event.type === "idle") this.pauses.emit("pause", event.run);
    else if (event.type === "question") void this.ask(event.question);
    else if (event.type === "approval") void this.askApproval(event.request);
  }

  private async ask(question: UserQuestion): Promise<void> {
    const { questions, turn } = this;
    if (turn && questions.hasForms) this.agent.answer(question.questionId, await questions.form(question, turn.signal));
    else {
      questions.showAsMessage(question);
      this.pauses.emit("pause");
    }
  }

  private async askApproval(request: ApprovalRequest): Promise<void> {
    if (!this.turn) {
      // A loaded conversation was left waiting by another front end. The next prompt drops that call.
      this.updates.notice("warning", `This waited for approval, and was not run: ${request.summary}`);
      return;
    }
    const { approved, always } = await this.questions.approval(request, this.turn.signal);
    this.agent.approve(request.approvalId, approved, always);
  }

  private showSettings(title?: string): void {
    const { host, shown } = this;
    const settings = settingsOf(this.agent);
    const { configOptions, modes } = settings;
    this.shown = { title, settings };
    if (title !== shown.title) host.send({ sessionUpdate: "session_info_update", title });
    if (modes.currentModeId !== shown.settings.modes.currentModeId)
      host.send({ sessionUpdate: "current_mode_update", currentModeId: modes.currentModeId });
    if (!isDeepStrictEqual(settings, shown.settings))
      host.send({ sessionUpdate: "config_option_update", configOptions });
  }
}
