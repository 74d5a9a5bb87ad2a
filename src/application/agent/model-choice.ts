import type { Effort, LanguageModel, ModelName } from "../../domain/agent/model";
import type { ModelSettings } from "../../domain/agent/model-settings";
import { availableModels, resolveModel } from "../../domain/agent/providers/resolve-model";
import { attempt, Failure } from "../../domain/failure";

/** The language model in use, and how it is used. */
export class ModelChoice {
  effort?: Effort;
  /** The share of the window, in percent, at which the conversation is compacted. */
  autoCompactAt?: number;
  /** The model, or the reason that none can be used. */
  private modelOrProblem: LanguageModel | Failure;

  constructor(
    readonly settings: ModelSettings,
    name?: string,
  ) {
    this.modelOrProblem = attempt(() => resolveModel(name, settings));
  }

  get problem(): Failure | undefined {
    return this.modelOrProblem instanceof Failure ? this.modelOrProblem : undefined;
  }

  /** Throws the `problem`, where there is one. */
  get model(): LanguageModel {
    if (this.modelOrProblem instanceof Failure) throw this.modelOrProblem;
    return this.modelOrProblem;
  }

  get available(): ModelName[] {
    return availableModels(this.settings);
  }

  choose(name: string): void {
    this.modelOrProblem = resolveModel(name, this.settings);
  }
}
