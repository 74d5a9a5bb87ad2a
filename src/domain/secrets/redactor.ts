import { isObject } from "../json";
import { escapeRegExp } from "../text/words";
import type { Credential } from "./credentials";

export const MASK = "[akan:masked]";

const PEM_START = "-----BEGIN";
const PRIVATE_KEY = /(-----BEGIN [A-Z ]*PRIVATE KEY-----)((?:[A-Za-z0-9+/=\s]|\\[nr]){40,})/g;
/** Base64, which tools wrap over several lines. */
const ENCODED_RUN = /(?:[\w+/-]{40,}\r?\n)+[\w+/-]*=*|[\w+/-]{9,}=*/g;
const HOLD_LIMIT = 32_768;

/** A value's base64 at each of the three offsets at which it can lie in longer data. */
function encodedForms(value: string): string[] {
  const bytes = Array.from(new TextEncoder().encode(value), (byte) => String.fromCharCode(byte)).join("");
  return [0, 1, 2].map((offset) => {
    const whole = Math.floor(((offset + bytes.length) * 4) / 3);
    return btoa("\0".repeat(offset) + bytes).slice(Math.ceil((offset * 4) / 3), whole);
  });
}

function anyOf(words: Iterable<string>): string {
  return [...new Set(words)]
    .sort((a, b) => b.length - a.length)
    .map(escapeRegExp)
    .join("|");
}

export interface RedactingStream {
  /** The text that is now safe to pass on; an end that may begin a secret is held back. */
  push(text: string): string;
  end(): string;
}

export class Redactor {
  private readonly literals: string[];
  private readonly weakNames: string[];
  private readonly patterns: RegExp[] = [];
  private readonly encoded?: RegExp;

  constructor(credentials: readonly Credential[]) {
    // Korean may be stored composed in one place and decomposed in another.
    const spelled = credentials.flatMap(({ value, ...rest }) =>
      [...new Set([value, value.normalize("NFC"), value.normalize("NFD")])].map((form) => ({ ...rest, value: form })),
    );
    const strong = spelled.filter(({ isWeak }) => !isWeak).map(({ value }) => value.toWellFormed());
    const weak = spelled.filter(({ isWeak }) => isWeak);
    this.literals = [
      ...new Set(strong.flatMap((value) => [value, encodeURIComponent(value), JSON.stringify(value).slice(1, -1)])),
    ];
    this.weakNames = weak.map(({ name }) => name);
    if (strong.length > 0) {
      this.patterns.push(new RegExp(anyOf(this.literals), "g"));
      this.encoded = new RegExp(anyOf(strong.flatMap(encodedForms)));
    }
    for (const { name, value } of weak) {
      const secret = escapeRegExp(value);
      const assigned = `${secret}(?<=(?<!\\w)${escapeRegExp(name)}["']?[ \\t]*[:=][ \\t]*["']?${secret})(?!\\w)`;
      this.patterns.push(new RegExp(`${assigned}|${secret}(?<=://[^\\s:/@]*:${secret})(?=@)`, "g"));
    }
  }

  text(text: string): string {
    let masked = text.includes(PEM_START) ? text.replace(PRIVATE_KEY, `$1\n${MASK}\n`) : text;
    for (const pattern of this.patterns) masked = masked.replace(pattern, MASK);
    const { encoded } = this;
    if (!encoded) return masked;
    return masked.replace(ENCODED_RUN, (run) => {
      const standard = run.replace(/\s/g, "").replaceAll("-", "+").replaceAll("_", "/");
      return encoded.test(standard) ? MASK : run;
    });
  }

  /** Masks every string in a JSON value. */
  value<T>(value: T): T {
    if (typeof value === "string") return this.text(value) as T;
    if (Array.isArray(value)) return value.map((item) => this.value(item)) as T;
    if (!isObject(value)) return value;
    const masked = { ...value } as Record<string, unknown>;
    for (const key of Object.keys(masked)) masked[key] = this.value(masked[key]);
    return masked as T;
  }

  stream(): RedactingStream {
    let held = "";
    return {
      push: (text) => {
        held += text;
        let safe = this.safeLength(held);
        if (held.length - safe > HOLD_LIMIT) {
          held = this.text(held);
          safe = Math.max(0, held.length - HOLD_LIMIT / 2);
        }
        const ready = held.slice(0, safe);
        held = held.slice(safe);
        return this.text(ready);
      },
      end: () => {
        const rest = this.text(held);
        held = "";
        return rest;
      },
    };
  }

  /** How much of a text can be judged without knowing what follows it. */
  private safeLength(text: string): number {
    // Stepping back from one possible secret may land inside another.
    for (let end = text.length; ; ) {
      const safe = this.safeCut(text, end);
      if (safe === end) return safe;
      end = safe;
    }
  }

  private safeCut(text: string, from: number): number {
    const wordStart = (end: number): number => {
      let start = end;
      while (start > 0 && text.charCodeAt(start - 1) > 32 && text.charCodeAt(start - 1) < 127) start--;
      return start;
    };
    let safe = wordStart(from);
    // Wrapped base64 goes on after a line end.
    while (safe > 0 && (text[safe - 1] === "\n" || text[safe - 1] === "\r")) {
      const lineEnd = safe - (text[safe - 1] === "\n" && text[safe - 2] === "\r" ? 2 : 1);
      if (lineEnd - wordStart(lineEnd) < 40) break;
      safe = wordStart(lineEnd);
    }
    const pem = text.lastIndexOf(PEM_START, safe);
    if (pem !== -1 && (text.indexOf("-----END", pem) === -1 || text.indexOf("-----END", pem) >= safe))
      safe = Math.min(safe, pem);
    const lastLine = text.slice(0, safe).lastIndexOf("\n") + 1;
    if (this.weakNames.some((name) => text.includes(name, lastLine))) safe = Math.min(safe, lastLine);
    for (const literal of this.literals.filter((known) => /[^!-~]/.test(known))) {
      for (let at = Math.max(0, safe - literal.length + 1); at < safe; at++) {
        if (literal.startsWith(text.slice(at, at + literal.length))) safe = wordStart(at);
      }
    }
    return safe;
  }
}
