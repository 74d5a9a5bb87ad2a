// Each child leads a group of its own, so that ending it also ends whatever it started.
import { spawn, spawnSync } from "node:child_process";
import type { Socket } from "node:net";

const isWindows = process.platform === "win32";
const liveGroups = new Set<number>();

/** `detached` also starts a new session, so the child has no terminal to prompt on. */
export const AS_GROUP = { detached: !isWindows, windowsHide: true };

/**
 * Kills our process groups and removes folders when its input ends, which happens however this process dies. Each input
 * line lists the live groups or names a folder. A removal is retried: a dying program may still write, or may have left
 * a read-only folder.
 */
const WATCHDOG = `while read -r line; do case $line in /*) set -- "$@" "$line" ;; *) groups=$line ;; esac; done
for group in $groups; do kill -s KILL -- "-$group"; done
for folder; do rm -rf "$folder" || { sleep 1; find "$folder" -type d -exec chmod u+rwx {} ";"; rm -rf "$folder"; }; done`;
let watchdog: Socket | undefined;

/** An exit handler does not run after `kill -9`, so a second process keeps the list too. */
function tellWatchdog(line = [...liveGroups].join(" ")): void {
  if (isWindows) return;
  if (!watchdog) {
    const child = spawn("/bin/sh", ["-c", WATCHDOG], {
      ...AS_GROUP,
      cwd: "/",
      env: {},
      stdio: ["pipe", "ignore", "ignore"],
    });
    child.on("error", () => undefined).unref();
    watchdog = (child.stdin as Socket).on("error", () => undefined);
    // Bun's pipes lack this method.
    watchdog.unref?.();
  }
  watchdog.write(`${line}\n`);
}

function forget(pid: number): void {
  if (liveGroups.delete(pid)) tellWatchdog();
}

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
  tellWatchdog();
}

/** The folder, given by its absolute path, is removed once this process and its groups have ended. */
export function removeAfterExit(folder: string): void {
  // The watchdog's `read` would cut a path at a newline or a trailing space, and remove the wrong folder.
  if (!/\n|\s$/.test(folder)) tellWatchdog(folder);
}

/** Once a group is empty, its id may go to another process. */
export function forgetIfEmpty(pid: number): void {
  // The last member of an earlier group may have ended since.
  for (const group of isWindows ? [pid] : liveGroups) if (!signalGroup(group, 0)) forget(group);
}

export function killGroup(pid: number): void {
  if (!liveGroups.has(pid)) return;
  if (isWindows) spawnSync(`${process.env.SystemRoot}\\System32\\taskkill.exe`, ["/pid", String(pid), "/t", "/f"]);
  else signalGroup(pid, "SIGKILL");
  forget(pid);
}

process.on("exit", () => {
  for (const pid of liveGroups) killGroup(pid);
});
