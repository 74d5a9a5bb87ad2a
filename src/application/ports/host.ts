import type { Environment } from "./processes";

/** The process that this program runs in. */
export interface Host {
  cwd: string;
  /** The variables that the user set; never ones that a runtime loaded from a workspace's `.env`. */
  env: Environment;
  homeFolder: string;
  platform: string;
  /** The folder that this package is installed in. */
  packageRoot: string;
  /** The runtime's executable. */
  runtime: string;
  version: string;
  /** Differs between any two builds of the program, released or not. */
  build: string;
  now(): Date;
  /** A number from 0 up to 1, for ids that need to differ but not to be secret. */
  random(): number;
  /** An abort ends the wait early, without an error. */
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}
