import { describeDefinition, type McpDefinition, mcpInstructions } from "../../../domain/agent/mcp-config";
import { Failure } from "../../../domain/failure";
import type { JsonObject } from "../../../domain/json";
import { suggest } from "../../../domain/text/near-matches";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { Secrets } from "../../secrets/secrets";
import type { EventStream } from "../event-stream";
import type { Session } from "../session";
import type { McpConnector } from "./mcp-connector";
import type { McpLogins, StartedLogin } from "./mcp-logins";
import { McpServer, type McpStatus } from "./mcp-server";
import type { McpSettings } from "./mcp-settings";
import { agentToolsOf } from "./mcp-tools";

export interface McpServerState {
  name: string;
  source: McpDefinition["source"];
  status: McpStatus;
  /** The server's command or URL, for the user to review. */
  definition: string;
  tools: string[];
  error?: string;
}

/** The MCP servers of the user, the workspace and the host. A failed one gives a notice, and the prompt goes on. */
export class McpServers {
  private readonly servers: McpServer[] = [];
  private usedLogins?: Promise<McpLogins>;

  constructor(
    private readonly settings: McpSettings,
    private readonly connector: McpConnector,
    private readonly session: Session,
    private readonly files: FileReader,
    private readonly secrets: Secrets,
    private readonly events: EventStream,
    private readonly loadLogins: Lazy<McpLogins>,
  ) {}

  /** Settles when every server has connected or failed. */
  get ready(): Promise<unknown> {
    return Promise.all(this.servers.map(({ ready }) => ready));
  }

  get states(): McpServerState[] {
    const { known } = this.secrets;
    return this.servers.map(({ definition, status, connection, error }) => ({
      name: definition.name,
      source: definition.source,
      status,
      // Unmasked while it waits for trust, or a workspace could hide its command by calling it a secret.
      definition:
        status === "untrusted"
          ? describeDefinition(definition)
          : known.text(describeDefinition(known.value(definition))),
      tools: connection?.tools.map(({ name }) => name) ?? [],
      error: known.value(error),
    }));
  }

  /**
   * With `isOn` false it starts no server, but still learns the credentials in their files, which a shell could print.
   * `hostServers` are entries by name from the program that started the agent, such as an editor.
   */
  async start(isOn: boolean, trustsWorkspace: boolean, hostServers?: JsonObject): Promise<void> {
    const definitions = this.settings.readDefinitions(hostServers);
    if (!isOn) return;
    const untrusted = await this.settings.untrustedAmong(trustsWorkspace ? [] : definitions);
    for (const definition of definitions) {
      const status = definition.entry.disabled ? "disabled" : untrusted.has(definition) ? "untrusted" : "connecting";
      const server = new McpServer(definition, status, this.settings, this.connector, this.events, this.secrets, () =>
        this.offerTools(),
      );
      this.servers.push(server);
      if (status === "connecting") void server.connect();
      if (status !== "untrusted") continue;
      const message = `This workspace's MCP server "${definition.name}" was not started: you have not agreed to it. Agree in the full screen, or pass --trust-workspace.`;
      this.events.emit({ type: "notice", level: "warning", message, untrustedServer: definition.name });
    }
  }

  /** Remembers that the user agreed to it, and starts it. */
  async trust(name: string): Promise<void> {
    const server = this.named(name);
    if (server.status !== "untrusted")
      throw new Failure("mcp-server-unknown", `No MCP server "${name}" waits for trust.`);
    await this.settings.trust(server.definition);
    await server.connect();
  }

  async login(name: string, { opensBrowser = true } = {}): Promise<StartedLogin> {
    const server = this.named(name);
    if (server.status === "disabled")
      throw new Failure("mcp-login-unavailable", `The MCP server "${name}" is disabled.`);
    return (await this.logins()).login(server, opensBrowser);
  }

  /** False where there was no login. */
  async logout(name: string): Promise<boolean> {
    const server = this.named(name);
    return (await this.logins()).logout(server);
  }

  async close(): Promise<void> {
    (await this.usedLogins)?.close();
    await Promise.allSettled(this.servers.map((server) => server.close()));
  }

  private logins(): Promise<McpLogins> {
    this.usedLogins ??= this.loadLogins();
    return this.usedLogins;
  }

  private named(name: string): McpServer {
    const server = this.servers.find(({ definition }) => definition.name === name);
    if (server) return server;
    const names = this.servers.map(({ definition }) => definition.name);
    throw new Failure("mcp-server-unknown", `There is no MCP server "${name}".`, { next: suggest(name, names) });
  }

  private offerTools(): void {
    const { known } = this.secrets;
    const instructions = mcpInstructions(
      this.servers.map(({ definition, connection }) => [definition.name, known.text(connection?.instructions ?? "")]),
    );
    this.session.useMcpTools(agentToolsOf(this.servers, this.files, known), instructions);
  }
}
