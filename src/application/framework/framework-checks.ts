import type { Diagnostic } from "../../domain/doctor/diagnostic";
import { Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { CommandOutput, failureScopeOf } from "../../domain/operations/command-output";
import type { Command } from "../../domain/operations/reports";
import type { FrameworkOutcome } from "../../domain/operations/verdict";
import { tailBytes } from "../../domain/text/clip";
import { commandLine } from "../../domain/text/words";
import type { Secrets } from "../secrets/secrets";
import type { CallOptions } from "../tools/tool";
import { type FrameworkCli, frameworkMissing, INSTALL_FRAMEWORK } from "./framework-cli";

const QUOTED_BYTES = 1500;
const ENVIRONMENT_REMEDY = `It needs Bun, the workspace's packages (bun install) and the framework's CLI (${INSTALL_FRAMEWORK}).`;

export type RunOptions = Pick<CallOptions, "signal" | "onProgress">;

/** Runs the framework's commands, and turns their output into findings. */
export class FrameworkChecks {
  constructor(
    private readonly cli: FrameworkCli,
    private readonly secrets: Secrets,
    private readonly root: string,
  ) {}

  /** Errors in `changedPaths` count as new; the others have no baseline to be compared with. */
  async run(
    commands: readonly string[][],
    changedPaths: readonly string[],
    options: RunOptions,
  ): Promise<FrameworkOutcome> {
    if (!this.cli.find()) {
      const { code, message, next } = frameworkMissing("Running sync, lint and typecheck");
      return {
        commands: [],
        diagnostics: [
          {
            severity: "error",
            code,
            message: `${message} ${next}`,
            command: INSTALL_FRAMEWORK,
            failureScope: "environment",
          },
        ],
      };
    }
    const outcome: FrameworkOutcome = { commands: [], diagnostics: [] };
    for (const args of commands) {
      const { commands: ran, diagnostics } = await this.runOne(args, changedPaths, options);
      outcome.commands.push(...ran);
      outcome.diagnostics.push(...diagnostics);
      // What stops one command from starting stops the rest.
      if (diagnostics.some(({ failureScope }) => failureScope === "environment" || failureScope === "workspace-config"))
        break;
    }
    return outcome;
  }

  private async runOne(
    args: string[],
    changedPaths: readonly string[],
    { signal, onProgress }: RunOptions,
  ): Promise<FrameworkOutcome> {
    const command = commandLine("akan", ...args);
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
    const remedy = failureScope === "environment" && ended !== "timed-out" ? `\n${ENVIRONMENT_REMEDY}` : "";
    const whole: Diagnostic = {
      severity: "error",
      code: "workflow-validation-command-failed",
      message: `${command} ${cause}. ${tailBytes(stdout, QUOTED_BYTES)}`.trim() + remedy,
    };
    const diagnostics = (failureScope === "source-change" ? output.errors : [whole]).map((error): Diagnostic => {
      const isNew = error.path !== undefined && changedPaths.includes(error.path);
      return {
        ...error,
        command,
        scope: isNew ? "workflow" : "unknown",
        failureScope: failureScope === "source-change" && !isNew ? "unknown" : failureScope,
      };
    });
    return { commands: [{ ...ran, status: "failed", failureScope }], diagnostics };
  }
}
