// Renews and revokes a grant, at the authorisation server that gave it.
import {
  discoverAuthorizationServerMetadata,
  refreshAuthorization,
  selectClientAuthMethod,
} from "@modelcontextprotocol/sdk/client/auth.js";
import { OAuthError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import type { OAuthClientInformationMixed } from "@modelcontextprotocol/sdk/shared/auth.js";
import type { McpGrant } from "../../../application/ports/mcp-client";
import { describeError, Failure } from "../../../domain/failure";
import { stringAt } from "../../../domain/json";
import { oauthFetch } from "./oauth-fetch";

const GRANT_IS_OVER = new Set(["invalid_grant", "invalid_client", "unauthorized_client"]);
const REVOKE_MS = 5000;

export function describeOAuthError(error: unknown): string {
  const code = error instanceof OAuthError ? error.errorCode : undefined;
  return [code, describeError(error)].filter(Boolean).join(": ");
}

function clientOf({ client }: McpGrant): OAuthClientInformationMixed {
  const method = { token_endpoint_auth_method: client.method };
  return { client_id: client.id, client_secret: client.secret, ...method };
}

/** Undefined where the user must log in again. Any other failure is thrown, so that an outage logs nobody out. */
export async function renew(grant: McpGrant, fetch: typeof globalThis.fetch): Promise<McpGrant | undefined> {
  const { issuer, refreshToken, resource } = grant;
  if (!refreshToken) return undefined;
  // No abort signal: once the server has spent the refresh token, its answer holds the only copy of the next one.
  const fetchFn = oauthFetch(fetch);
  try {
    const metadata = await discoverAuthorizationServerMetadata(issuer, { fetchFn });
    const clientInformation = clientOf(grant);
    const tokens = await refreshAuthorization(issuer, { metadata, clientInformation, refreshToken, resource, fetchFn });
    return { ...grant, accessToken: tokens.access_token, refreshToken: tokens.refresh_token };
  } catch (error) {
    if (error instanceof OAuthError && GRANT_IS_OVER.has(error.errorCode)) return undefined;
    throw new Failure("mcp-refresh-failed", `The login could not be renewed: ${describeOAuthError(error)}`);
  }
}

/** RFC 7009, for which the SDK has no client. */
export async function revoke(grant: McpGrant, fetch: typeof globalThis.fetch): Promise<void> {
  const fetchFn = oauthFetch(fetch, AbortSignal.timeout(REVOKE_MS));
  const metadata = await discoverAuthorizationServerMetadata(grant.issuer, { fetchFn });
  const endpoint = stringAt(metadata, "revocation_endpoint");
  if (!endpoint) return;
  const { id, secret } = grant.client;
  const method = selectClientAuthMethod(clientOf(grant), metadata?.token_endpoint_auth_methods_supported ?? []);
  const body = new URLSearchParams({ token: grant.refreshToken ?? grant.accessToken });
  const headers: Record<string, string> = { "content-type": "application/x-www-form-urlencoded" };
  if (method === "client_secret_basic") headers.authorization = `Basic ${btoa(`${id}:${secret}`)}`;
  else body.set("client_id", id);
  if (method === "client_secret_post" && secret) body.set("client_secret", secret);
  const response = await fetchFn(endpoint, { method: "POST", headers, body, redirect: "error" });
  await response.body?.cancel();
  if (!response.ok) throw new Failure("mcp-revoke-failed", `It answered ${response.status}.`);
}
