import type { McpServerState } from "../../application/agent/mcp/mcp-servers";
import type { AgentEvent, ApprovalRequest, UserAnswer, UserQuestion } from "../../domain/agent/events";
import type { AgentLink } from "./agent-link";
import { noticeBlock } from "./blocks/messages";
import { proposalTitle } from "./blocks/proposal";
import type { DialogStack } from "./dialog-stack";
import { type Confirmed, confirmation, type Dialog, questionDialog } from "./dialogs";
import type { Notices } from "./notices";
import type { Transcript } from "./transcript";

/** Puts the agent's questions, approvals and untrusted MCP servers to the user, and hands the answers back. */
export class AgentQuestions {
  private asking?: AbortController;
  private sessionId?: string;

  constructor(
    private readonly link: AgentLink,
    private readonly dialogs: DialogStack,
    private readonly transcript: Transcript,
    private readonly notices: Notices,
  ) {}

  receive(event: AgentEvent): void {
    if (event.type === "question") void this.notices.guard(() => this.askQuestion(event.question));
    else if (event.type === "approval") void this.notices.guard(() => this.askApproval(event.request));
    else if (event.type === "question_resolved" || event.type === "approval_resolved") this.asking?.abort();
    else if (event.type === "session" && event.info.sessionId !== this.sessionId) {
      this.sessionId = event.info.sessionId;
      this.asking?.abort();
    }
  }

  async offerTrust({ name, definition }: McpServerState, isExpected = false): Promise<void> {
    const { transcript, dialogs, notices } = this;
    transcript.present(noticeBlock("warning", `The workspace defines "${name}" as:\n${definition}`));
    const title = `Trust the MCP server "${name}"? It runs with your rights.`;
    const labels = { yes: "trust", no: "not now" };
    const isTrusted = (await dialogs.ask<Confirmed>((done) => confirmation(title, labels, done), isExpected)) === "yes";
    transcript.follow();
    notices.show("info", isTrusted ? `Starting "${name}".` : `"${name}" stays off. /mcp ${name} asks again.`);
    if (isTrusted) void notices.guard(() => this.link.agent.mcp.trust(name));
  }

  private async askQuestion(question: UserQuestion): Promise<void> {
    const { agent } = this.link;
    agent.answer(question.questionId, await this.ask<UserAnswer>((done) => questionDialog(question, done)));
  }

  private async askApproval(request: ApprovalRequest): Promise<void> {
    const { approvalId, offersAlways } = request;
    const { agent } = this.link;
    const labels = { yes: "approve", no: "deny", always: offersAlways ? "always in this workspace" : undefined };
    const answer = await this.ask<Confirmed>((done) => confirmation(proposalTitle(request), labels, done));
    agent.approve(approvalId, answer !== "no", answer === "always");
  }

  /** The agent asks one thing at a time, so a new dialog replaces the one before. */
  private ask<T>(make: (done: (value: T) => void) => Dialog): Promise<T> {
    this.asking?.abort();
    this.asking = new AbortController();
    return this.dialogs.ask(make, false, this.asking.signal);
  }
}
