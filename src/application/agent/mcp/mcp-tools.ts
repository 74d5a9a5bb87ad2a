import { mcpToolName } from "../../../domain/agent/mcp-config";
import { textOf } from "../../../domain/agent/transcript";
import { attempt } from "../../../domain/failure";
import type { JsonObject } from "../../../domain/json";
import { childPath } from "../../../domain/project/paths";
import { deniedFailure, isDenied, pathArguments } from "../../../domain/secrets/denied-paths";
import type { Redactor } from "../../../domain/secrets/redactor";
import type { FileReader } from "../../ports/files";
import type { McpResult } from "../../ports/mcp-client";
import type { AgentTool } from "../tools/agent-tool";
import type { McpServer } from "./mcp-server";

/** A server's tool may well read files, so the deny list holds for each argument whose name says that it is a path. */
function refuseSecretPaths(input: JsonObject, { target }: McpServer, files: FileReader): void {
  const cwd = target && "command" in target ? target.cwd : "";
  for (const path of pathArguments(input)) {
    // The server may read a relative path from its own folder, or from the workspace.
    for (const meant of new Set([path, childPath(cwd, path)])) {
      const real = attempt(() => files.realPath(meant));
      if (isDenied(typeof real === "string" ? real : meant)) throw deniedFailure(path);
    }
  }
}

/** The servers' tools as the agent's own. */
export function agentToolsOf(servers: readonly McpServer[], files: FileReader, redactor: Redactor): AgentTool[] {
  const taken = new Set<string>();
  return servers.flatMap((server) =>
    (server.connection?.tools ?? []).map(({ name, description, inputSchema, isReadOnly }): AgentTool => {
      const own = mcpToolName(server.definition.name, name, taken);
      taken.add(own);
      return {
        name: own,
        ...redactor.value({ description, inputSchema }),
        isForeign: true,
        quotesFiles: true,
        isOffered: ({ profile }) => profile.mcp,
        refusesMasks: !isReadOnly,
        isExclusive: () => !isReadOnly,
        async run(input: JsonObject, { signal, watch }) {
          refuseSecretPaths(input, server, files);
          const call = (): Promise<McpResult> => server.call(name, input, signal);
          const { content, isError } = await (isReadOnly ? call() : watch(call));
          return {
            text: textOf({ content }) || "(no output)",
            images: content.filter((block) => block.type === "image"),
            isError,
          };
        },
      };
    }),
  );
}
