import type { AgentStatus } from "./event-view";
import { visibleWidth } from "./pi-tui";
import { bold, cyan, dim, red } from "./style";
import { duration, fit, fitEnd, fitParts, pad, safeLine, shortNumber } from "./text";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
export const SPINNER_MS = 100;
const SHOWN_MESSAGES = 3;
const SHORTEST_NAME = 12;
const NEARLY_FULL_PERCENT = 85;

export function activityLines({ activity, subagents }: AgentStatus, elapsedMs: number, width: number): string[] {
  const spinner = SPINNER.charAt(Math.floor(elapsedMs / SPINNER_MS) % SPINNER.length);
  return [
    `${cyan(spinner)} ${activity}… ${dim(`${duration(elapsedMs)} · Esc stops`)}`,
    ...subagents.map(({ kind, description, tokens }) =>
      dim(fit(`  ↳ ${safeLine(`${kind}: ${description}`)} · ${shortNumber(tokens)} tokens`, width)),
    ),
  ];
}

export function planLines({ info, hasPlan }: AgentStatus, width: number): string[] {
  if (!info?.planMode || !hasPlan) return [];
  return [fitParts([`${cyan("?")} ${cyan(bold("Tab"))} accepts the plan`, dim("or type what to change")], width)];
}

export function queueLines(
  { queue: { steering, followUp } }: AgentStatus,
  held: readonly string[],
  width: number,
): string[] {
  const messages = [
    ...steering.map((text) => ["Steering", text] as const),
    ...[...held, ...followUp].map((text) => ["Queued", text] as const),
  ];
  if (messages.length === 0) return [];
  const hidden = messages.length - SHOWN_MESSAGES;
  const hints = [hidden > 0 && `${hidden} more`, "↑ takes back", followUp.length > 0 && "Enter steers"];
  return [
    ...messages
      .slice(0, SHOWN_MESSAGES)
      .map(([label, text]) => fit(`  ${cyan(label)} ${safeLine(text.slice(0, 4 * width))}`, width)),
    `  ${dim(hints.filter(Boolean).join(" · "))}`,
  ];
}

/** One line, with the model's provider left out if need be, or two where one cannot hold it all. */
export function footerLines({ info, contextUsed, cachedPercent, tokens }: AgentStatus, width: number): string[] {
  if (!info) return [dim("  Starting…")];
  const { model, effort, profile, app, contextTokens, planMode } = info;
  const room = width - 2;
  const percent = contextTokens ? Math.round((100 * contextUsed) / contextTokens) : 0;
  const usage = [
    `${percent}% context`,
    ...(cachedPercent ? [`${cachedPercent}% cached`] : []),
    `↑${shortNumber(tokens.input)} ↓${shortNumber(tokens.output)}`,
  ];
  const right = (percent >= NEARLY_FULL_PERCENT ? red : dim)(fitParts(usage, room));
  const mode = planMode ? cyan(bold("plan mode")) + dim(" · ") : "";
  const settings = [effort, profile, app].flatMap((part) => (part ? ` · ${safeLine(part)}` : [])).join("");
  const left = (name: string): string => mode + dim(name + settings);
  const names = model ? [`${model.provider}/${model.id}`, model.id].map(safeLine) : ["no model"];
  const leftRoom = room - visibleWidth(right) - 1;
  const beside = names.find((name) => visibleWidth(left(name)) < leftRoom);
  if (beside !== undefined) return [`  ${pad(left(beside), leftRoom)}${right}`];
  const nameRoom = Math.max(SHORTEST_NAME, room - visibleWidth(left("")));
  const above = names.find((name) => visibleWidth(name) <= nameRoom) ?? fitEnd(names.at(-1) ?? "", nameRoom);
  return [`  ${fit(left(above), room)}`, `  ${right}`];
}
