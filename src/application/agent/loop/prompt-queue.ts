import type { PromptSummary } from "../../../domain/agent/events";
import type { Prompt } from "../context/prompt-composer";
import type { EventStream } from "../event-stream";
import type { Session } from "../session";
import type { Inbox, QueueItem } from "./inbox";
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

  add(item: QueueItem): void {
    if (this.isBusy) this.inbox.add(item);
    else this.drained = this.drain(item);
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

  /** Stops the current item, and those that were asked for before now and have not begun. */
  abort(): void {
    this.current?.abort();
    this.inbox.abortAll();
  }

  async idle(): Promise<void> {
    while (this.isBusy) await this.drained;
  }

  private async drain(first: QueueItem): Promise<void> {
    let summary: PromptSummary | undefined;
    for (let item: QueueItem | undefined = first; item; item = this.inbox.next()) {
      this.current = new AbortController();
      const { signal } = this.current;
      if (item.isAborted) this.current.abort();
      if (item.kind === "prompt") summary = await this.handler.prompt(item.prompt, signal);
      else if (item.kind === "answer") summary = await this.handler.answer(item.parked, item.answer, signal);
      else await item.execute(signal);
    }
    this.current = undefined;
    this.session.announceContext();
    this.events.emit({ type: "idle", run: summary });
  }
}
