// These use the terminal's own palette and no backgrounds, so they suit both light and dark themes.
export type Style = (text: string) => string;

const sgr =
  (on: number, off: number): Style =>
  (text) =>
    `\x1b[${on}m${text}\x1b[${off}m`;

export const plain: Style = (text) => text;
export const bold = sgr(1, 22);
export const dim = sgr(2, 22);
export const italic = sgr(3, 23);
export const underline = sgr(4, 24);
export const struck = sgr(9, 29);
export const red = sgr(31, 39);
export const green = sgr(32, 39);
/** For marks only. Yellow words are hard to read on white. */
export const yellow = sgr(33, 39);
export const magenta = sgr(35, 39);
export const cyan = sgr(36, 39);

export const PROMPT = cyan("› ");

export function rule(width: number): string {
  return dim("─".repeat(Math.max(0, width)));
}
