import type { ApprovalRequest } from "../../../domain/agent/events";
import { visibleWidth } from "../pi-tui";
import { cyan } from "../style";
import { fit, hang, safe, safeLine } from "../text";
import type { Block } from "../transcript";
import { diffBlock, readDiff } from "./diff";

const TITLE_WIDTH = 76;

function fitsTitle(summary: string): boolean {
  return !summary.includes("\n") && visibleWidth(safe(summary)) <= TITLE_WIDTH;
}

/** A dialog cannot scroll, so it gets only the start of a long summary, such as a script. */
export function proposalTitle({ summary }: ApprovalRequest): string {
  return fitsTitle(summary) ? summary : `${fit(safeLine(summary), TITLE_WIDTH - 20)} (in full above)`;
}

/** All that an approval would allow. Nothing of it is folded. */
export function proposalBlock({ summary, diff }: ApprovalRequest): Block {
  return (width) => [
    ...(fitsTitle(summary) ? [] : hang(cyan("? "), safe(summary), width)),
    ...(diff ? diffBlock(readDiff(diff), width) : []),
  ];
}
