import { UsageFailure } from "../failure";

/** Reads what follows `/jobs`: nothing, which only lists, or `stop <id>`. */
export function jobToStop(argument: string): number | undefined {
  if (argument === "") return undefined;
  const [, id] = /^stop\s+(\d+)$/.exec(argument) ?? [];
  if (id === undefined) throw new UsageFailure("/jobs lists the jobs, and /jobs stop <id> stops one.");
  return Number(id);
}
