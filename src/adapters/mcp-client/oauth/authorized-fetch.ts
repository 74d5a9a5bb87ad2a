import { extractWWWAuthenticateParams } from "@modelcontextprotocol/sdk/client/auth.js";
import { type GrantSlot, LOGIN_NEEDED, type McpGrant } from "../../../application/ports/mcp-client";
import { Failure } from "../../../domain/failure";
import { renew } from "./grants";
import { joinScopes } from "./oauth-fetch";

/**
 * Adds the stored token to each request, and renews one that is refused. The transports' own `authProvider` would
 * renew once for each call in flight, register a client that nobody asked for, and send the entry's headers to the
 * authorisation server.
 */
export function authorizedFetch(fetch: typeof globalThis.fetch, slot: GrantSlot): typeof globalThis.fetch {
  return async (url, init) => {
    function send(grant: McpGrant | undefined): Promise<Response> {
      const headers = new Headers(init?.headers);
      if (grant) headers.set("authorization", `Bearer ${grant.accessToken}`);
      return fetch(url, { ...init, headers });
    }

    const used = slot.read();
    let response = await send(used);
    if (response.status === 401 && used) {
      await response.body?.cancel();
      // Another call, or another agent, may have renewed it while this one waited for the lock.
      await slot.update(async (current) =>
        current?.accessToken === used.accessToken ? renew(current, fetch) : current,
      );
      const renewed = slot.read();
      if (!renewed) throw new Failure(LOGIN_NEEDED, "The login has expired.");
      response = await send(renewed);
    }
    const { error, scope } = extractWWWAuthenticateParams(response);
    const lacksScope = response.status === 403 && error === "insufficient_scope";
    if (response.status !== 401 && !lacksScope) return response;
    await response.body?.cancel();
    if (!lacksScope) throw new Failure(LOGIN_NEEDED, "It answered 401.");
    await slot.update(async (current) => current && { ...current, scope: joinScopes(current.scope, scope) });
    throw new Failure(LOGIN_NEEDED, `The login lacks a permission${scope ? ` (${scope})` : ""}.`);
  };
}
