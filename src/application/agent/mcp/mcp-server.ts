import type { McpDefinition, McpTarget } from "../../../domain/agent/mcp-config";
import { describeError, Failure } from "../../../domain/failure";
import type { JsonObject } from "../../../domain/json";
import { withOwnSignal } from "../../own-signal";
import { LOGIN_NEEDED, type McpConnection, type McpListener, type McpResult } from "../../ports/mcp-client";
import type { Secrets } from "../../secrets/secrets";
import type { EventStream } from "../event-stream";
import type { McpConnector } from "./mcp-connector";
import type { McpSettings } from "./mcp-settings";

export type McpStatus = "connecting" | "connected" | "needs-login" | "failed" | "untrusted" | "disabled";

function needsLogin(error: unknown): error is Failure {
  return error instanceof Failure && error.code === LOGIN_NEEDED;
}

/** One server, from its start to its end. If its process dies, it is started again once. */
export class McpServer {
  /** It stays while the server starts again, so that the model keeps its tools meanwhile. */
  connection?: McpConnection;
  target?: McpTarget;
  error?: string;
  /** Resolves when the latest attempt to connect has succeeded or failed. It never rejects. */
  ready: Promise<void> = Promise.resolve();
  private hasRestarted = false;
  private readonly closing = new AbortController();

  constructor(
    readonly definition: McpDefinition,
    public status: McpStatus,
    private readonly settings: McpSettings,
    private readonly connector: McpConnector,
    private readonly events: EventStream,
    private readonly secrets: Secrets,
    private readonly onToolsChanged: () => void,
  ) {}

  /** Replaces the connection, if there is one. */
  connect(): Promise<void> {
    this.status = "connecting";
    this.ready = this.ready.then(async () => {
      try {
        await this.connection?.close();
        const { signal } = this.closing;
        signal.throwIfAborted();
        this.target = this.settings.targetOf(this.definition);
        this.connection = await this.connector.connect(this.target, this.listener, signal);
        this.status = "connected";
        this.error = undefined;
        this.onToolsChanged();
      } catch (error) {
        this.lose(error);
      }
    });
    return this.ready;
  }

  async call(tool: string, input: JsonObject, signal: AbortSignal): Promise<McpResult> {
    await withOwnSignal(signal, (own) =>
      Promise.race([this.ready, new Promise((resolve) => own.addEventListener("abort", resolve))]),
    );
    if (!this.connection) throw new Failure("mcp-server-failed", this.problem);
    try {
      const result = await this.connection.call(tool, input, signal);
      // The user may have logged in from another agent.
      if (this.status === "needs-login") Object.assign(this, { status: "connected", error: undefined });
      return result;
    } catch (error) {
      if (!needsLogin(error)) throw this.secrets.known.shortened(error);
      const isNews = this.status !== "needs-login";
      this.status = "needs-login";
      this.error = error.message;
      if (isNews) this.announceProblem();
      throw new Failure(LOGIN_NEEDED, this.problem, { next: "Only the user can do that: tell them." });
    }
  }

  /** Ends the connection for a logout. The server's tools come back with the next login. */
  async disconnect(): Promise<void> {
    await this.ready;
    const { connection } = this;
    if (!connection) return;
    this.connection = undefined;
    this.status = "needs-login";
    this.error = "You logged out.";
    this.onToolsChanged();
    await connection.close();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.ready;
    await this.connection?.close();
  }

  private get problem(): string {
    const { name } = this.definition;
    // A server that wants a key in a header answers a wrong one with 401 too.
    const orHeaders = this.definition.entry.headers ? ', or check its "headers"' : "";
    return this.status === "needs-login"
      ? `The MCP server "${name}" needs a login. ${this.error} Run /mcp login ${name} in the full screen${orHeaders}.`
      : `The MCP server "${name}" is not available. ${this.error}`;
  }

  private announceProblem(): void {
    const loginServer = this.status === "needs-login" ? { loginServer: this.definition.name } : {};
    this.events.emit({ type: "notice", level: "warning", message: this.problem, ...loginServer });
  }

  private lose(error: unknown): void {
    const hadTools = this.connection !== undefined;
    this.connection = undefined;
    this.status = needsLogin(error) ? "needs-login" : "failed";
    this.error = describeError(this.secrets.known.shortened(error));
    if (this.closing.signal.aborted) return;
    if (hadTools) this.onToolsChanged();
    this.announceProblem();
  }

  private readonly listener: McpListener = {
    toolsChanged: () => this.onToolsChanged(),
    warn: (message) => this.events.warn(`The MCP server "${this.definition.name}": ${message}`),
    died: (lastLogLine) => {
      const said = lastLogLine ? ` It said: ${lastLogLine}` : "";
      if (this.hasRestarted) return this.lose(`It ended a second time, and is not started again.${said}`);
      this.hasRestarted = true;
      this.events.warn(`The MCP server "${this.definition.name}" ended, and is started again.${said}`);
      void this.connect();
    },
  };
}
