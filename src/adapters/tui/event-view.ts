import type { AgentEvent, PromptSummary, SessionInfo, SubagentInfo } from "../../domain/agent/events";
import { RESTORED_TURN } from "../../domain/agent/history";
import { inputTokens } from "../../domain/agent/transcript";
import { count } from "../../domain/text/words";
import { GrowingText, markdownSections, paragraphs } from "./blocks/growing-text";
import { answersBlock, asideBlock, findingsBlock, type Level, thinkingBlock, userBlock } from "./blocks/messages";
import { proposalBlock } from "./blocks/proposal";
import { replyBlock } from "./blocks/reply";
import { type ToolState, toolBlock } from "./blocks/tool";
import { addNotice } from "./notices";
import { duration } from "./text";
import type { Item, Transcript } from "./transcript";

const QUESTION_TOOL = "ask_user";

type EventOf<Type> = Extract<AgentEvent, { type: Type }>;

interface Stream {
  item: Item;
  text: GrowingText;
}

/** The agent's current state, for the lines around the editor. */
export interface AgentStatus {
  info?: SessionInfo;
  activity: string;
  contextUsed: number;
  /** The share of the last request that came from the provider's cache. */
  cachedPercent?: number;
  /** The conversation ends with a reply that was given in plan mode. */
  hasPlan: boolean;
  tokens: { input: number; output: number };
  queue: { steering: string[]; followUp: string[] };
  subagents: SubagentInfo[];
}

/** Turns one conversation's events into transcript items and a status. */
export class EventView {
  readonly status: AgentStatus = {
    activity: "Working",
    contextUsed: 0,
    hasPlan: false,
    tokens: { input: 0, output: 0 },
    queue: { steering: [], followUp: [] },
    subagents: [],
  };
  lastReply?: string;
  private reply?: Stream;
  private thinking?: Stream;
  private echoed?: Item;
  private proposal?: { item: Item; summary: string };
  private readonly tools = new Map<string, { item: Item; state: ToolState }>();

  constructor(private readonly transcript: Transcript) {}

  /** Shows the user's message at once, since the agent emits it only when its tools are ready. */
  echo(text: string): void {
    this.echoed = this.transcript.add(userBlock(text));
  }

  notice(level: Level, message: string): void {
    addNotice(this.transcript, level, message);
  }

  show(event: AgentEvent): void {
    const { status } = this;
    switch (event.type) {
      case "session":
        status.info = event.info;
        break;
      case "thinking_delta":
        status.activity = "Thinking";
        this.thinking ??= this.startStream(new GrowingText(thinkingBlock, paragraphs));
        this.thinking.item.show(this.thinking.text.append(event.text));
        break;
      case "text_delta":
        status.activity = "Working";
        this.reply ??= this.startStream(new GrowingText(replyBlock, markdownSections));
        this.reply.item.show(this.reply.text.append(event.text));
        break;
      case "message":
        this.showMessage(event);
        break;
      case "tool_start":
        this.endStreams();
        this.showTool({ tool: event.tool, outcome: "running" });
        break;
      case "tool_progress": {
        const running = this.tools.get(event.toolCallId);
        if (running?.state.outcome === "running") this.showTool({ ...running.state, output: event.tail });
        break;
      }
      case "tool_end":
        this.showTool({ ...event, output: event.tail ?? event.output });
        break;
      case "approval": {
        const { toolCallId, summary } = event.request;
        // The proposal replaces the call's own line until the approval is answered.
        this.tools.get(toolCallId)?.item.hide();
        this.tools.delete(toolCallId);
        const item = this.transcript.present(proposalBlock(event.request));
        this.proposal = { item, summary };
        break;
      }
      case "approval_resolved":
        this.proposal?.item.hide();
        this.transcript.follow();
        if (!event.approved) this.notice("warning", `Denied: ${this.proposal?.summary}`);
        break;
      case "retry":
        this.reply?.item.hide();
        this.thinking?.item.hide();
        this.endStreams();
        this.notice(
          "warning",
          `${event.message}\nRetry ${event.attempt} of ${event.maxAttempts} in ${duration(event.delayMs + 999)}.`,
        );
        break;
      case "compaction":
        this.endStreams();
        if (event.phase === "start") status.activity = "Compacting";
        // A failed `/compact` reports its own error.
        else if (event.error && event.reason !== "manual")
          this.notice("warning", `The conversation was not compacted. ${event.error}`);
        else if (!event.error && !event.aborted) this.notice("info", "The conversation was compacted.");
        break;
      case "notice":
        this.showNotice(event);
        break;
      case "error":
        this.notice("error", event.message);
        break;
      case "context":
        status.contextUsed = event.used;
        status.cachedPercent = event.cachedPercent;
        break;
      case "queue":
        status.queue = event;
        break;
      case "subagent":
        status.subagents = event.agents;
        break;
      case "turn_end":
        this.endStreams();
        status.tokens.input += inputTokens(event.usage);
        status.tokens.output += event.usage.output;
        break;
      case "idle":
        this.endStreams();
        this.echoed = undefined;
        if (event.run) this.showSummary(event.run);
        break;
    }
  }

  private showMessage({ role, text, synthetic, turnId, images }: EventOf<"message">): void {
    if (synthetic) {
      // In a live turn, the call or the findings that caused this message are already on the screen.
      if (turnId.startsWith(RESTORED_TURN)) this.transcript.add(asideBlock(text));
      return;
    }
    const [item, block] =
      role === "user" ? [this.echoed, userBlock(text, images)] : [this.reply?.item, replyBlock(text)];
    if (item) item.show(block);
    else this.transcript.add(block);
    if (role === "assistant") this.lastReply = text;
    this.status.hasPlan = role === "assistant" && this.status.info?.planMode === true;
    this.echoed = undefined;
    this.endStreams();
  }

  private showTool(state: ToolState): void {
    const { tool, outcome, output = "" } = state;
    this.status.hasPlan = false;
    if (tool.name === QUESTION_TOOL && outcome !== "error") {
      if (outcome === "ok") this.transcript.add(answersBlock(output));
      return;
    }
    // Some models use one id for many calls, so only a running call keeps its item.
    const known = this.tools.get(tool.toolCallId);
    const item = known?.state.outcome === "running" ? known.item : this.transcript.add(() => [], true);
    item.show(toolBlock(state));
    this.tools.set(tool.toolCallId, { item, state });
  }

  private showNotice({ level, message, diagnostics, notChecked }: EventOf<"notice">): void {
    if (!diagnostics) this.notice(level, message);
    else if (diagnostics.length === 0) this.notice(notChecked ? level : "success", message);
    else this.transcript.add(findingsBlock(level, message.split("\n")[0] ?? "", diagnostics));
  }

  private showSummary({ stopReason, changedFiles, newErrors }: PromptSummary): void {
    if (stopReason !== "done") this.status.hasPlan = false;
    if (stopReason === "aborted") this.notice("warning", "Stopped.");
    if (changedFiles.length === 0 || stopReason === "awaiting") return;
    const errors = newErrors > 0 ? [`${count(newErrors, "new error")} left`] : [];
    const parts = [`Changed ${count(changedFiles.length, "file")}`, ...errors, "/diff", "/undo"];
    this.notice(newErrors > 0 ? "error" : "info", parts.join(" · "));
  }

  private startStream(text: GrowingText): Stream {
    return { item: this.transcript.add(() => []), text };
  }

  private endStreams(): void {
    this.reply = undefined;
    this.thinking = undefined;
    this.status.activity = "Working";
  }
}
