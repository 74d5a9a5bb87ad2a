// Finds private keys by their PEM form, in any text.
import { type Credential, credential } from "./credentials";

export type Offsets = [start: number, end: number];

/** Every private key's first line holds this. */
export const KEY_MARK = "PRIVATE KEY";

const HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** In a diff, a dash starts each line of a key that was removed. */
const PLAIN_BODY = /^(?:[A-Za-z0-9+/=\s]|\\[nr]|(?<=\n)-){40,}/;
/** A line without its indentation or a diff's `+` or `-`. */
const LINE_CONTENT = /[^\s+-][^\r\n]*/g;
/** The `n` of an escaped line end is no part of the data. */
const BASE64_RUN = /(?!(?<=\\)[nr])[A-Za-z0-9+/=]{16,}/g;
const FULL_LINE_LENGTH = 40;
/** Room for what stands between two lines of a key: quotes, comment marks, or a path and a line number. */
const LONGEST_GAP = 200;

/** Tells base64 data from paths, camel-case names and hex hashes, which use the same characters. */
function looksLikeData(run: string): boolean {
  return /\d[A-Za-z]|[A-Z]{2}/.test(run) && !/^[\da-f]+$/.test(run);
}

/** The parts of a text that could be lines of a key. Without the key's first line, nothing tells whether they are. */
export function possibleKeyLines(text: string): string[] {
  return text.match(BASE64_RUN)?.filter(looksLikeData) ?? [];
}

/** `body` runs from a key's first line to its last, or to the end of the text where it is not `isClosed`. */
function spansInBody(body: string, isClosed: boolean): Offsets[] {
  const plain = PLAIN_BODY.exec(body)?.[0] ?? "";
  const spans = Array.from(plain.matchAll(LINE_CONTENT), ({ 0: line, index }): Offsets => [index, index + line.length]);
  // In source code each line has quotes or a comment mark around it.
  let reached = plain.length;
  let shortRuns: Offsets[] = [];
  for (const { 0: run, index } of body.matchAll(BASE64_RUN)) {
    if (index < plain.length) continue;
    if (index - reached > LONGEST_GAP) break;
    const span: Offsets = [index, index + run.length];
    if (run.length < FULL_LINE_LENGTH || !looksLikeData(run)) shortRuns.push(span);
    else {
      spans.push(span);
      [reached, shortRuns] = [span[1], []];
    }
  }
  // Only a key's last line is short, so short runs count only after the last full line of a closed key.
  return isClosed && spans.length > 0 ? [...spans, ...shortRuns] : spans;
}

/** Where the lines of private keys stand, in order. */
export function privateKeySpans(text: string): Offsets[] {
  return [...text.matchAll(HEADER)].flatMap(({ 0: header, index }) => {
    const from = index + header.length;
    const to = text.indexOf("-----", from);
    const isClosed = to !== -1 && /^-{5,6}END/.test(text.slice(to, to + 9));
    const body = text.slice(from, to === -1 ? undefined : to);
    return spansInBody(body, isClosed).map(([start, end]): Offsets => [from + start, from + end]);
  });
}

/** Each line of the private keys in a text, so that it can be masked where it stands alone. */
export function privateKeyLines(text: string): Credential[] {
  return privateKeySpans(text)
    .flatMap(([start, end]) => text.slice(start, end).match(BASE64_RUN) ?? [])
    .map((line) => credential("key", line));
}
