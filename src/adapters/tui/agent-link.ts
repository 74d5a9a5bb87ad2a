import type { Agent } from "../../application/agent/agent";
import type { AgentEvent, SessionInfo } from "../../domain/agent/events";
import { RESTORED_TURN } from "../../domain/agent/history";
import { Failure } from "../../domain/failure";
import { welcomeBlock } from "./blocks/messages";
import { EventView } from "./event-view";
import type { Transcript } from "./transcript";
import type { TuiSetting } from "./tui-setting";

/** Holds one agent at a time, and shows its events in the transcript. */
export class AgentLink {
  view: EventView;
  current?: Agent;
  private unsubscribe?: () => void;
  private readonly listeners: ((event: AgentEvent) => void)[] = [];

  constructor(
    private readonly transcript: Transcript,
    private readonly setting: Pick<TuiSetting, "starter" | "options" | "env">,
  ) {
    this.view = new EventView(transcript);
  }

  get agent(): Agent {
    if (!this.current) throw new Failure("agent-starting", "The agent is still starting.");
    return this.current;
  }

  get info(): SessionInfo | undefined {
    return this.view.status.info;
  }

  get isBusy(): boolean {
    return this.current?.isBusy === true;
  }

  /** The listener hears the live events of this agent and of every later one. */
  subscribe(listener: (event: AgentEvent) => void): void {
    this.listeners.push(listener);
  }

  /** Starts the first agent, or one for a stored conversation. If that fails, the earlier agent stays. */
  async open(resume?: string): Promise<void> {
    const { starter, options } = this.setting;
    const agent = await (await starter()).execute({ ...options, resume });
    await this.close();
    this.current = agent;
    this.showConversation();
    this.unsubscribe = agent.subscribe((event) => this.receive(event));
    await agent.start();
  }

  async close(): Promise<void> {
    this.unsubscribe?.();
    await this.current?.close();
  }

  /** Runs work that switches the conversation, then shows the new one with what the agent said meanwhile. */
  async redrawAfter<T>(work: () => Promise<T>): Promise<T> {
    const said: AgentEvent[] = [];
    const unsubscribe = this.agent.subscribe((event) => {
      if (event.type === "notice" || event.type === "context") said.push(event);
    });
    try {
      const result = await work();
      this.showConversation();
      for (const event of said) this.view.show(event);
      return result;
    } finally {
      unsubscribe();
    }
  }

  /** Replaces the transcript with the agent's conversation as it is now. */
  private showConversation(): void {
    const { transcript, agent } = this;
    const { info } = agent.state();
    transcript.clear();
    transcript.add(welcomeBlock(info, this.setting.env.HOME));
    this.view = new EventView(transcript);
    this.view.show({ type: "session", info });
    for (const event of agent.history()) this.view.show(event);
  }

  private receive(event: AgentEvent): void {
    // `showConversation` has already shown these messages, together with the calls between them.
    if (event.type === "message" && event.turnId.startsWith(RESTORED_TURN)) return;
    // The screen asks whether to trust the server, so this notice would only repeat that.
    if (event.type === "notice" && event.untrustedServer !== undefined) return;
    this.view.show(event);
    for (const listener of this.listeners) listener(event);
  }
}
