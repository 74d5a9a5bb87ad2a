import type { Abilities } from "../../domain/agent/profiles";

/**
 * While plan mode is on, the gate passes only calls that read or plan.
 * The other tools stay listed, so that the provider's prompt cache stays valid.
 */
export class PlanMode {
  constructor(public isOn: boolean) {}

  narrow(abilities: Abilities): Abilities {
    return this.isOn ? { ...abilities, profile: { ...abilities.profile, writes: false }, isPlanning: true } : abilities;
  }
}
