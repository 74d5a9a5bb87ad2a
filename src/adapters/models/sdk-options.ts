// What both SDKs need in order to take their settings from us, and none from `process.env`.
import type { ModelRequest } from "../../application/ports/model-client";

/** The key comes with each request, since one client serves many models. Retrying is the agent's job. */
export const CLIENT_OPTIONS = { apiKey: "per-request", maxRetries: 0, logLevel: "off" } as const;

/** The SDKs read `*_CUSTOM_HEADERS` as a client is made, and no option turns that off. */
export function withoutVariable<Client>(name: string, createClient: () => Client): Client {
  const value = process.env[name];
  if (value === undefined) return createClient();
  delete process.env[name];
  try {
    return createClient();
  } finally {
    process.env[name] = value;
  }
}

interface RequestOptions {
  body: string;
  headers: Record<string, string | null>;
  signal: AbortSignal;
}

export function requestOptions(body: object, { model, signal }: ModelRequest): RequestOptions {
  // Null removes the header that the SDK would send.
  const authorization = model.apiKey ? `Bearer ${model.apiKey}` : null;
  const headers = { "content-type": "application/json", authorization, ...model.headers };
  // The SDKs test any other body with `instanceof FormData`, which makes Node load all of undici at start-up.
  return { body: JSON.stringify(body), headers, signal };
}
