import type { AgentLink } from "./agent-link";
import type { Composer } from "./composer";

/** Sent texts that the agent has not begun on. They can wait for it to start, or go back to the editor. */
export class Outbox {
  /** The texts that were sent while the agent started, or while its MCP servers waited for trust. */
  readonly held: string[] = [];
  private isHolding = true;
  private hasAskedToStop = false;

  constructor(
    private readonly link: AgentLink,
    private readonly composer: Composer,
    private readonly deliver: (text: string) => void,
  ) {}

  /** Whether the running turn has been told to stop, and has not ended yet. */
  get isStopping(): boolean {
    return this.hasAskedToStop;
  }

  send(text: string): void {
    if (!this.isHolding) this.deliver(text);
    else if (text !== "") this.held.push(text);
  }

  hold(): void {
    this.isHolding = true;
  }

  release(): void {
    this.isHolding = false;
    for (const text of this.held.splice(0)) this.send(text);
  }

  /** Stops the turn. The messages that waited go back to the editor. */
  stopTurn(): void {
    this.hasAskedToStop = this.link.isBusy;
    this.putBack(this.link.agent.abort());
  }

  turnEnded(): void {
    this.hasAskedToStop = false;
  }

  /** Moves the waiting messages into the editor, and returns whether there were any. */
  takeBack(): boolean {
    const texts = [...this.held.splice(0), ...(this.link.current?.takeBack() ?? [])];
    this.putBack(texts);
    return texts.length > 0;
  }

  private putBack(texts: string[]): void {
    if (texts.length > 0) this.composer.text = [...texts, this.composer.text].filter(Boolean).join("\n");
  }
}
