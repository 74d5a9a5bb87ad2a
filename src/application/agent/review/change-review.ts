import { uncheckedFiles } from "../../../domain/agent/history";
import type { ChangeSet } from "../../../domain/change/change-set";
import { describeError } from "../../../domain/failure";
import { count } from "../../../domain/text/words";
import type { EventStream } from "../event-stream";
import type { Conversation } from "../history/conversation";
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

  /** Takes on the changes of earlier prompts that stopped before their check. */
  adoptUnchecked({ entries }: Conversation): void {
    this.tracker.record(uncheckedFiles(entries));
  }

  /** Lets the prompt that goes on, in this process or another, tell these changes' findings from older ones. */
  async keepUnchecked(conversation: Conversation): Promise<void> {
    const kept = new Set(uncheckedFiles(conversation.entries).map(({ path }) => path));
    const { texts } = await this.tracker.changes();
    const files = texts.filter(({ path }) => !kept.has(path)).map(({ path, before }) => ({ path, before }));
    if (files.length > 0) await conversation.note({ kind: "unchecked", files });
  }

  async clearUnchecked(conversation: Conversation): Promise<void> {
    if (uncheckedFiles(conversation.entries).length > 0) await conversation.note({ kind: "unchecked", files: [] });
  }

  /** Checks the changes and tells the user. With `mayGoOn`, findings also come back as feedback for the model. */
  async judge(texts: ChangeSet, mayGoOn: boolean, signal: AbortSignal): Promise<{ feedback?: string; errors: number }> {
    const { emit } = this.events;
    try {
      const { findings, problems } = await this.check.run(texts, signal, true, (message) =>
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
      return { errors: 0 };
    }
  }
}
