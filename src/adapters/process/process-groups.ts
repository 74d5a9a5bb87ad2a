// Each child leads a group of its own, so that ending it also ends whatever it started.
import { spawnSync } from "node:child_process";

const isWindows = process.platform === "win32";
const liveGroups = new Set<number>();

/** A session of its own also has no terminal to prompt on. */
export const AS_GROUP = { detached: !isWindows, windowsHide: true };

function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

/** The group is killed when this process exits. */
export function watchGroup(pid: number): void {
  liveGroups.add(pid);
}

/** Once a group is empty, its id may go to another process. */
export function forgetIfEmpty(pid: number): void {
  if (!signalGroup(pid, 0)) liveGroups.delete(pid);
}

export function killGroup(pid: number): void {
  if (!liveGroups.delete(pid)) return;
  if (isWindows) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  else signalGroup(pid, "SIGKILL");
}

process.on("exit", () => {
  for (const pid of liveGroups) killGroup(pid);
});
