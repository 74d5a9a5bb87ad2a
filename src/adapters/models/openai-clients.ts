import { OpenAI } from "openai/client";
import { describeError } from "../../domain/failure";
import { parseJson } from "../../domain/json";
import { CLIENT_OPTIONS, withoutVariable } from "./sdk-options";

/**
 * Of a refusal the SDK keeps only `body.error`, which Gemini and Mistral lack. So the refusal is thrown here, whole, and
 * the SDK hands it on as a cause.
 */
function throwingRefusals(fetch: typeof globalThis.fetch): typeof globalThis.fetch {
  return async (...request) => {
    const response = await fetch(...request);
    if (response.ok) return response;
    const { status, headers } = response;
    const body = await response.text().catch(describeError);
    throw Object.assign(new Error(`Status ${status}`), { status, headers, error: parseJson(body) ?? body });
  };
}

/** One client for each endpoint. */
export class OpenAiClients {
  private readonly byBaseUrl = new Map<string, OpenAI>();

  constructor(private readonly fetch: typeof globalThis.fetch) {}

  at(baseURL: string): OpenAI {
    const unset = { adminAPIKey: null, organization: null, project: null, webhookSecret: null };
    const create = (): OpenAI =>
      new OpenAI({ ...CLIENT_OPTIONS, ...unset, fetch: throwingRefusals(this.fetch), baseURL });
    const client = this.byBaseUrl.get(baseURL) ?? withoutVariable("OPENAI_CUSTOM_HEADERS", create);
    this.byBaseUrl.set(baseURL, client);
    return client;
  }
}
