import type { Composer } from "./composer";
import { type Dialog, picker, titleLines } from "./dialogs";
import type { MenuChoice } from "./menu";
import type { Redraw } from "./redraw";
import { dim } from "./style";
import { fit, fitParts } from "./text";

/** A key that comes sooner than this after a question appears was meant for the editor. */
const READING_MS = 300;

interface Open {
  dialog: Dialog;
  /** The user opened it, so it takes keys at once. */
  isExpected: boolean;
}

/** Shows one dialog at a time, and keeps keys that were meant for the editor away from it. */
export class DialogStack {
  private open: Open[] = [];
  private shownAt = 0;
  /** The editor holds a message that was begun before the dialog came. */
  private hasDraft = false;

  constructor(
    private readonly composer: Composer,
    private readonly redraw: Redraw,
    private readonly now: () => number,
  ) {}

  get isOpen(): boolean {
    return this.open.length > 0;
  }

  /** Whether the user opened the dialog that is shown. */
  get isExpected(): boolean {
    return this.open[0]?.isExpected === true;
  }

  get hasCaret(): boolean {
    return this.open[0]?.dialog.hasCaret === true;
  }

  get takesText(): boolean {
    return this.open[0]?.dialog.takesText === true && !this.isBehindDraft;
  }

  /** Resolves when it is answered. `signal` takes it away unanswered. */
  ask<T>(make: (done: (value: T) => void) => Dialog, isExpected = false, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve) => {
      const dialog = make((value) => {
        if (this.takesText) this.composer.text = "";
        this.remove(dialog);
        resolve(value);
      });
      signal?.addEventListener("abort", () => this.remove(dialog));
      if (isExpected) this.open.unshift({ dialog, isExpected });
      else this.open.push({ dialog, isExpected });
      if (this.open[0]?.dialog === dialog) this.showNext();
    });
  }

  /** Resolves to the chosen one, or to undefined after Esc. */
  pick<T extends MenuChoice>(title: string, choices: T[], first = 0): Promise<T | undefined> {
    return this.ask<T | undefined>((done) => picker(title, choices, first, done), true);
  }

  /** Returns whether the open dialog took the text. */
  paste(text: string): boolean {
    const dialog = this.open[0]?.dialog;
    dialog?.paste?.(text);
    return dialog?.paste !== undefined;
  }

  press(key: string, sequence = ""): boolean {
    const [top] = this.open;
    if (!top) return false;
    if (key === "escape") {
      top.dialog.cancel();
      return true;
    }
    if (this.isBehindDraft) return false;
    if (top.isExpected || this.now() - this.shownAt >= READING_MS)
      return top.dialog.press(key, this.composer.text, sequence);
    // The key goes to the editor, and the keys after it follow until that text is sent or cleared.
    this.hasDraft = true;
    return false;
  }

  lines(width: number, height: number): string[] {
    const dialog = this.open[0]?.dialog;
    if (!dialog) return [];
    const isBlocked = this.isBehindDraft || (!dialog.takesText && !dialog.hasCaret && !this.composer.isEmpty);
    const hints = isBlocked ? ["Send or clear your text to answer"] : dialog.hints;
    const whole = titleLines(dialog, width);
    const title = whole.slice(0, Math.max(1, height - 4));
    if (title.length < whole.length) title.push(`${fit(title.pop() ?? "", width - 2)} …`);
    return [
      ...title,
      ...dialog.lines(width, Math.max(1, height - title.length - 1), this.takesText ? this.composer.text : ""),
      ...(hints.length > 0 ? [`  ${dim(fitParts(hints, width - 2))}`] : []),
    ];
  }

  private get isBehindDraft(): boolean {
    this.hasDraft &&= !this.composer.isEmpty;
    return this.hasDraft && !this.hasCaret;
  }

  private remove(dialog: Dialog): void {
    const wasShown = this.open[0]?.dialog === dialog;
    this.open = this.open.filter((open) => open.dialog !== dialog);
    if (wasShown) this.showNext();
  }

  private showNext(): void {
    this.shownAt = this.now();
    this.hasDraft = !this.composer.isEmpty;
    this.redraw.soon();
  }
}
