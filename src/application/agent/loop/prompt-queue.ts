import type { PromptSummary } from "../../../domain/agent/events";
import type { Prompt } from "../context/prompt-composer";
import type { EventStream } from "../event-stream";
import type { Session } from "../session";
import type { Inbox, Job } from "./inbox";
import type { PromptHandler } from "./prompt-handler";

/** Works through prompts, answers and commands one at a time, and emits `idle` when none is left. */
export class PromptQueue {
  private current?: AbortController;
  private drained: Promise<void> = Promise.resolve();

  constructor(
    private readonly inbox: Inbox,
    private readonly handler: PromptHandler,
    private readonly session: Session,
    private readonly events: EventStream,
  ) {}

  get isBusy(): boolean {
    return this.current !== undefined;
  }

  add(job: Job): void {
    if (this.isBusy) this.inbox.add(job);
    else this.drained = this.drain(job);
  }

  /** Joins the turn that is under way at its next step, or else opens one. */
  steer(prompt: Prompt): void {
    if (this.isBusy) this.inbox.steer(prompt);
    else this.add({ kind: "prompt", prompt });
  }

  /** Does `work` between turns. */
  command<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) =>
      this.add({ kind: "command", execute: (signal) => work(signal).then(resolve, reject) }),
    );
  }

  takeBack(): string[] {
    return this.inbox.takeBack();
  }

  /** Stops the current job, and those that were asked for before now and have not begun. */
  abort(): void {
    this.current?.abort();
    this.inbox.abortAll();
  }

  async idle(): Promise<void> {
    while (this.isBusy) await this.drained;
  }

  private async drain(first: Job): Promise<void> {
    let summary: PromptSummary | undefined;
    for (let job: Job | undefined = first; job; job = this.inbox.next()) {
      this.current = new AbortController();
      const { signal } = this.current;
      if (job.isAborted) this.current.abort();
      if (job.kind === "prompt") summary = await this.handler.prompt(job.prompt, signal);
      else if (job.kind === "answer") summary = await this.handler.answer(job.parked, job.answer, signal);
      else await job.execute(signal);
    }
    this.current = undefined;
    this.session.announceContext();
    this.events.emit({ type: "idle", run: summary });
  }
}
