import { estimateTokens } from "../../domain/agent/compaction";
import type { AgentEvent, Answer, SequencedEvent, SessionInfo } from "../../domain/agent/events";
import { pastEvents } from "../../domain/agent/history";
import type { Effort } from "../../domain/agent/model";
import type { Ask } from "../../domain/agent/records";
import { describeError, Failure } from "../../domain/failure";
import { slugOf } from "../../domain/text/words";
import { AgentLookups } from "./agent-lookups";
import { loadImage, type PromptImage } from "./context/prompts";
import type { Emit, EventStream, Listener } from "./event-stream";
import { approvalAnswer } from "./gate/asks";
import type { Conversation } from "./history/conversation";
import type { Conversations } from "./history/conversations";
import { Budget, type Limits } from "./loop/budget";
import { compact } from "./loop/compactor";
import { Runner, type RunnerSetting } from "./loop/runner";
import { McpServers } from "./mcp-servers";
import { describeUndo, type UndoResult, undoPrompt } from "./review/undo-prompt";
import type { Session, SessionSetting } from "./session";

const NAME_LENGTH = 40;

export interface AgentSetting extends SessionSetting {
  events: EventStream;
  conversations: Conversations;
  limits: Limits;
  trustsWorkspace: boolean;
  /** What went wrong while it was being set up. */
  warnings: string[];
}

export interface PromptOptions {
  images?: readonly PromptImage[];
  /** For a message sent during a turn: `steer` joins it at the next step, `followUp` waits for its end. */
  deliverAs?: "steer" | "followUp";
}

export interface AgentState {
  info: SessionInfo;
  streaming: boolean;
  replayFrom: number;
  frames?: SequencedEvent[];
  /** The question or approval that waits for an answer. */
  pending?: Ask;
}

/** The coding agent. Subscribe, then `start`; every view is built from its events. */
export class Agent {
  readonly lookups: AgentLookups;
  readonly mcp: McpServers;
  private readonly runner: Runner;
  private readonly emit: Emit;
  private reportedTokens = 0;

  constructor(
    private readonly setting: AgentSetting,
    private readonly session: Session,
  ) {
    const { services, modelSettings } = setting;
    const { emit } = setting.events;
    this.emit = emit;
    this.lookups = new AgentLookups(setting, session);
    this.mcp = new McpServers(services, modelSettings, emit, () => {
      session.useMcpTools(this.mcp.tools);
      this.emitSession();
    });
    const hooks: Pick<RunnerSetting, "toolsReady" | "onPrompt" | "onIdle"> = {
      toolsReady: () => this.mcp.ready,
      onPrompt: (text) => this.nameAfter(text),
      onIdle: (run) => {
        this.emitContext();
        emit({ type: "idle", run });
      },
    };
    this.runner = new Runner({ ...setting, ...hooks, emit }, session);
  }

  subscribe(listener: Listener): () => void {
    return this.setting.events.subscribe(listener);
  }

  /** Announces the session, what a resumed one said and still waits for, and starts the MCP servers. */
  async start(): Promise<void> {
    const { briefing, warnings, trustsWorkspace } = this.setting;
    this.emitSession();
    for (const event of pastEvents(this.conversation)) if (event.type === "message") this.emit(event);
    if (this.conversation.messages.length > 0) this.emitContext();
    for (const message of warnings) this.emit({ type: "notice", level: "warning", message });
    const { modelProblem } = this.session;
    if (modelProblem) this.emit({ type: "notice", level: "error", message: describeError(modelProblem) });
    await this.mcp.start(briefing.profile.mcp, trustsWorkspace);
    await this.session.recordSettings();
    this.runner.adoptParked();
  }

  get isBusy(): boolean {
    return this.runner.jobs.isBusy;
  }

  state(sinceSeq?: number): AgentState {
    const { events, services } = this.setting;
    const known = services.secrets.known.value({
      info: this.session.info,
      pending: this.runner.pending,
    });
    return {
      ...known,
      streaming: this.isBusy,
      replayFrom: events.replayFrom,
      frames: sinceSeq === undefined ? undefined : events.since(sinceSeq),
    };
  }

  /** The conversation so far as `message` and `tool_end` events, with the turn id `restored:<id>`. */
  history(): AgentEvent[] {
    return this.setting.services.secrets.known.value(pastEvents(this.conversation));
  }

  /** Whether `--resume` would find this conversation. */
  get isStored(): boolean {
    return this.conversation.isStored;
  }

  /** Returns at once. The work has ended at the next `idle` event. */
  prompt(text: string, { images: given = [], deliverAs = "followUp" }: PromptOptions = {}): void {
    if (text.trim() === "" && given.length === 0) throw new Failure("prompt-empty", "The message is empty.");
    // Requests survive compaction, so one that cannot fit would end the conversation for good.
    const room = this.session.info.contextTokens;
    if (room && estimateTokens({ content: text }) > room)
      throw new Failure("prompt-too-long", `The message is longer than the model's window of ${room} tokens.`, {
        next: "Put the text in a file, and name that.",
      });
    const images = given.map((image) => loadImage(this.setting.services, image));
    if (deliverAs === "steer" && this.isBusy) this.runner.steer(text, images);
    else this.runner.prompt(text, images);
  }

  /** False for an id that no longer waits. An empty answer skips the question. */
  answer(questionId: string, answer: Answer): boolean {
    return this.runner.settle("question", questionId, answer);
  }

  approve(approvalId: string, approved: boolean, always = false): boolean {
    return this.runner.settle("approval", approvalId, approvalAnswer(approved, always));
  }

  /** Removes the messages that wait, and returns them. */
  takeBack(): string[] {
    return this.runner.takeBack();
  }

  /** Stops the turn, denies or skips what it asked, and returns the messages that waited. */
  abort(): string[] {
    const texts = this.takeBack();
    this.runner.abort();
    return texts;
  }

  /** Resolves when nothing runs or waits to run. */
  async idle(): Promise<void> {
    await this.runner.jobs.idle();
  }

  setModel(name: string): void {
    this.session.chooseModel(name);
    this.emitSession();
  }

  setEffort(effort: Effort): void {
    this.session.effort = effort;
    this.emitSession();
  }

  /** Compacts at this share of the window; without one, only near its end. */
  setAutoCompact(percent = 100): void {
    this.session.autoCompactAt = percent < 100 ? percent : undefined;
    this.emitSession();
  }

  async setName(name: string): Promise<void> {
    await this.conversation.record({ type: "session_info", name });
    this.emitSession();
  }

  compact(instructions?: string): Promise<void> {
    return this.runner.jobs.add(async (signal) => {
      const { conversation, session } = this;
      if (conversation.messages.length < 2) throw new Failure("nothing-to-compact", "There is nothing to compact yet.");
      if (this.runner.pending) throw new Failure("answer-pending", "Answer the open question or approval first.");
      await this.runner.dropParked();
      const setting = {
        services: this.setting.services,
        conversation,
        model: session.model,
        emit: this.emit,
        signal,
        budget: new Budget(),
      };
      await compact(setting, "manual", session.usedTokens, instructions);
    });
  }

  undo(): Promise<UndoResult> {
    return this.runner.jobs.add(async () => {
      await this.runner.dropParked();
      const result = await undoPrompt(this.setting.services, this.conversation);
      this.emit({
        type: "notice",
        level: result.refused.length + result.notRestorable.length > 0 ? "warning" : "info",
        message: describeUndo(result),
      });
      return result;
    });
  }

  /** Goes on in a copy. With an entry's id the copy ends there, or just before it where it is a user's message. */
  fork(entryId?: string): Promise<void> {
    return this.switchTo(() => this.setting.conversations.fork(this.conversation, entryId));
  }

  newSession(): Promise<void> {
    return this.switchTo(async () => this.setting.conversations.create());
  }

  /** Runs the user's own command through the gate, and lets the model see its output from the next prompt on. */
  runShell(command: string): Promise<void> {
    return this.runner.runShell(command);
  }

  /** Ends what runs, and the children. A parked call stays parked, for a later resume. */
  async close(): Promise<void> {
    this.takeBack();
    this.runner.jobs.abort();
    await Promise.all([this.mcp.close(), this.runner.jobs.idle()]);
    await this.conversation.close();
  }

  private get conversation(): Conversation {
    return this.session.conversation;
  }

  private async nameAfter(prompt: string): Promise<void> {
    if (this.conversation.name) return;
    await this.setName(slugOf(this.setting.services.secrets.known.text(prompt), NAME_LENGTH) || "untitled");
  }

  private switchTo(open: () => Promise<Conversation>): Promise<void> {
    return this.runner.jobs.add(async () => {
      const next = await open();
      await this.conversation.close();
      this.session.conversation = next;
      await this.session.recordSettings();
      this.emitSession();
      this.runner.adoptParked();
    });
  }

  private emitSession(): void {
    this.emit({ type: "session", info: this.session.info });
  }

  private emitContext(): void {
    const used = this.session.usedTokens;
    if (used !== this.reportedTokens) this.emit({ type: "context", used, max: this.session.info.contextTokens });
    this.reportedTokens = used;
  }
}
