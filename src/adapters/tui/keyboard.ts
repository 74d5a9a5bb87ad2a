import type { Completion } from "./completion";
import type { Composer } from "./composer";
import type { DialogStack } from "./dialog-stack";
import type { Key } from "./input";
import type { KeyActions } from "./keys";

/** Offers each key to the completion menu, the open dialog, the key actions and the editor, in that order. */
export class Keyboard {
  constructor(
    private readonly completion: Completion,
    private readonly dialogs: DialogStack,
    private readonly actions: readonly KeyActions[],
    private readonly composer: Composer,
  ) {}

  press({ name, sequence }: Key): void {
    const { completion, dialogs, composer } = this;
    if (completion.press(name) || dialogs.press(name, sequence)) return;
    const before = composer.text;
    if (!this.actions.some((keys) => Object.hasOwn(keys, name) && keys[name]?.() !== false)) composer.press(sequence);
    // A command that comes back from the history must not open a menu, which would take the next ↑.
    if (composer.text !== before && !dialogs.takesText && name !== "up" && name !== "down") completion.update();
    else completion.close();
  }

  paste(text: string): void {
    if (!this.dialogs.paste(text)) this.composer.paste(text);
    this.completion.close();
  }
}
