import { type McpTarget, usesOAuth } from "../../../domain/agent/mcp-config";
import { Failure } from "../../../domain/failure";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { McpClient, McpConnection, McpListener } from "../../ports/mcp-client";
import type { ChildEnvironment } from "../../secrets/child-environment";
import type { GrantStore } from "./grant-store";

/** Connects to a server with the folder, the environment and the login that belong to it. */
export class McpConnector {
  constructor(
    private readonly files: FileReader,
    private readonly childEnvironment: ChildEnvironment,
    private readonly grants: Lazy<GrantStore>,
    private readonly client: Lazy<McpClient>,
  ) {}

  async connect(target: McpTarget, listener: McpListener, signal: AbortSignal): Promise<McpConnection> {
    const folder = "command" in target ? target.cwd : "";
    const cwd = this.files.absolute(folder);
    // Spawning in a missing folder fails as if the command were missing.
    if (this.files.kindOf(folder) !== "folder")
      throw new Failure("mcp-entry-invalid", `Its "cwd", ${cwd}, is not a folder.`);
    const grant = usesOAuth(target) ? (await this.grants()).slotFor(target.url) : undefined;
    return (await this.client()).connect(target, {
      cwd,
      env: this.childEnvironment.variables,
      signal,
      listener,
      grant,
    });
  }
}
