import { lstatSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { entriesOf } from "./look-up";

/** Containers can share a temporary folder, and then a live owner looks dead. So young folders are left alone. */
const ABANDONED_MS = 24 * 60 * 60 * 1000;

export function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // It lies in the temporary folder, which the system clears.
  }
}

function isAbandoned(path: string): boolean {
  const owner = /\/akan-sandbox-(\d+)-\w{6}$/.exec(path)?.[1];
  const stats = owner ? lstatSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats || stats.uid !== process.getuid?.() || Date.now() - stats.mtimeMs < ABANDONED_MS) return false;
  try {
    return !process.kill(Number(owner), 0);
  } catch {
    return true;
  }
}

/** A private folder that is removed on exit, or by a later process where even the watchdog was killed, as in a power cut. */
export function makeTemporaryFolder(): string {
  for (const path of entriesOf(tmpdir()).filter(isAbandoned)) removeQuietly(path);
  const folder = realpathSync(mkdtempSync(`${tmpdir()}/akan-sandbox-${process.pid}-`));
  process.on("exit", () => removeQuietly(folder));
  return folder;
}
