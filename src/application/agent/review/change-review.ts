import { describeError } from "../../../domain/failure";
import { count } from "../../../domain/text/words";
import type { EventStream } from "../event-stream";
import type { ChangeTracker } from "./change-tracker";
import { listFindings, type SelfCheck } from "./self-check";

/** Follows and checks what the work on one prompt changes. */
export class ChangeReview {
  private readonly toldProblems = new Set<string>();

  constructor(
    readonly tracker: ChangeTracker,
    readonly check: SelfCheck,
    private readonly events: EventStream,
  ) {}

  /**
   * Checks the changes and tells the user. With `mayGoOn`, findings also come back as feedback for the model.
   * There is no count of errors where the check did not come to its end.
   */
  async judge(mayGoOn: boolean, signal: AbortSignal): Promise<{ feedback?: string; errors?: number }> {
    const { emit } = this.events;
    try {
      const { findings, problems } = await this.check.run(signal, true, (message) =>
        emit({ type: "notice", level: "info", message: `Running ${message}` }),
      );
      const untold = problems.filter((problem) => !this.toldProblems.has(problem));
      for (const problem of untold) this.toldProblems.add(problem);
      if (untold.length > 0) emit({ type: "notice", level: "warning", message: untold.join("\n") });
      const errors = findings.filter(({ severity }) => severity === "error").length;
      if (findings.length === 0) {
        emit({
          type: "notice",
          level: "info",
          message: `No new findings${problems.length > 0 ? " in the checks that ran" : ""}.`,
          diagnostics: [],
          ...(problems.length > 0 && { notChecked: problems }),
        });
        return { errors };
      }
      const report = `${count(findings.length, "new finding")}${mayGoOn ? "" : ", not fixed"}:\n${listFindings(findings)}`;
      emit({
        type: "notice",
        level: mayGoOn || errors === 0 ? "warning" : "error",
        message: report,
        diagnostics: findings.slice(0, 200),
      });
      return {
        errors,
        feedback: mayGoOn
          ? `Your changes were checked, and brought ${report}\nFix them, or say why they should stay.`
          : undefined,
      };
    } catch (error) {
      if (!signal.aborted)
        emit({
          type: "notice",
          level: "warning",
          message: `The changes could not be checked. ${describeError(error)}`,
        });
      return {};
    }
  }
}
