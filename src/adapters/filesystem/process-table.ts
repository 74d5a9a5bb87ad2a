import { readFileSync, statSync } from "node:fs";
import type { Environment } from "../../application/ports/processes";
import { SANDBOX_VARIABLE } from "../../application/ports/sandbox";
import type { ProcessTable } from "./claim-locks";
import { errorCode } from "./fs-errors";

/** A process's start time, where `/proc` has it. A pid alone is not unique: a restarted container reuses pids. */
function startOf(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? "ended" : (fields[19] ?? "");
  } catch {
    return "";
  }
}

/** The id of the agent sandbox's PID namespace, in which pids differ from the host's. Empty outside a sandbox. */
function sandboxOf(env: Environment): string {
  return env[SANDBOX_VARIABLE] ? String(statSync("/proc/self/ns/pid", { throwIfNoEntry: false })?.ino ?? "") : "";
}

export function systemProcessTable(env: Environment): ProcessTable {
  const sandbox = sandboxOf(env);
  return {
    self: `${process.pid}-${startOf(process.pid)}${sandbox && `-${sandbox}`}`,
    isAlive(identity) {
      const [id, start, itsSandbox = ""] = identity.split("-");
      if (itsSandbox !== sandbox) return undefined;
      const pid = Number(id);
      if (!(pid > 0)) return false;
      try {
        process.kill(pid, 0);
      } catch (error) {
        return errorCode(error) === "EPERM";
      }
      return startOf(pid) === start;
    },
  };
}
