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
import { credentialsInSettings } from "../../domain/secrets/credentials";
import { deniedFailure, isDenied, pathArguments } from "../../domain/secrets/denied-paths";
import type { Lazy } from "../lazy";
import type { FileReader, Files } from "../ports/files";
import type { Hasher, JsonReader } from "../ports/formats";
import type { McpClient, McpConnection } from "../ports/mcp-client";
import type { ChildEnvironment } from "../secrets/child-environment";
import type { Secrets } from "../secrets/secrets";
import type { EventStream } from "./event-stream";
import type { Session } from "./session";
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

/** A server's tool may well read files, so the deny list holds for each argument whose name says that it is a path. */
function refuseSecretPaths(input: JsonObject, files: FileReader): void {
  for (const path of pathArguments(input)) {
    const real = attempt(() => files.realPath(path));
    if (isDenied(typeof real === "string" ? real : path)) throw deniedFailure(path);
  }
}

/** The user's and the workspace's MCP servers. One that fails costs a notice, and not the run. */
export class McpServers {
  private readonly servers: Server[] = [];
  private readonly closing = new AbortController();
  /** Settles when every server has connected or failed. */
  ready: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly client: Lazy<McpClient>,
    private readonly session: Session,
    private readonly settings: ModelSettings,
    private readonly files: FileReader,
    private readonly home: Files,
    private readonly json: JsonReader,
    private readonly secrets: Secrets,
    private readonly childEnvironment: ChildEnvironment,
    private readonly hasher: Lazy<Hasher>,
    private readonly events: EventStream,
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
          : this.secrets.known.text(describeDefinition(definition)),
      tools: connection?.tools.map(({ name }) => name) ?? [],
      error: this.secrets.known.value(error),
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
          ...this.secrets.known.value({ description, inputSchema }),
          isForeign: true,
          isOffered: ({ profile }) => profile.mcp,
          refusesMasks: !isReadOnly,
          isExclusive: () => !isReadOnly,
          run: async (input: JsonObject, { signal, watch }) => {
            refuseSecretPaths(input, this.files);
            const call = (): ReturnType<McpConnection["call"]> =>
              (connection as McpConnection).call(name, input, signal);
            const { content, isError } = await (isReadOnly ? call() : watch(call));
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

  /** With `isOn` false it starts none, and only learns the credentials of their files, which a shell can reach. */
  async start(isOn: boolean, trustsWorkspace: boolean, hostServers?: JsonObject): Promise<void> {
    const { home, files, secrets } = this;
    const own = this.readConfig(home, "mcp.json");
    const shared = this.readConfig(files, ".akan/code/mcp.json");
    const given = { mcpServers: hostServers ?? {} };
    secrets.learn(credentialsInSettings([own, shared, given]));
    if (!isOn) return;
    const definitions = mcpDefinitions(own, shared, given);
    const trusted = definitions.some(({ source }) => source === "workspace")
      ? objectAt(this.readConfig(home, TRUST_FILE), TRUST_KEY)
      : {};
    for (const definition of definitions) {
      const isTrusted =
        definition.source !== "workspace" || trustsWorkspace || (await this.fingerprint(definition)) in trusted;
      const server: Server = {
        definition,
        status: definition.entry.disabled ? "disabled" : isTrusted ? "connecting" : "untrusted",
      };
      this.servers.push(server);
      if (server.status === "connecting") this.connect(server);
      if (server.status !== "untrusted") continue;
      const message = `This workspace's MCP server "${definition.name}" was not started: you have not agreed to it. Agree in the full screen, or pass --trust-workspace.`;
      this.events.emit({ type: "notice", level: "warning", message, untrustedServer: definition.name });
    }
  }

  /** Remembers that the user agreed to exactly this definition in this workspace, and starts it. */
  async trust(name: string): Promise<void> {
    const server = this.servers.find(({ definition, status }) => definition.name === name && status === "untrusted");
    if (!server) throw new Failure("mcp-server-unknown", `No MCP server "${name}" waits for trust.`);
    const { home, files } = this;
    const file = readJsonFile(this.json, home, TRUST_FILE);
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
    const { settings, closing } = this;
    server.status = "connecting";
    const connecting = async (): Promise<void> => {
      try {
        const target = mcpTarget(server.definition, { ...settings.workspace, ...settings.shell });
        this.secrets.learn(credentialsInSettings(target));
        const surroundings = {
          cwd: this.files.root,
          env: this.childEnvironment.variables,
          signal: closing.signal,
        };
        server.connection = await (await this.client()).connect(target, surroundings);
        server.status = "connected";
        this.session.useMcpTools(this.tools);
      } catch (error) {
        Object.assign(server, { status: "failed", error: describeError(error) });
        if (!closing.signal.aborted)
          this.events.emit({
            type: "notice",
            level: "warning",
            message: `The MCP server "${server.definition.name}" is not available. ${server.error}`,
          });
      }
    };
    this.ready = Promise.all([this.ready, connecting()]);
  }

  private async fingerprint({ name, entry }: McpDefinition): Promise<string> {
    return (await this.hasher()).digest(JSON.stringify([this.files.root, name, entry]));
  }

  private readConfig(files: FileReader, path: string): JsonObject | undefined {
    const config = attempt(() => readJsonFile(this.json, files, path));
    if (!(config instanceof Failure)) return config;
    this.events.emit({ type: "notice", level: "warning", message: describeError(config) });
    return undefined;
  }
}
