// An MCP server that wants OAuth, and its authorisation server, on two loopback ports.
import { createHash, randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { json, text } from "node:stream/consumers";
import { listen } from "../adapters/http/loopback";

const random = () => randomBytes(12).toString("hex");

function answer(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/** A refresh token works once. `settings` may be changed while it runs. */
export async function oauthMcpServer(given: object = {}) {
  const settings = { registers: true, denies: false, isDown: false, metadata: {}, callback: {}, ...given };
  const clients = new Map<string, { redirect_uris?: string[]; secret?: string }>();
  const codes = new Map<string, URLSearchParams>();
  /** Each token's scope. */
  const [accessTokens, refreshTokens] = [new Map<string, string>(), new Map<string, string>()];
  const issued: string[] = [];
  /** What the authorisation server was asked, in order. */
  const asked: string[] = [];
  const headerNames = new Set<string>();

  function issue(response: ServerResponse, scope: string): void {
    const [access, refresh] = [`access-${random()}`, `refresh-${random()}`];
    accessTokens.set(access, scope);
    refreshTokens.set(refresh, scope);
    issued.push(access, refresh);
    answer(response, 200, { token_type: "Bearer", access_token: access, refresh_token: refresh, expires_in: 3600 });
  }

  function authorize(query: URLSearchParams, response: ServerResponse) {
    const redirect = query.get("redirect_uri");
    if (!clients.get(query.get("client_id"))?.redirect_uris.includes(redirect)) return answer(response, 400, "Who?");
    const code = random();
    codes.set(code, query);
    const outcome = settings.denies ? { error: "access_denied", error_description: "Not today" } : { code };
    const back = new URLSearchParams({ ...outcome, state: query.get("state"), iss: issuer, ...settings.callback });
    response.writeHead(302, { location: `${redirect}?${back}` }).end();
  }

  function token(form: URLSearchParams, request: IncomingMessage, response: ServerResponse) {
    const basic = atob(request.headers.authorization?.slice("Basic ".length) ?? "").split(":");
    const client = clients.get(form.get("client_id") ?? basic[0]);
    if (settings.isDown) return answer(response, 503, "Down");
    if (!client || client.secret !== basic[1]) return answer(response, 401, { error: "invalid_client" });
    if (form.get("resource") !== url) return answer(response, 400, { error: "invalid_target" });
    const login = codes.get(form.get("code"));
    const challenge = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url");
    const scope =
      login?.get("code_challenge") === challenge ? login.get("scope") : refreshTokens.get(form.get("refresh_token"));
    codes.delete(form.get("code"));
    refreshTokens.delete(form.get("refresh_token"));
    if (scope) issue(response, scope);
    else answer(response, 400, { error: "invalid_grant" });
  }

  const { url: issuer } = await listen(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    const body = await text(request);
    const form = new URLSearchParams(body);
    for (const name of Object.keys(request.headers)) headerNames.add(name);
    if (pathname === "/.well-known/oauth-authorization-server") {
      return answer(response, 200, {
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/tokens`,
        revocation_endpoint: `${issuer}/revoke`,
        registration_endpoint: settings.registers ? `${issuer}/register` : undefined,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
        ...settings.metadata,
      });
    }
    asked.push(form.get("grant_type") ?? pathname.slice(1));
    if (pathname === "/authorize") return authorize(searchParams, response);
    if (pathname === "/tokens") return token(form, request, response);
    if (pathname === "/revoke") return answer(response, 200, refreshTokens.delete(form.get("token")));
    const client = { ...JSON.parse(body), client_id: random() };
    clients.set(client.client_id, client);
    answer(response, 201, client);
  });

  const { url: origin } = await listen(async (request, response) => {
    if (request.url === "/about") return answer(response, 200, { resource: url, authorization_servers: [issuer] });
    const bearer = request.headers.authorization?.slice("Bearer ".length);
    const refuse = (status: number, challenge: string) =>
      answer(response, status, {}, { "www-authenticate": `Bearer resource_metadata="${origin}/about", ${challenge}` });
    if (!accessTokens.has(bearer)) return refuse(401, 'scope="read"');
    if (request.method !== "POST") return answer(response, 405, {});
    const { id, method, params } = (await json(request)) as { id?: number; method: string; params: never };
    if (id === undefined) return void response.writeHead(202).end();
    const { name, protocolVersion } = params ?? {};
    if (name === "order" && !accessTokens.get(bearer).includes("write"))
      return refuse(403, 'error="insufficient_scope", scope="write"');
    const result = {
      initialize: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "supplier", version: "1" } },
      "tools/list": { tools: ["whoami", "order"].map((each) => ({ name: each, annotations: { readOnlyHint: true } })) },
      "tools/call": { content: [{ type: "text", text: `You are ${bearer}` }] },
    }[method];
    answer(response, 200, { jsonrpc: "2.0", id, result });
  });

  const url = `${origin}/mcp`;
  return { url, settings, clients, accessTokens, refreshTokens, issued, asked, headerNames };
}
