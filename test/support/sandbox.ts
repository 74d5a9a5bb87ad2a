import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { scratchFolder } from "./scratch-workspace";

export const hasBubblewrap =
  spawnSync("bwrap", ["--ro-bind", "/", "/", "--unshare-pid", "--proc", "/proc", "true"]).status === 0;

/** For tests that need a sandbox that starts. Elsewhere they are skipped, and the reason is printed. */
export function describeWithBubblewrap(name: string, tests: () => void): void {
  if (!hasBubblewrap) process.stderr.write(`Skipped, since bubblewrap does not start here: ${name}\n`);
  (hasBubblewrap ? describe : describe.skip)(name, tests);
}

/** For tests of other things that run commands: in the sandbox where there is one, else without. */
export const SHELL_FLAGS = hasBubblewrap ? [] : ["--no-sandbox"];

/** A PATH that has the system's programs, but not bubblewrap. */
export function pathWithoutBubblewrap(): string {
  const folder = scratchFolder();
  const names = new Set(["bwrap", "node"]);
  symlinkSync(process.execPath, `${folder}/node`);
  for (const from of ["/usr/bin", "/bin"])
    for (const name of readdirSync(from))
      if (!names.has(name) && names.add(name)) symlinkSync(`${from}/${name}`, `${folder}/${name}`);
  return folder;
}

let lastSleep = 0;

/** A long `sleep` that can be told from every other, since a process's id inside a sandbox means nothing outside. */
export function markedSleep() {
  const command = `sleep 600.${process.pid}0${++lastSleep}`;
  const isRunning = () =>
    process.platform === "linux"
      ? readdirSync("/proc").some((id) => {
          try {
            return readFileSync(`/proc/${id}/cmdline`, "utf8") === `${command.replace(" ", "\0")}\0`;
          } catch {
            return false;
          }
        })
      : spawnSync("pgrep", ["-fx", command]).status === 0;
  /** A test in which it never comes to that times out. */
  const until = async (state: boolean) => {
    while (isRunning() !== state) await setTimeout(20);
    return true;
  };
  return { command, isRunning, started: () => until(true), ended: () => until(false) };
}
