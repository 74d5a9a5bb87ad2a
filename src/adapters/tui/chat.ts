import { visibleWidth } from "@earendil-works/pi-tui";
import { describeError, Failure } from "../../domain/failure";
import { printable } from "../../domain/text/printable";
import { commandLine } from "../../domain/text/words";
import { AgentLink } from "./agent-link";
import { COMMANDS, commandIn } from "./commands";
import { Completion } from "./completion";
import { Composer } from "./composer";
import { DialogStack } from "./dialog-stack";
import { type Key, readInput } from "./input";
import { KEY_ACTIONS } from "./keys";
import { layOut } from "./layout";
import type { TuiSetting } from "./run-tui";
import type { Screen } from "./screen";
import { SPINNER_MS } from "./status-lines";
import { Transcript } from "./transcript";

const FRAME_MS = 25;
const WHEEL_ROWS = 3;

/** Holds the screen's parts, hands each key to one of them, and draws. */
export class Chat {
  readonly transcript: Transcript;
  readonly composer: Composer;
  readonly completion: Completion;
  readonly dialogs: DialogStack;
  readonly link: AgentLink;
  /** What was sent while the agent started, or while its MCP servers waited for trust. */
  readonly held: string[] = [];
  isStopping = false;
  private readonly leaving = new AbortController();
  private isReady = false;
  private busySince?: number;
  private nextDraw?: { timer: NodeJS.Timeout; delayMs: number };

  constructor(
    readonly screen: Screen,
    readonly setting: TuiSetting,
  ) {
    this.transcript = new Transcript(setting.showsThinking);
    this.composer = new Composer(screen, (text) => this.submit(text));
    this.dialogs = new DialogStack(this.composer, setting.now);
    this.link = new AgentLink(this);
    this.completion = new Completion(this.composer, {
      commands: () => [
        ...COMMANDS.map(({ name, summary }) => ({ label: `/${name}`, detail: summary })),
        ...(this.link.current?.lookups.skills() ?? []).map(({ name, description }) => ({
          label: `/skill:${name}`,
          detail: description,
        })),
      ],
      mentions: async () =>
        (await this.guard(async () => this.link.current?.lookups.mentions(this.leaving.signal))) ?? [],
      onLoaded: () => this.drawSoon(),
    });
  }

  /** What stays on the terminal afterwards. */
  get farewell(): string {
    const agent = this.link.current;
    if (!agent?.isStored) return "";
    return `To go on with this conversation:\n${printable(commandLine("akan", "code", "--resume", agent.state().info.sessionId))}\n`;
  }

  /** Resolves when the user has left. */
  async run(): Promise<void> {
    const left = new Promise((resolve) => this.leaving.signal.addEventListener("abort", resolve));
    const stopListening = this.listen();
    try {
      await Promise.race([left, this.start().then(() => left)]);
    } finally {
      this.quit();
      stopListening();
      clearTimeout(this.nextDraw?.timer);
      this.screen.close();
      await this.link.close();
    }
  }

  /** Starts an agent. What is sent meanwhile waits for it, or for the earlier one where it fails to start. */
  async open(resume?: string): Promise<void> {
    this.isReady = false;
    try {
      await this.link.open(resume);
    } finally {
      this.isReady = this.link.current !== undefined && !this.leaving.signal.aborted;
      for (const text of this.held.splice(0)) this.submit(text);
      this.completion.reload();
    }
  }

  quit(): void {
    this.leaving.abort();
  }

  /** Stops the turn. The messages that waited go back to the editor. */
  stop(): void {
    this.isStopping = this.link.isBusy;
    this.putBack(this.link.agent.abort());
  }

  /** Whether any message waited. */
  takeBack(): boolean {
    const texts = [...this.held.splice(0), ...(this.link.current?.takeBack() ?? [])];
    this.putBack(texts);
    return texts.length > 0;
  }

  /** Shows a failure in the transcript, so that no command can end the chat. */
  async guard<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      this.link.view.notice("error", describeError(error));
      return undefined;
    } finally {
      this.drawSoon();
    }
  }

  drawSoon(delayMs = FRAME_MS): void {
    if (this.leaving.signal.aborted || (this.nextDraw && this.nextDraw.delayMs <= delayMs)) return;
    clearTimeout(this.nextDraw?.timer);
    this.nextDraw = { timer: setTimeout(() => this.draw(), delayMs), delayMs };
  }

  private async start(): Promise<void> {
    const { prompt } = this.setting;
    if (prompt !== undefined) this.submit(prompt);
    await this.open(this.setting.options.resume);
    this.draw();
    // Measuring the first symbols compiles a large pattern. Better now than under a key.
    for (const symbol of ["✓", "✗"]) visibleWidth(symbol);
  }

  private listen(): () => void {
    const { stdin, stdout } = this.screen.tty;
    const stopReading = readInput(stdin, {
      key: (key) => this.press(key),
      paste: (text) => {
        this.composer.paste(text);
        this.completion.close();
      },
      wheel: (step) => this.transcript.scroll(step * WHEEL_ROWS),
      settled: () => this.draw(),
    });
    const onResize = (): void => {
      this.screen.forget();
      this.draw();
    };
    stdin.once("end", () => this.quit());
    stdout.on("resize", onResize);
    return () => {
      stopReading();
      stdout.off("resize", onResize);
    };
  }

  private press({ name, sequence }: Key): void {
    const { completion, dialogs, composer } = this;
    if (this.leaving.signal.aborted || completion.press(name) || dialogs.press(name)) return;
    const before = composer.text;
    const action = KEY_ACTIONS.get(name);
    if (!action || action(this) === false) composer.press(sequence);
    // A command that comes back from the history must not open a menu, which would take the next ↑.
    if (composer.text !== before && !dialogs.takesText && name !== "up" && name !== "down") completion.update();
    else completion.close();
  }

  private submit(text: string): void {
    this.transcript.follow();
    this.composer.remember(text);
    if (!this.isReady) {
      if (text !== "") this.held.push(text);
      return;
    }
    void this.guard(async () => {
      const note = await this.carryOut(text);
      if (typeof note === "string") this.link.view.notice("info", note);
    });
  }

  private carryOut(text: string): unknown {
    const { agent, isBusy, view } = this.link;
    if (text === "") {
      for (const queued of agent.takeBack()) agent.prompt(queued, { deliverAs: "steer" });
      return undefined;
    }
    // The command line's prompt is a message, whatever it starts with.
    if (text === this.setting.prompt) return this.say(text);
    if (text.startsWith("!")) {
      if (text === "!") return "Put a shell command after the !.";
      if (isBusy) view.notice("info", `${text} runs when the agent is free.`);
      return agent.runShell(text.slice(1).trim());
    }
    const called = commandIn(text);
    if (!called) return this.say(text);
    const { command, argument } = called;
    if (command.needsIdle && isBusy)
      throw new Failure("agent-busy", `/${command.name} cannot run during a turn. Wait, or stop it with Esc.`);
    return command.run(this, argument);
  }

  private say(text: string): void {
    const { agent, isBusy, view } = this.link;
    if (!isBusy) view.echo(text);
    agent.prompt(text);
  }

  private putBack(texts: string[]): void {
    if (texts.length > 0) this.composer.text = [...texts, this.composer.text].filter(Boolean).join("\n");
  }

  private draw(): void {
    clearTimeout(this.nextDraw?.timer);
    this.nextDraw = undefined;
    if (this.leaving.signal.aborted) return;
    const now = this.setting.now();
    const { isBusy } = this.link;
    this.busySince = isBusy ? (this.busySince ?? now) : undefined;
    this.isStopping &&= isBusy;
    this.screen.paint(layOut(this, this.busySince === undefined ? undefined : now - this.busySince));
    if (isBusy && !this.dialogs.isOpen) this.drawSoon(SPINNER_MS);
  }
}
