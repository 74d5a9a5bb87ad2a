import type { ToolOutcome, ToolSummary } from "../../../domain/agent/events";
import { capitalise } from "../../../domain/text/words";
import { visibleWidth } from "../pi-tui";
import { bold, dim, green, plain, red, yellow } from "../style";
import { fit, fitEnd, foldNote, hang, safe, safeLine } from "../text";
import type { Block } from "../transcript";
import { diffBlock, diffRows, diffTitle, readDiff } from "./diff";

const TAIL_LINES = 5;
const ERROR_LINES = 3;
const COMMAND_LINES = 3;
const LINES_OF_ONE_FILE = 24;
const LINES_OF_EACH_FILE = 10;
const MARKS = { running: dim("○"), ok: green("●"), error: red("✗"), blocked: yellow("!") };
const VERBS = new Map([
  ["bash", "$"],
  ["ls", "List"],
  ["grep", "Search"],
]);

export interface ToolState {
  tool: ToolSummary;
  outcome: ToolOutcome | "running";
  output?: string;
  diff?: string;
}

/** A carriage return starts its line again, as in a progress bar. */
function outputLines(output: string): string[] {
  const lines = output.trimEnd().split("\n");
  return output.trim() === "" ? [] : lines.map((line) => safe(line.split("\r").findLast(Boolean) ?? ""));
}

function heading(mark: string, { op, path, subject = "" }: ToolSummary, width: number, isExpanded: boolean): string[] {
  if (op === "execute") {
    const lines = hang(mark, safe(subject.trim()), width);
    const hidden = isExpanded ? 0 : lines.length - COMMAND_LINES;
    return hidden > 1 ? [...lines.slice(0, COMMAND_LINES), `    ${foldNote(hidden)}`] : lines;
  }
  if (subject === path) return [mark + fitEnd(safeLine(subject), width - visibleWidth(mark))];
  return [fit(mark + safeLine(subject) + (path ? dim(` in ${safeLine(path)}`) : ""), width)];
}

function body({ tool, outcome, output = "" }: ToolState, width: number, isExpanded: boolean): string[] {
  const hasFailed = outcome === "error" || outcome === "blocked";
  const showsTail = tool.op === "execute" || outcome === "running";
  if (!isExpanded && !showsTail && !hasFailed) return [];
  const style = outcome === "error" && !showsTail ? red : dim;
  const lines = outputLines(output).flatMap((line) => hang("    ", line, width, line === "" ? plain : style));
  const hidden = isExpanded ? 0 : lines.length - (showsTail ? TAIL_LINES : ERROR_LINES);
  if (hidden <= 1) return lines;
  return showsTail
    ? [`    ${foldNote(hidden, "earlier line")}`, ...lines.slice(hidden)]
    : [...lines.slice(0, -hidden), `    ${foldNote(hidden)}`];
}

export function toolBlock(state: ToolState): Block {
  const { tool, outcome, diff } = state;
  return (width, { isExpanded }) => {
    const verb = VERBS.get(tool.name) ?? capitalise(safeLine(tool.name).replace(/_+/g, " "));
    const mark = `${MARKS[outcome]} ${bold(verb)} `;
    const files = diff ? readDiff(diff) : [];
    const [first] = files;
    if (!first) return [...heading(mark, tool, width, isExpanded), ...body(state, width, isExpanded)];
    const limit = isExpanded ? undefined : files.length === 1 ? LINES_OF_ONE_FILE : LINES_OF_EACH_FILE;
    if (tool.op === "write" && files.length === 1)
      return [mark + diffTitle(first, width - visibleWidth(mark)), ...diffRows(first, width, limit)];
    return [
      ...heading(mark, tool, width, isExpanded),
      ...diffBlock(files, width, limit),
      ...body(state, width, isExpanded),
    ];
  };
}
