import { withinLimit } from "../../../domain/agent/output-limits";
import type { Parked } from "../../../domain/agent/records";
import { clipDiff, OUTPUT_LENGTH, summariseCall, TITLE_LENGTH, toolEndEvent } from "../../../domain/agent/tool-events";
import type { ToolCall, ToolDetails, ToolResultMessage } from "../../../domain/agent/transcript";
import { actionOf, type ChangeSet } from "../../../domain/change/change-set";
import { describeError, Failure } from "../../../domain/failure";
import { type InputSchema, inputProblems, withoutNulls } from "../../../domain/input-schema";
import { MASK } from "../../../domain/secrets/redactor";
import { suggest } from "../../../domain/text/near-matches";
import type { Emit } from "../event-stream";
import { resultOf } from "../history/conversation";
import type { AgentTool, TaskOrder, ToolContext, ToolReply } from "../tools/agent-tool";
import { Approvals } from "./approvals";
import { type Asker, type Asks, Suspension } from "./asks";

const BLOCKING_CODES = ["path-denied", "path-outside", "tool-unavailable", "approval-denied", "mask-in-input"];

export type Surroundings = Pick<ToolContext, "services" | "profile" | "paths" | "tracker" | "check" | "signal">;

export interface GateSetting extends Surroundings {
  tools: readonly AgentTool[];
  emit: Emit;
  /** Absent where nobody can be asked, as for a sub-agent. */
  asks?: Asks;
  runTask(toolCallId: string, order: TaskOrder): Promise<ToolReply>;
}

/** Every tool call passes here, for the profile, the path policy, approvals and masking. */
export class Gate {
  private readonly approvals: Approvals;

  constructor(private readonly setting: GateSetting) {
    this.approvals = new Approvals(setting.profile, setting.services.secrets, setting.services.hasher);
  }

  isExclusive(call: ToolCall): boolean {
    return this.setting.tools.find(({ name }) => name === call.name)?.isExclusive(call.arguments as never) ?? false;
  }

  /** A failure comes back as a result that the model can act on. Only a `Suspension` is thrown. */
  async run(call: ToolCall, turnId: string, resumed?: Parked): Promise<ToolResultMessage> {
    const { services, emit, signal } = this.setting;
    const tool = summariseCall({
      ...call,
      arguments: (await services.secrets.thoroughRedactor()).value(call.arguments),
    });
    const finish = ({ text, images = [], isError = false, details }: ToolReply): ToolResultMessage => {
      const redactor = services.secrets.known;
      const base = resultOf(
        call,
        withinLimit(redactor.text(text.toWellFormed())),
        services.host.now().getTime(),
        isError,
      );
      const result = {
        ...base,
        content: [...base.content, ...images],
        details: details && { ...details, diff: clipDiff(redactor.value(details.diff)) },
      };
      emit(toolEndEvent(turnId, tool, result));
      return result;
    };
    emit({ type: "tool_start", turnId, tool });
    try {
      return finish(await this.admit(call, turnId, resumed));
    } catch (error) {
      if (error instanceof Suspension) {
        finish({ text: "Waiting for the user.", isError: true, details: { blocked: true } });
        throw error;
      }
      const blocked = error instanceof Failure && BLOCKING_CODES.includes(error.code);
      return finish({
        text: signal.aborted ? "The call was interrupted." : describeError(error),
        isError: true,
        details: blocked ? { blocked } : undefined,
      });
    }
  }

  private admit(call: ToolCall, turnId: string, resumed?: Parked): Promise<ToolReply> {
    const { tools, emit, asks, runTask, ...surroundings } = this.setting;
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool)
      throw new Failure("tool-unavailable", `There is no tool "${call.name}" here.`, {
        next: suggest(
          call.name,
          tools.map(({ name }) => name),
        ),
      });
    if (call.malformedArguments !== undefined)
      throw new Failure(
        "tool-input-invalid",
        `The arguments of ${call.name} are not one JSON object. Send the call again.`,
      );
    const input = tool.isForeign ? call.arguments : withoutNulls(call.arguments, tool.inputSchema as InputSchema);
    const problems = tool.isForeign ? [] : inputProblems(input, tool.inputSchema as InputSchema);
    if (problems.length > 0) throw new Failure("tool-input-invalid", `${call.name}: ${problems.join(" ")}`);
    if (tool.refusesMasks && JSON.stringify(input).includes(MASK)) {
      throw new Failure(
        "mask-in-input",
        `The input holds ${MASK}, which stands for a secret and must not be written or run.`,
        { next: "Use edit on the text around it." },
      );
    }
    const asker = asks?.askerFor(call.id, surroundings.signal, resumed);
    return tool.run(input as never, {
      ...surroundings,
      ask: async (question) => (await asker?.question(question)) ?? "",
      approve: (need) => this.approvals.require(call, need, asker),
      progress(output) {
        const tail = output.trimEnd().slice(-OUTPUT_LENGTH).toWellFormed();
        if (tail !== "")
          emit({
            type: "tool_progress",
            turnId,
            toolCallId: call.id,
            text: tail.slice(-TITLE_LENGTH).toWellFormed(),
            tail,
          });
      },
      commit: (draft) => this.commit(call, draft, asker),
      watch: (work, goesOnAfterwards) =>
        surroundings.tracker
          .watch(work, goesOnAfterwards)
          .finally(() => surroundings.services.secrets.searchEverywhere()),
      runTask: (order) => runTask(call.id, order),
    });
  }

  private async commit(call: ToolCall, draft: () => ChangeSet, asker?: Asker): Promise<ToolDetails> {
    const { services, profile, tracker, signal } = this.setting;
    const writer = await services.writer();
    const realChanges = (): ChangeSet => draft().filter(({ before, after }) => before !== after);
    for (;;) {
      const approved =
        profile.approval === "writes" ? await this.approveChanges(call, realChanges(), asker) : undefined;
      const details = await writer.exclusively((transaction): ToolDetails | undefined => {
        signal.throwIfAborted();
        for (const message of transaction.recovered) this.setting.emit({ type: "notice", level: "warning", message });
        const changes = realChanges();
        // A yes was for the diff that was shown. If the file has moved on since, ask again.
        if (approved !== undefined && approved !== JSON.stringify(changes)) return undefined;
        const runId = writer.newRunId(call.name);
        transaction.commit(runId, changes);
        tracker.record(changes, true);
        return {
          runIds: changes.length > 0 ? [runId] : [],
          changedFiles: changes.map(({ path }) => path),
          diff: writer.diff(changes),
        };
      });
      if (details) return details;
    }
  }

  /** Returns the text that the yes holds for. */
  private async approveChanges(call: ToolCall, changes: ChangeSet, asker?: Asker): Promise<string> {
    const subject = JSON.stringify(changes);
    if (changes.length === 0) return subject;
    const summary = changes
      .map((change) => `${actionOf(change) === "create" ? "write" : call.name} ${change.path}`)
      .join(", ");
    const diff = (await this.setting.services.writer()).diff(changes);
    const remedy = "Describe the change in your answer instead.";
    await this.approvals.require(call, { summary, diff, subject, remedy }, asker);
    return subject;
  }
}
