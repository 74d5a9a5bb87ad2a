import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { CommandOutput, failureScopeOf } from "../../domain/operations/command-output";
import type { Command } from "../../domain/operations/reports";
import { type FrameworkOutcome, isBlocker } from "../../domain/operations/verdict";
import { tailBytes } from "../../domain/text/clip";
import { commandLine } from "../../domain/text/words";
import type { Secrets } from "../secrets/secrets";
import type { CallOptions } from "../tools/tool";
import type { FrameworkCli } from "./framework-cli";

const QUOTED_BYTES = 1500;

export type RunOptions = Pick<CallOptions, "signal" | "onProgress">;

/** Runs the framework's commands, and turns their output into findings. */
export class FrameworkChecks {
  constructor(
    private readonly cli: FrameworkCli,
    private readonly secrets: Secrets,
    private readonly root: string,
  ) {}

  get isInstalled(): boolean {
    return this.cli.find() !== undefined;
  }

  lineOf(args: readonly string[]): string {
    return commandLine("akan", ...args);
  }

  async run(commands: readonly string[][], options: RunOptions): Promise<FrameworkOutcome> {
    if (commands.length > 0 && !this.isInstalled) {
      const { code, message, next } = this.cli.missing("Running sync and lint");
      const { installCommand: command } = this.cli;
      return {
        commands: [],
        diagnostics: [{ severity: "error", code, message: `${message} ${next}`, command, failureScope: "environment" }],
      };
    }
    const outcome: Required<FrameworkOutcome> = { commands: [], diagnostics: [], notChecked: [] };
    for (const args of commands) {
      const { commands: ran, diagnostics, notChecked = [] } = await this.runOne(args, options);
      outcome.commands.push(...ran);
      outcome.diagnostics.push(...diagnostics);
      outcome.notChecked.push(...notChecked);
      // What stops one command from starting stops the rest.
      if (diagnostics.some(isBlocker)) break;
    }
    return outcome;
  }

  private async runOne(args: string[], { signal, onProgress }: RunOptions): Promise<FrameworkOutcome> {
    const command = this.lineOf(args);
    onProgress?.(command);
    const output = new CommandOutput(this.root);
    const { exitCode, ended } = await this.cli.run(args, {
      timeoutMs: LIMITS.commandMs,
      signal,
      onOutput: (text, stream) => output.push(text, stream),
    });
    if (ended === "aborted") throw new Failure("cancelled", `${command} was cancelled.`);
    const stdout = (await this.secrets.redactor()).text(output.finish());
    const ran = { command, reason: "The framework's own check.", kind: args[0] as Command["kind"], exitCode, stdout };
    if (exitCode === 0 && ended === "exited") return { commands: [{ ...ran, status: "passed" }], diagnostics: [] };
    const failureScope =
      ended === "timed-out" ? "environment" : failureScopeOf(exitCode, stdout, output.errors.length > 0);
    const cause = ended === "timed-out" ? "took over 10 minutes and was stopped" : `exited with ${exitCode}`;
    const needs = `It needs Bun, the workspace's packages (bun install) and the framework's CLI (${this.cli.installCommand}).`;
    const remedy = failureScope === "environment" && ended !== "timed-out" ? `\n${needs}` : "";
    const whole: Diagnostic = {
      severity: "error",
      code: "workflow-validation-command-failed",
      message: `${command} ${cause}. ${tailBytes(stdout, QUOTED_BYTES)}`.trim() + remedy,
    };
    const errors = failureScope === "source-change" ? output.errors : [whole];
    return {
      commands: [{ ...ran, status: "failed", failureScope }],
      diagnostics: errors.map((error) => ({ ...error, command, failureScope })),
      notChecked: output.isIncomplete ? [`${command} found more errors than it listed.`] : [],
    };
  }
}
