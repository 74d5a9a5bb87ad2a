import { keepTail } from "../../../domain/agent/output-limits";
import { deniedNameIn, withoutSecretFiles } from "../../../domain/agent/shell-policy";
import { attempt, Failure } from "../../../domain/failure";
import { schema } from "../../../domain/input-schema";
import { formatBytes, LIMITS } from "../../../domain/limits";
import { isDenied } from "../../../domain/secrets/denied-paths";
import { byteLength } from "../../../domain/text/clip";
import { withoutColours } from "../../../domain/text/printable";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { Host } from "../../ports/host";
import type { Processes, ProcessRequest, ProcessResult } from "../../ports/processes";
import type { ShellParser } from "../../ports/shell-parser";
import type { ChildEnvironment } from "../../secrets/child-environment";
import type { Secrets } from "../../secrets/secrets";
import type { AgentPaths } from "../gate/path-access";
import { type AgentTool, always, type ToolContext, type ToolReply, whereWriting } from "./agent-tool";

/** Kept beyond what is shown and dropped after masking, since a cut may have left half a secret in it. */
const MARGIN = 8192;
const WINDOW = LIMITS.toolResultBytes + 2 * MARGIN;
const PROGRESS_MS = 100;
/** What Linux allows one argument. */
const COMMAND_BYTES = 128 * 1024;
/** A lone `&`: what the command starts may write after it has returned. */
const BACKGROUND = /(?<![&<>|])&(?![&>])/;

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

/** The end of an output of any length, in flat memory. */
class OutputWindow {
  private text = "";
  total = 0;

  constructor(private readonly secrets: Secrets) {}

  push(chunk: string): void {
    this.total += chunk.length;
    this.text = (this.text.length > 2 * WINDOW ? this.text.slice(-WINDOW) : this.text) + chunk;
  }

  masked(length: number, mask: (text: string) => string): string {
    const masked = mask(withoutSecretFiles(withoutColours(this.text.slice(-length)), this.secrets.files));
    return (this.total > length ? masked.slice(MARGIN) : masked).toWellFormed();
  }
}

export class BashTool implements AgentTool {
  readonly name = "bash";
  readonly description = "Runs a shell command with no input, and returns the end of its output.";
  readonly inputSchema = schema.object(
    { command: schema.string(), timeout: { type: "number", minimum: 0, description: "Seconds; 600 by default." } },
    "command",
  );
  readonly isExclusive = always;
  readonly refusesMasks = true;
  readonly isOffered = whereWriting;

  constructor(
    private readonly processes: Lazy<Processes>,
    private readonly shellParser: Lazy<ShellParser>,
    private readonly files: FileReader,
    private readonly home: FileReader,
    private readonly paths: AgentPaths,
    private readonly secrets: Secrets,
    private readonly childEnvironment: ChildEnvironment,
    private readonly host: Host,
  ) {}

  async run({ command, timeout }: { command: string; timeout?: number }, context: ToolContext): Promise<ToolReply> {
    const { signal } = context;
    const { secrets, paths } = this;
    if (byteLength(command) >= COMMAND_BYTES)
      throw new Failure("tool-input-invalid", `A command must be shorter than ${formatBytes(COMMAND_BYTES)}.`, {
        next: "Use write for a long text.",
      });
    await secrets.searchEverywhere();
    await this.refuseSecretFiles(command);
    const output = new OutputWindow(secrets);
    const timeoutMs = timeout ? timeout * 1000 : LIMITS.commandMs;
    let isUpdateDue = false;
    let isRunning = true;
    const request: ProcessRequest = {
      command: ["bash", "-c", command],
      cwd: this.files.absolute(paths.boundary),
      env: { ...this.childEnvironment.variables, ...UNATTENDED },
      timeoutMs,
      signal,
      onOutput: (text) => {
        output.push(text);
        if (isUpdateDue) return;
        isUpdateDue = true;
        void this.host.sleep(PROGRESS_MS).then(() => {
          isUpdateDue = false;
          if (isRunning) context.progress(output.masked(2 * MARGIN, (window) => secrets.known.stream().push(window)));
        });
      },
    };
    const processes = await this.processes();
    const run = (): Promise<ProcessResult> =>
      processes.run(request).finally(() => {
        isRunning = false;
      });
    const { exitCode, ended } = await context.watch(run, BACKGROUND.test(command));
    const kept = keepTail(output.masked(WINDOW, (window) => secrets.known.text(window)).trimEnd());
    const cut =
      kept.isCut || output.total > WINDOW
        ? `[Only the end of ${output.total} characters is shown. For the rest, send the output to a file and grep it.]`
        : "";
    const ending = {
      exited: exitCode === 0 ? "" : `[Exit code ${exitCode}]`,
      "timed-out": `[Stopped after ${timeoutMs / 1000} s]`,
      aborted: "[Interrupted]",
      "not-started": "[bash could not be started]",
    }[ended];
    return { text: [cut, kept.text, ending].filter(Boolean).join("\n") || "(no output)", isError: ending !== "" };
  }

  private async refuseSecretFiles(command: string): Promise<void> {
    const { files, home, paths } = this;
    const leadsToSecret = (word: string): boolean => {
      const expanded = word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, () => this.host.homeFolder);
      const path = files.absolute(expanded.startsWith("/") ? expanded : `${paths.boundary || "."}/${expanded}`);
      const real = files.kindOf(path) ? attempt(() => files.realPath(path)) : undefined;
      return typeof real === "string" && (isDenied(real) || /^(|\w+\.json)$/.test(home.realPath(path)));
    };
    const secretFiles = this.secrets.files.map((path) => paths.shown(path));
    const denied = deniedNameIn((await this.shellParser()).words(command), { secretFiles, leadsToSecret });
    if (denied)
      throw new Failure("path-denied", `The command names ${denied}, which may hold secrets, so it was not run.`);
  }
}
