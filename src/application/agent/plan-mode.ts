import type { Abilities } from "../../domain/agent/profiles";

/** While it is on, the gate passes only calls that read or plan. The tools stay listed, so the cached prefix holds. */
export class PlanMode {
  constructor(public isOn: boolean) {}

  narrow(abilities: Abilities): Abilities {
    return this.isOn ? { ...abilities, profile: { ...abilities.profile, writes: false }, isPlanning: true } : abilities;
  }
}
