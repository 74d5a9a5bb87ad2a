import type { Delegation } from "../../domain/agent/sandbox/roles";
import type { ProcessRequest, ProcessResult } from "./processes";

/**
 * Set for every confined program.
 * It holds the `<port> <key>` of the broker that runs delegated programs, such as git.
 */
export const SANDBOX_VARIABLE = "AKAN_SANDBOX";

export interface Confinement {
  /** `generator` is for the framework's CLI, run without a shell. */
  role: "shell" | "generator";
  /** The workspace path that may be written: "" or an app's folder. */
  boundary: string;
  /** The workspace paths of the secret files. Called again for each program that the shell delegates. */
  secretFiles(): readonly string[];
  /** The workspace path of each `.git`, those of nested repositories too. */
  gitEntries(): readonly string[];
  /** Absolute paths outside the workspace that may be read. */
  readable: readonly string[];
  /** Why a program that the shell delegates must not run, if there is a reason. */
  refusalOf?(delegation: Delegation): string | undefined;
}

export interface Sandbox {
  /** Why no command can be confined on this machine, if none can. It finds out by running one, once. */
  problem(): Promise<string | undefined>;
  /** As `Processes.run`. Call it only where there is no `problem`. */
  run(request: ProcessRequest, confinement: Confinement): Promise<ProcessResult>;
}
