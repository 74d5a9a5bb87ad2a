// Decides which values are credentials.
import { isObject } from "../json";
import { titleCase } from "../text/words";

export interface Credential {
  name: string;
  value: string;
  /**
   * Where it is masked. A short value is masked only as a word of its own. A plain word or a small number would damage
   * ordinary text even so, and is masked only where it is assigned or is a URL's password.
   */
  reach: "anywhere" | "word" | "assignment";
}

/** Every start checks the environment against these lists, and a set is quicker to make than a pattern. */
function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

const CREDENTIAL_WORD =
  /(secrets?|tokens?|password|passwd|passphrase|credentials?|apikey)$|^(keys?|pass|pwd|pw|pin|auth|salt|dsn|cookie|webhook|mnemonic|비밀번호|암호|토큰)$/;
const PASSWORD_WORD = /(secrets?|password|passwd|passphrase)$|^(pass|pwd|pw)$/;
const HARMLESS_LAST_WORDS =
  wordSet(`path file dir sock name host port type ttl expire expires expiry length enabled domain
  region header prefix issuer audience algorithm provider mode timeout storage store strategy method policy scheme
  encoding format version field label backend driver manager`);
/** Words that only tell one credential from another, as numbers do: `API_KEY_PROD`, `SECRET_KEY_BASE`. */
const QUALIFIERS = wordSet(
  "prod production dev develop staging live test local main old new base value hex b64 base64",
);
/** Names such as `CACHE_KEY` or `SORT_KEY`, whose value looks something up and grants no access. */
const LOOKUP_KEY = /\b(storage|cache|config|sort|partition|primary|foreign|routing|token|cookie) keys?$/;
const SETTING_SHAPES = [
  /^[A-Za-z][a-z]{1,13}([A-Z][a-z]{1,13}|[-_., ][A-Za-z]{2,14}){0,3}$/,
  /^[A-Z]{2,14}(_[A-Z]{2,14}){0,3}$/,
  /^(hs|rs|es|ps|sha|aes|ed|rsa|utf|base|oauth)-?\d{1,5}(-[a-z]{3})?$/i,
  /^\d{1,8} ?[a-z]{1,7}$/,
  /^v?\d{1,4}(\.\d{1,4}){1,3}$/,
];
const KNOWN_SHAPE =
  /^(sk-[\w-]{16,}|[sr]k_(live|test)_\w{10,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,}|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|npm_\w{30,}|eyJ[\w-]+\.[\w-]+\.[\w-]+)$/;
const SWITCH_WORDS = wordSet("true false yes no on off null none undefined");
const SMALL_NUMBER_OR_REFERENCE = /^(\d{1,3}|\$\{\w+\})$/;
const URL_PASSWORD = /[a-z][a-z0-9+.-]{0,20}:\/\/[^\s:/@]*:([^\s/]+)@/gi;
const URL_PARAMETER = /[?&]([\w-]+)=([^&#\s]+)/g;
const PUBLIC_PEM_BLOCK = /-----BEGIN [A-Z0-9 ]{0,20}(?:CERTIFICATE|CERTIFICATE REQUEST|PUBLIC KEY|CRL)-----[^-]*/g;
const STRONG_LENGTH = 8;
const WORD_LENGTH = 5;
const PEM_LINE_LENGTH = 16;

/** `related` is a name such as `TOKEN_TRANSPORT` or `KEY_STRIPE`: only its value shows whether it is a credential. */
type NameKind = "credential" | "related" | "other";

/** A cache, since a CSV file repeats the same few column names for each row. */
const nameKinds = new Map<string, NameKind>();

function judgeName(name: string): NameKind {
  const words = titleCase(name.normalize().replace(/\./g, "_")).toLowerCase().split(" ");
  const telling = words.filter((word) => !QUALIFIERS.has(word) && !/^\d+$/.test(word));
  const last = telling.at(-1) ?? "";
  if (name === "PWD" || words.includes("public") || HARMLESS_LAST_WORDS.has(last)) return "other";
  if (!words.some((word) => CREDENTIAL_WORD.test(word))) return "other";
  if (words.some((word) => PASSWORD_WORD.test(word))) return "credential";
  return CREDENTIAL_WORD.test(last) && !LOOKUP_KEY.test(telling.join(" ")) ? "credential" : "related";
}

function kindOfName(name: string): NameKind {
  const kind = nameKinds.get(name) ?? judgeName(name);
  nameKinds.set(name, kind);
  return kind;
}

export function namesCredential(name: string): boolean {
  return kindOfName(name) === "credential";
}

/** A few words, a constant, an algorithm, a duration or a version: `localStorage`, `HS256`, `15m`. */
export function readsAsSetting(value: string): boolean {
  return SETTING_SHAPES.some((shape) => shape.test(value));
}

export function isRandom(value: string): boolean {
  return KNOWN_SHAPE.test(value) || looksRandom(value, true);
}

function looksRandom(value: string, isFromFile: boolean): boolean {
  // Shells are full of commit ids and build hashes, so plain hex counts only in a secret file.
  if (isFromFile && /^[0-9a-f]{32,}$/i.test(value)) return true;
  const isMixed = /[a-z]/.test(value) && /[A-Z]/.test(value) && /\d/.test(value);
  return isMixed && /^[\w+][\w+/=-]{19,}$/.test(value) && /[A-Za-z0-9]{14}/.test(value);
}

function reachOf(value: string): Credential["reach"] {
  if (value.length >= 16) return "anywhere";
  if (/^\d+$/.test(value)) return value.length > WORD_LENGTH ? "word" : "assignment";
  if (/^[A-Za-z][a-z]*$/.test(value)) return "assignment";
  if (value.length >= STRONG_LENGTH) return "anywhere";
  const isDistinctive = value.length >= WORD_LENGTH && /[\d!@#$%^&*?+]|[a-z][A-Z]{2}/.test(value);
  return isDistinctive ? "word" : "assignment";
}

export function credential(name: string, value: string): Credential {
  return { name, value, reach: reachOf(value) };
}

export function credentialsIn(name: string, written: string, isFromFile: boolean): Credential[] {
  const value = written.trim();
  if (value === "" || SWITCH_WORDS.has(value.toLowerCase()) || SMALL_NUMBER_OR_REFERENCE.test(value)) return [];
  if (value.includes("-----BEGIN")) {
    const lines = withoutPublicBlocks(value)
      .split(/\r?\n|\\n|-----.*?-----/)
      .map((line) => line.trim());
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
      .filter((part) => looksRandom(part, isFromFile) && (isFromFile || kindOfName(name) !== "other"));
    return [...passwords, ...parameters, ...tokens.map((token) => credential(name, token))];
  }
  if (KNOWN_SHAPE.test(value) || looksRandom(value, isFromFile)) return [credential(name, value)];
  const kind = kindOfName(name);
  if (kind === "other" || (kind === "related" && readsAsSetting(value))) return [];
  const isPath = /^(\/|~\/|\.\.?\/)[\w./-]*$/.test(value) && !looksRandom(value.slice(1), isFromFile);
  return isPath ? [] : [credential(name, value)];
}

/** Certificates and public keys are made to be shown. */
export function withoutPublicBlocks(text: string): string {
  return text.replace(PUBLIC_PEM_BLOCK, "");
}

export function credentialsInEnvironment(env: Readonly<Record<string, string | undefined>>): Credential[] {
  return Object.entries(env).flatMap(([name, value = ""]) => credentialsIn(name, value, false));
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
