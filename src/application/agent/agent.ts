import type { AgentEvent, SequencedEvent, SessionInfo, UserAnswer } from "../../domain/agent/events";
import { pastEvents } from "../../domain/agent/history";
import type { Effort } from "../../domain/agent/model";
import type { Ask } from "../../domain/agent/records";
import { textOf } from "../../domain/agent/transcript";
import { describeError, Failure } from "../../domain/failure";
import type { JsonObject } from "../../domain/json";
import type { Secrets } from "../secrets/secrets";
import type { AgentLookups } from "./agent-lookups";
import type { Attachment, PromptComposer } from "./context/prompt-composer";
import type { PromptImage } from "./context/user-images";
import type { EventStream, Listener } from "./event-stream";
import { type Asks, approvalAnswer } from "./gate/asks";
import type { Conversation } from "./history/conversation";
import type { Conversations } from "./history/conversations";
import type { PromptHistory } from "./history/prompt-history";
import type { Rewind, RewindResult } from "./history/rewind";
import type { Login } from "./login";
import type { PromptHandler } from "./loop/prompt-handler";
import type { PromptQueue } from "./loop/prompt-queue";
import type { McpServers } from "./mcp/mcp-servers";
import type { ModelChoice } from "./model-choice";
import type { Preferences } from "./preferences";
import { describeUndo, type PromptUndo, type UndoResult } from "./review/undo-prompt";
import type { Session } from "./session";
import type { Jobs } from "./shell/jobs";

/** What `start` acts on. */
export interface Startup {
  /** What went wrong while the agent was being set up. */
  warnings: string[];
  trustsWorkspace: boolean;
  mcpServers?: JsonObject;
}

export interface PromptOptions {
  images?: readonly PromptImage[];
  attachments?: readonly Attachment[];
  /** For a message sent during a turn: `steer` joins it at the next step, `followUp` waits for its end. */
  deliverAs?: "steer" | "followUp";
}

export interface PickOptions {
  /** New conversations start with this pick, in every workspace. */
  remember?: boolean;
}

export interface AgentState {
  info: SessionInfo;
  streaming: boolean;
  replayFrom: number;
  frames?: SequencedEvent[];
  /** The question or approval that waits for an answer. */
  pending?: Ask;
}

/**
 * The coding agent. Subscribe, then `start`; every view is built from its events.
 * A prompt goes down through `PromptQueue`, `PromptHandler` and `ModelLoop` to `ModelCaller` and `Gate`.
 */
export class Agent {
  constructor(
    private readonly queue: PromptQueue,
    private readonly handler: PromptHandler,
    private readonly session: Session,
    private readonly choice: ModelChoice,
    private readonly composer: PromptComposer,
    private readonly asks: Asks,
    private readonly conversations: Conversations,
    private readonly promptUndo: PromptUndo,
    private readonly rewinder: Rewind,
    private readonly events: EventStream,
    private readonly secrets: Secrets,
    private readonly startup: Startup,
    private readonly preferences: Preferences,
    readonly login: Login,
    readonly promptHistory: PromptHistory,
    readonly lookups: AgentLookups,
    readonly mcp: McpServers,
    readonly jobs: Pick<Jobs, "list" | "stop" | "stopAll">,
  ) {}

  subscribe(listener: Listener): () => void {
    return this.events.subscribe(listener);
  }

  /** Announces the session, what a resumed one said and still waits for, and starts the MCP servers. */
  async start(): Promise<void> {
    const { warnings, trustsWorkspace, mcpServers } = this.startup;
    this.session.announce();
    for (const event of pastEvents(this.conversation)) if (event.type === "message") this.events.emit(event);
    if (this.conversation.messages.length > 0) this.session.announceContext();
    for (const message of warnings) this.events.warn(message);
    const { problem } = this.choice;
    if (problem) this.events.emit({ type: "notice", level: "error", message: describeError(problem) });
    await this.mcp.start(this.session.abilities.profile.mcp, trustsWorkspace, mcpServers);
    await this.session.recordSettings();
    this.asks.adoptParked(this.conversation);
  }

  get isBusy(): boolean {
    return this.queue.isBusy;
  }

  state(sinceSeq?: number): AgentState {
    const { events, secrets } = this;
    const known = secrets.known.value({
      info: this.session.info,
      pending: this.asks.pending,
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
    return this.secrets.known.value(pastEvents(this.conversation));
  }

  /** Whether `--resume` would find this conversation. */
  get isStored(): boolean {
    return this.conversation.isStored;
  }

  /** Returns at once. The work has ended at the next `idle` event. */
  prompt(text: string, { images = [], attachments = [], deliverAs = "followUp" }: PromptOptions = {}): void {
    const prompt = this.composer.accept(text, images, attachments);
    if (deliverAs === "steer") this.queue.steer(prompt);
    else this.queue.add({ kind: "prompt", prompt });
  }

  /** In plan mode the model can only read, ask and plan. The switch holds at once, also in mid-turn. */
  setPlanMode(isOn: boolean): Promise<void> {
    return this.session.setPlanMode(isOn);
  }

  /** Leaves plan mode, and tells the model to carry out the plan that it gave. Returns at once, as `prompt` does. */
  acceptPlan(message?: string): void {
    if (!this.session.info.planMode)
      throw new Failure("plan-missing", "Plan mode is off, so there is no plan to accept.");
    const last = this.conversation.messages.findLast((said) => said.role !== "user" || !said.synthetic);
    if (this.isBusy || this.asks.pending || last?.role !== "assistant")
      throw new Failure("plan-missing", "The model has not given its plan yet.");
    // The model answers in the language of the last message, so a Korean user's go-ahead must be in Korean.
    const words = message ?? (/[가-힣]/.test(textOf(last)) ? "계획대로 진행해 줘." : "Go ahead with the plan.");
    const prompt = this.composer.accept(words, [], []);
    void this.setPlanMode(false);
    this.queue.add({ kind: "prompt", prompt });
  }

  /** Returns false if that question is no longer pending. An empty answer skips the question. */
  answer(questionId: string, answer: UserAnswer): boolean {
    return this.settle("question", questionId, answer);
  }

  approve(approvalId: string, approved: boolean, always = false): boolean {
    return this.settle("approval", approvalId, approvalAnswer(approved, always));
  }

  /** Removes the messages that wait, and returns them. */
  takeBack(): string[] {
    return this.queue.takeBack();
  }

  /** Stops the turn, denies or skips what it asked, and returns the messages that waited. */
  abort(): string[] {
    const texts = this.takeBack();
    this.queue.abort();
    if (this.asks.hasParked) void this.queue.command(() => this.asks.dropParked(this.conversation));
    return texts;
  }

  /** Resolves when nothing runs or waits to run. */
  async idle(): Promise<void> {
    await this.queue.idle();
  }

  setModel(name: string, { remember }: PickOptions = {}): void {
    this.choice.choose(name);
    this.session.announce();
    const { provider, id } = this.choice.model;
    if (remember) this.preferences.remember({ model: `${provider}/${id}` });
  }

  setEffort(effort: Effort, { remember }: PickOptions = {}): void {
    this.choice.effort = effort;
    this.session.announce();
    if (remember) this.preferences.remember({ effort });
  }

  /** Compacts when the context window is `percent` full. By default, only when it is nearly full. */
  setAutoCompact(percent = 100): void {
    this.choice.autoCompactAt = percent < 100 ? percent : undefined;
    this.session.announce();
  }

  async setName(name: string): Promise<void> {
    await this.session.rename(name);
  }

  compact(instructions?: string): Promise<void> {
    return this.queue.command((signal) => this.handler.compact(instructions, signal));
  }

  undo(): Promise<UndoResult> {
    return this.takeBackFiles(() => this.promptUndo.undo(this.conversation));
  }

  /** Restores the files and forks the conversation to just before one of `lookups.rewindPoints()`. */
  rewind(entryId: string): Promise<RewindResult> {
    return this.takeBackFiles(() => this.rewinder.to(entryId));
  }

  /** Switches to a copy of the conversation. It ends at `entryId`, or just before it if that is a user's message. */
  fork(entryId?: string): Promise<void> {
    return this.switchTo(() => this.conversations.fork(this.conversation, entryId));
  }

  newSession(): Promise<void> {
    return this.switchTo(async () => this.conversations.open());
  }

  /** Runs the user's own command through the gate, and lets the model see its output from the next prompt on. */
  runShell(command: string): Promise<void> {
    return this.queue.command((signal) => this.handler.shell(command, signal));
  }

  /** Stops the current work, the MCP servers and the jobs. A parked call stays stored for a later resume. */
  async close(): Promise<void> {
    this.takeBack();
    this.queue.abort();
    await Promise.all([this.mcp.close(), this.queue.idle()]);
    await this.jobs.stopAll();
    await this.conversation.close();
  }

  private get conversation(): Conversation {
    return this.session.conversation;
  }

  private takeBackFiles<Result extends UndoResult>(undo: () => Promise<Result>): Promise<Result> {
    return this.queue.command(async () => {
      await this.asks.dropParked(this.conversation);
      const result = await undo();
      const level = result.refused.length + result.notRestorable.length > 0 ? "warning" : "info";
      this.events.emit({ type: "notice", level, message: describeUndo(result) });
      return result;
    });
  }

  private settle(kind: "question" | "approval", id: string, answer: UserAnswer): boolean {
    if (!this.asks.isPending(kind, id)) return false;
    const parked = this.asks.settle(answer);
    if (parked) this.queue.add({ kind: "answer", parked, answer });
    return true;
  }

  private switchTo(open: () => Promise<Conversation>): Promise<void> {
    return this.queue.command(async () => {
      await this.session.switchTo(await open());
      this.asks.adoptParked(this.conversation);
    });
  }
}
