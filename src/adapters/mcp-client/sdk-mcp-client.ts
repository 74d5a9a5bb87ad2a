import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { CallToolResult, ContentBlock, Tool } from "@modelcontextprotocol/sdk/types.js";
import { withOwnSignal } from "../../application/own-signal";
import type { McpClient, McpConnection } from "../../application/ports/mcp-client";
import type { McpTarget } from "../../domain/agent/mcp-config";
import { portableSchema } from "../../domain/agent/tool-schema";
import type { ImageBlock, TextBlock } from "../../domain/agent/transcript";
import { LIMITS } from "../../domain/limits";
import { ChildTransport, type Program } from "./child-transport";
import { CONNECT_MS, type ServerFailure, ServerSession, type ServerTransport } from "./server-session";

type Surroundings = Parameters<McpClient["connect"]>[1];

/** How a server of the older HTTP+SSE transport answers a POST to its stream. */
const OLDER_SERVER_STATUSES = new Set<number | undefined>([400, 404, 405]);
/** Each progress notification starts this wait again. */
const SILENCE_MS = 60_000;
const TOOL_PAGES = 100;

function blockOf(block: ContentBlock): TextBlock | ImageBlock {
  if (block.type === "image") return { type: "image", data: block.data, mimeType: block.mimeType };
  if (block.type === "text") return { type: "text", text: block.text };
  if (block.type === "resource" && "text" in block.resource) return { type: "text", text: block.resource.text };
  return {
    type: "text",
    text:
      block.type === "resource_link" ? `${block.name}: ${block.uri}` : `[Binary ${block.type} content is left out.]`,
  };
}

export class SdkMcpClient implements McpClient {
  constructor(
    private readonly version: string,
    private readonly fetch: typeof globalThis.fetch,
    private readonly start: (command: string, args: string[], options: Pick<Surroundings, "cwd" | "env">) => Program,
  ) {}

  async connect(target: McpTarget, surroundings: Surroundings): Promise<McpConnection> {
    const first = await this.open(target, surroundings);
    const tools = await listTools(first.client, surroundings.signal).catch((error: unknown) => first.fail(error));
    const sessions = [first];
    let renewal: Promise<unknown> | undefined;
    const current = (): ServerSession => sessions.at(-1) ?? first;
    return {
      tools: tools.filter((tool) => tool.execution?.taskSupport !== "required").map(specOf),
      call: async (...args) => {
        const session = current();
        try {
          return await call(session.client, ...args);
        } catch (error) {
          if (!session.hasExpired(error)) throw error;
        }
        // The server refused the call unread, so it is safe to repeat. Calls that ran side by side share one renewal.
        if (session === current())
          renewal ??= this.open(target, { ...surroundings, signal: args[2] })
            .then((renewed) => sessions.push(renewed))
            .finally(() => {
              renewal = undefined;
            });
        await renewal;
        return call(current().client, ...args);
      },
      close: async () => {
        await Promise.allSettled([renewal]);
        await Promise.all(sessions.map((session) => session.close()));
      },
    };
  }

  private async open(target: McpTarget, { cwd, env, signal }: Surroundings): Promise<ServerSession> {
    const over = (transport: ServerTransport): Promise<ServerSession> =>
      new ServerSession(transport, this.version).open(signal);
    if ("command" in target)
      return over(new ChildTransport(this.start(target.command, target.args, { cwd, env: { ...env, ...target.env } })));
    const url = new URL(target.url);
    const options = { requestInit: { headers: target.headers }, fetch: this.fetch };
    const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
    return over(new StreamableHTTPClientTransport(url, options)).catch(async (refusal: ServerFailure) => {
      if (!OLDER_SERVER_STATUSES.has(refusal.status)) throw refusal;
      const { SSEClientTransport } = await import("@modelcontextprotocol/sdk/client/sse.js");
      return over(new SSEClientTransport(url, options)).catch(() => Promise.reject(refusal));
    });
  }
}

async function listTools(client: Client, signal: AbortSignal): Promise<Tool[]> {
  const tools: Tool[] = [];
  let cursor: string | undefined;
  for (let page = 0; client.getServerCapabilities()?.tools && (page === 0 || (cursor && page < TOOL_PAGES)); page++) {
    const listed = await withOwnSignal(signal, (own) =>
      client.listTools({ cursor }, { signal: own, timeout: CONNECT_MS }),
    );
    tools.push(...listed.tools);
    cursor = listed.nextCursor;
  }
  return tools;
}

function specOf({ name, description = "", inputSchema, annotations }: Tool): McpConnection["tools"][number] {
  return {
    name,
    description,
    inputSchema: portableSchema(inputSchema),
    isReadOnly: annotations?.readOnlyHint === true,
  };
}

async function call(
  client: Client,
  ...[name, input, signal]: Parameters<McpConnection["call"]>
): ReturnType<McpConnection["call"]> {
  const options = {
    timeout: SILENCE_MS,
    resetTimeoutOnProgress: true,
    maxTotalTimeout: LIMITS.commandMs,
    onprogress: () => undefined,
  };
  const {
    content,
    structuredContent,
    isError = false,
  } = (await withOwnSignal(signal, (own) =>
    client.callTool({ name, arguments: input }, undefined, { ...options, signal: own }),
  )) as CallToolResult;
  const blocks =
    content.length === 0 && structuredContent
      ? [{ type: "text" as const, text: JSON.stringify(structuredContent) }]
      : content.map(blockOf);
  return { content: blocks, isError };
}
