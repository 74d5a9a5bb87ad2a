import type { Environment } from "../ports/processes";

/** The variables that the programs which we run for an agent inherit. */
export class ChildEnvironment {
  constructor(private current: Environment) {}

  get variables(): Environment {
    return this.current;
  }

  withhold(names: readonly string[]): void {
    this.current = Object.fromEntries(Object.entries(this.current).filter(([name]) => !names.includes(name)));
  }
}
