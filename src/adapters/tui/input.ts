import { parseKey, StdinBuffer } from "./pi-tui";
import type { Tty } from "./screen";

const ESCAPE = "\x1b";
const MOUSE_REPORT = `${ESCAPE}[<`;
const WHEEL_STEPS: Record<number, number> = { 64: -1, 65: 1 };
const NEW_LINE_KEYS = ["ctrl+j", "shift+enter", "alt+enter"];

export interface Key {
  /** Such as `enter`, `ctrl+o` or `가`. */
  name: string;
  /** What the editor is given. */
  sequence: string;
}

export interface InputHandler {
  key(key: Key): void;
  paste(text: string): void;
  wheel(step: number): void;
  /** Called after each chunk of input, so that the screen is drawn once for all its keys. */
  settled(): void;
}

function keysOf(sequence: string): Key[] {
  // Esc and a quick next key look like Alt and that key, but nobody types Alt+가 or Alt+Esc.
  const isTwoKeys =
    sequence.length === 2 && sequence[0] === ESCAPE && (sequence[1] === ESCAPE || sequence > "\x1b\x80");
  if (isTwoKeys) return [...sequence].flatMap(keysOf);
  const name = parseKey(sequence) ?? sequence;
  return [sequence === "\n" || NEW_LINE_KEYS.includes(name) ? { name: "newLine", sequence: "\n" } : { name, sequence }];
}

/** Splits what the terminal sends into keys, pastes and turns of the wheel. Returns a function that stops reading. */
export function readInput(stdin: Tty["stdin"], handler: InputHandler): () => void {
  const buffer = new StdinBuffer();
  let isInChunk = false;
  buffer.on("paste", handler.paste);
  buffer.on("data", (sequence) => {
    if (sequence.startsWith(MOUSE_REPORT)) {
      const step = WHEEL_STEPS[Number.parseInt(sequence.slice(MOUSE_REPORT.length), 10)];
      if (step) handler.wheel(step);
    } else for (const key of keysOf(sequence)) handler.key(key);
    // A lone Esc arrives from the buffer's timer, outside any chunk, since it could have started a sequence.
    if (!isInChunk) handler.settled();
  });
  const onData = (chunk: string): void => {
    isInChunk = true;
    buffer.process(chunk);
    isInChunk = false;
    handler.settled();
  };
  stdin.setEncoding("utf8").on("data", onData);
  return () => {
    buffer.destroy();
    stdin.off("data", onData);
  };
}
