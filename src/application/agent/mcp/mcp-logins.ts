import { type RemoteTarget, usesOAuth } from "../../../domain/agent/mcp-config";
import { describeError, Failure } from "../../../domain/failure";
import type { Lazy } from "../../lazy";
import type { Browser } from "../../ports/browser";
import type { Host } from "../../ports/host";
import type { McpClient, McpGrant } from "../../ports/mcp-client";
import type { ChildEnvironment } from "../../secrets/child-environment";
import type { Secrets } from "../../secrets/secrets";
import type { EventStream } from "../event-stream";
import type { GrantStore } from "./grant-store";
import type { McpServer } from "./mcp-server";
import type { McpSettings } from "./mcp-settings";

const LOGIN_MINUTES = 5;

export interface StartedLogin {
  /** For the user's browser, on this machine. */
  url: string;
  /** Resolves to whether the login succeeded. The outcome, with any reason, is also emitted as a notice. */
  finished: Promise<boolean>;
}

/** Logs the user in to remote MCP servers with OAuth, and out. */
export class McpLogins {
  private readonly waiting = new Map<McpServer, AbortController>();

  constructor(
    private readonly settings: McpSettings,
    private readonly grants: GrantStore,
    private readonly client: McpClient,
    private readonly childEnvironment: ChildEnvironment,
    private readonly host: Host,
    private readonly events: EventStream,
    private readonly secrets: Secrets,
    private readonly browser: Lazy<Browser>,
  ) {}

  /** Resolves once there is an address to show, while the login goes on. It replaces one that still waits. */
  async login(server: McpServer, opensBrowser: boolean): Promise<StartedLogin> {
    const { name } = server.definition;
    const target = this.targetOf(server);
    const slot = this.grants.slotFor(target.url);
    this.waiting.get(server)?.abort();
    const wait = new AbortController();
    this.waiting.set(server, wait);
    // A store that cannot be written should fail now, and not after the user has been through the browser.
    await slot.update(async (current) => current);
    const { url, host, granted } = await this.client
      .beginLogin(target, slot.read()?.scope, wait.signal)
      .catch((error: unknown) => Promise.reject(this.secrets.known.shortened(error)));
    const timeout = new Failure("mcp-login-timeout", `The browser did not come back within ${LOGIN_MINUTES} minutes.`);
    void this.host.sleep(LOGIN_MINUTES * 60_000, wait.signal).then(() => wait.abort(timeout));

    const finish = async (): Promise<boolean> => {
      try {
        const grant = await granted;
        await slot.update(async () => grant);
        await server.connect();
        if (server.status === "connected") this.tell(`Logged in to "${name}".`);
        return server.status === "connected";
      } catch (error) {
        const wasCancelled = wait.signal.aborted && wait.signal.reason !== timeout;
        if (!wasCancelled)
          this.events.warn(`The login to "${name}" failed. ${describeError(this.secrets.known.shortened(error))}`);
        return false;
      } finally {
        wait.abort();
      }
    };
    const finished = finish();
    this.tell(`To log in to "${name}" at ${host}, open this in your browser:\n${url}`);
    if (opensBrowser) (await this.browser()).open(url, this.childEnvironment.variables);
    return { url, finished };
  }

  /** False where there was no login. */
  async logout(server: McpServer): Promise<boolean> {
    const { name } = server.definition;
    const slot = this.grants.slotFor(this.targetOf(server).url);
    this.waiting.get(server)?.abort();
    if (!slot.read()) return false;
    // The server's session is ended first, while the token is still good.
    await server.disconnect();
    let removed: McpGrant | undefined;
    await slot.update(async (current) => {
      removed = current;
      return undefined;
    });
    if (removed) {
      await this.client.revoke(removed).catch((error: unknown) => {
        this.events.warn(`The tokens for "${name}" are deleted here, but were not revoked. ${describeError(error)}`);
      });
    }
    return true;
  }

  close(): void {
    for (const wait of this.waiting.values()) wait.abort();
  }

  private targetOf({ definition, status }: McpServer): RemoteTarget {
    const refusal = (why: string): Failure =>
      new Failure("mcp-login-unavailable", `The MCP server "${definition.name}" ${why}.`);
    if (status === "untrusted") throw refusal("is this workspace's, and you have not agreed to it");
    const target = this.settings.targetOf(definition);
    if ("command" in target) throw refusal("is a local program, which has no login");
    if (!usesOAuth(target)) throw refusal("has an Authorization header in its entry, which takes the place of a login");
    return target;
  }

  private tell(message: string): void {
    this.events.emit({ type: "notice", level: "info", message });
  }
}
