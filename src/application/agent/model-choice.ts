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

  /** Without a `wanted` model it is the `preferred` one where that can still be used, and else the default. */
  constructor(
    public settings: ModelSettings,
    private readonly wanted?: string,
    preferred?: string,
  ) {
    this.modelOrProblem = this.firstUsable(wanted ? [wanted] : [preferred, undefined]);
  }

  get problem(): Failure | undefined {
    return this.modelOrProblem instanceof Failure ? this.modelOrProblem : undefined;
  }

  get usableModel(): LanguageModel | undefined {
    return this.modelOrProblem instanceof Failure ? undefined : this.modelOrProblem;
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

  /** Takes up a new key for `provider`. The model stays; where there was none, that provider's is chosen. */
  useSettings(settings: ModelSettings, provider: string): void {
    const model = this.usableModel;
    this.settings = settings;
    const current = model ? `${model.provider}/${model.id}` : this.wanted;
    this.modelOrProblem = this.firstUsable([current ?? provider, provider]);
  }

  /** The first of the named models that can be used, or else the last one's `Failure`. */
  private firstUsable([name, ...others]: (string | undefined)[]): LanguageModel | Failure {
    const model = attempt(() => resolveModel(name, this.settings));
    return model instanceof Failure && others.length > 0 ? this.firstUsable(others) : model;
  }
}
