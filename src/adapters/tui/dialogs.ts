// The dialogs. Each is drawn above the editor, which still takes the keys that the dialog does not use.

import type { UserAnswer, UserQuestion } from "../../domain/agent/events";
import { Composer } from "./composer";
import { type MenuChoice, menuLines, stepped } from "./menu";
import { CURSOR_MARKER, fuzzyFilter, visibleWidth } from "./pi-tui";
import { bold, cyan, dim, PROMPT } from "./style";
import { fit, hang, safe } from "./text";

export type Confirmed = "yes" | "no" | "always";
type Labels = { yes: string; no: string; always?: string };

/** The first key is the one shown. The Hangul letters are what the same keys type in Korean mode. */
const ANSWERS: { answer: Confirmed; keys: [string, ...string[]] }[] = [
  { answer: "yes", keys: ["y", "shift+y", "Y", "ㅛ", "1"] },
  { answer: "no", keys: ["n", "shift+n", "N", "ㅜ", "2"] },
  { answer: "always", keys: ["a", "shift+a", "A", "ㅁ", "3"] },
];
const PICKER_ROWS = 10;

export interface Dialog {
  title: string;
  hints: string[];
  /** Whether the editor's text is the dialog's filter or answer, instead of a message to send. */
  takesText: boolean;
  lines(width: number, height: number, typed: string): string[];
  /** It draws its own line for typing, and the editor is hidden meanwhile. */
  hasCaret?: boolean;
  /** Returns whether it used the key. `sequence` is what the terminal sent for it. */
  press(key: string, typed: string, sequence: string): boolean;
  /** With this, pasted text goes to the dialog instead of the editor. */
  paste?(text: string): void;
  cancel(): void;
}

export function titleLines({ title }: Dialog, width: number): string[] {
  return hang(cyan("? "), safe(title), width, bold);
}

/** Each answer is one key. Enter gives none, since it is too often pressed for something else. Esc answers no. */
export function confirmation(title: string, labels: Labels, done: (answer: Confirmed) => void): Dialog {
  const offered = ANSWERS.filter(({ answer }) => labels[answer] !== undefined);
  const choices = offered.map(({ answer, keys }) => `${cyan(bold(keys[0]))} ${labels[answer]}`);
  const line = `  ${choices.join("   ")}`;
  return {
    title,
    hints: [],
    takesText: false,
    lines: (width) => (visibleWidth(line) <= width ? [line] : choices.map((choice) => fit(`  ${choice}`, width))),
    press(key, typed) {
      const chosen = typed === "" ? offered.find(({ keys }) => keys.includes(key)) : undefined;
      if (chosen) done(chosen.answer);
      return chosen !== undefined;
    },
    cancel: () => done("no"),
  };
}

/**
 * Takes a secret, and shows a dot for each character. It has an editor of its own,
 * since the main one's history, undo and cut buffer would bring the secret back.
 */
export function secretDialog(title: string, done: (secret?: string) => void): Dialog {
  const field = new Composer({ rows: 1 }, (text) => text && done(text));
  return {
    title,
    hints: ["Enter stores", "Esc closes", "typing is hidden"],
    takesText: false,
    hasCaret: true,
    lines: (width) => [PROMPT + "•".repeat(Math.max(0, Math.min([...field.text].length, width - 3))) + CURSOR_MARKER],
    paste: (text) => field.paste(text.trim()),
    press(key, _, sequence) {
      if (key === "ctrl+c") done();
      else field.press(sequence);
      return true;
    },
    cancel: () => done(),
  };
}

export function picker<T extends MenuChoice>(
  title: string,
  choices: T[],
  first: number,
  done: (chosen?: T) => void,
): Dialog {
  let [filter, shown, selected] = ["", choices, Math.max(0, first)];
  const narrow = (typed: string): void => {
    if (typed === filter) return;
    [filter, selected] = [typed, 0];
    shown = fuzzyFilter(choices, typed, ({ label }) => label);
  };
  return {
    title,
    hints: ["Enter picks", "Esc closes", "type to filter"],
    takesText: true,
    lines(width, height, typed) {
      narrow(typed);
      return shown.length > 0
        ? menuLines(shown, selected, width, Math.min(height, PICKER_ROWS))
        : [dim("  Nothing matches.")];
    },
    press(key, typed) {
      narrow(typed);
      const next = stepped(key, selected, shown.length);
      selected = next ?? selected;
      if (key === "enter" && shown[selected]) done(shown[selected]);
      return next !== undefined || key === "enter";
    },
    cancel: () => done(),
  };
}

export function questionDialog(question: UserQuestion, done: (answer: UserAnswer) => void): Dialog {
  const { prompt, options = [], multiSelect, freeText } = question;
  const takesText = freeText === true || options.length === 0;
  const ticked = new Set<number>();
  let selected = Math.max(
    0,
    options.findIndex(({ recommended }) => recommended),
  );
  const keysAt = (places: number[]): string[] => options.filter((_, at) => places.includes(at)).map(({ key }) => key);
  const answer = (typed: string): UserAnswer | undefined => {
    if (typed !== "") return { keys: keysAt([...ticked]), text: typed };
    return options.length > 0 ? { keys: keysAt(ticked.size > 0 ? [...ticked] : [selected]) } : undefined;
  };
  return {
    title: prompt,
    hints: [
      ...(multiSelect ? ["Space ticks"] : []),
      options.length > 0 ? "Enter picks" : "Type an answer",
      "Esc skips",
      ...(takesText && options.length > 0 ? ["or type an answer"] : []),
    ],
    takesText,
    lines(width, height, typed) {
      const choices = options.map(({ label, recommended }, at) => ({
        label: `${multiSelect ? (ticked.has(at) ? "[x] " : "[ ] ") : ""}${label}`,
        detail: recommended ? "recommended" : undefined,
      }));
      // Every detail gets the room of the longest, so that the list stays still under the arrow keys.
      const details = options.map(({ detail }) => (detail ? hang("    ", safe(detail), width, dim).slice(0, 3) : []));
      const room = Math.max(0, ...details.map(({ length }) => length));
      const detail = Array.from({ length: room }, (_, row) => details[selected]?.[row] ?? "");
      const menu = menuLines(choices, selected, width, Math.max(2, height - room));
      return [
        ...(typed === "" || multiSelect ? menu : menu.map((line) => dim(safe(line).replace("❯", " ")))),
        ...detail,
      ];
    },
    press(key, typed) {
      if (key === "enter" && (takesText || typed === "")) {
        const given = answer(typed.trim());
        if (given) done(given);
        return true;
      }
      if (typed !== "") return false;
      const next = stepped(key, selected, options.length);
      selected = next ?? selected;
      const ticks = multiSelect === true && key === "space";
      if (ticks && !ticked.delete(selected)) ticked.add(selected);
      return next !== undefined || ticks;
    },
    cancel: () => done({}),
  };
}
