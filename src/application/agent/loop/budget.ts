import { addUsage, NO_USAGE, type Usage } from "../../../domain/agent/transcript";

export interface Limits {
  /** Model replies for one prompt. */
  maxSteps?: number;
  /** Input and output tokens for one prompt, sub-agents' included. */
  maxTokens?: number;
}

/** Counts what is spent, here and in every budget that this one is a part of. */
export class Budget {
  usage: Usage = NO_USAGE;
  steps = 0;

  constructor(
    private readonly limits: Limits = {},
    private readonly parent?: Budget,
  ) {}

  spend(usage: Usage, steps = 1): void {
    this.usage = addUsage(this.usage, usage);
    this.steps += steps;
    this.parent?.spend(usage, steps);
  }

  /** The limit that has been reached, if one has. */
  get exhausted(): string | undefined {
    const { maxSteps = Number.POSITIVE_INFINITY, maxTokens = Number.POSITIVE_INFINITY } = this.limits;
    if (this.steps >= maxSteps) return `The limit of ${maxSteps} steps is reached.`;
    return this.usage.totalTokens >= maxTokens
      ? `The limit of ${maxTokens} tokens is reached.`
      : this.parent?.exhausted;
  }
}
