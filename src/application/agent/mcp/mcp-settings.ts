import { type McpDefinition, type McpTarget, mcpDefinitions, mcpTarget } from "../../../domain/agent/mcp-config";
import type { ModelSettings } from "../../../domain/agent/model-settings";
import { attempt, describeError, Failure } from "../../../domain/failure";
import { type JsonObject, objectAt } from "../../../domain/json";
import { credentialsInSettings } from "../../../domain/secrets/credentials";
import type { Lazy } from "../../lazy";
import type { FileReader, Files } from "../../ports/files";
import type { Hasher, JsonReader } from "../../ports/formats";
import type { Host } from "../../ports/host";
import type { Secrets } from "../../secrets/secrets";
import type { EventStream } from "../event-stream";
import { readJsonFile, setEntry, TRUST_FILE } from "../settings";

/** Our own key in the trust file, beside whatever the framework keeps there. */
const TRUST_KEY = "akanKitMcpServers";

/** Which MCP servers are set up, and which of the workspace's the user has agreed to. */
export class McpSettings {
  constructor(
    private readonly variables: Pick<ModelSettings, "shell" | "workspace">,
    private readonly files: FileReader,
    private readonly home: Files,
    private readonly json: JsonReader,
    private readonly secrets: Secrets,
    private readonly host: Host,
    private readonly events: EventStream,
    private readonly hasher: Lazy<Hasher>,
  ) {}

  /** It also learns the credentials in their entries. */
  readDefinitions(hostServers?: JsonObject): McpDefinition[] {
    const own = this.readOrWarn(this.home, "mcp.json");
    const shared = this.readOrWarn(this.files, ".akan/code/mcp.json");
    this.secrets.learn(credentialsInSettings([own, shared, hostServers]));
    return mcpDefinitions(own, shared, { mcpServers: hostServers });
  }

  targetOf(definition: McpDefinition): McpTarget {
    const { shell, workspace } = this.variables;
    const variables = { ...workspace, ...shell, workspaceFolder: this.files.root };
    const target = mcpTarget(definition, variables, this.host.homeFolder);
    this.secrets.learn(credentialsInSettings({ ...target, cwd: undefined }));
    return target;
  }

  async untrustedAmong(definitions: readonly McpDefinition[]): Promise<Set<McpDefinition>> {
    const untrusted = new Set(definitions.filter(({ source }) => source === "workspace"));
    const agreed = untrusted.size > 0 ? objectAt(this.readOrWarn(this.home, TRUST_FILE), TRUST_KEY) : {};
    for (const definition of untrusted)
      if ((await this.fingerprint(definition)) in agreed) untrusted.delete(definition);
    return untrusted;
  }

  /** Remembers that the user agreed to exactly this definition in this workspace. */
  async trust(definition: McpDefinition): Promise<void> {
    const fingerprint = await this.fingerprint(definition);
    setEntry(this.json, this.home, TRUST_FILE, TRUST_KEY, {
      [fingerprint]: `${definition.name} in ${this.files.root}`,
    });
  }

  private async fingerprint({ name, entry }: McpDefinition): Promise<string> {
    return (await this.hasher()).digest(JSON.stringify([this.files.root, name, entry]));
  }

  private readOrWarn(files: FileReader, path: string): JsonObject | undefined {
    const config = attempt(() => readJsonFile(this.json, files, path));
    if (!(config instanceof Failure)) return config;
    this.events.warn(describeError(config));
    return undefined;
  }
}
