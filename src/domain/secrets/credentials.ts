// Decides which values are credentials.
import { isObject } from "../json";
import { titleCase } from "../text/words";

export interface Credential {
  name: string;
  value: string;
  /** Short, or a plain word: masking it everywhere would damage ordinary text. */
  isWeak: boolean;
}

const CREDENTIAL_WORD =
  /(secrets?|tokens?|password|passwd|passphrase|credentials?|apikey)$|^(keys?|pass|pwd|pw|auth|salt|dsn|cookie|webhook|mnemonic)$/;
const HARMLESS_LAST_WORD =
  /^(path|file|dir|sock|name|host|port|type|ttl|expires?|expiry|length|enabled|domain|region|header|prefix|issuer|audience|algorithm|provider|mode|timeout)$/;
const KNOWN_SHAPE =
  /^(sk-[\w-]{16,}|[sr]k_(live|test)_\w{10,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|npm_\w{30,}|eyJ[\w-]+\.[\w-]+\.[\w-]+)$/;
const NO_SECRET = /^(true|false|yes|no|on|off|null|none|undefined|\d{1,3})$/i;
const URL_PASSWORD = /[a-z][a-z0-9+.-]{0,20}:\/\/[^\s:/@]*:([^\s/]+)@/gi;
const URL_PARAMETER = /[?&]([\w-]+)=([^&#\s]+)/g;
const STRONG_LENGTH = 8;
const PEM_LINE_LENGTH = 16;

function isCredentialName(name: string): boolean {
  const words = titleCase(name.replace(/\./g, "_")).toLowerCase().split(" ");
  if (name === "PWD" || words.includes("public") || HARMLESS_LAST_WORD.test(words.at(-1) ?? "")) return false;
  return words.some((word) => CREDENTIAL_WORD.test(word));
}

function looksRandom(value: string, isFromFile: boolean): boolean {
  // Shells are full of commit ids and build hashes, so plain hex counts only in a secret file.
  if (isFromFile && /^[0-9a-f]{32,}$/i.test(value)) return true;
  const isMixed = /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value);
  return isMixed && /^[\w+][\w+/=-]{19,}$/.test(value) && /[A-Za-z0-9]{14}/.test(value);
}

function credential(name: string, value: string): Credential {
  const isPlainWord = value.length < 16 && /^([A-Za-z][a-z]*|\d+)$/.test(value);
  return { name, value, isWeak: value.length < STRONG_LENGTH || isPlainWord };
}

export function credentialsIn(name: string, written: string, isFromFile: boolean): Credential[] {
  const value = written.trim();
  if (value === "" || NO_SECRET.test(value)) return [];
  if (value.includes("-----BEGIN")) {
    const lines = value.split(/\r?\n|\\n|-----.*?-----/).map((line) => line.trim());
    return lines
      .filter((line) => line.length >= PEM_LINE_LENGTH && /^[A-Za-z0-9+/=]+$/.test(line))
      .map((line) => credential(name, line));
  }
  if (value.includes("://")) {
    const passwords = [...value.matchAll(URL_PASSWORD)].map(([, password = ""]) => credential(name, password));
    const parameters = [...value.matchAll(URL_PARAMETER)].flatMap(([, key = "", part = ""]) =>
      credentialsIn(key, part, isFromFile),
    );
    const tokens = value
      .split(/[/:@?&=]/)
      .filter((part) => looksRandom(part, isFromFile) && (isFromFile || isCredentialName(name)));
    return [...passwords, ...parameters, ...tokens.map((token) => credential(name, token))];
  }
  const isPath = /^(\/|~\/|\.\.?\/)[\w./-]*$/.test(value) && !looksRandom(value.slice(1), isFromFile);
  const isCredential = (isCredentialName(name) && !isPath) || KNOWN_SHAPE.test(value) || looksRandom(value, isFromFile);
  return isCredential ? [credential(name, value)] : [];
}

/** For a secret file of no known format: its assignments, its tokens, and lines that are one word. */
export function credentialsInText(text: string): Credential[] {
  const found = text.includes("-----BEGIN") ? credentialsIn("key", text, true) : [];
  for (const line of text.split(/\r?\n/).map((raw) => raw.trim())) {
    if (/^[^\s:=]{8,}={0,2}$/.test(line) && /[A-Za-z0-9]/.test(line)) found.push(credential("secret", line));
    for (const [, name = "", ...values] of line.matchAll(
      /(?<![\w.-])([\w.-]+)["']?\s*[:=]\s*(?:"([^"]*)"|'([^']*)'|([^\s,]+))/g,
    )) {
      found.push(...credentialsIn(name, values.join(""), true));
    }
    for (const word of line.split(/[\s"'`,]+/)) found.push(...credentialsIn("", word, true));
  }
  return found;
}

/** For settings in JSON: providers, stored keys and MCP servers. A reference to a variable or a command is no value. */
export function credentialsInSettings(value: unknown, name = ""): Credential[] {
  if (Array.isArray(value))
    // In a command's arguments, a flag names the value that follows it.
    return value.flatMap((item, at) => {
      const [, own, attached] = /^--([\w-]+)=(.*)$/s.exec(String(item)) ?? [];
      const earlier = String(item).startsWith("-") ? "" : /^--([\w-]+)$/.exec(String(value[at - 1]))?.[1];
      return credentialsInSettings(attached ?? item, own ?? earlier);
    });
  if (isObject(value)) return Object.entries(value).flatMap(([key, item]) => credentialsInSettings(item, key));
  if (typeof value !== "string" || /^[$!]|\$\{/.test(value) || name === "id" || name === "name") return [];
  const plainName = name.replace(/^(authorization|access|refresh)$/i, "token");
  return credentialsIn(plainName, value.replace(/^(Bearer|Basic) /i, ""), true);
}
