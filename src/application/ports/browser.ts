import type { Environment } from "./processes";

export interface Browser {
  /** It reports nothing, since a machine may have no browser: show the address as well. */
  open(url: string, env: Environment): void;
}
