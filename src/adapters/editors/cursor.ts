import { shellEntry } from "../../domain/install/launch";
import { jsonConfig } from "./json-config";

// Cursor pastes the folder's name into the text. In a variable, the shell cannot read that name as code.
export const cursor = jsonConfig("cursor", ".cursor/mcp.json", (launch) => ({
  type: "stdio",
  ...shellEntry(launch, { posix: "$AKAN_WORKSPACE", windows: "${workspaceFolder}" }),
  ...(!launch.isWindows && { env: { AKAN_WORKSPACE: "${workspaceFolder}" } }),
}));
