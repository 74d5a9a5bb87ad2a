// Finds secrets in escaped or encoded form. Few secrets need escapes, so their escaped forms are listed and searched
// for. Little text is base64 or hex, so such text is decoded and then searched.

const NEEDS_NO_ESCAPE = /^[\w.-]*$/;
/** Tools wrap base64 and hex over several lines. Set its `lastIndex` to a line's end, to ask whether the data may go on. */
export const AFTER_WRAPPED_LINE = /(?<=[\w+/-]{40})/y;
const BASE64_RUN = /(?<![\w+/-])(?:(?:[\w+/-]{40,}\r?\n)+[\w+/-]*|[\w+/-]{11,})=*/g;
const HEX_DIGITS = /[0-9a-f]{16,}/gi;
const SPACED_HEX_RUN = /\b[0-9a-f]{2}(?:(?:[ :]|\r?\n ?)[0-9a-f]{2}\b){7,}/gi;

/** The value's UTF-8 bytes, one character each, which is the form that decoding base64 or hex gives. */
function asBytes(value: string): string {
  return Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join("");
}

/** The forms of a value when it is URL-encoded, form-encoded, JSON-escaped or read as UTF-8 bytes. */
export function escapedForms(written: string): string[] {
  if (NEEDS_NO_ESCAPE.test(written)) return [written];
  const value = written.toWellFormed();
  const url = encodeURIComponent(value);
  const json = JSON.stringify(value).slice(1, -1);
  const forms = [
    written,
    url,
    url.replace(/%../g, (code) => code.toLowerCase()),
    url.replaceAll("%20", "+").replace(/[!'()~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`),
    json,
    json.replaceAll("/", "\\/"),
    json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  ];
  return [...new Set(/[^\0-~]/.test(value) ? [...forms, asBytes(value)] : forms)];
}

function fromHex(digits: string): string {
  return digits.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)));
}

/** A run may start with letters that are no part of the data, so each offset is tried. */
function* decodings(run: string): Iterable<string> {
  const data = run.replace(/[\s=]/g, "").replaceAll("-", "+").replaceAll("_", "/");
  for (let offset = 0; offset < 4; offset++) {
    const aligned = data.slice(offset);
    yield atob(aligned.length % 4 === 1 ? aligned.slice(0, -1) : aligned);
  }
  for (const digits of data.match(HEX_DIGITS) ?? []) yield* [fromHex(digits), fromHex(digits.slice(1))];
}

/** Reports each run of base64 or hex that can hold `shortest` bytes, and whose bytes `holdsSecret` accepts. */
export function findEncoded(
  text: string,
  shortest: number,
  holdsSecret: (bytes: string) => boolean,
  found: (start: number, end: number) => void,
): void {
  const isLongEnough = (run: string): boolean => run.length * 3 >= shortest * 4;
  if (!isLongEnough(text)) return;
  const holdsAny = (run: string): boolean => isLongEnough(run) && [...decodings(run)].some(holdsSecret);
  // Nearly every run is a path or a name, so all are ruled out together before any is tried alone.
  if (holdsAny([...new Set(text.match(BASE64_RUN))].filter(isLongEnough).join("/"))) {
    for (const { 0: run, index } of text.matchAll(BASE64_RUN)) if (holdsAny(run)) found(index, index + run.length);
  }
  for (const { 0: run, index } of text.matchAll(SPACED_HEX_RUN)) {
    if (holdsSecret(fromHex(run.replace(/[\s:]/g, "")))) found(index, index + run.length);
  }
}
