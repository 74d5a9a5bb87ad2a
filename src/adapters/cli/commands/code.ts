import { Option } from "clipanion";
import type { AgentOptions } from "../../../application/agent/start-agent";
import { PROFILE_NAMES } from "../../../domain/agent/profiles";
import { UsageFailure } from "../../../domain/failure";
import { AkanCommand, flag, injected, oneOf, text } from "../command";
import { runOnce } from "../one-shot";
import { isPipedAtTerminal, readPipedText } from "../piped-input";

function positive(name: string, written?: string): number | undefined {
  if (written !== undefined && !/^[1-9]\d*$/.test(written))
    throw new UsageFailure(`${name} must be a whole number above 0.`);
  return written === undefined ? undefined : Number(written);
}

class CodeCommand extends AkanCommand {
  static override paths = [["code"]];
  static override usage = AkanCommand.Usage({
    category: "Agent",
    description: "Run the coding agent: once with a prompt, else in the full screen",
    details: "It needs a model key, such as `DEEPSEEK_API_KEY`, in the shell or in the workspace's `.env`.",
    examples: [
      ["Open the full screen", "$0 code"],
      ["Run once", '$0 code "plant에 height 필드를 추가해 줘"'],
      ["Review one app, as JSON events", '$0 code --profile review --app nursery --json "Check the guards"'],
      ["Ask about piped text", 'git diff | $0 code --stdin "Review this"'],
    ],
  });

  private readonly starter = injected("agent");

  words = Option.Rest({ name: "prompt" });
  app = text("-a,--app", "Confine the agent to apps/<app>");
  profile = text("-p,--profile", `What it may do (${PROFILE_NAMES.join(", ")})`);
  model = text("-m,--model", "The model, as provider/id");
  json = flag("-j,--json", "Print each event as one line of JSON");
  thinking = flag("-t,--thinking", "Show the model's reasoning");
  rpc = flag("-r,--rpc", "Serve the wire protocol on stdio; wins over a prompt and the full screen");
  acp = flag("--acp", "Serve the Agent Client Protocol on stdio, for an editor");
  resume = text("-R,--resume", "Go on with a stored conversation; without an id, choose one");
  resumeLatest = flag("-c,--continue", "Go on with the latest conversation");
  planMode = Option.Boolean("--plan", {
    description: "Only read and plan; --no-plan lets a resumed conversation go ahead",
  });
  stdin = flag("--stdin", "Attach the piped text to the prompt");
  login = flag("--login", "Ask for a provider's key, store it and exit");
  interactive = flag("-i,--interactive", "Open the full screen even with a prompt");
  trustWorkspace = flag("--trust-workspace", "Start the workspace's MCP servers without asking");
  sandbox = Option.Boolean("--sandbox", true, { description: "Confine shell commands; --no-sandbox turns that off" });
  maxSteps = text("--max-steps", "Stop a prompt after this many model replies");
  maxTokens = text("--max-tokens", "Stop a prompt after this many tokens");

  async execute(): Promise<number> {
    const { terminal, app, model, resumeLatest, planMode, trustWorkspace, json, thinking } = this;
    const { frontEnds } = this.context.app;
    const prompt = this.words.join(" ").trim() || undefined;
    const picksConversation = this.resume === "";
    const resume = this.resume || undefined;
    const profile = this.profile === undefined ? undefined : oneOf("--profile", this.profile, PROFILE_NAMES);
    const limits = {
      maxSteps: positive("--max-steps", this.maxSteps),
      maxTokens: positive("--max-tokens", this.maxTokens),
    };
    const options: AgentOptions = {
      app,
      profile,
      model,
      resume,
      resumeLatest,
      planMode,
      trustWorkspace,
      sandbox: this.sandbox,
      ...limits,
    };
    const attended = { ...options, isAttended: true, toleratesNoModel: true };
    terminal.showsProgress = false;
    const opensScreen = !this.rpc && !this.acp && (prompt === undefined || this.interactive);
    if (resumeLatest && this.resume !== undefined) throw new UsageFailure("Give --continue or --resume, and not both.");
    if (this.stdin && (opensScreen || this.rpc || this.acp))
      throw new UsageFailure(
        "--stdin needs a prompt, and does not go with --interactive, --rpc or --acp.",
        'For example: git diff | akan code --stdin "Review this"',
      );
    if (picksConversation && !(opensScreen && terminal.isInteractive))
      throw new UsageFailure("--resume needs an id here.", "Only the full screen offers a list to choose from.");
    // An editor adds this flag to its `--acp` command line. The review profile starts no MCP server and stores nothing.
    if (this.login) {
      if (!terminal.isInteractive) throw new UsageFailure("--login needs a terminal.");
      return frontEnds.fullScreen(
        { profile: "review", toleratesNoModel: true },
        { showsThinking: false, onlyLogsIn: true },
      );
    }
    if (this.rpc) return frontEnds.rpc(attended);
    if (this.acp) {
      if (prompt !== undefined || resume !== undefined || resumeLatest)
        throw new UsageFailure("With --acp, the editor sends the prompts and chooses the conversation.");
      return frontEnds.acp(options);
    }
    if (prompt !== undefined && !this.interactive) {
      const piped = this.stdin ? await readPipedText() : undefined;
      if (!this.stdin && isPipedAtTerminal())
        terminal.err("The piped input is not read. Add --stdin to attach it to the prompt.");
      return runOnce(
        await (await this.starter()).execute({ ...options, promptsAtOnce: true }),
        { text: prompt, piped },
        terminal,
        {
          json,
          thinking,
        },
      );
    }
    if (!terminal.isInteractive || (json && !this.interactive)) {
      throw new UsageFailure(
        this.interactive
          ? "The full screen needs a terminal."
          : `A prompt is needed ${json ? "with --json" : "where there is no terminal"}. Standard input is not read as one; --stdin attaches it to one.`,
        'For example: akan code "add a comment module"',
      );
    }
    return frontEnds.fullScreen(attended, { prompt, showsThinking: thinking, picksConversation });
  }
}

export const commands = [CodeCommand];
