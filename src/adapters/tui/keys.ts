import type { Environment } from "../../application/ports/processes";
import type { AgentLink } from "./agent-link";
import type { Composer } from "./composer";
import type { DialogStack } from "./dialog-stack";
import { editOutside } from "./external-editor";
import type { Notices } from "./notices";
import type { Outbox } from "./outbox";
import type { PastedImages } from "./pasted-images";
import type { Screen } from "./screen";
import type { Transcript } from "./transcript";

export const KEY_HELP = [
  ["Enter", "Send. During a turn, queue; Enter again steers the turn"],
  ["Ctrl+J", "New line; also Shift+Enter, Alt+Enter, or \\ then Enter"],
  ["Esc", "Close a menu, deny, skip, or stop the turn"],
  ["Shift+Tab", "Switch plan mode. Tab then accepts the plan"],
  ["↑ ↓", "History. ↑ first takes queued messages back"],
  ["PgUp PgDn", "Scroll; also the wheel, Ctrl+Home and Ctrl+End"],
  ["Ctrl+O", "Expand or fold output and diffs"],
  ["Ctrl+G", "Write the message in $EDITOR"],
  ["Ctrl+V", "Paste an image from the clipboard; also Alt+V"],
  ["Ctrl+C", "Clear the text, else stop the turn, else quit"],
  ["@", "Attach a file or a module"],
  ["!command", "Run a shell command. The model sees its output"],
] as const;

/** What each key does, by the key's name. An action that returns false leaves its key to the editor. */
export type KeyActions = Record<string, () => unknown>;

export function transcriptKeys(transcript: Transcript): KeyActions {
  return {
    pageUp: () => transcript.scrollPages(-1),
    pageDown: () => transcript.scrollPages(1),
    "ctrl+home": () => transcript.scrollToStart(),
    "ctrl+end": () => transcript.follow(),
    "ctrl+o": () => transcript.toggle("isExpanded"),
    escape: () => transcript.follow(),
  };
}

/** The keys that stop something: the text being written, a picker, the turn, or the chat. */
export function stoppingKeys(
  link: AgentLink,
  outbox: Outbox,
  composer: Composer,
  dialogs: DialogStack,
  quit: () => void,
): KeyActions {
  return {
    escape: () => link.isBusy && outbox.stopTurn(),
    up: () => composer.isEmpty && outbox.takeBack(),
    "ctrl+d": () => composer.isEmpty && quit(),
    "ctrl+c"() {
      if (!composer.isEmpty) {
        composer.remember(composer.text);
        composer.text = "";
      } else if (dialogs.isExpected) dialogs.press("escape");
      else if (link.isBusy && !outbox.isStopping) outbox.stopTurn();
      else quit();
    },
  };
}

export function planKeys(link: AgentLink, composer: Composer, notices: Notices): KeyActions {
  const hasPlan = (): boolean => link.info?.planMode === true && link.view.status.hasPlan && !link.isBusy;
  return {
    "shift+tab": () => notices.guard(() => link.agent.setPlanMode(!link.info?.planMode)),
    // Tab accepts the plan. A letter or digit could begin a message, and Enter is too often pressed for something else.
    tab: () => composer.isEmpty && hasPlan() && notices.guard(() => link.agent.acceptPlan()),
  };
}

export function imageKeys(images: PastedImages, composer: Composer, notices: Notices): KeyActions {
  const paste = (): unknown => notices.guard(async () => composer.complete(0, `${await images.takeFromClipboard()} `));
  // Windows Terminal keeps Ctrl+V for itself.
  return { "ctrl+v": paste, "alt+v": paste };
}

function suspend(): Promise<void> {
  // The whole group stops, as with the terminal's own Ctrl+Z. The call returns when the shell resumes it.
  if (process.platform !== "win32") process.kill(0, "SIGTSTP");
  return new Promise((resolve) => setTimeout(resolve, 50));
}

/** The keys that redraw the terminal or hand it to another program. */
export function terminalKeys(screen: Screen, composer: Composer, notices: Notices, env: Environment): KeyActions {
  return {
    "ctrl+l": () => screen.invalidate(),
    "ctrl+z": () => notices.guard(() => screen.lend(suspend)),
    "ctrl+g": () =>
      notices.guard(async () => {
        composer.text = await screen.lend(() => editOutside(composer.text, env));
      }),
  };
}
