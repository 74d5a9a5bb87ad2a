// Some providers count the output that a request asks for against the user's plan or credit before they run it.
import type { ModelRequest } from "../../application/ports/model-client";
import { estimateTokens } from "../../domain/agent/compaction";
import { type LanguageModel, ModelFailure } from "../../domain/agent/model";

/** With fewer than this, a reply would be cut before it said anything useful. */
const FEWEST_OUTPUT_TOKENS = 512;
/** A safety margin, since a provider's estimate of one prompt's tokens can vary between requests. */
const MARGIN_TOKENS = 64;

/** Groq (413) and OpenAI (429). One request is more than a minute's allowance, so waiting cannot help. */
const OVER_ALLOWANCE = /Request too large.*?\bon (input |output )?tokens per.*?Limit:? (\d+), Requested:? ~?(\d+)/is;
/** OpenRouter (402). */
const OVER_CREDIT = /requested up to \d+ tokens, but can only afford (\d+)/i;

/** A refusal that asking for fewer output tokens would avoid. `kind` applies if that retry is refused too. */
export class OutputLimitFailure extends ModelFailure {
  constructor(
    kind: ModelFailure["kind"],
    message: string,
    readonly allowedTokens: number,
  ) {
    super(kind, message);
  }
}

/** Undefined where the provider's words are about no such limit. */
export function planLimitFailure(words: string, message: string, model: LanguageModel): ModelFailure | undefined {
  const failure = (kind: ModelFailure["kind"], room: number): ModelFailure =>
    room - MARGIN_TOKENS >= FEWEST_OUTPUT_TOKENS
      ? new OutputLimitFailure(kind, message, room - MARGIN_TOKENS)
      : new ModelFailure(kind, message);
  const [, affordable] = OVER_CREDIT.exec(words) ?? [];
  if (affordable) return failure("permanent", Number(affordable));
  const [, side, limit, requested] = OVER_ALLOWANCE.exec(words) ?? [];
  if (!limit) return undefined;
  if (side?.toLowerCase() === "output ") return failure("permanent", Number(limit));
  // Where the output was not counted, the prompt alone is too large, and only compaction can help.
  const promptTokens = Number(requested) - model.maxTokens;
  return failure("overflow", side || promptTokens < 0 ? 0 : Number(limit) - promptTokens);
}

function modelKey({ model }: ModelRequest): string {
  return `${model.provider}/${model.id}`;
}

function conversationTokens({ messages }: ModelRequest): number {
  return messages.reduce((sum, message) => sum + estimateTokens(message), 0);
}

export function withOutputTokens(request: ModelRequest, maxTokens: number): ModelRequest {
  return { ...request, model: { ...request.model, maxTokens } };
}

/** Remembers the limits that refusals have revealed, so that later requests ask for less from the start. */
export class PlanLimits {
  /** For each model, the tokens that the conversation and the output may have between them. */
  private readonly budgets = new Map<string, number>();

  learn(request: ModelRequest, { allowedTokens }: OutputLimitFailure): void {
    this.budgets.set(modelKey(request), conversationTokens(request) + allowedTokens);
  }

  /**
   * Lowers the request's output tokens to fit the known limit. If our estimate leaves too few, the request goes
   * unchanged, and the provider's refusal gives the true figure.
   */
  fit(request: ModelRequest): ModelRequest {
    const budget = this.budgets.get(modelKey(request));
    if (budget === undefined) return request;
    const room = budget - conversationTokens(request);
    return room < FEWEST_OUTPUT_TOKENS ? request : withOutputTokens(request, Math.min(room, request.model.maxTokens));
  }
}
