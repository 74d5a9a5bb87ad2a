// What changes from day to day goes at the end of a user's message, so that the prefix which providers cache stays the same.
import type { Message } from "./transcript";

export interface WorkTree {
  /** Absent where no branch is checked out. */
  branch?: string;
  hasUncommittedWork: boolean;
}

export interface Situation {
  now: Date;
  platform: string;
  /** Absent outside a repository. */
  workTree?: WorkTree;
  isPlanning: boolean;
}

const OPENING = "<situation>";
const PLATFORMS: Record<string, string> = { darwin: "macOS", linux: "Linux", win32: "Windows" };
const PLANNING =
  "Plan mode is on: only reading, ask_user and plan_workflow work. Look into the request, then answer with a plan for the user to accept.";
const PLANNING_ENDED =
  "Plan mode has ended, and changes are allowed again. Keep to the language that the user wrote in.";

function localDate(now: Date): string {
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

function describeWorkTree({ branch, hasUncommittedWork }: WorkTree): string {
  const head = branch === undefined ? "no branch" : `branch ${JSON.stringify(branch)}`;
  return ` Git: ${head}, ${hasUncommittedWork ? "with" : "no"} uncommitted work.`;
}

function lastTold(messages: readonly Message[]): string | undefined {
  for (const { role, content } of messages.toReversed()) {
    const block = role === "user" && Array.isArray(content) && content.length > 1 ? content.at(-1) : undefined;
    if (block?.type === "text" && block.text.startsWith(OPENING)) return block.text;
  }
  return undefined;
}

/** The text that tells a model its situation, or undefined where `messages` have told it the same already. */
export function situationText(situation: Situation, messages: readonly Message[]): string | undefined {
  const { now, platform, workTree, isPlanning } = situation;
  const facts = `Date: ${localDate(now)}. Platform: ${PLATFORMS[platform] ?? platform}.${workTree ? describeWorkTree(workTree) : ""}`;
  const told = lastTold(messages);
  const wasPlanning = told?.includes(PLANNING) ?? false;
  if (told?.split("\n")[1] === facts && wasPlanning === isPlanning) return undefined;
  const mode = isPlanning ? [PLANNING] : wasPlanning ? [PLANNING_ENDED] : [];
  return [OPENING, facts, ...mode, "</situation>"].join("\n");
}
