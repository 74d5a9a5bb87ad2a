import { type Answer, type PromptSummary, renderAnswer } from "../../../domain/agent/events";
import { parkedCall } from "../../../domain/agent/history";
import type { Ask, Parked } from "../../../domain/agent/records";
import { type ImageBlock, NO_USAGE, textOf, type UserMessage } from "../../../domain/agent/transcript";
import { describeError } from "../../../domain/failure";
import { composePrompt } from "../context/prompts";
import type { Emit } from "../event-stream";
import { Asks, idOf, isYes } from "../gate/asks";
import type { Session, SessionSetting } from "../session";
import type { Limits } from "./budget";
import { JobQueue } from "./job-queue";
import { type Opening, Run } from "./run";

const NOT_RUN = "The call was not run.";
const INTERRUPTED = "The call was interrupted, and is not run again. It may or may not have taken effect.";

export interface RunnerSetting extends SessionSetting {
  limits: Limits;
  emit: Emit;
  /** Settles when the tools that a run should have are there. */
  toolsReady(): Promise<unknown>;
  onPrompt(text: string): Promise<void>;
  onIdle(run?: PromptSummary): void;
}

/** Turns prompts and answers into runs, one at a time, and keeps the call that waits for a person. */
export class Runner {
  readonly jobs = new JobQueue(
    () => this.emitQueue(),
    () => this.becomeIdle(),
  );
  private readonly asks: Asks;
  private readonly steering: { text: string; images: ImageBlock[] }[] = [];
  private parked?: Parked;
  private lastRun?: PromptSummary;
  private turns = 0;

  constructor(
    private readonly setting: RunnerSetting,
    private readonly session: Session,
  ) {
    this.asks = new Asks(setting.briefing.profile.interaction, setting.emit, setting.services.host.now().getTime());
  }

  get pending(): Ask | undefined {
    return this.asks.open ?? this.parked?.ask;
  }

  /** Takes over, and announces, what the session's conversation was left waiting for. */
  adoptParked(): void {
    this.parked = parkedCall(this.session.conversation.entries);
    if (this.parked) this.asks.announce(this.parked.ask);
  }

  prompt(text: string, images: ImageBlock[]): void {
    this.queueRun(async () => {
      await this.dropParked();
      await this.setting.onPrompt(text);
      return this.compose(text, images);
    }, text);
  }

  steer(text: string, images: ImageBlock[]): void {
    this.steering.push({ text, images });
    this.emitQueue();
  }

  settle(kind: "question" | "approval", id: string, answer: Answer): boolean {
    const { parked, pending } = this;
    if (!pending || !(kind in pending) || idOf(pending) !== id) return false;
    if (this.asks.open || !parked) this.asks.settle(answer);
    else this.resume(parked, answer);
    return true;
  }

  takeBack(): string[] {
    const texts = [...this.steering.splice(0).map(({ text }) => text), ...this.jobs.takePrompts()];
    if (texts.length > 0) this.emitQueue();
    return texts;
  }

  abort(): void {
    this.jobs.abort();
    if (this.parked) void this.jobs.add(() => this.dropParked());
  }

  runShell(command: string): Promise<void> {
    return this.jobs.add(async (signal) => {
      await this.dropParked();
      const turnId = this.nextTurnId();
      const call = { type: "toolCall", id: `shell-${turnId}`, name: "bash", arguments: { command } } as const;
      const result = await this.newRun(signal).gate.run(call, turnId);
      await this.session.conversation.add({
        role: "user",
        content: `The user ran \`${command}\`:\n${textOf(result)}`,
        timestamp: result.timestamp,
        synthetic: true,
      });
    });
  }

  /** Gives up a parked call, and closes any that a crash left open. */
  async dropParked(): Promise<void> {
    const { parked } = this;
    const { conversation } = this.session;
    this.parked = undefined;
    if (!parked) return conversation.closeCalls(INTERRUPTED);
    this.asks.announceAnswer(parked.ask, {});
    return conversation.closeCalls("The user went on without answering, so the call was not run.", NOT_RUN);
  }

  private resume(parked: Parked, answer: Answer): void {
    const { ask } = parked;
    const { conversation } = this.session;
    this.parked = undefined;
    this.asks.announceAnswer(ask, answer);
    if ("approval" in ask && !isYes(answer)) {
      // No turn opens, but what the prompt changed before it asked is still checked.
      this.queueRun(() =>
        conversation.closeCalls("The user did not approve this change.", NOT_RUN).then(() => undefined),
      );
      return;
    }
    this.queueRun(async () => {
      // Stored before the call runs, so that no crash can make it run twice.
      await conversation.note({ kind: "unparked" });
      const statement =
        "approval" in ask
          ? `Approved: ${ask.approval.summary}`
          : `Answer: ${renderAnswer(ask.question, answer) || "(skipped)"}`;
      return { resumed: { ...parked, answers: [...parked.answers, answer] }, statement };
    });
  }

  private compose(text: string, images: ImageBlock[]): UserMessage {
    const { services, paths, briefing, emit } = this.setting;
    const warn = (message: string): void => emit({ type: "notice", level: "warning", message });
    return composePrompt(text, images, { services, paths, skills: briefing.skills, warn });
  }

  /** An answer, which has no `prompt`, goes ahead of the prompts that wait, since those would drop its call. */
  private queueRun(open: () => Promise<Opening | undefined>, prompt?: string): void {
    const { services, emit, toolsReady } = this.setting;
    void this.jobs.add(
      async (signal) => {
        try {
          if (!signal.aborted)
            await Promise.race([toolsReady(), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
          await services.secrets.redactor();
          await this.session.prepare();
          const opening = await open();
          this.lastRun = await this.newRun(signal).execute(opening);
        } catch (error) {
          emit({ type: "error", message: describeError(error), fatal: false });
          this.lastRun = { stopReason: "error", usage: NO_USAGE, changedFiles: [], newErrors: 0 };
        }
      },
      prompt,
      prompt === undefined,
    );
  }

  private newRun(signal: AbortSignal): Run {
    const { session, asks } = this;
    const { services, paths, limits, briefing, emit } = this.setting;
    const { conversation, preamble, abilities } = session;
    return new Run({
      ...{ services, paths, limits, asks, emit, conversation, signal, preamble, abilities },
      profile: briefing.profile,
      tools: preamble.tools,
      choice: () => session,
      subagentPrompt: (writes) => session.subagentPrompt(writes),
      nextTurnId: () => this.nextTurnId(),
      onParked: (parked) => {
        this.parked = parked;
      },
      takeSteering: () => {
        const taken = this.steering.splice(0);
        if (taken.length > 0) this.emitQueue();
        return taken.map(({ text, images }) => ({ ...this.compose(text, images), steers: true }));
      },
    });
  }

  private nextTurnId(): string {
    return `t${++this.turns}`;
  }

  private emitQueue(): void {
    this.setting.emit({ type: "queue", steering: this.steering.map(({ text }) => text), followUp: this.jobs.prompts });
  }

  private becomeIdle(): void {
    // A message that came too late to steer opens a turn of its own.
    const late = this.steering.splice(0);
    for (const { text, images } of late) this.prompt(text, images);
    if (late.length > 0) {
      this.emitQueue();
      return;
    }
    const run = this.lastRun;
    this.lastRun = undefined;
    this.setting.onIdle(run);
  }
}
