import { withinLimit } from "../../../domain/agent/output-limits";
import type { Abilities } from "../../../domain/agent/profiles";
import type { Parked } from "../../../domain/agent/records";
import { clipDiff, OUTPUT_LENGTH, summariseCall, TITLE_LENGTH, toolEndEvent } from "../../../domain/agent/tool-events";
import type { ToolCall, ToolResultMessage } from "../../../domain/agent/transcript";
import { describeError, Failure } from "../../../domain/failure";
import { type InputSchema, inputProblems, withJsonDecoded, withoutNulls } from "../../../domain/input-schema";
import { MASK } from "../../../domain/secrets/redactor";
import { suggest } from "../../../domain/text/near-matches";
import type { Host } from "../../ports/host";
import type { PrivateKeyFinder } from "../../secrets/private-key-finder";
import type { Secrets } from "../../secrets/secrets";
import type { Images } from "../context/images";
import { resultOf } from "../history/conversation";
import type { Turn } from "../loop/turn";
import type { PlanMode } from "../plan-mode";
import type { AgentTool, ToolContext, ToolReply } from "../tools/agent-tool";
import type { Approvals } from "./approvals";
import { type Asks, Suspension } from "./asks";

const BLOCKING_CODES = [
  "path-denied",
  "path-outside",
  "tool-unavailable",
  "plan-mode",
  "approval-denied",
  "mask-in-input",
];

/** Of an MCP server's tools, only those that it declares read-only count as reading. */
function onlyReads(tool: AgentTool, call: ToolCall, narrowed: Abilities): boolean {
  return (tool.isOffered?.(narrowed) ?? true) && !(tool.isForeign && tool.isExclusive(call.arguments as never));
}

function allowedTool(call: ToolCall, tools: readonly AgentTool[], abilities: Abilities): AgentTool {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool)
    throw new Failure("tool-unavailable", `There is no tool "${call.name}" here.`, {
      next: suggest(
        call.name,
        tools.map(({ name }) => name),
      ),
    });
  if (abilities.isPlanning && !onlyReads(tool, call, abilities))
    throw new Failure("plan-mode", `Plan mode is on, so ${call.name} was not run.`, {
      next: "Read what you need, and answer with your plan. The user can then accept it.",
    });
  return tool;
}

function checkedInput(call: ToolCall, tool: AgentTool): unknown {
  if (call.malformedArguments !== undefined)
    throw new Failure(
      "tool-input-invalid",
      `The arguments of ${call.name} are not one JSON object. Send the call again.`,
    );
  const shape = tool.inputSchema as InputSchema;
  const input = tool.isForeign ? call.arguments : withoutNulls(withJsonDecoded(call.arguments, shape), shape);
  const problems = tool.isForeign ? [] : inputProblems(input, shape);
  if (problems.length > 0) throw new Failure("tool-input-invalid", `${call.name}: ${problems.join(" ")}`);
  if (tool.refusesMasks && JSON.stringify(input).includes(MASK)) {
    throw new Failure(
      "mask-in-input",
      `The input holds ${MASK}, which stands for a secret and must not be written or run.`,
      { next: "Use edit on the text around it." },
    );
  }
  return input;
}

/** Every tool call passes here, for the profile, plan mode, the path policy, approvals and masking. */
export class Gate {
  constructor(
    private readonly asks: Asks,
    private readonly approvals: Approvals,
    private readonly planMode: PlanMode,
    private readonly images: Images,
    private readonly secrets: Secrets,
    private readonly privateKeys: PrivateKeyFinder,
    private readonly host: Host,
  ) {}

  isExclusive(call: ToolCall, { preamble }: Turn): boolean {
    return preamble.tools.find(({ name }) => name === call.name)?.isExclusive(call.arguments as never) ?? false;
  }

  /** A failure comes back as a result that the model can act on. Only a `Suspension` is thrown. */
  async pass(call: ToolCall, turn: Turn, resumed?: Parked): Promise<ToolResultMessage> {
    const { id: turnId, emit } = turn;
    const { signal } = turn.work;
    const tool = summariseCall({
      ...call,
      arguments: (await this.secrets.redactor()).value(call.arguments),
    });
    const finish = ({ text, images = [], isError = false, details }: ToolReply): ToolResultMessage => {
      const redactor = this.secrets.known;
      const base = resultOf(call, withinLimit(redactor.text(text.toWellFormed())), this.host.now().getTime(), isError);
      const result = {
        ...base,
        content: [...base.content, ...images.map((image) => this.images.orNote(image))],
        details: details && { ...details, diff: clipDiff(redactor.value(details.diff)) },
      };
      emit(toolEndEvent(turnId, tool, result));
      return result;
    };
    for (const message of this.secrets.newWarnings(this)) emit({ type: "notice", level: "warning", message });
    emit({ type: "tool_start", turnId, tool });
    try {
      return finish(await this.run(call, turn, resumed));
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

  private async run(call: ToolCall, turn: Turn, resumed?: Parked): Promise<ToolReply> {
    const abilities = turn.isUsersCommand ? turn.abilities : this.planMode.narrow(turn.abilities);
    const tool = allowedTool(call, turn.preamble.tools, abilities);
    const reply = await tool.run(checkedInput(call, tool) as never, this.contextOf(call, turn, abilities, resumed));
    if (tool.quotesFiles) await this.privateKeys.learnFor(reply.text);
    return reply;
  }

  private contextOf(call: ToolCall, turn: Turn, abilities: Abilities, resumed?: Parked): ToolContext {
    const { id: turnId, work, emit } = turn;
    // A sub-agent has nobody to ask.
    const hasPerson = abilities.depth === 0 && (abilities.canAsk || abilities.profile.approval === "writes");
    const asker = hasPerson ? this.asks.askerFor(call.id, work.signal, resumed) : undefined;
    return {
      call,
      abilities,
      tools: turn.preamble.tools,
      isUsersCommand: turn.isUsersCommand === true,
      conversationId: turn.conversation.id,
      entries: turn.conversation.entries,
      work,
      // Each read gives a new signal: Node warns at the eleventh listener of one, and more calls can run in parallel.
      get signal() {
        return AbortSignal.any([work.signal]);
      },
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
      watch: (program, goesOnAfterwards) =>
        work.review.tracker.watch(program, goesOnAfterwards).finally(() => this.secrets.searchEverywhere()),
    };
  }
}
