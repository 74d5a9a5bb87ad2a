import { CURSOR_MARKER, truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import type { Chat } from "./chat";
import type { Frame } from "./screen";
import { activityLines, footerLines, queueLines } from "./status-lines";
import { dim } from "./style";

/** What a dialog leaves of the transcript, where the screen allows. */
const TRANSCRIPT_ROWS = 3;

/** From the top: the transcript, what the agent does or asks, the queue, the completion menu, the editor, the footer. */
export function layOut(chat: Chat, busyMs: number | undefined): Frame {
  const { screen, transcript, dialogs } = chat;
  const { columns: width, rows: height } = screen;
  const { status } = chat.link.view;
  const editor = [...chat.composer.lines(width), ...footerLines(status, width)];
  const queue = queueLines(status, chat.held, width);
  const room = Math.max(2, height - editor.length - queue.length - TRANSCRIPT_ROWS - 1);
  const asked = dialogs.lines(width, room);
  const doing = dialogs.isOpen || busyMs === undefined ? asked : activityLines(status, busyMs, width);
  const pinned = [...doing, ...queue, ...chat.completion.lines(width, Math.max(2, room - doing.length)), ...editor];

  const visible = transcript.window(width, Math.max(0, height - pinned.length - 1));
  const gap = transcript.isScrolled ? dim("  ↓ More below (PgDn)") : "";
  const all = [...visible, gap, ...pinned];
  // On a screen too low for everything, the caret's row is the last to go.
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
