import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import { Failure } from "../../../domain/failure";

const SILENCE_MS = 30_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The MCP server names these addresses, and codes and tokens travel to them. */
export function requireSecure({ protocol, hostname, host }: URL): void {
  if (protocol === "https:" || (protocol === "http:" && LOOPBACK.test(hostname))) return;
  throw new Failure("mcp-login-insecure", `The login would use ${protocol}//${host}, and OAuth needs https.`);
}

/** For requests to an authorisation server. They carry none of the MCP server's headers. */
export function oauthFetch(fetch: typeof globalThis.fetch, signal?: AbortSignal): FetchLike {
  return async (url, init) => {
    requireSecure(new URL(url));
    const response = await fetch(url, { ...init, signal, timeout: SILENCE_MS } as RequestInit);
    if (response.status < 400) return response;
    // The SDK reads OAuth's error codes only from the platform's own `Response`.
    return new Response(await response.text(), { status: response.status, headers: [...response.headers] });
  };
}

/** OAuth writes scopes as one text with spaces. */
export function joinScopes(...scopes: (string | undefined)[]): string | undefined {
  return [...new Set(scopes.flatMap((scope) => scope?.split(" ") ?? []))].filter(Boolean).join(" ") || undefined;
}
