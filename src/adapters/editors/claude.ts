import { launchEntry } from "../../domain/install/launch";
import { jsonConfig } from "./json-config";

// Claude Code sets `CLAUDE_PROJECT_DIR` only for the server, so the shell must expand it, and not the editor.
export const claude = jsonConfig({
  name: "claude",
  path: ".mcp.json",
  servers: "mcpServers",
  entryFor: (launch) => ({ type: "stdio", ...launchEntry(launch, "CLAUDE_PROJECT_DIR") }),
});
