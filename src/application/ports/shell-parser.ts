import type { ShellWord } from "../../domain/agent/shell-policy";

export interface ShellParser {
  /** Every word of a command, also in substitutions and in scripts that it hands to a shell. */
  words(command: string): ShellWord[];
}
