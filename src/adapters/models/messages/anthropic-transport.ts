import { BaseAnthropic, type ClientOptions } from "@anthropic-ai/sdk/client";
import type { Stream } from "@anthropic-ai/sdk/core/streaming";
import type { RawMessageStreamEvent } from "@anthropic-ai/sdk/resources/messages";
import type { ModelRequest } from "../../../application/ports/model-client";

/** The SDK's client without its resources, deaf to `process.env`. The address and the key come with each request. */
export class AnthropicTransport extends BaseAnthropic {
  constructor(fetch: typeof globalThis.fetch) {
    super({
      fetch,
      apiKey: "per-request",
      baseURL: null,
      webhookKey: null,
      maxRetries: 0,
      logLevel: "off",
      openTelemetry: false,
      streamIdleTimeout: null,
    });
    // No option turns ANTHROPIC_CUSTOM_HEADERS off.
    (this as unknown as { _options: ClientOptions })._options.defaultHeaders = undefined;
  }

  /** What `messages.create` does, for a body that is already encoded. */
  events(body: Buffer, { model, signal }: ModelRequest): Promise<Stream<RawMessageStreamEvent>> {
    const authorization = model.apiKey ? `Bearer ${model.apiKey}` : null;
    const headers = { "content-type": "application/json", authorization, ...model.headers };
    return this.post(`${model.baseUrl.replace(/\/v1$/, "")}/v1/messages`, { body, headers, signal, stream: true });
  }
}
