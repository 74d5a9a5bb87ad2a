// This file and its static imports are all that the first paint loads. Keep them small.
import { type Frame, Screen } from "./screen";
import { bold, dim, PROMPT, rule } from "./style";
import type { TuiSetting } from "./tui-setting";

function firstFrame({ columns, rows }: Screen): Frame {
  const editor = [rule(columns), PROMPT, rule(columns), dim("  Starting…")];
  const above = Array.from({ length: rows }, (_, row) => (row === 0 ? `  ${bold("akan code")}` : ""));
  return {
    lines: [...above.slice(0, -editor.length), ...editor].slice(-rows),
    cursor: { row: Math.max(0, rows - 3), column: 2 },
  };
}

/** Runs the chat until the user leaves. Keys typed while it loads wait in the terminal, and none is lost. */
export async function runTui(setting: TuiSetting): Promise<number> {
  const screen = new Screen(setting.tty, setting.hasColour);
  let farewell = (): string => "";
  const leave = (): void => {
    screen.close();
    screen.write(farewell());
  };
  // A terminal that has hung up fails every call, and the exit must still go through.
  for (const stream of [setting.tty.stdin, setting.tty.stdout]) stream.on("error", () => undefined);
  // Signals and crashes end here too, before Node prints the error.
  process.once("exit", leave);
  try {
    screen.open();
    screen.paint(firstFrame(screen));
    const chat = new (await import("./chat")).Chat(screen, setting);
    farewell = () => chat.farewell;
    return await chat.run();
  } finally {
    process.off("exit", leave);
    leave();
  }
}
