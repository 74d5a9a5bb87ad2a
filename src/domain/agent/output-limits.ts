import { LIMITS } from "../limits";
import { headBytes, tailBytes } from "../text/clip";

/** Room for the note that says what is missing. */
const BYTES = LIMITS.toolResultBytes - 400;
const LINES = LIMITS.toolResultLines - 2;

export interface Cut {
  text: string;
  /** Whole lines kept; 0 where one line alone was too long. */
  lines: number;
  isCut: boolean;
}

export function keepHead(text: string): Cut {
  const head = headBytes(text, BYTES);
  const lines = head.split("\n");
  if (head.length === text.length && lines.length <= LINES) return { text, lines: lines.length, isCut: false };
  const whole = lines.slice(0, Math.min(LINES, lines.length - 1));
  return { text: whole.length > 0 ? whole.join("\n") : head, lines: whole.length, isCut: true };
}

export function keepTail(text: string): Cut {
  const tail = tailBytes(text, BYTES);
  const lines = tail.split("\n");
  if (tail.length === text.length && lines.length <= LINES) return { text, lines: lines.length, isCut: false };
  const whole = lines.slice(Math.max(1, lines.length - LINES));
  return { text: whole.length > 0 ? whole.join("\n") : tail, lines: whole.length, isCut: true };
}

/** The last guard, for a result whose tool did not keep to the limit itself. */
export function withinLimit(text: string): string {
  const fits =
    headBytes(text, LIMITS.toolResultBytes).length === text.length &&
    text.split("\n", LIMITS.toolResultLines + 1).length <= LIMITS.toolResultLines;
  if (fits) return text;
  const { text: head } = keepHead(text);
  return `${head}\n[Cut here: ${text.length - head.length} more characters. Ask for less at a time.]`;
}
