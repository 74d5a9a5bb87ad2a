export interface ShellWord {
  /** Without its quotes. */
  value: string;
  isRedirected: boolean;
  /** The shell expands it, as it does `*.ts` or `{a,b}`. */
  isPattern: boolean;
  /** Whether the pattern could expand to this path. Absent for one such as `*`, which matches any name. */
  matches?(path: string): boolean;
}

export interface ShellCommand {
  /** The program, then its arguments. */
  words: ShellWord[];
  redirects: { operator: string; target: string }[];
  /** The program that reads its output through a pipe, or `$()` where the shell does. */
  reader?: string;
}

/** A command line as the parser sees it, substitutions and scripts that it hands to a shell included. */
export interface ShellLine {
  words: ShellWord[];
  commands: ShellCommand[];
  /** It is only commands joined by `|`, `&&`, `||` and `;`, with no variable, substitution or syntax error. */
  isPlain: boolean;
  /** It has a lone `&`, so what it starts may write after it has returned. */
  startsBackground: boolean;
}

export function valuesOf({ words }: ShellCommand): string[] {
  return words.map(({ value }) => value);
}
