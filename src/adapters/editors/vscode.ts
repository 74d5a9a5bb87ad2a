import { entryInWorkspaceFolder } from "./cursor";
import { jsonConfig } from "./json-config";

export const vscode = jsonConfig({
  name: "vscode",
  path: ".vscode/mcp.json",
  servers: "servers",
  isOptional: true,
  entryFor: entryInWorkspaceFolder,
});
