import { type Launch, launchEntry } from "../../domain/install/launch";
import type { JsonObject } from "../../domain/json";
import { jsonConfig } from "./json-config";

/** The editor expands `${workspaceFolder}` as plain text. It goes in a variable, so the shell cannot run it as code. */
export function entryInWorkspaceFolder(launch: Launch): JsonObject {
  return { type: "stdio", ...launchEntry(launch, "AKAN_WORKSPACE"), env: { AKAN_WORKSPACE: "${workspaceFolder}" } };
}

export const cursor = jsonConfig({
  name: "cursor",
  path: ".cursor/mcp.json",
  servers: "mcpServers",
  entryFor: entryInWorkspaceFolder,
});
