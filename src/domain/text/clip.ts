const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

/** The longest start of the text that fits, cut between characters. */
export function headBytes(text: string, bytes: number): string {
  return text.length * 3 <= bytes ? text : text.slice(0, encoder.encodeInto(text, new Uint8Array(bytes)).read);
}

/** The longest end of the text that fits, cut between characters. */
export function tailBytes(text: string, bytes: number): string {
  const encoded = encoder.encode(text.slice(-bytes - 1));
  let start = Math.max(0, encoded.length - bytes);
  while (((encoded[start] ?? 0) & 0xc0) === 0x80) start++;
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(encoded.subarray(start));
}

/** At most `length` characters, ending in an ellipsis where some were cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}
