import type { ShellLine } from "../../domain/agent/shell-line";

export interface ShellParser {
  parse(command: string): ShellLine;
}
