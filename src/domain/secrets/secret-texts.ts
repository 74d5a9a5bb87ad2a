// Finds the credentials in a secret file of no known syntax.
import {
  type Credential,
  credential,
  credentialsIn,
  isRandom,
  namesCredential,
  readsAsSetting,
  withoutPublicBlocks,
} from "./credentials";

const PEM_BLOCK = /-----BEGIN [A-Z0-9 ]{0,30}-----(?:[^-]|-(?!-))*/g;
const ASSIGNMENT = /(?<![\w.-])([\w.-]+)["']?[ \t]*[:=][ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s,]+))/g;
/** A shorter word cannot be recognised as a credential by its shape. */
const LONG_WORD = /[^\s"'`,]{9,}/g;
const ONE_WORD_LINE = /^[ \t]*([^\s:=]{8,}={0,2})[ \t]*$/gm;
const NETRC_PASSWORD = /(?<!\S)(password|account)\s+(?:"([^"\n]*)"|(\S+))/g;
const TABLE_CELL = /(?:^|[,;\t]) *(?:"((?:[^"]|"")*)"|([^,;\t]*))/g;
const HEADER_ROWS = 20;
const PROSE_FILE = /\.(mdx?|markdown|rst|adoc|pem)$|^(readme|license|\.git)/;
/** What starts or ends a line of JSON, XML, INI or Markdown. */
const MARKUP = /^["'`<[{(#]|[,;{[(]$/;
const PATH = /^[\w@.*~-]*(\/[\w@.*-]*)+$|^[\w*-]*(\.[a-z]{1,8}){1,3}$/;

function isPath(word: string): boolean {
  return (
    PATH.test(word) && word.split(/[/.@*~_-]/).every((part) => /^[A-Za-z]?[a-z]*([A-Z][a-z]+)*\d{0,2}$/.test(part))
  );
}

/** A file may hold a password and nothing else, or one a line. */
function bareValues(text: string, isProse: boolean): Credential[] {
  const isOneLine = !text.trim().includes("\n");
  const isValue = (word: string): boolean =>
    /[A-Za-z0-9가-힣ᄀ-ᇿ]/.test(word) &&
    (isRandom(word) || !(isPath(word) || (!isOneLine && MARKUP.test(word)) || (isProse && readsAsProse(word))));
  return Array.from(text.matchAll(ONE_WORD_LINE), ([, word = ""]) => word)
    .filter(isValue)
    .map((word) => credential("secret", word));
}

function readsAsProse(word: string): boolean {
  return readsAsSetting(word) || !/\d/.test(word);
}

function shapedValues(text: string): Credential[] {
  return (text.match(LONG_WORD) ?? []).flatMap((word) => credentialsIn("", word, true));
}

/** Assignments, and words that have a credential's shape. */
export function credentialsInNotes(text: string): Credential[] {
  const assigned = Array.from(text.matchAll(ASSIGNMENT), ([, name = "", ...values]) =>
    credentialsIn(name, values.join(""), true),
  );
  return [...assigned.flat(), ...shapedValues(text)];
}

/** A title may come before the row that names the columns. Without such a row, cells are judged by their shape. */
function credentialsInTable(text: string): Credential[] {
  const found: Credential[] = [];
  let names: string[] | undefined;
  for (const [at, row] of text.split(/\r\n?|\n/).entries()) {
    const cells = row.includes('"')
      ? Array.from(row.matchAll(TABLE_CELL), ([, quoted, bare = ""]) => quoted?.replaceAll('""', '"') ?? bare)
      : row.split(/[,;\t]/);
    for (const [column, cell] of cells.entries()) {
      found.push(...credentialsIn(names?.[column] ?? "", cell, true));
      if (/[ =]/.test(cell)) found.push(...credentialsInNotes(cell));
    }
    const filled = names || at >= HEADER_ROWS ? [] : cells.filter((cell) => cell.trim() !== "");
    if (filled.length > 1 && filled.some(namesCredential)) names = cells.map((name) => name.trim());
  }
  return found;
}

/** `name` is the file's, in lower case. */
export function credentialsInFile(name: string, whole: string): Credential[] {
  const hasPem = whole.includes("-----BEGIN");
  const withKeys = hasPem ? withoutPublicBlocks(whole) : whole;
  const keys = hasPem ? (withKeys.match(PEM_BLOCK) ?? []).flatMap((block) => credentialsIn("key", block, true)) : [];
  const text = hasPem ? withKeys.replace(PEM_BLOCK, "") : whole;
  if (/\.[ct]sv$/.test(name) && /[,;\t]/.test(text)) return [...keys, ...credentialsInTable(text)];
  const passwords = /^[._]netrc$/.test(name)
    ? Array.from(text.matchAll(NETRC_PASSWORD), ([, , quoted, bare = ""]) => credential("password", quoted ?? bare))
    : [];
  return [...keys, ...passwords, ...bareValues(text, PROSE_FILE.test(name)), ...credentialsInNotes(text)];
}
