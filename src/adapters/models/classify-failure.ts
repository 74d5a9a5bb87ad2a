import { type LanguageModel, ModelFailure } from "../../domain/agent/model";
import { describeError, Failure } from "../../domain/failure";
import { isObject, objectAt, stringAt } from "../../domain/json";
import { planLimitFailure } from "./plan-limits";
import { type HeaderReader, statedWaitMs } from "./stated-wait";

/** A refusal by the provider: an HTTP status, or an error in the stream. Both SDKs' errors have this shape. */
interface Rejection {
  status?: number;
  headers?: HeaderReader;
  error?: unknown;
  message?: string;
}

/** What an SDK puts around a body that is not JSON. */
const SDK_FRAMING = /^\d{3} (status code )?| \(path: [^)]*\)$/g;

// Most providers have no code for a prompt that is too long, so their words are all there is to go by.
const OVERFLOW = new RegExp(
  [
    "context[ _](length|window|size|limit)",
    "(prompt|input) (is )?too long",
    "maximum (prompt|allowed input) length",
    "input token count",
    "reduce the length of the messages",
    "request_too_large",
    "model token limit",
    "prompt exceeds max length",
    "prompt token count of \\d+ exceeds",
    "range of input length should be",
    "decoded body exceeds",
  ].join("|"),
  "i",
);
const OUT_OF_CREDIT = /insufficient_quota|billing_error|spend_limit/;
/** The model wrote a tool call that the provider could not parse. A retry may well succeed. */
const BAD_SAMPLE = /tool_use_failed|output_parse_failed/;
const PERMANENT_IN_STREAM = /invalid|authentication|permission|not_found|policy/;
const RATE_LIMIT = /rate_limit|too_many_requests/;
/** Gemini and xAI answer a wrong key with 400. */
const BAD_KEY = /(incorrect|invalid)[ _]api[ _-]?key|api[ _]key[ _](not valid|invalid|expired)|authentication_error/i;
const BAD_REQUEST = [400, 404, 415, 422];
const BAD_IMAGE = /(?<![a-z])image/i;
const CERTIFICATE = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

function isRetryableStatus(status: number): boolean {
  return [408, 409, 425, 429, 498].includes(status) || (status >= 500 && status !== 501);
}

/** Gemini wraps its error in an array, most others in `error`, and Mistral in nothing. */
function detailOf(body: unknown): unknown {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  return isObject(first) && first.error ? first.error : first;
}

export function rejectionFailure(rejection: Rejection, model: LanguageModel): ModelFailure {
  const detail = detailOf(rejection.error);
  const { code, type, message } = isObject(detail) ? detail : { code: undefined, type: undefined, message: detail };
  const status = rejection.status ?? (typeof code === "number" && code >= 400 && code < 600 ? code : undefined);
  const codes = [code, type, stringAt(objectAt(detail, "details"), "error_code")].join(" ");
  const said =
    typeof message === "string"
      ? message
      : (JSON.stringify(detail) ?? rejection.message?.replace(SDK_FRAMING, "") ?? "");
  // OpenRouter puts the upstream provider's own message in `metadata`, apart from OpenRouter's.
  const words = [said, stringAt(objectAt(detail, "metadata"), "raw")].filter(Boolean).join(": ");
  const text = `${model.provider}${status ? ` answered ${status}` : ""}: ${words}`;

  if (OUT_OF_CREDIT.test(codes)) return new ModelFailure("permanent", text);
  if (status === 401 || (status !== undefined && status < 429 && BAD_KEY.test(`${codes} ${words}`))) {
    const origin = model.keySource ? `The key came from ${model.keySource}.` : "No key was sent.";
    return new ModelFailure(
      "permanent",
      text,
      undefined,
      `${origin} Set another there, or use /login in the full screen.`,
    );
  }
  const overPlan = planLimitFailure(words, text, model);
  if (overPlan) return overPlan;
  const isRateLimit = status === 429 || RATE_LIMIT.test(codes);
  if (status === 413 || (!isRateLimit && OVERFLOW.test(`${codes} ${words}`))) return new ModelFailure("overflow", text);
  if (BAD_REQUEST.includes(status ?? 400) && BAD_IMAGE.test(`${codes} ${words}`) && !isRateLimit)
    return new ModelFailure("image", text);
  // Both SDKs let this header overrule the status.
  const advice = rejection.headers?.get("x-should-retry");
  const isRetryableKind = status
    ? isRetryableStatus(status) && advice !== "false"
    : isRateLimit || !PERMANENT_IN_STREAM.test(codes);
  const isRetryable = BAD_SAMPLE.test(codes) || isRetryableKind || (status !== undefined && advice === "true");
  return isRetryable
    ? new ModelFailure("retryable", text, statedWaitMs(rejection.headers, detail, words))
    : new ModelFailure("permanent", text);
}

function causesOf(error: unknown): unknown[] {
  return isObject(error) && error.cause ? [error, ...causesOf(error.cause)] : [error];
}

export function classifyFailure(error: unknown, model: LanguageModel): ModelFailure {
  if (error instanceof ModelFailure) return error;
  const causes = causesOf(error);
  const rejection = causes.filter(isObject).find((cause) => typeof cause.status === "number" || cause.error);
  if (rejection) return rejectionFailure(rejection, model);
  const expected = causes.find((cause) => cause instanceof Failure);
  if (expected) return new ModelFailure("permanent", describeError(expected));
  const untrusted = causes.some((cause) => CERTIFICATE.test(stringAt(cause, "code") ?? ""));
  // An SDK's own message says less than the one it wraps.
  const reason = describeError(causes[1] ?? error).replace(/^aborted$/, "the connection was dropped");
  const text = `The request to ${model.provider} at ${new URL(model.baseUrl).host} failed: ${reason}`;
  return new ModelFailure(untrusted ? "permanent" : "retryable", text);
}
