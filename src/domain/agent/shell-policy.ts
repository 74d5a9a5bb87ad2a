import { baseName } from "../project/paths";
import { isDenied } from "../secrets/denied-paths";
import { MASK } from "../secrets/redactor";
import { escapeRegExp } from "../text/words";

export interface ShellWord {
  /** Without its quotes. */
  value: string;
  isRedirected: boolean;
  /** For a word that the shell expands: whether it could expand to this path. */
  matches?(path: string): boolean;
}

export interface ShellSurroundings {
  /** The secret files that exist, as the command's folder sees them. */
  secretFiles: readonly string[];
  /** Whether a path exists and is, or leads to, a secret file. */
  leadsToSecret(path: string): boolean;
}

/** A word, and the paths that may be inside it: `--file=x`, `HEAD:x`, `@x`, `-fx`, or `"x"` in inline code. */
function pathsIn(value: string): string[] {
  const quoted = [...value.matchAll(/(["'`])([^"'`\s]{1,500})\1/g)].map(([, , path = ""]) => path);
  const attached =
    /\s/.test(value) || /^https?:/.test(value) ? [] : [...value.split(/[=:@]/), value.replace(/^-[a-zA-Z]/, "")];
  // In `process\.env` the backslash is a pattern's, and divides no folders.
  return [...attached, ...quoted].filter((path) => !path.includes("\\"));
}

/** The secret file that a command names, if any. */
export function deniedNameIn(
  words: readonly ShellWord[],
  { secretFiles, leadsToSecret }: ShellSurroundings,
): string | undefined {
  const knownNames = new Set(secretFiles.flatMap((path) => path.split("/")).filter(isDenied));
  // `*.ts` reaches `env/env.server.local.ts` only after a `cd env`, so a path is also tried from each folder that is named.
  const named = new Set(words.map(({ value }) => baseName(value.replace(/\/+$/, ""))));
  const formsOf = (path: string): string[] =>
    path
      .split("/")
      .flatMap((_, at, parts) => (at === 0 || named.has(parts[at - 1] ?? "") ? parts.slice(at).join("/") : []));
  for (const { value, isRedirected, matches } of words) {
    if (/^--exclude(-dir)?=/.test(value)) continue;
    const expanded = matches && secretFiles.find((path) => formsOf(path).some((form) => matches(form)));
    if (expanded) return expanded;
    if (value.length < 1000 && leadsToSecret(value)) return value;
    for (const path of pathsIn(value).filter(isDenied)) {
      // `item.key` and `secrets` are ordinary words too, so they count only as a path or as a file that exists.
      const isOrdinary = /^secrets$|\.key$/i.test(path) && !path.includes("/") && !isRedirected;
      if (!isOrdinary || knownNames.has(path)) return path;
    }
  }
  return undefined;
}

/** Masks what a recursive `grep` or a `git diff` shows of secret files that the command did not name. */
export function withoutSecretFiles(output: string, secretFiles: readonly string[]): string {
  const names = secretFiles.map((path) => escapeRegExp(baseName(path))).join("|");
  const match = new RegExp(`^((?:[^:]*/)?(?:${names}))(?::(?:\\d+:)?|-\\d+-)(?=.)`);
  let diff: "none" | "header" | "hunks" = "none";
  return output
    .split("\n")
    .flatMap((line) => {
      if (line.startsWith("diff --git ")) diff = isDenied(line.replace(/"$/, "")) ? "header" : "none";
      else if (diff === "header" && line.startsWith("@@")) {
        diff = "hunks";
        return MASK;
      } else if (diff === "hunks" && /^[-+ @\\]/.test(line)) return [];
      else if (diff === "hunks") diff = "none";
      const [start, path = ""] = (names && match.exec(line)) || [];
      return isDenied(path) ? start + MASK : line;
    })
    .join("\n");
}
