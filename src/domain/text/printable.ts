// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes begin with a control character
const COLOUR_CODES = /\x1b\[[0-9;]*m/g;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what must not reach a terminal
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export function withoutColours(text: string): string {
  return text.replace(COLOUR_CODES, "");
}

/** Text that cannot drive a terminal: colours are dropped and other controls are shown as symbols. */
export function printable(text: string): string {
  return withoutColours(text)
    .replaceAll("\r\n", "\n")
    .replace(CONTROLS, (control) => (control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\uFFFD"));
}
