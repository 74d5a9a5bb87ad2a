import type { Environment, Launcher } from "../ports/processes";

/** What the programs that we run for an agent inherit: variables, and its sandbox. */
export class ChildEnvironment {
  /** Runs the framework's CLI, once an agent that has a sandbox has started. */
  frameworkLauncher?: Launcher;

  constructor(private current: Environment) {}

  get variables(): Environment {
    return this.current;
  }

  withhold(names: readonly string[]): void {
    this.current = Object.fromEntries(Object.entries(this.current).filter(([name]) => !names.includes(name)));
  }
}
