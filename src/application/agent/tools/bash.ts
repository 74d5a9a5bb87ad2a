import { describeError, Failure } from "../../../domain/failure";
import { schema } from "../../../domain/input-schema";
import { formatBytes, LIMITS } from "../../../domain/limits";
import { byteLength } from "../../../domain/text/clip";
import type { Host } from "../../ports/host";
import type { ProcessRequest, ProcessResult } from "../../ports/processes";
import type { ChildEnvironment } from "../../secrets/child-environment";
import type { PrivateKeyFinder } from "../../secrets/private-key-finder";
import type { Secrets } from "../../secrets/secrets";
import type { AgentPaths } from "../gate/path-access";
import type { Admission, ShellGate, ShellOrder } from "../gate/shell-gate";
import type { Jobs } from "../shell/jobs";
import { UnreadOutput } from "../shell/unread-output";
import { type AgentTool, always, type ToolContext, type ToolReply, whereWriting } from "./agent-tool";

const PROGRESS_MS = 100;
/** How long a new job is waited for, so that one which fails at once says so in the same call. */
const JOB_START_MS = 1000;
/** What Linux allows one argument. */
const COMMAND_BYTES = 128 * 1024;

/** Nothing may wait for a person. */
const UNATTENDED = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  GIT_EDITOR: "false",
  EDITOR: "false",
  VISUAL: "false",
  GIT_TERMINAL_PROMPT: "0",
  NO_COLOR: "1",
  TERM: "dumb",
};

interface BashInput extends ShellOrder {
  timeout?: number;
  background?: boolean;
}

export class BashTool implements AgentTool {
  readonly name = "bash";
  readonly description = "Runs a sandboxed shell command with no input.";
  readonly inputSchema = schema.object(
    {
      command: schema.string(),
      timeout: { type: "number", minimum: 0, description: "Seconds; 600 by default." },
      background: schema.boolean("Starts it as a job."),
      outside: schema.boolean("Asks to leave the sandbox."),
    },
    "command",
  );
  readonly isExclusive = always;
  readonly refusesMasks = true;
  readonly quotesFiles = true;
  readonly isOffered = whereWriting;

  constructor(
    private readonly gate: ShellGate,
    private readonly jobs: Jobs,
    private readonly paths: AgentPaths,
    private readonly secrets: Secrets,
    private readonly privateKeys: PrivateKeyFinder,
    private readonly childEnvironment: ChildEnvironment,
    private readonly host: Host,
  ) {}

  async run(input: BashInput, context: ToolContext): Promise<ToolReply> {
    if (byteLength(input.command) >= COMMAND_BYTES)
      throw new Failure("tool-input-invalid", `A command must be shorter than ${formatBytes(COMMAND_BYTES)}.`, {
        next: "Use write for a long text.",
      });
    if (input.command.includes("\0")) throw new Failure("tool-input-invalid", "A command cannot hold a NUL character.");
    if (input.background) this.jobs.requireRoom();
    const admission = await this.gate.admit(input, context);
    return input.background ? this.startJob(input, admission, context) : this.runToEnd(input, admission, context);
  }

  private async runToEnd(
    { command, timeout }: BashInput,
    admission: Admission,
    context: ToolContext,
  ): Promise<ToolReply> {
    const { launch, explain, startsBackground } = admission;
    const output = new UnreadOutput(this.secrets);
    const timeoutMs = timeout ? timeout * 1000 : LIMITS.commandMs;
    let isUpdateDue = false;
    let isRunning = true;
    let knowsKeys = false;
    const onOutput = (text: string): void => {
      output.push(text);
      if (isUpdateDue || !isRunning) return;
      isUpdateDue = true;
      void this.host.sleep(PROGRESS_MS).then(async () => {
        if (isRunning && !knowsKeys) knowsKeys = await this.privateKeys.learnFor(output.peek());
        isUpdateDue = false;
        if (isRunning) context.progress(output.peek());
      });
    };
    const run = (): Promise<ProcessResult> =>
      launch({ ...this.requestFor(command), timeoutMs, signal: context.signal, onOutput }).finally(() => {
        isRunning = false;
      });
    const { exitCode, ended, leftover } = await context.watch(run, startsBackground);
    const text = output.take(leftover !== undefined);
    const ending = {
      exited: exitCode === 0 ? "" : `[Exit code ${exitCode}]`,
      "timed-out": `[Stopped after ${timeoutMs / 1000} s]`,
      aborted: "[Interrupted]",
      "not-started": "[bash could not be started]",
    }[ended];
    const note = explain(text, ending !== "", this.jobs.runningCount > 0);
    const id =
      leftover &&
      this.jobs.add(command, { output, explain, stop: leftover.stop, ended: leftover.ended.then(() => undefined) });
    const lines = [text, ending, note, id && `[What it left running is job ${id}]`];
    return { text: lines.filter(Boolean).join("\n") || "(no output)", isError: ending !== "" };
  }

  private async startJob(
    { command, timeout }: BashInput,
    admission: Admission,
    context: ToolContext,
  ): Promise<ToolReply> {
    const output = new UnreadOutput(this.secrets);
    const stopper = new AbortController();
    const { signal } = stopper;
    const runJob = async (): Promise<number> => {
      const timeoutMs = timeout ? timeout * 1000 : Number.POSITIVE_INFINITY;
      const request = { ...this.requestFor(command), timeoutMs, signal, onOutput: (text: string) => output.push(text) };
      const { exitCode, leftover } = await admission.launch(request);
      if (signal.aborted) leftover?.stop();
      else if (leftover) signal.addEventListener("abort", leftover.stop);
      await leftover?.ended;
      return exitCode;
    };
    const id = await context.watch(async () => {
      const ended = runJob().catch((error: unknown) => {
        output.push(describeError(error));
        return 1;
      });
      const added = this.jobs.add(command, { output, ended, explain: admission.explain, stop: () => stopper.abort() });
      await this.jobs.wait(added, JOB_START_MS, context.signal);
      return added;
    }, true);
    return this.jobs.report(id);
  }

  private requestFor(command: string): Pick<ProcessRequest, "command" | "cwd" | "env"> {
    return {
      command: ["bash", "-c", command],
      cwd: this.paths.fromShell("."),
      env: { ...this.childEnvironment.variables, ...UNATTENDED },
    };
  }
}
