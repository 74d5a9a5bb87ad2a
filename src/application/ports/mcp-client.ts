import type { McpTarget, RemoteTarget } from "../../domain/agent/mcp-config";
import type { ImageBlock, TextBlock } from "../../domain/agent/transcript";
import type { JsonObject } from "../../domain/json";
import type { ToolSpec } from "./model-client";
import type { Environment } from "./processes";

/** The code of the `Failure` for a server that wants the user to log in, or to log in again. */
export const LOGIN_NEEDED = "mcp-login-needed";

export interface McpTool extends ToolSpec {
  isReadOnly: boolean;
}

export interface McpResult {
  content: (TextBlock | ImageBlock)[];
  isError: boolean;
}

export interface McpConnection {
  /** As the server last listed them. */
  readonly tools: readonly McpTool[];
  /** What the server wants a model to know about its tools. */
  readonly instructions?: string;
  call(tool: string, input: JsonObject, signal: AbortSignal): Promise<McpResult>;
  close(): Promise<void>;
}

/** What an OAuth login gave us, with all that renewing it takes. */
export interface McpGrant {
  /** The authorisation server. The refresh token goes to no other. */
  issuer: string;
  resource?: string;
  /** What the next login asks for. It grows when the server refuses a call for a missing scope. */
  scope?: string;
  client: { id: string; secret?: string; method?: string };
  accessToken: string;
  refreshToken?: string;
}

/** The stored grant for one server, which every running agent shares. */
export interface GrantSlot {
  read(): McpGrant | undefined;
  /** Runs under a lock, since a refresh token may be good for one use only. Undefined removes the grant. */
  update(change: (current: McpGrant | undefined) => Promise<McpGrant | undefined>): Promise<void>;
}

export interface McpListener {
  toolsChanged(): void;
  /** The server's process ended by itself. */
  died(lastLogLine: string | undefined): void;
  warn(message: string): void;
}

export interface McpSurroundings {
  cwd: string;
  env: Environment;
  signal: AbortSignal;
  listener: McpListener;
  /** Absent for a server that cannot use OAuth. */
  grant?: GrantSlot;
}

export interface PendingLogin {
  /** A short loopback address that leads the browser to the authorisation server. */
  url: string;
  /** The host that will ask for the user's consent. */
  host: string;
  granted: Promise<McpGrant>;
}

export interface McpClient {
  /** Rejects for a server that fails, or does not answer in time. */
  connect(target: McpTarget, surroundings: McpSurroundings): Promise<McpConnection>;
  /** Waits for the browser until `signal` aborts. It asks for `earlierScope` too. */
  beginLogin(target: RemoteTarget, earlierScope: string | undefined, signal: AbortSignal): Promise<PendingLogin>;
  /** Asks the authorisation server to end the grant, where it offers that. */
  revoke(grant: McpGrant): Promise<void>;
}
