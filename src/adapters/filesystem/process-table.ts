import { readFileSync } from "node:fs";
import type { ProcessTable } from "./claim-locks";
import { errorCode } from "./fs-errors";

/** When a process started, where the system tells: a restarted container hands out the same ids again. */
function startOf(pid: number): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? "ended" : (fields[19] ?? "");
  } catch {
    return "";
  }
}

export function systemProcessTable(): ProcessTable {
  return {
    self: `${process.pid}-${startOf(process.pid)}`,
    isAlive(identity) {
      const [id, start] = identity.split("-");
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
