import { printable } from "../../../domain/text/printable";
import type { AgentLink } from "../agent-link";
import { listBlock } from "../blocks/messages";
import { KEY_HELP } from "../keys";
import type { Screen } from "../screen";
import type { Transcript } from "../transcript";
import type { ChatCommand } from "./command";

/** Puts `/help`, which lists them all, before the commands. */
export function withHelp(transcript: Transcript, others: readonly ChatCommand[]): ChatCommand[] {
  function help(): void {
    const usages = commands.map(({ name, argument = "", summary }) => [`/${name} ${argument}`, summary] as const);
    transcript.present(listBlock("Keys", KEY_HELP));
    transcript.add(listBlock("Commands", usages));
  }
  const commands: ChatCommand[] = [{ name: "help", summary: "List the keys and commands", run: help }, ...others];
  return commands;
}

/** The commands that change only the screen. */
export function screenCommands(link: AgentLink, transcript: Transcript, screen: Screen): ChatCommand[] {
  return [
    {
      name: "thinking",
      summary: "Show or hide the model's reasoning",
      run() {
        transcript.toggle("showsThinking");
        return `Reasoning is ${transcript.detail.showsThinking ? "shown" : "hidden"}.`;
      },
    },
    {
      name: "copy",
      summary: "Copy the last reply",
      run() {
        const { lastReply } = link.view;
        if (lastReply === undefined) return "There is no reply yet.";
        screen.copy(printable(lastReply));
        return "The last reply was sent to the terminal's clipboard.";
      },
    },
    {
      name: "mouse",
      summary: "Switch the mouse between scrolling and selecting",
      run: () => (screen.toggleMouse() ? "The wheel scrolls." : "The mouse selects text. PgUp and PgDn scroll."),
    },
    { name: "clear", summary: "Clear the screen; the model forgets nothing", run: () => transcript.clear() },
  ];
}
