import type { PathRule } from "../../domain/agent/sandbox/rules";

export interface ResolvedRule extends PathRule {
  /** The real location of what appears at `path`, if it differs: a link's target, or a scratch folder's stand-in. */
  source?: string;
  isFolder?: boolean;
}

/** One system's way to confine a program. */
export interface Backend {
  program: string;
  /** What to say where the program is not installed. */
  absence: string;
  /** Whether it can show one folder in place of another. Otherwise a scratch folder is the real one. */
  canSubstitute: boolean;
  /** The program's arguments, up to the command that it is to confine. `rules` have been through `settle`. */
  argumentsFor(rules: readonly ResolvedRule[]): string[];
}
