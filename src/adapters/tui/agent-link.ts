import type { Agent } from "../../application/agent/agent";
import type { McpServerState } from "../../application/agent/mcp-servers";
import type { AgentEvent, Answer } from "../../domain/agent/events";
import { RESTORED_TURN } from "../../domain/agent/history";
import { Failure } from "../../domain/failure";
import { noticeBlock, welcomeBlock } from "./blocks/messages";
import type { Chat } from "./chat";
import { confirmation, questionDialog } from "./dialogs";
import { EventView } from "./event-view";

/** Ties the screen to one agent at a time: shows its events, and puts its questions to the user. */
export class AgentLink {
  view: EventView;
  current?: Agent;
  private unsubscribe?: () => void;
  private asking?: AbortController;

  constructor(private readonly chat: Chat) {
    this.view = new EventView(chat.transcript);
  }

  get agent(): Agent {
    if (!this.current) throw new Failure("agent-starting", "The agent is still starting.");
    return this.current;
  }

  get isBusy(): boolean {
    return this.current?.isBusy === true;
  }

  /** Starts the first agent, or one for a stored conversation. Where that fails, the earlier one stays. */
  async open(resume?: string): Promise<void> {
    const { setting, composer } = this.chat;
    const agent = await (await setting.starter()).execute({ ...setting.options, resume });
    await this.close();
    this.current = agent;
    this.startAfresh();
    for (const event of agent.history()) {
      this.view.show(event);
      if (event.type === "message" && event.role === "user" && !event.synthetic) composer.remember(event.text);
    }
    this.unsubscribe = agent.subscribe((event) => this.receive(event));
    await agent.start();
    for (const server of agent.mcp.states) if (server.status === "untrusted") await this.offerTrust(server);
  }

  async close(): Promise<void> {
    this.unsubscribe?.();
    this.asking?.abort();
    await this.current?.close();
  }

  async newConversation(): Promise<void> {
    await this.agent.newSession();
    this.asking?.abort();
    this.startAfresh();
  }

  async offerTrust({ name, definition }: McpServerState, isExpected = false): Promise<void> {
    const { transcript, dialogs } = this.chat;
    transcript.present(noticeBlock("warning", `The workspace defines "${name}" as:\n${definition}`));
    const title = `Trust the MCP server "${name}"? It runs with your rights.`;
    const answered = dialogs.ask<boolean>((done) => confirmation(title, ["trust", "not now"], done), isExpected);
    this.chat.drawSoon();
    const isTrusted = await answered;
    transcript.follow();
    this.view.notice("info", isTrusted ? `Starting "${name}".` : `"${name}" stays off. /mcp ${name} asks again.`);
    if (isTrusted) void this.chat.guard(() => this.agent.mcp.trust(name));
  }

  private startAfresh(): void {
    const { transcript, completion } = this.chat;
    const { info } = this.agent.state();
    transcript.clear();
    transcript.add(welcomeBlock(info, this.chat.setting.env.HOME));
    completion.forgetMentions();
    this.view = new EventView(transcript);
    this.view.show({ type: "session", info });
  }

  private receive(event: AgentEvent): void {
    // The history has shown these, with the calls between them.
    if (event.type === "message" && event.turnId.startsWith(RESTORED_TURN)) return;
    // The question about it follows at once.
    if (event.type === "notice" && event.untrustedServer !== undefined) return;
    this.view.show(event);
    if (event.type === "idle") this.chat.completion.forgetMentions();
    if (event.type === "question_resolved" || event.type === "approval_resolved") this.asking?.abort();
    if (event.type === "question" || event.type === "approval") void this.chat.guard(() => this.ask(event));
    this.chat.drawSoon();
  }

  private async ask(event: Extract<AgentEvent, { type: "question" | "approval" }>): Promise<void> {
    const { agent } = this;
    const { dialogs } = this.chat;
    this.asking?.abort();
    this.asking = new AbortController();
    const { signal } = this.asking;
    if (event.type === "question") {
      const { question } = event;
      agent.answer(
        question.questionId,
        await dialogs.ask<Answer>((done) => questionDialog(question, done), false, signal),
      );
      return;
    }
    const { approvalId, summary } = event.request;
    const approved = dialogs.ask<boolean>((done) => confirmation(summary, ["approve", "deny"], done), false, signal);
    agent.approve(approvalId, await approved);
  }
}
