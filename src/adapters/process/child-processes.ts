import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { constants } from "node:os";
import type { Environment, Processes, ProcessRequest, ProcessResult } from "../../application/ports/processes";
import { findProgram, notFound } from "./find-program";
import { AS_GROUP, forgetIfEmpty, killGroup, watchGroup } from "./process-groups";

/** How long output may trail the exit. A background child can hold the pipe open for ever. */
const DRAIN_MS = 100;
const NOT_STARTED = 127;
/**
 * An extra pipe that nothing writes to. Background processes inherit it, so it shows that they still run even if they
 * have redirected their output. Bun fails to open one.
 */
const LIFELINE = process.versions.bun ? [] : ["pipe" as const];

function exitCodeOf(code: number | null, signal: NodeJS.Signals | null): number {
  return code ?? 128 + (signal ? constants.signals[signal] : 0);
}

/** Follows what a program left running, without keeping this process alive for it. */
function leftoverOf(child: ChildProcess, pid: number): ProcessResult["leftover"] {
  for (const stream of child.stdio) (stream as Socket | null)?.unref?.();
  const ended = new Promise<void>((resolve) => {
    child.on("close", () => {
      forgetIfEmpty(pid);
      resolve();
    });
  });
  return { ended, stop: () => killGroup(pid) };
}

function run({ command, cwd, env, timeoutMs, signal, onOutput }: ProcessRequest): Promise<ProcessResult> {
  if (signal?.aborted) return Promise.resolve({ exitCode: 130, ended: "aborted" });
  const [name = "", ...args] = command;
  const program = findProgram(name, env, cwd);
  if (!program) {
    onOutput(notFound(name), "stderr");
    return Promise.resolve({ exitCode: NOT_STARTED, ended: "not-started" });
  }
  return new Promise((resolve) => {
    const child = spawn(program, args, { ...AS_GROUP, cwd, env, stdio: ["ignore", "pipe", "pipe", ...LIFELINE] });
    const { pid } = child;
    let ended: ProcessResult["ended"] = "exited";
    const stop = (reason: ProcessResult["ended"]): void => {
      ended = reason;
      if (pid) killGroup(pid);
    };
    const abort = (): void => stop("aborted");
    let timer = setTimeout(stop, Math.min(timeoutMs, 2 ** 31 - 1), "timed-out");
    const finish = (exitCode: number, isOpen = false): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      if (pid) forgetIfEmpty(pid);
      resolve({ exitCode, ended, ...(pid && isOpen && ended === "exited" && { leftover: leftoverOf(child, pid) }) });
    };
    if (pid) watchGroup(pid);
    signal?.addEventListener("abort", abort);
    child.stdout?.setEncoding("utf8").on("data", (text: string) => onOutput(text, "stdout"));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => onOutput(text, "stderr"));
    child.on("error", (error) => {
      ended = "not-started";
      onOutput(error.message, "stderr");
      finish(NOT_STARTED);
    });
    child.on("exit", (code, killedBy) => {
      clearTimeout(timer);
      const exitCode = exitCodeOf(code, killedBy);
      // After the timer, one more turn of the loop reads what is already in the pipe.
      timer = setTimeout(() => setImmediate(finish, exitCode, true), DRAIN_MS);
      child.on("close", () => finish(exitCode));
    });
  });
}

function handOver(command: readonly string[], cwd: string, env: Environment): Promise<number> {
  return new Promise((resolve, reject) => {
    const [name = "", ...args] = command;
    const program = findProgram(name, env, cwd);
    if (!program) throw new Error(notFound(name));
    const child = spawn(program, args, { cwd, env, stdio: "inherit" });
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
      // The child decides when to end. A terminal sends it Ctrl+C by itself.
      process
        .removeAllListeners(signal)
        .on(signal, () => (signal === "SIGINT" && process.stdin.isTTY) || child.kill(signal));
    }
    child.on("error", reject);
    child.on("exit", (code, signal) => resolve(exitCodeOf(code, signal)));
  });
}

export const childProcesses: Processes = { run, handOver };
