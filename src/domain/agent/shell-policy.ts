import { baseName } from "../project/paths";
import { isDenied } from "../secrets/denied-paths";
import { MASK } from "../secrets/redactor";
import { escapeRegExp } from "../text/words";
import { gitCall } from "./sandbox/roles";
import { type ShellCommand, type ShellLine, type ShellWord, valuesOf } from "./shell-line";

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

/** The arguments that a command prints, matches or looks for, and never opens: `echo .env >> .gitignore`. */
function textArguments(command: ShellCommand): ShellWord[] {
  const [program = "", ...values] = valuesOf(command);
  const args = command.words.slice(1);
  const after = (option: RegExp): ShellWord[] => args.filter((_, at) => option.test(values[at - 1] ?? ""));
  // Whatever reads the output may open the names in it, as `xargs` does.
  const isShownOnly = ["tee", "head", "tail", "wc", undefined].includes(command.reader);
  if (["echo", "printf", "ls", "test", "["].includes(program)) return isShownOnly ? args : [];
  if (program === "grep" || program === "rg") {
    // Where these options give the pattern, the first operand is a file.
    const hasPatternOption = values.some((value) => /^(-[a-zA-Z]*[ef]|--regexp|--file)/.test(value));
    const pattern = args.filter(({ value }) => !value.startsWith("-")).slice(0, 1);
    return (hasPatternOption ? after(/^-e$/) : pattern).filter(({ isPattern }) => !isPattern);
  }
  if (program !== "git") return [];
  const { subcommand, rest } = gitCall(values);
  const staysClosed =
    ["check-ignore", "ls-files", "status"].includes(subcommand) || (subcommand === "rm" && rest.includes("--cached"));
  if (staysClosed) return isShownOnly ? args : [];
  return ["commit", "tag", "stash"].includes(subcommand) ? after(/^(-[a-z]*m|--message)$/) : [];
}

/** The secret file that a command names, if any. */
export function deniedNameIn(
  { words, commands }: ShellLine,
  { secretFiles, leadsToSecret }: ShellSurroundings,
): string | undefined {
  const knownNames = new Set(secretFiles.flatMap((path) => path.split("/")).filter(isDenied));
  // `*.ts` reaches `env/env.server.local.ts` only after a `cd env`, so a path is also tried from each folder that is named.
  const named = new Set(words.map(({ value }) => baseName(value.replace(/\/+$/, ""))));
  const formsOf = (path: string): string[] =>
    path
      .split("/")
      .flatMap((_, at, parts) => (at === 0 || named.has(parts[at - 1] ?? "") ? parts.slice(at).join("/") : []));
  const texts = new Set(commands.flatMap(textArguments));
  for (const word of words) {
    const { value, isRedirected, matches } = word;
    if (texts.has(word) || /^--exclude(-dir)?=/.test(value)) continue;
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
