import { EFFORTS, type Effort, type LanguageModel } from "../model";

/** How a server departs from its API. `compat` in `models.json` sets the same fields. */
export type Quirks = {
  maxTokensField?: "max_tokens" | "max_completion_tokens";
  /** How Chat Completions is asked to think; `openai`, the default, sends `reasoning_effort` alone. */
  thinkingFormat?: "openai" | "deepseek" | "openrouter";
  supportsReasoningEffort?: boolean;
  supportsReasoningSummary?: boolean;
  supportsUsageInStreaming?: boolean;
  requiresReasoningContentOnAssistantMessages?: boolean;
  requiresAssistantAfterToolResult?: boolean;
  /** Call ids must be nine letters or digits. */
  requiresMistralToolIds?: boolean;
  /** Thinking goes back as a part of `content`. */
  requiresThinkingInContent?: boolean;
  /** A reply's first call must carry a Gemini thought signature. */
  requiresThoughtSignature?: boolean;
  /** A Chat Completions gateway that caches only when it is sent `cache_control`. */
  cacheControlFormat?: "anthropic";
  /** The Messages API takes an effort for this model, and not a budget of thinking tokens. */
  forceAdaptiveThinking?: boolean;
  /** The most tools that one request may list. */
  maxTools?: number;
};

export function quirksOf(model: LanguageModel): Quirks {
  return model.compat ?? {};
}

/** Chat Completions and the servers that copy it take 128 tools. Anthropic's Messages API states no limit. */
export function mostTools(model: LanguageModel): number {
  return quirksOf(model).maxTools ?? (model.api === "anthropic-messages" ? Number.POSITIVE_INFINITY : 128);
}

const COMMON_EFFORTS: readonly Effort[] = ["off", "low", "medium", "high"];

/** The least effort the model accepts that is no less than the one wanted, else its greatest. */
export function acceptedEffort(model: LanguageModel, wanted: Effort | undefined): Effort | undefined {
  if (wanted === undefined || !model.reasons) return undefined;
  const accepted = model.efforts ?? COMMON_EFFORTS;
  return EFFORTS.slice(EFFORTS.indexOf(wanted)).find((effort) => accepted.includes(effort)) ?? accepted.at(-1);
}
