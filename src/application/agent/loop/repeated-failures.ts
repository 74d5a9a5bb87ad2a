import type { ToolCall } from "../../../domain/agent/transcript";
import { Failure } from "../../../domain/failure";

const SAME_FAILURE_LIMIT = 4;

/** Stops a model that keeps making the same failing call. */
export class RepeatedFailures {
  private readonly counts = new Map<string, number>();

  count({ name, arguments: input }: ToolCall): void {
    const key = JSON.stringify([name, input]);
    const times = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, times);
    if (times >= SAME_FAILURE_LIMIT)
      throw new Failure(
        "agent-stuck",
        `The model made the same failing ${name} call ${times} times, so it was stopped.`,
      );
  }

  reset(): void {
    this.counts.clear();
  }
}
