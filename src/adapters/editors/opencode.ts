import { launchEntry } from "../../domain/install/launch";
import { jsonConfig } from "./json-config";

export const opencode = jsonConfig({
  name: "opencode",
  path: "opencode.json",
  servers: "mcp",
  isOptional: true,
  entryFor(launch) {
    const { command, args } = launchEntry(launch);
    return { type: "local", command: [command, ...args] };
  },
});
