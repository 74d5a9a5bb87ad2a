import type { Completion } from "./completion";
import type { Composer } from "./composer";
import type { DialogStack } from "./dialog-stack";
import type { AgentStatus } from "./event-view";
import { CURSOR_MARKER, truncateToWidth, visibleWidth } from "./pi-tui";
import type { Frame } from "./screen";
import { activityLines, footerLines, planLines, queueLines } from "./status-lines";
import { dim, rule } from "./style";
import type { Transcript } from "./transcript";

/** A dialog leaves this many rows to the transcript, where the screen is high enough. */
const TRANSCRIPT_ROWS = 3;

export interface Panes {
  transcript: Transcript;
  dialogs: DialogStack;
  completion: Completion;
  composer: Composer;
}

export interface Moment {
  width: number;
  height: number;
  status: AgentStatus;
  /** The messages that wait for the agent to start. */
  held: readonly string[];
  /** How long the agent has been working; undefined while it is idle. */
  busyMs?: number;
}

/** From the top: the transcript, what the agent does or asks, the queue, the completion menu, the editor, the footer. */
export function composeFrame(panes: Panes, { width, height, status, held, busyMs }: Moment): Frame {
  const { transcript, dialogs, completion, composer } = panes;
  // A dialog before the agent starts is the list of conversations, and nothing is starting yet.
  const footer = dialogs.isOpen && !status.info ? [""] : footerLines(status, width);
  const editor = [...(dialogs.hasCaret ? [rule(width)] : composer.lines(width)), ...footer];
  const queue = queueLines(status, held, width);
  const room = Math.max(2, height - editor.length - queue.length - TRANSCRIPT_ROWS - 1);
  const activity = busyMs === undefined ? planLines(status, width) : activityLines(status, busyMs, width);
  const doing = dialogs.isOpen ? dialogs.lines(width, room) : activity;
  const pinned = [...doing, ...queue, ...completion.lines(width, Math.max(2, room - doing.length)), ...editor];

  const visible = transcript.window(width, Math.max(0, height - pinned.length - 1));
  const gap = transcript.isScrolled ? dim("  ↓ More below (PgDn)") : "";
  const all = [...visible, gap, ...pinned];
  // Where the screen is too low for everything, the caret's row stays visible.
  const caretRow = all.findLastIndex((line) => line.includes(CURSOR_MARKER));
  const first = Math.min(caretRow, all.length - height);
  const column = visibleWidth(all[caretRow]?.split(CURSOR_MARKER)[0] ?? "");
  return {
    lines: all.slice(first, first + height).map((marked) => {
      const line = marked.replace(CURSOR_MARKER, "").normalize();
      return visibleWidth(line) > width ? truncateToWidth(line, width, "") : line;
    }),
    cursor: { row: caretRow - first, column: Math.min(column, width - 1) },
  };
}
