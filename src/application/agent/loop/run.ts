import type { PromptSummary, StopReason } from "../../../domain/agent/events";
import { uncheckedFiles } from "../../../domain/agent/history";
import type { Parked } from "../../../domain/agent/records";
import type { UserMessage } from "../../../domain/agent/transcript";
import type { ChangeSet } from "../../../domain/change/change-set";
import { describeError } from "../../../domain/failure";
import { count } from "../../../domain/text/words";
import type { Asks } from "../gate/asks";
import { Gate, type Surroundings } from "../gate/gate";
import { ChangeTracker } from "../review/change-tracker";
import { listFindings, SelfCheck } from "../review/self-check";
import type { AgentTool } from "../tools/agent-tool";
import type { Abilities } from "../tools/toolset";
import { Budget, type Limits } from "./budget";
import { type LoopSetting, StepLoop } from "./step-loop";
import { Subagents } from "./subagents";

/** How often in a row findings go back to the model. */
const FEEDBACK_ROUNDS = 2;
const UNJUDGED: StopReason[] = ["awaiting", "aborted"];
const GOES_ON_LATER: StopReason[] = ["awaiting", "maxTurns", "truncated", "error"];

/** A user's message, or a parked call that has had its answer. */
export type Opening = UserMessage | { resumed: Parked; statement: string };

export interface RunSetting extends Omit<LoopSetting, "gate" | "tracker">, Pick<Surroundings, "profile" | "paths"> {
  tools: readonly AgentTool[];
  abilities: Abilities;
  /** The system prompt of a sub-agent that may, or may not, write. */
  subagentPrompt(writes: boolean): string;
  asks: Asks;
  limits: Limits;
  nextTurnId(): string;
  onParked(parked: Parked): void;
}

/** The work on one prompt: its turn, the check of what it changed, and the turns that findings open. */
export class Run {
  readonly gate: Gate;
  private readonly tracker: ChangeTracker;
  private readonly check: SelfCheck;
  private readonly budget: Budget;
  private readonly loop: StepLoop;
  private readonly toldProblems = new Set<string>();

  constructor(private readonly setting: RunSetting) {
    const { services, limits } = setting;
    this.tracker = new ChangeTracker(services.reader, services.files);
    this.check = new SelfCheck(services.use, this.tracker);
    this.budget = new Budget(limits);
    const { profile, paths, signal, tools, emit, asks } = setting;
    const surroundings = { services, profile, paths, signal, tracker: this.tracker, check: this.check };
    const subagents = new Subagents(setting, surroundings, this.budget);
    this.gate = new Gate({
      ...surroundings,
      tools,
      emit,
      asks: setting.abilities.canAsk || profile.approval === "writes" ? asks : undefined,
      runTask: (id, order) => subagents.run(id, order, setting.abilities),
    });
    this.loop = new StepLoop({ ...setting, gate: this.gate, tracker: this.tracker });
  }

  /** Without an opening there is no turn, and only the check of what earlier runs left unchecked. */
  async execute(opening?: Opening): Promise<PromptSummary> {
    const { conversation, services, signal } = this.setting;
    this.tracker.record(uncheckedFiles(conversation.entries));
    let stopReason = opening ? await this.turn(opening) : "done";
    let newErrors = 0;
    let changes = await this.tracker.changes();
    for (let round = 0; !UNJUDGED.includes(stopReason) && changes.paths.length > 0; round++) {
      const { feedback, errors } = await this.review(
        changes.texts,
        opening !== undefined && stopReason === "done" && round < FEEDBACK_ROUNDS,
      );
      newErrors = errors;
      if (signal.aborted) stopReason = "aborted";
      else if (feedback)
        stopReason = await this.turn({
          role: "user",
          content: feedback,
          timestamp: services.host.now().getTime(),
          synthetic: true,
        });
      else break;
      changes = await this.tracker.changes();
    }
    if (changes.shellPaths.length > 0) await conversation.note({ kind: "shell-changes", paths: changes.shellPaths });
    // After an abort the user decides what comes next, and the model is not sent back to its half-made change.
    if (!GOES_ON_LATER.includes(stopReason) && uncheckedFiles(conversation.entries).length > 0)
      await conversation.note({ kind: "unchecked", files: [] });
    return {
      stopReason,
      usage: this.budget.usage,
      changedFiles: changes.paths,
      newErrors: changes.paths.length > 0 ? newErrors : 0,
    };
  }

  /** Lets the run that goes on, in this process or another, tell these changes' findings from older ones. */
  private async keepUnchecked(): Promise<void> {
    const { conversation } = this.setting;
    const kept = new Set(uncheckedFiles(conversation.entries).map(({ path }) => path));
    const { texts } = await this.tracker.changes();
    const files = texts.filter(({ path }) => !kept.has(path)).map(({ path, before }) => ({ path, before }));
    if (files.length > 0) await conversation.note({ kind: "unchecked", files });
  }

  private async turn(opening: Opening): Promise<StopReason> {
    const { emit, conversation, asks, onParked } = this.setting;
    const turnId = this.setting.nextTurnId();
    const budget = new Budget({}, this.budget);
    emit({ type: "turn_start", turnId });
    if ("resumed" in opening) emit({ type: "message", turnId, role: "user", text: opening.statement, synthetic: true });
    else await this.loop.say(turnId, opening);
    const { stopReason, message, parked } = await this.loop.run(
      turnId,
      budget,
      "resumed" in opening ? opening.resumed : undefined,
    );
    if (GOES_ON_LATER.includes(stopReason)) await this.keepUnchecked();
    if (parked) {
      // Stored first: once a host has seen the ask, a restart must know of it.
      await conversation.note({ kind: "parked", parked });
      onParked(parked);
      asks.announce(parked.ask);
    }
    if (message)
      emit(
        stopReason === "error"
          ? { type: "error", message, fatal: false }
          : { type: "notice", level: "warning", message },
      );
    emit({ type: "turn_end", turnId, stopReason, usage: budget.usage });
    return stopReason;
  }

  private async review(texts: ChangeSet, mayGoOn: boolean): Promise<{ feedback?: string; errors: number }> {
    const { emit, signal } = this.setting;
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
