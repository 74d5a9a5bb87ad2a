import type {
  McpClient,
  McpConnection,
  McpGrant,
  McpSurroundings,
  PendingLogin,
} from "../../application/ports/mcp-client";
import type { McpTarget, RemoteTarget } from "../../domain/agent/mcp-config";
import { Failure } from "../../domain/failure";
import { ChildTransport, type Program } from "./child-transport";
import { SdkConnection } from "./sdk-connection";
import { ServerFailure, ServerSession, type ServerTransport } from "./server-session";

/** How a server of the older HTTP+SSE transport answers a POST to its stream. */
const OLDER_SERVER_STATUSES = new Set<number | undefined>([400, 404, 405]);

type StartProgram = (command: string, args: string[], options: Pick<McpSurroundings, "cwd" | "env">) => Program;

export class SdkMcpClient implements McpClient {
  constructor(
    private readonly version: string,
    private readonly fetch: typeof globalThis.fetch,
    private readonly startProgram: StartProgram,
  ) {}

  async connect(target: McpTarget, surroundings: McpSurroundings): Promise<McpConnection> {
    const open = (signal: AbortSignal): Promise<ServerSession> => this.open(target, { ...surroundings, signal });
    const { signal, listener } = surroundings;
    return new SdkConnection(await open(signal), open, listener).start(signal);
  }

  async beginLogin(target: RemoteTarget, earlierScope: string | undefined, signal: AbortSignal): Promise<PendingLogin> {
    return (await import("./oauth/login")).beginLogin(target, earlierScope, this.fetch, signal);
  }

  async revoke(grant: McpGrant): Promise<void> {
    await (await import("./oauth/grants")).revoke(grant, this.fetch);
  }

  private async open(target: McpTarget, { cwd, env, signal, grant }: McpSurroundings): Promise<ServerSession> {
    const over = (transport: ServerTransport): Promise<ServerSession> =>
      new ServerSession(transport, this.version, target.startupMs).open(signal);
    if ("command" in target) {
      const program = this.startProgram(target.command, target.args, { cwd, env: { ...env, ...target.env } });
      return over(new ChildTransport(program));
    }
    const url = new URL(target.url);
    const fetch = grant ? (await import("./oauth/authorized-fetch")).authorizedFetch(this.fetch, grant) : this.fetch;
    const options = { requestInit: { headers: target.headers }, fetch };
    const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
    return over(new StreamableHTTPClientTransport(url, options)).catch(async (refusal: unknown) => {
      if (!(refusal instanceof ServerFailure && OLDER_SERVER_STATUSES.has(refusal.status))) throw refusal;
      const { SSEClientTransport } = await import("@modelcontextprotocol/sdk/client/sse.js");
      // This transport reports a failed `fetch` as text alone, which would hide that a login is needed.
      let cause: unknown = refusal;
      const noting: typeof fetch = (...request) =>
        fetch(...request).catch((error: unknown) => {
          if (error instanceof Failure) cause = error;
          throw error;
        });
      return over(new SSEClientTransport(url, { ...options, fetch: noting })).catch(() => Promise.reject(cause));
    });
  }
}
