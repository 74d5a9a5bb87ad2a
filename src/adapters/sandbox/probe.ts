import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import type { Environment, Processes } from "../../application/ports/processes";
import type { PathRule } from "../../domain/agent/sandbox/rules";

const PROBE_MS = 20_000;
const SCRIPT = "read -r line < open/secret && echo > open/leaked; echo > outside; echo > open/inside";

/**
 * Tries a command that reads and writes where it may not, and gives what went wrong. The program being installed
 * proves nothing: where user namespaces are off, it fails for every command.
 */
export async function probe(
  folder: string,
  confined: (rules: PathRule[]) => string[],
  processes: Processes,
  env: Environment,
): Promise<string | undefined> {
  mkdirSync(`${folder}/open`, { recursive: true });
  writeFileSync(`${folder}/open/secret`, "secret\n");
  const rules: PathRule[] = [
    { path: `${folder}/open`, access: "write" },
    { path: `${folder}/open/secret`, access: "denied" },
  ];
  let output = "";
  await processes.run({
    command: [...confined(rules), "/bin/sh", "-c", SCRIPT],
    cwd: folder,
    env,
    timeoutMs: PROBE_MS,
    onOutput(text) {
      output += text;
    },
  });
  if (!existsSync(`${folder}/open/inside`))
    return `it does not start (${output.trim().split("\n")[0] || "no message"})`;
  const hasEscaped = existsSync(`${folder}/outside`) || existsSync(`${folder}/open/leaked`);
  return hasEscaped ? "it did not confine a trial command" : undefined;
}
