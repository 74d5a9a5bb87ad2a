// Calls and results must be masked before they come here: a clip could leave half a secret.
import { isObject } from "../json";
import { clip } from "../text/clip";
import { count } from "../text/words";
import type { AgentEvent, ToolSummary } from "./events";
import { type ToolCall, type ToolResultMessage, textOf } from "./transcript";

export const TITLE_LENGTH = 200;
export const OUTPUT_LENGTH = 2000;
const DIFF_LENGTH = 200_000;

const OPS: Record<string, ToolSummary["op"]> = {
  read: "read",
  write: "write",
  edit: "write",
  ls: "list",
  grep: "search",
  find: "search",
  bash: "execute",
};
const SUBJECT_KEYS = [
  "command",
  "pattern",
  "path",
  "url",
  "query",
  "description",
  "workflow",
  "planPath",
  "module",
  "name",
  "app",
  "target",
];

function brief(value: unknown): string {
  if (Array.isArray(value)) return count(value.length, "item");
  return isObject(value)
    ? `{${count(Object.keys(value).length, "key")}}`
    : clip(String(value), TITLE_LENGTH).replace(/\s+/g, " ");
}

export function summariseCall({ id, name, arguments: args }: ToolCall): ToolSummary {
  const title = `${name}(${Object.entries(args)
    .map(([key, value]) => `${key}=${brief(value)}`)
    .join(" ")})`;
  const subject = SUBJECT_KEYS.map((key) => args[key]).find((value) => typeof value === "string");
  return {
    toolCallId: id,
    name,
    op: Object.hasOwn(OPS, name) ? (OPS[name] ?? "other") : "other",
    path: typeof args.path === "string" ? args.path : undefined,
    title: clip(title, TITLE_LENGTH),
    subject: subject && clip(subject, OUTPUT_LENGTH),
  };
}

export function clipDiff(diff?: string): string | undefined {
  return diff ? clip(diff, DIFF_LENGTH) : undefined;
}

export function toolEndEvent(turnId: string, tool: ToolSummary, result: ToolResultMessage): AgentEvent {
  const text = textOf(result);
  const truncated = text.length > OUTPUT_LENGTH;
  return {
    type: "tool_end",
    turnId,
    tool,
    outcome: result.details?.blocked ? "blocked" : result.isError ? "error" : "ok",
    output: clip(text, OUTPUT_LENGTH),
    truncated,
    // A command's end says more than its start.
    tail: truncated && tool.op === "execute" ? text.slice(-4 * OUTPUT_LENGTH).toWellFormed() : undefined,
    diff: clipDiff(result.details?.diff),
    ...(result.details?.diff && { changedFiles: result.details.changedFiles, runIds: result.details.runIds }),
  };
}
