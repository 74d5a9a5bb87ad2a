import { OpenAI } from "openai/client";
import { APIError } from "openai/core/error";
import { CLIENT_OPTIONS, withoutVariable } from "./sdk-options";

class CompatibleClient extends OpenAI {
  /** The SDK keeps only `body.error`, and would lose the message of Gemini and Mistral. */
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body ?? message, message, headers);
  }
}

/** One client for each endpoint. */
export class OpenAiClients {
  private readonly byBaseUrl = new Map<string, OpenAI>();

  constructor(private readonly fetch: typeof globalThis.fetch) {}

  at(baseURL: string): OpenAI {
    const unset = { adminAPIKey: null, organization: null, project: null, webhookSecret: null };
    const create = (): OpenAI => new CompatibleClient({ ...CLIENT_OPTIONS, ...unset, fetch: this.fetch, baseURL });
    const client = this.byBaseUrl.get(baseURL) ?? withoutVariable("OPENAI_CUSTOM_HEADERS", create);
    this.byBaseUrl.set(baseURL, client);
    return client;
  }
}
