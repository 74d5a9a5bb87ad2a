import { Failure } from "../failure";
import type { JsonObject } from "../json";

export const EFFORTS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

export type ModelApi = "openai-completions" | "openai-responses" | "anthropic-messages";

export interface ModelName {
  provider: string;
  id: string;
}

/** A model with everything needed to call it. It holds a key, so it never goes into an event or a file. */
export interface LanguageModel extends ModelName {
  name: string;
  api: ModelApi;
  baseUrl: string;
  apiKey: string;
  /** Where the key came from, for the message that a refused one gets. */
  keySource?: string;
  headers: Record<string, string>;
  contextWindow: number;
  maxTokens: number;
  acceptsImages: boolean;
  reasons: boolean;
  /** The efforts that the model accepts, where that is known. */
  efforts?: readonly Effort[];
  compat?: JsonObject;
}

/**
 * `retryable` is worth a retry, `overflow` calls for compaction, `image` for leaving images out, and `permanent` ends the turn.
 * The message is the provider's own where it gave one.
 */
export class ModelFailure extends Failure {
  constructor(
    readonly kind: "retryable" | "overflow" | "image" | "permanent",
    message: string,
    readonly retryAfterMs?: number,
    next?: string,
  ) {
    super(`model-${kind}`, message, { next });
  }
}
