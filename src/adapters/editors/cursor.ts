import { type Launch, launchEntry } from "../../domain/install/launch";
import type { JsonObject } from "../../domain/json";
import { jsonConfig } from "./json-config";

/** The editor pastes the folder's name into the text. In a variable, the shell cannot read that name as code. */
export function entryInWorkspaceFolder(launch: Launch): JsonObject {
  return { type: "stdio", ...launchEntry(launch, "AKAN_WORKSPACE"), env: { AKAN_WORKSPACE: "${workspaceFolder}" } };
}

export const cursor = jsonConfig({
  name: "cursor",
  path: ".cursor/mcp.json",
  servers: "mcpServers",
  entryFor: entryInWorkspaceFolder,
});
