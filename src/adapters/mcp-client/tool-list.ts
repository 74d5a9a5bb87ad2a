import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { withOwnSignal } from "../../application/own-signal";
import type { McpTool } from "../../application/ports/mcp-client";
import { portableSchema } from "../../domain/agent/tool-schema";
import { type JsonObject, objectAt, stringAt } from "../../domain/json";

const MAX_PAGES = 100;

export interface ToolList {
  tools: McpTool[];
  /** One sentence for each thing that was left out. */
  warnings: string[];
}

/** The tool, or why it cannot be offered. */
function toolOf(listed: unknown): McpTool | string {
  const name = stringAt(listed, "name");
  const schema = objectAt(listed, "inputSchema");
  if (!name) return "A tool without a name is left out.";
  if (![schema.type ?? "object"].flat().includes("object"))
    return `The tool "${name}" is left out: its input is not an object.`;
  if (objectAt(listed, "execution").taskSupport === "required")
    return `The tool "${name}" is left out: it runs only as an MCP task.`;
  return {
    name,
    description: stringAt(listed, "description") ?? "",
    inputSchema: portableSchema(schema),
    isReadOnly: objectAt(listed, "annotations").readOnlyHint === true,
  };
}

/** The SDK's `listTools` refuses a whole page for one tool that departs from its schema, so each is judged here. */
export async function listTools(client: Client, signal: AbortSignal, timeout: number): Promise<ToolList> {
  if (!client.getServerCapabilities()?.tools) return { tools: [], warnings: [] };
  const readPage = (cursor?: string): Promise<JsonObject> =>
    withOwnSignal(signal, (own) =>
      client.request({ method: "tools/list", params: { cursor } }, ResultSchema, { signal: own, timeout }),
    );
  const byName = new Map<string, McpTool>();
  const warnings = new Set<string>();
  const followed = new Set<string>();
  for (let page = await readPage(); ; ) {
    for (const tool of (Array.isArray(page.tools) ? page.tools : []).map(toolOf)) {
      if (typeof tool === "string") warnings.add(tool);
      else byName.set(tool.name, tool);
    }
    const cursor = stringAt(page, "nextCursor");
    if (cursor === undefined || followed.has(cursor)) break;
    if (followed.add(cursor).size === MAX_PAGES) {
      warnings.add(`Its tools past the limit of ${MAX_PAGES} pages are left out.`);
      break;
    }
    // An empty cursor is a valid one. Servers that mean "no more" by it refuse it, or give the first page again.
    page = await readPage(cursor).catch((error: unknown) =>
      cursor === "" && !signal.aborted ? {} : Promise.reject(error),
    );
  }
  return { tools: [...byName.values()], warnings: [...warnings] };
}
