import { isObject, stringAt } from "../../domain/json";

export interface HeaderReader {
  get(name: string): string | null;
}

const AMOUNT = /(\d+(?:\.\d+)?) ?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?|h|hours?)(?![a-z])/gi;
/** As in "try again in 1m26.4s" from OpenAI and Groq, or "retry after 45 seconds" from Azure. */
const WAIT = new RegExp(`(?:try again|retry) (?:in|after) (?:${AMOUNT.source} ?)+`, "i");

function unitMs(unit: string): number {
  if (/^(ms|milli)/i.test(unit)) return 1;
  if (/^s/i.test(unit)) return 1000;
  return /^m/i.test(unit) ? 60_000 : 3_600_000;
}

function waitInWords(words: string): number {
  const amounts = [...(WAIT.exec(words)?.[0] ?? "").matchAll(AMOUNT)];
  if (amounts.length === 0) return Number.NaN;
  return Math.round(amounts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * unitMs(unit), 0));
}

/** Gemini has a field for it, as in `"retryDelay": "37s"`. */
function waitInDetails(detail: unknown): number {
  const details: unknown[] = isObject(detail) && Array.isArray(detail.details) ? detail.details : [];
  return Number.parseFloat(details.map((each) => stringAt(each, "retryDelay")).find(Boolean) ?? "") * 1000;
}

/** How long a provider asks us to wait. An error inside a stream has no headers, so messages are searched too. */
export function statedWaitMs(headers: HeaderReader | undefined, detail: unknown, words: string): number | undefined {
  const retryAfter = headers?.get("retry-after") ?? "";
  const stated = [
    Number.parseFloat(headers?.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now(),
    waitInDetails(detail),
    waitInWords(words),
  ].find(Number.isFinite);
  return stated === undefined ? undefined : Math.max(0, stated);
}
