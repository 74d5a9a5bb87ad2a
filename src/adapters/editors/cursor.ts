import { launchEntry } from "../../domain/install/launch";
import { jsonConfig } from "./json-config";

// Cursor pastes the folder's name into the text. In a variable, the shell cannot read that name as code.
export const cursor = jsonConfig("cursor", ".cursor/mcp.json", (launch) => ({
  type: "stdio",
  ...launchEntry(launch, "AKAN_WORKSPACE"),
  env: { AKAN_WORKSPACE: "${workspaceFolder}" },
}));
