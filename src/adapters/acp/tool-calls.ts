import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import type { SessionUpdate, ToolCall, ToolCallContent, ToolCallUpdate, ToolKind } from "@agentclientprotocol/sdk";
import type { WholeText, WholeTexts } from "../../application/agent/review/whole-texts";
import type { AgentEvent, ApprovalRequest, ToolSummary } from "../../domain/agent/events";
import { TITLE_LENGTH } from "../../domain/agent/tool-events";
import { clip } from "../../domain/text/clip";
import { linesOf } from "../../domain/text/lines";
import { capitalise } from "../../domain/text/words";
import { fenced } from "./markdown";

type ToolEnd = Extract<AgentEvent, { type: "tool_end" }>;

const KINDS: Record<ToolSummary["op"], ToolKind> = {
  read: "read",
  list: "read",
  search: "search",
  write: "edit",
  execute: "execute",
  other: "other",
};
const KINDS_BY_NAME = new Map<string, ToolKind>([
  ["web_fetch", "fetch"],
  ["web_search", "fetch"],
  ["task", "think"],
]);

function oneLine(text: string): string {
  return clip(text.replace(/\s+/g, " "), TITLE_LENGTH);
}

function titleOf({ name, op, subject, title }: ToolSummary): string {
  if (subject === undefined) return title;
  const words = op === "execute" ? subject : `${capitalise(name.replace(/_+/g, " "))} ${subject}`;
  return oneLine(words);
}

function quoted(text: string, language?: string): ToolCallContent[] {
  return text.trim() === "" ? [] : [{ type: "content", content: { type: "text", text: fenced(text, language) } }];
}

function firstChangedLine({ before = "", after = "" }: WholeText): number {
  const [old, lines] = [linesOf(before), linesOf(after)];
  return lines.findIndex((line, at) => line !== old[at]) + 1 || lines.length;
}

/** A change as the host's diffs. The unified diff stands in where the whole texts are no longer kept. */
function changeView(texts: readonly WholeText[], diff = ""): Pick<ToolCallUpdate, "content" | "locations"> {
  if (texts.length === 0) return { content: quoted(diff, "diff") };
  return {
    content: texts.map(({ path, before, after }) => ({ type: "diff", path, oldText: before, newText: after ?? "" })),
    locations: texts.flatMap((text) =>
      text.after === undefined ? [] : { path: text.path, line: firstChangedLine(text) },
    ),
  };
}

/** The agent's tool calls in the protocol's shape. */
export class ToolCalls {
  /** Keyed by the model's call id. Some models reuse an id, so the host gets a unique one of ours instead. */
  private readonly running = new Map<string, ToolCall>();

  constructor(
    /** The folder that a tool's relative path starts from. */
    private readonly cwd: string,
    private readonly texts: WholeTexts,
  ) {}

  start(tool: ToolSummary): SessionUpdate {
    const call = this.describe(tool);
    this.running.set(tool.toolCallId, call);
    return { sessionUpdate: "tool_call", ...call, status: "in_progress" };
  }

  progress(id: string, output: string): SessionUpdate | undefined {
    const toolCallId = this.running.get(id)?.toolCallId;
    return toolCallId ? { sessionUpdate: "tool_call_update", toolCallId, content: quoted(output) } : undefined;
  }

  /** The call with what it proposes, for a permission request. */
  proposal({ toolCallId, name, summary, diff }: ApprovalRequest): ToolCallUpdate {
    const call = this.running.get(toolCallId) ?? { toolCallId: randomUUID(), name };
    const view = diff ? changeView(this.texts.proposed(), diff) : { content: quoted(summary) };
    return { ...call, ...view, title: oneLine(summary), status: "pending" };
  }

  /** After an approval, the call gets back its own title and runs on. */
  resume(id: string): SessionUpdate | undefined {
    const call = this.running.get(id);
    return call && { sessionUpdate: "tool_call_update", ...call, status: "in_progress" };
  }

  /** A call that had no start, as in a loaded conversation, is reported whole. */
  async end(event: ToolEnd): Promise<SessionUpdate> {
    const { tool, outcome, output, tail, diff } = event;
    const started = this.running.get(tool.toolCallId);
    this.running.delete(tool.toolCallId);
    const { content, locations } = changeView(diff ? await this.texts.written(event) : [], diff);
    const result = {
      status: outcome === "ok" ? "completed" : "failed",
      content: [...(content ?? []), ...(diff && tool.op === "write" ? [] : quoted(tail ?? output))],
      ...(locations && { locations }),
      ...(diff && tool.op === "other" && ({ kind: "edit" } as const)),
    } satisfies Partial<ToolCall>;
    return started
      ? { sessionUpdate: "tool_call_update", toolCallId: started.toolCallId, title: started.title, ...result }
      : { sessionUpdate: "tool_call", ...this.describe(tool), ...result };
  }

  private describe(tool: ToolSummary): ToolCall {
    const { name, op, path } = tool;
    return {
      toolCallId: randomUUID(),
      name,
      title: titleOf(tool),
      kind: KINDS_BY_NAME.get(name) ?? KINDS[op],
      locations: path === undefined ? [] : [{ path: resolve(this.cwd, path) }],
    };
  }
}
