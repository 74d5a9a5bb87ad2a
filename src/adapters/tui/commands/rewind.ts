import { clip } from "../../../domain/text/clip";
import type { AgentLink } from "../agent-link";
import type { Composer } from "../composer";
import type { DialogStack } from "../dialog-stack";
import { age } from "../text";
import type { ChatCommand } from "./command";

const LABEL_LENGTH = 200;

export function rewindCommand(
  link: AgentLink,
  dialogs: DialogStack,
  composer: Composer,
  now: () => number,
): ChatCommand {
  async function rewind(): Promise<string | undefined> {
    const choices = link.agent.lookups
      .rewindPoints()
      .map(({ entryId, text, timestamp }) => ({
        entryId,
        label: clip(text.trim(), LABEL_LENGTH) || "(an image)",
        detail: age(now() - new Date(timestamp).getTime()),
      }))
      .reverse();
    if (choices.length === 0) return "There is no prompt to go back to.";
    const chosen = await dialogs.pick(
      "Go back to before which prompt? Its file changes and later ones are undone.",
      choices,
    );
    if (!chosen) return undefined;
    const { text } = await link.redrawAfter(() => link.agent.rewind(chosen.entryId));
    composer.text = [text, composer.text].filter(Boolean).join("\n");
    return undefined;
  }

  return { name: "rewind", summary: "Go back to an earlier prompt, files included", needsIdle: true, run: rewind };
}
