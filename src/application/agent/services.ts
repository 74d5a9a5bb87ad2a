import type { ChangeWriter } from "../change/change-writer";
import type { Journal } from "../change/journal";
import type { ConversationStore } from "../ports/conversation-store";
import type { FileReader, Files } from "../ports/files";
import type { EnvReader, Hasher, JsonReader, YamlReader } from "../ports/formats";
import type { Host } from "../ports/host";
import type { McpClient } from "../ports/mcp-client";
import type { ModelClient } from "../ports/model-client";
import type { Processes } from "../ports/processes";
import type { Search } from "../ports/search";
import type { ShellParser } from "../ports/shell-parser";
import type { Web } from "../ports/web";
import type { Lazy, WorkspaceReader } from "../project/workspace-reader";
import type { ChildEnvironment } from "../secrets/child-environment";
import type { Secrets } from "../secrets/secrets";
import type { UseCases } from "../use-cases";

/** What the agent works with. Most of it is loaded only if a run comes to need it. */
export interface AgentServices {
  host: Host;
  files: FileReader;
  /** The user's `~/.akan/code`. */
  home: Files;
  content: FileReader;
  json: JsonReader;
  reader: WorkspaceReader;
  secrets: Secrets;
  childEnvironment: ChildEnvironment;
  use: UseCases;
  models: ModelClient;
  conversations: Lazy<ConversationStore>;
  writer: Lazy<ChangeWriter>;
  journal: Lazy<Journal>;
  processes: Lazy<Processes>;
  search: Lazy<Search>;
  shellParser: Lazy<ShellParser>;
  web: Lazy<Web>;
  mcpClient: Lazy<McpClient>;
  hasher: Lazy<Hasher>;
  envReader: Lazy<EnvReader>;
  yaml: Lazy<YamlReader>;
}
