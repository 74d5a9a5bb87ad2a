import { withoutLoneCr } from "../../domain/text/lines";
import { printable } from "../../domain/text/printable";
import { CURSOR_MARKER, Editor, type TUI } from "./pi-tui";
import type { Screen } from "./screen";
import { dim, PROMPT, plain } from "./style";

/** The editor would turn a tab into spaces, which changes pasted code. This stands in for it until it is sent. */
const TAB = "⇥";
const BACKSPACE = "\x7f";
/** The editor cannot wrap to fewer columns than a Hangul syllable and the caret need. */
const NARROWEST = 3;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the editor draws a caret in reverse video
const DRAWN_CARET = /\x1b\[7m|\x1b\[0m/g;

function editable(text: string): string {
  return printable(withoutLoneCr(text)).replaceAll("\t", TAB);
}

/** The multi-line editor. */
export class Composer {
  private readonly editor: Editor;

  constructor(screen: Pick<Screen, "rows">, onSubmit: (text: string) => void) {
    // The editor reads only the height from its host. It asks for a redraw only for its own completion, which is unused.
    const host = { terminal: screen, requestRender: () => undefined } as unknown as TUI;
    const selectList = { selectedPrefix: plain, selectedText: plain, description: dim, scrollInfo: dim, noMatch: dim };
    this.editor = new Editor(host, { borderColor: plain, selectList });
    this.editor.focused = true;
    this.editor.onSubmit = (text) => onSubmit(text.replaceAll(TAB, "\t"));
  }

  get isEmpty(): boolean {
    return this.editor.getText() === "";
  }

  /** The text, with folded pastes expanded. */
  get text(): string {
    return this.editor.getExpandedText().replaceAll(TAB, "\t");
  }

  set text(text: string) {
    this.editor.setText(editable(text));
  }

  get beforeCaret(): string {
    const { line, col } = this.editor.getCursor();
    const lines = this.editor.getLines();
    return [...lines.slice(0, line), lines[line]?.slice(0, col)].join("\n");
  }

  press(key: string): void {
    this.editor.handleInput(key);
  }

  paste(text: string): void {
    this.editor.handleInput(`\x1b[200~${editable(text)}\x1b[201~`);
  }

  /** Replaces the last `length` characters before the caret. */
  complete(length: number, text: string): void {
    const start = this.editor.getCursor().col - length;
    while (this.editor.getCursor().col > start) this.editor.handleInput(BACKSPACE);
    this.editor.insertTextAtCursor(editable(text));
  }

  /** Keeps a text for ↑, less any key that was typed after `/login`. */
  remember(text: string): void {
    this.editor.addToHistory(editable(text.replace(/^\s*\/login\s.*/s, "/login")));
  }

  /** The text between two rules, with `CURSOR_MARKER` at the caret. */
  lines(width: number): string[] {
    const lines = this.editor.render(Math.max(NARROWEST, width - 2));
    return lines.map((line, at) => {
      if (at === 0 || at === lines.length - 1) return dim(`──${line}`);
      return (
        (at === 1 ? PROMPT : "  ") + (line.includes(CURSOR_MARKER) ? line.replace(DRAWN_CARET, "") : line).trimEnd()
      );
    });
  }
}
