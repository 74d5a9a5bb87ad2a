import { Failure } from "../../domain/failure";
import type { AgentLink } from "./agent-link";
import { type ChatCommand, commandIn } from "./commands/command";
import type { Notices } from "./notices";
import type { PastedImages } from "./pasted-images";

/** Decides what a sent text is: a message, a shell command or a slash command. */
export class Dispatcher {
  constructor(
    private readonly link: AgentLink,
    private readonly commands: readonly ChatCommand[],
    private readonly images: PastedImages,
    private readonly notices: Notices,
    /** The command line's prompt, which is a message even if it starts with `/` or `!`. */
    private firstPrompt?: string,
  ) {}

  dispatch(text: string): void {
    void this.notices.guard(async () => {
      const note = await this.carryOut(text);
      if (typeof note === "string") this.notices.show("info", note);
    });
  }

  private carryOut(text: string): unknown {
    const { agent, isBusy } = this.link;
    if (text === "") {
      for (const queued of agent.takeBack()) this.say(queued, "steer");
      return undefined;
    }
    if (text === this.firstPrompt) {
      this.firstPrompt = undefined;
      return this.say(text);
    }
    if (text.startsWith("!")) {
      if (text === "!") return "Put a shell command after the !.";
      agent.promptHistory.add(text);
      if (isBusy) this.notices.show("info", `${text} runs when the agent is free.`);
      return agent.runShell(text.slice(1).trim());
    }
    const called = commandIn(text, this.commands);
    if (!called) return this.say(text);
    const { command, argument } = called;
    if (command.needsIdle && isBusy)
      throw new Failure("agent-busy", `/${command.name} cannot run during a turn. Wait, or stop it with Esc.`);
    return command.run(argument);
  }

  /** Sends the text as a message, whatever it starts with. */
  say(text: string, deliverAs?: "steer"): void {
    const { agent, isBusy, view } = this.link;
    if (!deliverAs) agent.promptHistory.add(text);
    if (!isBusy) view.echo(text);
    const { images, missing } = this.images.markedIn(text);
    for (const marker of missing) this.notices.show("warning", `${marker} is not attached. Paste the image again.`);
    agent.prompt(text, { images, deliverAs });
  }
}
