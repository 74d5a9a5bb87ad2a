export type Environment = Readonly<Record<string, string | undefined>>;

export interface ProcessRequest {
  /** The program and its arguments; no shell reads them. A bare name is looked for on `PATH` only. */
  command: readonly string[];
  cwd: string;
  env: Environment;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Whole characters, as they arrive; also those of a `leftover`. */
  onOutput(text: string, stream: "stdout" | "stderr"): void;
}

export interface ProcessResult {
  exitCode: number;
  ended: "exited" | "timed-out" | "aborted" | "not-started";
  /** What the program started and left running. */
  leftover?: { ended: Promise<void>; stop(): void };
}

export type Launcher = (request: ProcessRequest) => Promise<ProcessResult>;

export interface Processes {
  /** Runs with no input and no terminal. It returns when the program exits, and no child outlives this process. */
  run(request: ProcessRequest): Promise<ProcessResult>;
  /** Runs on this process's own streams, and returns the exit code. */
  handOver(command: readonly string[], cwd: string, env: Environment): Promise<number>;
}
