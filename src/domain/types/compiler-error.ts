/** An error as the TypeScript compiler reports it. */
export interface CompilerError {
  /** The folder whose compilation reported it. */
  folder: string;
  /** The number in `TS2339`. */
  code: number;
  message: string;
  /** Absent for an error in the configuration. Lines and columns count from 1. */
  place?: { path: string; line: number; column: number; endLine: number; endColumn: number };
}
