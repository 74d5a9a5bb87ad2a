import { isDenied } from "../secrets/denied-paths";
import { baseName } from "../workspace/paths";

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
  return [...attached, ...quoted];
}

/** The secret file that a command names, if any. */
export function deniedNameIn(
  words: readonly ShellWord[],
  { secretFiles, leadsToSecret }: ShellSurroundings,
): string | undefined {
  const knownNames = new Set(secretFiles.flatMap((path) => path.split("/")).filter(isDenied));
  for (const { value, isRedirected, matches } of words) {
    const expanded = matches && secretFiles.find((path) => matches(path) || matches(baseName(path)));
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
