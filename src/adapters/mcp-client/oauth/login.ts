import {
  auth,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/sdk/client/auth.js";
import type {
  OAuthClientInformationMixed,
  OAuthClientMetadata,
  OAuthTokens,
} from "@modelcontextprotocol/sdk/shared/auth.js";
import { type FetchLike, fetchWithinOrigin } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { McpGrant, PendingLogin } from "../../../application/ports/mcp-client";
import type { RemoteTarget } from "../../../domain/agent/mcp-config";
import { Failure } from "../../../domain/failure";
import { stringAt } from "../../../domain/json";
import { describeOAuthError } from "./grants";
import { LoopbackCallback } from "./loopback-callback";
import { joinScopes, oauthFetch, requireSecure } from "./oauth-fetch";

/** What the SDK learns during one login. Nothing is stored until the login has succeeded. */
class LoginProvider implements OAuthClientProvider {
  private client?: OAuthClientInformationMixed;
  private discovery?: OAuthDiscoveryState;
  private granted?: OAuthTokens;
  private verifier = "";

  constructor(
    private readonly callback: LoopbackCallback,
    { clientId, clientSecret }: RemoteTarget["oauth"],
  ) {
    if (clientId) this.client = { client_id: clientId, client_secret: clientSecret };
  }

  get redirectUrl(): string {
    return this.callback.redirectUrl;
  }

  get clientMetadata(): OAuthClientMetadata {
    return {
      client_name: "akan code",
      redirect_uris: [this.redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    };
  }

  state = (): string => this.callback.state;
  clientInformation = (): OAuthClientInformationMixed | undefined => this.client;
  discoveryState = (): OAuthDiscoveryState | undefined => this.discovery;
  codeVerifier = (): string => this.verifier;
  /** None, so that a login always asks the user and can change the account. */
  tokens = (): undefined => undefined;

  saveClientInformation(client: OAuthClientInformationMixed): void {
    this.client = client;
  }

  saveDiscoveryState(discovery: OAuthDiscoveryState): void {
    this.discovery = discovery;
  }

  saveCodeVerifier(verifier: string): void {
    this.verifier = verifier;
  }

  saveTokens(tokens: OAuthTokens): void {
    this.granted = tokens;
  }

  redirectToAuthorization(url: URL): void {
    requireSecure(url);
    this.callback.destination = url;
  }

  grant(): McpGrant {
    const { client, discovery, granted } = this;
    if (!client || !discovery || !granted) throw new Error("The authorisation server gave no token.");
    const asked = this.callback.destination?.searchParams;
    return {
      issuer: discovery.authorizationServerUrl,
      resource: asked?.get("resource") ?? undefined,
      scope: asked?.get("scope") ?? undefined,
      client: {
        id: client.client_id,
        secret: client.client_secret,
        method: stringAt(client, "token_endpoint_auth_method"),
      },
      accessToken: granted.access_token,
      refreshToken: granted.refresh_token,
    };
  }
}

/** A server's 401 says where its metadata is, and which scope it wants. An older server gives it only for GET. */
async function challengeOf(
  { url, headers }: RemoteTarget,
  fetch: FetchLike,
): Promise<{ resourceMetadataUrl?: URL; scope?: string }> {
  const ping = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" });
  const accepting = { ...headers, accept: "application/json, text/event-stream", "content-type": "application/json" };
  for (const request of [{ method: "POST", body: ping }, { method: "GET" }]) {
    const response = await fetchWithinOrigin(fetch)(url, { ...request, headers: accepting });
    await response.body?.cancel();
    if (response.status === 401) return extractWWWAuthenticateParams(response);
  }
  return {};
}

function codeIn(answer: URLSearchParams, issuer: string | undefined): string {
  // RFC 9207: a code from another authorisation server must not be sent to this one.
  if (issuer && answer.has("iss") && answer.get("iss") !== issuer)
    throw new Error("The answer came from another authorisation server.");
  const code = answer.get("code");
  if (code) return code;
  throw new Error(
    [answer.get("error") ?? "The answer has no code", answer.get("error_description")].filter(Boolean).join(": "),
  );
}

export async function beginLogin(
  target: RemoteTarget,
  earlierScope: string | undefined,
  fetch: typeof globalThis.fetch,
  signal: AbortSignal,
): Promise<PendingLogin> {
  const fetchFn = oauthFetch(fetch, signal);
  const callback = await new LoopbackCallback().listen(target.oauth.callbackPort);
  const provider = new LoginProvider(callback, target.oauth);
  function fail(error: unknown): never {
    callback.close();
    signal.throwIfAborted();
    if (error instanceof Failure) throw error;
    const next = provider.clientInformation()
      ? undefined
      : 'If it registers no clients by itself, give its entry "oauth": { "clientId": "…" }.';
    throw new Failure("mcp-login-failed", describeOAuthError(error), { next });
  }

  const challenge = await challengeOf(target, fetchFn).catch(fail);
  const scope = joinScopes(target.oauth.scope ?? challenge.scope, earlierScope);
  const options = { serverUrl: target.url, resourceMetadataUrl: challenge.resourceMetadataUrl, scope, fetchFn };
  await auth(provider, options).catch(fail);
  async function finish(): Promise<McpGrant> {
    const answer = await callback.answer(signal);
    callback.close();
    const authorizationCode = codeIn(answer, provider.discoveryState()?.authorizationServerMetadata?.issuer);
    await auth(provider, { ...options, authorizationCode });
    return provider.grant();
  }
  return { url: callback.startUrl, host: callback.destination?.host ?? "", granted: finish().catch(fail) };
}
