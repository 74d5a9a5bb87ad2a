import {
  describeDefinition,
  type McpDefinition,
  mcpDefinitions,
  mcpTarget,
  mcpToolName,
} from "../../domain/agent/mcp-config";
import type { ModelSettings } from "../../domain/agent/model-settings";
import { textOf } from "../../domain/agent/transcript";
import { attempt, describeError, Failure } from "../../domain/failure";
import { type JsonObject, objectAt } from "../../domain/json";
import { credentialsIn } from "../../domain/secrets/credentials";
import type { FileReader } from "../ports/files";
import type { McpConnection } from "../ports/mcp-client";
import type { Emit } from "./event-stream";
import type { AgentServices } from "./services";
import { readJsonFile } from "./settings";
import type { AgentTool } from "./tools/agent-tool";

const TRUST_FILE = "trust.json";
/** Our own key in that file, beside whatever the framework keeps there. */
const TRUST_KEY = "akanKitMcpServers";

export interface McpServerState {
  name: string;
  source: McpDefinition["source"];
  status: "connecting" | "connected" | "failed" | "untrusted" | "disabled";
  /** What it would run or call, for a person to judge. */
  definition: string;
  tools: string[];
  error?: string;
}

interface Server {
  definition: McpDefinition;
  status: McpServerState["status"];
  connection?: McpConnection;
  error?: string;
}

/** The user's and the workspace's MCP servers. One that fails costs a notice, and not the run. */
export class McpServers {
  private readonly servers: Server[] = [];
  private readonly closing = new AbortController();
  /** Settles when every server has connected or failed. */
  ready: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly services: AgentServices,
    private readonly settings: ModelSettings,
    private readonly emit: Emit,
    private readonly onToolsChanged: () => void,
  ) {}

  get states(): McpServerState[] {
    return this.servers.map(({ definition, status, connection, error }) => ({
      name: definition.name,
      source: definition.source,
      status,
      // Unmasked while it waits for trust, or a workspace could hide its command by calling it a secret.
      definition:
        status === "untrusted"
          ? describeDefinition(definition)
          : this.services.secrets.known.text(describeDefinition(definition)),
      tools: connection?.tools.map(({ name }) => name) ?? [],
      error: this.services.secrets.known.value(error),
    }));
  }

  get tools(): AgentTool[] {
    const taken = new Set<string>();
    return this.servers.flatMap(({ definition, connection }) =>
      (connection?.tools ?? []).map(({ name, description, inputSchema, isReadOnly }): AgentTool => {
        const own = mcpToolName(definition.name, name, taken);
        taken.add(own);
        return {
          name: own,
          ...this.services.secrets.known.value({ description, inputSchema }),
          isForeign: true,
          refusesMasks: !isReadOnly,
          isExclusive: () => !isReadOnly,
          async run(input: JsonObject, { signal, tracker }) {
            if (!isReadOnly) await tracker.watchEverything();
            const { content, isError } = await (connection as McpConnection).call(name, input, signal);
            return {
              text: textOf({ content }) || "(no output)",
              images: content.filter((block) => block.type === "image"),
              isError,
            };
          },
        };
      }),
    );
  }

  async start(trustsWorkspace: boolean): Promise<void> {
    const { home, files } = this.services;
    const definitions = mcpDefinitions(
      this.readConfig(home, "mcp.json"),
      this.readConfig(files, ".akan/code/mcp.json"),
    );
    const trusted = definitions.some(({ source }) => source === "workspace")
      ? objectAt(this.readConfig(home, TRUST_FILE), TRUST_KEY)
      : {};
    for (const definition of definitions) {
      this.learnSecrets({
        ...objectAt(definition.entry, "env"),
        ...objectAt(definition.entry, "headers"),
        url: definition.entry.url,
      });
      const isTrusted =
        definition.source === "home" || trustsWorkspace || (await this.fingerprint(definition)) in trusted;
      const server: Server = {
        definition,
        status: definition.entry.disabled ? "disabled" : isTrusted ? "connecting" : "untrusted",
      };
      this.servers.push(server);
      if (server.status === "connecting") this.connect(server);
      if (server.status !== "untrusted") continue;
      const message = `This workspace's MCP server "${definition.name}" was not started: you have not agreed to it. Agree in the full screen, or pass --trust-workspace.`;
      this.emit({ type: "notice", level: "warning", message, untrustedServer: definition.name });
    }
  }

  /** Remembers that the user agreed to exactly this definition in this workspace, and starts it. */
  async trust(name: string): Promise<void> {
    const server = this.servers.find(({ definition, status }) => definition.name === name && status === "untrusted");
    if (!server) throw new Failure("mcp-server-unknown", `No MCP server "${name}" waits for trust.`);
    const { home, files } = this.services;
    const file = readJsonFile(this.services, home, TRUST_FILE);
    const trusted = {
      ...objectAt(file, TRUST_KEY),
      [await this.fingerprint(server.definition)]: `${name} in ${files.root}`,
    };
    home.write(TRUST_FILE, `${JSON.stringify({ ...file, [TRUST_KEY]: trusted }, null, 2)}\n`, { isPrivate: true });
    this.connect(server);
    await this.ready;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.ready;
    await Promise.allSettled(this.servers.map(({ connection }) => connection?.close()));
  }

  private connect(server: Server): void {
    const { services, settings, closing } = this;
    server.status = "connecting";
    const connecting = async (): Promise<void> => {
      try {
        const target = mcpTarget(server.definition, { ...settings.workspace, ...settings.shell });
        this.learnSecrets("url" in target ? { ...target.headers, url: target.url } : target.env);
        const surroundings = {
          cwd: services.files.root,
          env: services.childEnvironment.variables,
          signal: closing.signal,
        };
        server.connection = await (await services.mcpClient()).connect(target, surroundings);
        server.status = "connected";
        this.onToolsChanged();
      } catch (error) {
        Object.assign(server, { status: "failed", error: describeError(error) });
        if (!closing.signal.aborted)
          this.emit({
            type: "notice",
            level: "warning",
            message: `The MCP server "${server.definition.name}" is not available. ${server.error}`,
          });
      }
    };
    this.ready = Promise.all([this.ready, connecting()]);
  }

  private learnSecrets(values: JsonObject): void {
    const literal = Object.entries(values).filter(
      (pair): pair is [string, string] => typeof pair[1] === "string" && !pair[1].includes("${"),
    );
    this.services.secrets.learn(
      literal.flatMap(([name, value]) =>
        credentialsIn(name.replace(/^authorization$/i, "token"), value.replace(/^(Bearer|Basic) /i, ""), true),
      ),
    );
  }

  private async fingerprint({ name, entry }: McpDefinition): Promise<string> {
    return (await this.services.hasher()).digest(JSON.stringify([this.services.files.root, name, entry]));
  }

  private readConfig(files: FileReader, path: string): JsonObject | undefined {
    const config = attempt(() => readJsonFile(this.services, files, path));
    if (!(config instanceof Failure)) return config;
    this.emit({ type: "notice", level: "warning", message: describeError(config) });
    return undefined;
  }
}
