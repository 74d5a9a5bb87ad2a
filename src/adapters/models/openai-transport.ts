import { OpenAI } from "openai/client";
import { APIError } from "openai/core/error";
import type { Stream } from "openai/core/streaming";
import type { ModelRequest } from "../../application/ports/model-client";

/** The SDK's client, deaf to `process.env`. The address and the key come with each request. */
export class OpenAiTransport extends OpenAI {
  constructor(fetch: typeof globalThis.fetch) {
    super({
      fetch,
      apiKey: "per-request",
      adminAPIKey: null,
      baseURL: null,
      organization: null,
      project: null,
      webhookSecret: null,
      maxRetries: 0,
      logLevel: "off",
    });
    // No option turns OPENAI_CUSTOM_HEADERS off.
    this._options.defaultHeaders = undefined;
  }

  /** The SDK keeps only `body.error`, and would lose the message of Gemini and Mistral. */
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body ?? message, message, headers);
  }

  /** What `create` does, for a body that is already encoded. */
  events<Event>(path: string, body: Buffer, { model, signal }: ModelRequest): Promise<Stream<Event>> {
    const authorization = model.apiKey ? `Bearer ${model.apiKey}` : null;
    const headers = { "content-type": "application/json", authorization, ...model.headers };
    return this.post(model.baseUrl + path, { body, headers, signal, stream: true });
  }
}
