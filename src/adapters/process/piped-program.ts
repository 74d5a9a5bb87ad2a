import type { ChildProcessWithoutNullStreams } from "node:child_process";
// On Windows, `npx` and its like are scripts that Node's own spawn does not find.
import spawn from "cross-spawn";
import type { Environment } from "../../application/ports/processes";
import { findProgram } from "./find-program";
import { AS_GROUP, forgetIfEmpty, killGroup, watchGroup } from "./process-groups";

/** Starts a program that is talked to over its streams. `kill` ends it and all that it started. */
export function startPiped(
  command: string,
  args: string[],
  options: { cwd: string; env: Environment },
): { child: ChildProcessWithoutNullStreams; kill(): void } {
  // Elsewhere the system looks on PATH only; Windows would try the folder first.
  const program = process.platform === "win32" ? (findProgram(command, options.env) ?? command) : command;
  const child = spawn(program, args, { ...AS_GROUP, ...options }) as ChildProcessWithoutNullStreams;
  const { pid } = child;
  if (pid === undefined) return { child, kill: () => undefined };
  watchGroup(pid);
  child.on("exit", () => forgetIfEmpty(pid));
  return { child, kill: () => killGroup(pid) };
}
