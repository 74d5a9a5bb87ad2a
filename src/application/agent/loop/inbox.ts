import type { UserAnswer } from "../../../domain/agent/events";
import type { Parked } from "../../../domain/agent/records";
import type { Prompt } from "../context/prompt-composer";
import type { EventStream } from "../event-stream";

export type QueueItem = { isAborted?: boolean } & (
  | { kind: "prompt"; prompt: Prompt }
  | { kind: "answer"; parked: Parked; answer: UserAnswer }
  /** Anything else that must not overlap a turn, such as an undo. It never rejects. */
  | { kind: "command"; execute(signal: AbortSignal): Promise<void> }
);

/** What waits while the agent is busy. Each change to the waiting prompts is announced as a `queue` event. */
export class Inbox {
  private items: QueueItem[] = [];
  private readonly steering: Prompt[] = [];

  constructor(private readonly events: EventStream) {}

  /** An answer goes ahead of queued prompts, since a new prompt would drop the parked call that it answers. */
  add(item: QueueItem): void {
    this.items[item.kind === "answer" ? "unshift" : "push"](item);
    if (item.kind === "prompt") this.announce();
  }

  steer(prompt: Prompt): void {
    this.steering.push(prompt);
    this.announce();
  }

  /** A message that came too late to steer a turn becomes a prompt of its own. */
  next(): QueueItem | undefined {
    const late = this.items.length === 0 ? this.steering.shift() : undefined;
    const item: QueueItem | undefined = late ? { kind: "prompt", prompt: late } : this.items.shift();
    if (item?.kind === "prompt") this.announce();
    return item;
  }

  takeSteering(): Prompt[] {
    const taken = this.steering.splice(0);
    if (taken.length > 0) this.announce();
    return taken;
  }

  /** Removes every message that waits, and returns their texts. */
  takeBack(): string[] {
    const taken = [...this.steering.splice(0), ...this.followUps];
    this.items = this.items.filter(({ kind }) => kind !== "prompt");
    if (taken.length > 0) this.announce();
    return taken.map(({ text }) => text);
  }

  /** The items that wait now will start with an aborted signal. */
  abortAll(): void {
    for (const item of this.items) item.isAborted = true;
  }

  private get followUps(): Prompt[] {
    return this.items.flatMap((item) => (item.kind === "prompt" ? [item.prompt] : []));
  }

  private announce(): void {
    const texts = (prompts: Prompt[]): string[] => prompts.map(({ text }) => text);
    this.events.emit({ type: "queue", steering: texts(this.steering), followUp: texts(this.followUps) });
  }
}
