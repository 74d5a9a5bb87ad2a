import type { AgentEvent, SequencedEvent } from "../../domain/agent/events";
import type { Secrets } from "../secrets/secrets";

const REPLAY_LIMIT = 2000;

export type Emit = (event: AgentEvent) => void;
export type Listener = (event: SequencedEvent) => void;

/** Masks and numbers each event, and keeps those since the last `idle` for a client that missed some. */
export class EventStream {
  private readonly listeners = new Set<Listener>();
  private recent: SequencedEvent[] = [];
  private seq = 0;

  constructor(private readonly secrets: Secrets) {}

  readonly emit: Emit = (event) => {
    const sequenced = { ...this.secrets.known.value(event), seq: ++this.seq };
    this.recent.push(sequenced);
    if (event.type === "idle") this.recent = [];
    else if (this.recent.length > REPLAY_LIMIT) this.recent.shift();
    for (const listener of this.listeners) listener(sequenced);
  };

  warn(message: string): void {
    this.emit({ type: "notice", level: "warning", message });
  }

  subscribe(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** A client that has seen the event with this `seq` can be brought up to date; one further behind must reload. */
  get replayFrom(): number {
    return this.seq - this.recent.length;
  }

  since(seq: number): SequencedEvent[] {
    return this.recent.filter((event) => event.seq > seq);
  }
}
