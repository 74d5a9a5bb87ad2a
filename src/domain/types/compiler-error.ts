/** An error as the TypeScript compiler reports it. */
export interface CompilerError {
  /** The folder whose compilation reported it. */
  folder: string;
  /** The number in `TS2339`. */
  code: number;
  message: string;
  /** Absent for an error in the configuration. Lines and columns count from 1. */
  place?: { path: string; line: number; column: number; endLine: number; endColumn: number };
  /** Its file imports something that cannot be found, directly or through other files of the workspace. */
  restsOnUnresolved?: boolean;
}

/** "Cannot find module", also of a side-effect import, and of one of Node's or Bun's own. */
const UNRESOLVED_CODES = [2307, 2591, 2792, 2868, 2882];

/** The specifier that an error says cannot be found. */
export function unresolvedSpecifier({ code, message }: Pick<CompilerError, "code" | "message">): string | undefined {
  return UNRESOLVED_CODES.includes(code) ? /'([^']+)'/.exec(message)?.[1] : undefined;
}
