import { shellEntry } from "../../domain/install/launch";
import { jsonConfig } from "./json-config";

// Claude Code sets this variable for the server only, so the shell must expand it, and not the editor.
export const claude = jsonConfig("claude", ".mcp.json", (launch) => ({
  type: "stdio",
  ...shellEntry(launch, { posix: "$CLAUDE_PROJECT_DIR", windows: "%CLAUDE_PROJECT_DIR%" }),
}));
