import type { AgentEvent } from "../../domain/agent/events";
import { printable } from "../../domain/text/printable";
import { commandLine } from "../../domain/text/words";
import { AgentLink } from "./agent-link";
import { AgentQuestions } from "./agent-questions";
import { Bell } from "./bell";
import { loadMarkdown } from "./blocks/reply";
import type { ChatCommand } from "./commands/command";
import { conversationCommands, pickConversation } from "./commands/conversation";
import { logIn } from "./commands/login";
import { mcpCommand } from "./commands/mcp";
import { modelCommands } from "./commands/model";
import { rewindCommand } from "./commands/rewind";
import { screenCommands, withHelp } from "./commands/screen";
import { toolCommands } from "./commands/tools";
import { workspaceCommands } from "./commands/workspace";
import { Completion } from "./completion";
import { Composer } from "./composer";
import { DialogStack } from "./dialog-stack";
import { Dispatcher } from "./dispatcher";
import { composeFrame } from "./frame";
import { readInput } from "./input";
import { Keyboard } from "./keyboard";
import { imageKeys, planKeys, stoppingKeys, terminalKeys, transcriptKeys } from "./keys";
import { Notices } from "./notices";
import { Outbox } from "./outbox";
import { PastedImages } from "./pasted-images";
import { visibleWidth } from "./pi-tui";
import { Redraw } from "./redraw";
import type { Screen } from "./screen";
import { SPINNER_MS } from "./status-lines";
import { Transcript } from "./transcript";
import type { TuiSetting } from "./tui-setting";

const WHEEL_ROWS = 3;

/** Makes the screen's parts, connects them, and runs them until the user leaves. No part knows this class. */
export class Chat {
  private readonly leaving = new AbortController();
  private readonly redraw = new Redraw(() => this.draw());
  private readonly transcript: Transcript;
  private readonly notices: Notices;
  private readonly composer: Composer;
  private readonly dialogs: DialogStack;
  private readonly link: AgentLink;
  private readonly questions: AgentQuestions;
  private readonly bell: Bell;
  private readonly dispatcher: Dispatcher;
  private readonly outbox: Outbox;
  private readonly completion: Completion;
  private readonly keyboard: Keyboard;
  private busySince?: number;
  /** What the agent said about the key that `onlyLogsIn` stored. */
  private loginNotice?: string;

  constructor(
    private readonly screen: Screen,
    private readonly setting: TuiSetting,
  ) {
    const { env, now } = setting;
    this.transcript = new Transcript(setting.showsThinking);
    this.notices = new Notices(this.transcript, this.redraw, (text) => this.link.current?.lookups.masked(text) ?? text);
    this.composer = new Composer(screen, (text) => this.submit(text));
    this.dialogs = new DialogStack(this.composer, this.redraw, now);
    this.link = new AgentLink(this.transcript, setting);
    const { transcript, notices, composer, dialogs, link } = this;
    this.questions = new AgentQuestions(link, dialogs, transcript, notices);
    this.bell = new Bell(screen, env, now);
    const commands = this.commands();
    const images = new PastedImages(env);
    this.dispatcher = new Dispatcher(link, commands, images, notices, setting.prompt);
    this.outbox = new Outbox(link, composer, (text) => this.dispatcher.dispatch(text));
    this.completion = new Completion(composer, {
      commands: () => [
        ...commands.map(({ name, summary }) => ({ label: `/${name}`, detail: summary })),
        ...(link.current?.lookups.skills() ?? []).map(({ name, description }) => ({
          label: `/skill:${name}`,
          detail: description,
        })),
      ],
      mentions: async () =>
        (await notices.guard(async () => link.current?.lookups.mentions(this.leaving.signal))) ?? [],
      onLoaded: () => this.redraw.soon(),
    });
    const actions = [
      stoppingKeys(link, this.outbox, composer, dialogs, () => this.quit()),
      transcriptKeys(transcript),
      planKeys(link, composer, notices),
      imageKeys(images, composer, notices),
      terminalKeys(screen, composer, notices, env),
    ];
    this.keyboard = new Keyboard(this.completion, dialogs, actions, composer);
    link.subscribe((event) => this.receive(event));
  }

  /** The text that stays on the terminal after the screen has closed. */
  get farewell(): string {
    if (this.setting.onlyLogsIn) return `${printable(this.loginNotice ?? "No key was stored.")}\n`;
    const agent = this.link.current;
    if (!agent?.isStored) return "";
    return `To go on with this conversation:\n${printable(commandLine("akan", "code", "--resume", agent.state().info.sessionId))}\n`;
  }

  /** Resolves to the exit code when the user has left. */
  async run(): Promise<number> {
    const left = new Promise((resolve) => this.leaving.signal.addEventListener("abort", resolve));
    const stopListening = this.listen();
    try {
      await Promise.race([left, this.start().then(() => left)]);
      return this.setting.onlyLogsIn && this.loginNotice === undefined ? 1 : 0;
    } finally {
      this.quit();
      stopListening();
      this.screen.close();
      await this.link.close();
    }
  }

  private commands(): ChatCommand[] {
    const { link, transcript, dialogs } = this;
    return withHelp(transcript, [
      ...modelCommands(link, dialogs, (text) => this.dispatcher.say(text)),
      ...workspaceCommands(link, transcript),
      ...conversationCommands(link, dialogs, (id) => this.open(id), this.setting.now),
      rewindCommand(link, dialogs, this.composer, this.setting.now),
      ...screenCommands(link, transcript, this.screen),
      ...toolCommands(link, transcript, this.setting.now),
      mcpCommand(link, transcript, this.questions, this.screen),
      { name: "abort", summary: "Stop the turn", run: () => this.outbox.stopTurn() },
      { name: "quit", summary: "Leave; also /exit", run: () => this.quit() },
    ]);
  }

  private async start(): Promise<void> {
    if (this.setting.onlyLogsIn) return this.logInAndLeave();
    const { prompt, options, picksConversation } = this.setting;
    if (prompt !== undefined) this.submit(prompt);
    const stored = picksConversation ? await (await this.setting.starter()).conversations() : [];
    const picked = stored.length > 0 ? await pickConversation(this.dialogs, stored, this.setting.now()) : undefined;
    await this.open(picked ?? options.resume);
    if (picksConversation && stored.length === 0) this.notices.show("info", "There is no stored conversation yet.");
    this.redraw.now();
    // Measuring the first symbol compiles a large pattern, which would otherwise delay a key.
    for (const symbol of ["✓", "✗"]) visibleWidth(symbol);
  }

  private async logInAndLeave(): Promise<void> {
    await this.link.open();
    // This hides the notice that no model has a key, which is why the user is here.
    this.transcript.clear();
    this.link.subscribe((event) => {
      if (event.type === "notice") this.loginNotice = event.message;
    });
    await logIn(this.link, this.dialogs);
    this.quit();
  }

  /** Starts an agent. Texts sent meanwhile wait for it, or go to the earlier agent if it fails to start. */
  private async open(resume?: string): Promise<void> {
    const { link, outbox } = this;
    outbox.hold();
    try {
      if (resume !== undefined || this.setting.options.resumeLatest) await loadMarkdown();
      await link.open(resume);
      this.redraw.now();
      await loadMarkdown();
      this.recallPrompts();
      for (const server of link.agent.mcp.states)
        if (server.status === "untrusted") await this.questions.offerTrust(server);
    } finally {
      if (link.current && !this.leaving.signal.aborted) outbox.release();
      this.completion.reload();
    }
  }

  /** ↑ goes through what waits to be sent, then the conversation's prompts, then those of earlier runs. */
  private recallPrompts(): void {
    const { agent } = this.link;
    const said = agent
      .history()
      .flatMap((event) => (event.type === "message" && event.role === "user" && !event.synthetic ? [event.text] : []));
    const earlier = agent.promptHistory.list().filter((text) => !said.includes(text));
    for (const text of [...earlier, ...said, ...this.outbox.held]) this.composer.remember(text);
  }

  private quit(): void {
    this.leaving.abort();
    this.redraw.stop();
  }

  private submit(text: string): void {
    this.transcript.follow();
    this.composer.remember(text);
    this.outbox.send(text);
  }

  private receive(event: AgentEvent): void {
    this.questions.receive(event);
    this.bell.receive(event);
    if (event.type === "idle") {
      this.outbox.turnEnded();
      this.completion.forgetMentions();
    }
    this.redraw.soon();
  }

  private listen(): () => void {
    const { stdin, stdout } = this.screen.tty;
    const stopReading = readInput(stdin, {
      key: (key) => this.leaving.signal.aborted || this.keyboard.press(key),
      paste: (text) => this.keyboard.paste(text),
      wheel: (step) => this.transcript.scroll(step * WHEEL_ROWS),
      settled: () => this.redraw.now(),
    });
    const onResize = (): void => {
      this.screen.invalidate();
      this.redraw.now();
    };
    stdin.once("end", () => this.quit());
    stdout.on("resize", onResize);
    return () => {
      stopReading();
      stdout.off("resize", onResize);
    };
  }

  private draw(): void {
    const { screen, transcript, dialogs, completion, composer, link } = this;
    const now = this.setting.now();
    this.busySince = link.isBusy ? (this.busySince ?? now) : undefined;
    const moment = {
      width: screen.columns,
      height: screen.rows,
      status: link.view.status,
      held: this.outbox.held,
      busyMs: this.busySince === undefined ? undefined : now - this.busySince,
    };
    screen.paint(composeFrame({ transcript, dialogs, completion, composer }, moment));
    if (link.isBusy && !dialogs.isOpen) this.redraw.soon(SPINNER_MS);
  }
}
