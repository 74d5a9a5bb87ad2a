import { isAbsolute } from "node:path";
import {
  type AgentContext,
  type ClientCapabilities,
  type McpServer,
  type NewSessionResponse,
  RequestError,
  type SessionInfo,
} from "@agentclientprotocol/sdk";
import type { AgentOptions, StartAgent } from "../../application/agent/start-agent";
import { describeError, Failure, UsageFailure } from "../../domain/failure";
import { type JsonObject, stringAt } from "../../domain/json";
import { AcpSession } from "./acp-session";
import { HostLink } from "./host-link";

/** The workspace that a session's folder lies in. */
export interface SessionWorkspace {
  starter: StartAgent;
  /** Masks the workspace's secrets in text that does not come through the event stream, such as an error. */
  mask(text: string): string;
}

export type OpenWorkspace = (folder: string) => Promise<SessionWorkspace>;

interface Opening {
  cwd: string;
  mcpServers?: McpServer[];
  /** The stored conversation to go on with. */
  sessionId?: string;
}

const INTERNAL_ERROR = -32603;
const ERROR_CODES = new Map([
  ["usage", -32602],
  ["workspace-not-found", -32602],
  ["model-key-missing", -32000],
  ["conversation-unknown", -32002],
]);

/** Rethrows errors as protocol errors. The SDK would send others as "Internal error", which is all that hosts show. */
async function explained<T>(work: () => Promise<T>, mask = (text: string) => text): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const code = error instanceof Failure ? error.code : undefined;
    const data = code === undefined ? undefined : { code };
    throw new RequestError(ERROR_CODES.get(code ?? "") ?? INTERNAL_ERROR, mask(describeError(error)), data);
  }
}

/** The host's servers as the entries of an `mcp.json`. */
function mcpEntries(servers: readonly McpServer[]): Record<string, JsonObject> {
  const byName = (pairs: { name: string; value: string }[]): JsonObject =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
  return Object.fromEntries(
    servers.map((server) => [
      server.name,
      "url" in server
        ? { url: server.url, headers: byName(server.headers) }
        : { command: server.command, args: server.args, env: byName(server.env) },
    ]),
  );
}

/** The open sessions of one connection. Each has an agent of its own, in the folder that the host names. */
export class Sessions {
  capabilities: ClientCapabilities = {};
  private readonly open = new Map<string, { session: AcpSession; workspace: SessionWorkspace }>();

  constructor(
    private readonly openWorkspace: OpenWorkspace,
    private readonly options: AgentOptions,
  ) {}

  async start(
    client: AgentContext,
    { cwd, mcpServers = [], sessionId: resume }: Opening,
    replays = false,
  ): Promise<NewSessionResponse> {
    const workspace = await this.workspaceOf(cwd);
    return explained(async () => {
      // If this conversation is already open, its agent holds the lock, so that session is closed first.
      if (resume !== undefined) await this.close(resume);
      const own = { resume, mcpServers: mcpEntries(mcpServers), isAttended: true, interaction: "await" } as const;
      const agent = await workspace.starter.execute({ ...this.options, ...own });
      const sessionId = resume ?? agent.state().info.sessionId;
      const session = new AcpSession(agent, new HostLink(client, this.capabilities, sessionId));
      this.open.set(sessionId, { session, workspace });
      return { sessionId, ...(await session.start(replays)) };
    }, workspace.mask);
  }

  async list(cwd: string): Promise<SessionInfo[]> {
    const workspace = await this.workspaceOf(cwd).catch((error: RequestError) => {
      // A host asks this for any project that it opens, so a folder outside a workspace is no error.
      if (stringAt(error.data, "code") !== "workspace-not-found") throw error;
    });
    if (!workspace) return [];
    const { starter, mask } = workspace;
    return (await explained(() => starter.conversations(), mask)).map(({ id, name, firstPrompt, updatedAt }) => ({
      sessionId: id,
      cwd,
      title: name ?? firstPrompt,
      updatedAt,
    }));
  }

  use<T>(sessionId: string, work: (session: AcpSession) => Promise<T>): Promise<T> {
    const known = this.open.get(sessionId);
    if (!known) throw RequestError.sessionNotFound(sessionId);
    return explained(() => work(known.session), known.workspace.mask);
  }

  cancel(sessionId: string): void {
    this.open.get(sessionId)?.session.cancel();
  }

  async close(sessionId: string): Promise<void> {
    const known = this.open.get(sessionId);
    this.open.delete(sessionId);
    await known?.session.close();
  }

  async closeAll(): Promise<void> {
    await Promise.allSettled([...this.open.keys()].map((sessionId) => this.close(sessionId)));
  }

  private workspaceOf(folder: string): Promise<SessionWorkspace> {
    return explained(() => {
      if (!isAbsolute(folder)) throw new UsageFailure(`The folder "${folder}" is not an absolute path.`);
      return this.openWorkspace(folder);
    });
  }
}
