import { setTimeout } from "node:timers/promises";
import xterm from "@xterm/headless";

const PATIENCE_MS = 60_000;

export const KEYS = {
  enter: "\r",
  escape: "\x1b",
  tab: "\t",
  up: "\x1b[A",
  down: "\x1b[B",
  left: "\x1b[D",
  pageUp: "\x1b[5~",
  pageDown: "\x1b[6~",
  wheelUp: "\x1b[<64;1;1M",
  ctrl: (letter: string) => String.fromCharCode(letter.charCodeAt(0) - 96),
  paste: (text: string) => `\x1b[200~${text}\x1b[201~`,
};

/** A terminal emulator that shows what a person would see of a program's output. */
export function headlessTerminal(columns = 80, rows = 24) {
  const emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  let output = "";
  const lines = () =>
    Array.from({ length: emulator.rows }, (_, row) => {
      const buffer = emulator.buffer.active;
      return (buffer.getLine(buffer.baseY + row)?.translateToString(true, 0, emulator.cols) ?? "").trimEnd();
    });
  const text = () => lines().join("\n");

  async function until(isReached: () => boolean, what = String(isReached)): Promise<string> {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(5)) {
      await new Promise<void>((parsed) => emulator.write("", parsed));
      // A frame may arrive in pieces.
      if (!emulator.modes.synchronizedOutputMode && isReached()) return text();
    }
    throw new Error(`The screen never reached: ${what}\n${text()}`);
  }

  return {
    emulator,
    lines,
    until,
    write(data: string) {
      output += data;
      emulator.write(data);
    },
    /** Every byte so far. */
    output: () => output,
    cursor: () => ({ row: emulator.buffer.active.cursorY, column: emulator.buffer.active.cursorX }),
    /** Waits for a text to be on the screen, and gives the screen. */
    sees: (wanted: string | RegExp) =>
      until(() => (typeof wanted === "string" ? text().includes(wanted) : wanted.test(text())), String(wanted)),
    loses: (unwanted: string) => until(() => !text().includes(unwanted), `no ${unwanted}`),
    /** The cell at which a text starts. Only ASCII may stand before it in its row. */
    cellAt(wanted: string) {
      const row = lines().findIndex((line) => line.includes(wanted));
      return emulator.buffer.active.getLine(row)?.getCell(lines()[row]?.indexOf(wanted) ?? 0);
    },
  };
}
