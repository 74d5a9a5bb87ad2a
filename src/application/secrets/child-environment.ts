import type { Environment, Launcher } from "../ports/processes";

/** What the programs that we run for an agent inherit: variables, and its sandbox. */
export class ChildEnvironment {
  /** Runs the framework's CLI, once an agent that has a sandbox has started. */
  frameworkLauncher?: Launcher;
  private readonly boundaries = new Set<string>();

  constructor(private current: Environment) {}

  get variables(): Environment {
    return this.current;
  }

  /**
   * All agents in a process share one launcher, so it is confined to an app only if every agent is confined to that
   * app.
   */
  confineFramework(boundary: string, launcherWithin: (boundary: string) => Launcher): void {
    this.frameworkLauncher = launcherWithin(this.boundaries.add(boundary).size === 1 ? boundary : "");
  }

  withhold(names: readonly string[]): void {
    this.current = Object.fromEntries(Object.entries(this.current).filter(([name]) => !names.includes(name)));
  }
}
