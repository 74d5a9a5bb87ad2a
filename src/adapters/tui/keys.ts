import type { Chat } from "./chat";
import { editOutside } from "./external-editor";

export const KEY_HELP = [
  ["Enter", "Send. During a turn, queue; Enter again steers the turn"],
  ["Ctrl+J", "New line; also Shift+Enter, Alt+Enter, or \\ then Enter"],
  ["Esc", "Close a menu, deny, skip, or stop the turn"],
  ["↑ ↓", "History. ↑ first takes queued messages back"],
  ["PgUp PgDn", "Scroll; also the wheel, Ctrl+Home and Ctrl+End"],
  ["Ctrl+O", "Expand or fold output and diffs"],
  ["Ctrl+G", "Write the message in $EDITOR"],
  ["Ctrl+C", "Clear the text, else stop the turn, else quit"],
  ["@", "Attach a file or a module"],
  ["!command", "Run a shell command. The model sees its output"],
] as const;

/** Returns false to leave the key to the editor. */
type Action = (chat: Chat) => unknown;

function interrupt(chat: Chat): void {
  const { composer, dialogs, link } = chat;
  if (!composer.isEmpty) {
    composer.remember(composer.text);
    composer.text = "";
  } else if (dialogs.isExpected) dialogs.press("escape");
  else if (link.isBusy && !chat.isStopping) chat.stop();
  else chat.quit();
}

function suspend(): Promise<void> {
  // The whole group stops, as with the terminal's own Ctrl+Z. The call returns when the shell resumes it.
  if (process.platform !== "win32") process.kill(0, "SIGTSTP");
  return new Promise((resolve) => setTimeout(resolve, 50));
}

export const KEY_ACTIONS = new Map<string, Action>([
  ["escape", (chat) => (chat.link.isBusy ? chat.stop() : chat.transcript.follow())],
  ["ctrl+c", interrupt],
  ["ctrl+d", (chat) => chat.composer.isEmpty && chat.quit()],
  ["up", (chat) => chat.composer.isEmpty && chat.takeBack()],
  ["pageUp", ({ transcript }) => transcript.scrollPages(-1)],
  ["pageDown", ({ transcript }) => transcript.scrollPages(1)],
  ["ctrl+home", ({ transcript }) => transcript.scrollToStart()],
  ["ctrl+end", ({ transcript }) => transcript.follow()],
  ["ctrl+o", ({ transcript }) => transcript.toggle("isExpanded")],
  ["ctrl+l", ({ screen }) => screen.forget()],
  ["ctrl+z", (chat) => chat.guard(() => chat.screen.lend(suspend))],
  [
    "ctrl+g",
    (chat) =>
      chat.guard(async () => {
        const { screen, composer, setting } = chat;
        composer.text = await screen.lend(() => editOutside(composer.text, setting.env));
      }),
  ],
]);
