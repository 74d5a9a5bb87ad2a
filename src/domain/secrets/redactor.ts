import { Failure } from "../failure";
import { isObject } from "../json";
import { clip } from "../text/clip";
import type { Credential } from "./credentials";
import { escapedForms, findEncoded } from "./encodings";
import { Matcher } from "./matcher";
import { type Offsets, privateKeyLines, privateKeySpans } from "./private-keys";
import { PEM_START, RedactingStream } from "./redacting-stream";

export const MASK = "[akan:masked]";

const COMPLAINT_LENGTH = 1000;
/** Output is often clipped, so the start of a secret counts too, from this length on. */
const PART_LENGTH = 24;
const ASSIGNED_TO = /(?<=(?:([\w.-]{1,80})["']?[ \t]{0,40}[:=][ \t]{0,40}|--([\w-]{1,80}) )["']?)/y;
const AFTER_URL_USER = /(?<=:\/\/[^\s:/@]{0,100}:)/y;
const PASSWORD_NAME = /(password|passwd|passphrase)$/i;
const WORD_CHARACTER = /\w/;

/** Korean may be stored composed in one place and decomposed in another. */
function spellings(value: string): string[] {
  return /[^\0-~]/.test(value) ? [...new Set([value, value.normalize("NFC"), value.normalize("NFD")])] : [value];
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Spans that overlap get one mask, so that no end of a secret shows beside another. */
function withMasks(text: string, spans: Offsets[]): string {
  let masked = "";
  let done = 0;
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (start >= done) masked += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return masked + text.slice(done);
}

function stringsIn(value: unknown, found: Set<string>): Set<string> {
  if (typeof value === "string") found.add(value);
  else if (Array.isArray(value)) for (let at = 0; at < value.length; at++) stringsIn(value[at], found);
  else if (isObject(value)) for (const key in value) stringsIn(value[key], found);
  return found;
}

/** Always a copy, so that a stored event does not change with the object that it was made from. */
function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change)) as T;
  if (!isObject(value)) return value;
  const copy = { ...value } as Record<string, unknown>;
  for (const key of Object.keys(copy)) copy[key] = mapStrings(copy[key], change);
  return copy as T;
}

/** Masks known credentials, and any private key, in time that is linear in the text. */
export class Redactor {
  // These are `#` fields, so that logging or serialising a redactor shows no secret.
  readonly #anywhere: Matcher;
  readonly #weak: Matcher;
  /**
   * For each value that is too short or plain to mask anywhere: the names whose assignments are masked, or `true` if it
   * is masked as a whole word.
   */
  readonly #weakUses = new Map<string, Set<string> | true>();

  constructor(credentials: Iterable<Credential>) {
    const strong: string[] = [];
    for (const { name, value, reach } of credentials) {
      for (const spelling of spellings(value)) {
        if (reach === "anywhere") strong.push(...escapedForms(spelling));
        else this.addWeak(spelling, reach === "word" || name);
      }
    }
    this.#anywhere = new Matcher(strong);
    this.#weak = new Matcher([...this.#weakUses.keys()]);
  }

  text(text: string): string {
    return this.mask(text, "");
  }

  /** Masks every string in a JSON value. */
  value<T>(value: T): T {
    if (typeof value === "string") return this.text(value) as T;
    return mapStrings(value, this.isClean(value) ? (text) => text : (text) => this.text(text));
  }

  /** The same for a value that is only printed, and so needs no copy where it holds no secret. */
  printed<T>(value: T): T {
    return this.isClean(value) ? value : mapStrings(value, (text) => this.text(text));
  }

  /** Masks all that a thrown value can show: its message, its stack, its fields and its causes. It keeps its class. */
  error<T>(error: T, seen = new Set<unknown>()): T {
    if (typeof error === "string") return this.text(error) as T;
    if (typeof error !== "object" || error === null || ArrayBuffer.isView(error) || seen.has(error)) return error;
    seen.add(error);
    for (const key of Object.getOwnPropertyNames(error))
      Reflect.set(error, key, this.error(Reflect.get(error, key), seen));
    return error;
  }

  /** Masks before it cuts, since half a secret is not recognised. */
  clipped(text: string, length: number): string {
    return clip(this.text(text), length);
  }

  /** Shortens a failure that quotes a provider or a server, whose words may be a whole page. */
  shortened<T>(error: T): T {
    if (error instanceof Failure) error.message = this.clipped(error.message, COMPLAINT_LENGTH);
    return error;
  }

  stream(): RedactingStream {
    return new RedactingStream([this.#anywhere, this.#weak], (text, before) => this.mask(text, before));
  }

  /** A value seldom holds a secret, and one pass over all its strings is far quicker than one for each. */
  private isClean(value: unknown): boolean {
    const all = [...stringsIn(value, new Set())].join("\0");
    return this.text(all) === all;
  }

  private addWeak(value: string, use: string | true): void {
    const uses = this.#weakUses.get(value) ?? new Set<string>();
    this.#weakUses.set(value, use === true || uses === true ? true : uses.add(use));
  }

  /** `before` is what came earlier in a stream. */
  private mask(text: string, before: string): string {
    const { shortest } = this.#anywhere;
    if (text.length < Math.min(shortest, this.#weak.shortest, PART_LENGTH)) return text;
    const spans = text.includes(PEM_START) ? privateKeySpans(text) : [];
    const found = (start: number, end: number): void => {
      const last = spans.at(-1);
      if (last?.[0] === start) last[1] = Math.max(last[1], end);
      else spans.push([start, end]);
    };
    if (this.#anywhere.longest > 0) {
      this.#anywhere.findLongest(text, PART_LENGTH, found);
      findEncoded(text, Math.min(shortest, PART_LENGTH), (bytes) => this.holdsSecret(bytes), found);
    }
    if (this.#weak.longest > 0) {
      const whole = before + text;
      this.#weak.findAll(text, (start, end) => {
        if (this.isWeakUse(whole, before.length + start, before.length + end)) found(start, end);
      });
    }
    return spans.length > 0 ? withMasks(text, spans) : text;
  }

  private holdsSecret(text: string): boolean {
    let isFound = false;
    this.#anywhere.findLongest(text, PART_LENGTH, () => {
      isFound = true;
    });
    return isFound;
  }

  private isWeakUse(text: string, start: number, end: number): boolean {
    if (WORD_CHARACTER.test(text.charAt(start - 1)) || WORD_CHARACTER.test(text.charAt(end))) return false;
    const value = text.slice(start, end);
    const uses = this.#weakUses.get(value);
    if (uses === true || (text[end] === "@" && matchAt(AFTER_URL_USER, text, start))) return true;
    const [, key, flag] = matchAt(ASSIGNED_TO, text, start) ?? [];
    const name = key ?? flag ?? "";
    if (name === "") return false;
    if (uses?.has(name) || uses?.has(name.replace(/^.*[.-]/, ""))) return true;
    // In `password: "Password"` the value is a UI label, and is not masked.
    return PASSWORD_NAME.test(name) && !name.toLowerCase().endsWith(value.toLowerCase());
  }
}

/** Masks the private keys of `text` in excerpts of it, such as a diff, which may lack a key's header line. */
export function privateKeysIn(text: string): Redactor {
  return new Redactor(privateKeyLines(text));
}
