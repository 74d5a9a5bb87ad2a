import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult, ContentBlock, Tool } from "@modelcontextprotocol/sdk/types.js";
import type { McpClient, McpConnection } from "../../application/ports/mcp-client";
import type { McpTarget } from "../../domain/agent/mcp-config";
import type { ImageBlock, TextBlock } from "../../domain/agent/transcript";
import { describeError, Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";
import { ChildTransport, type Program } from "./child-transport";

type Surroundings = Parameters<McpClient["connect"]>[1];

const CONNECT_MS = 10_000;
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
    // A model reads the result as text, so its structured form is passed on unchecked.
    const jsonSchemaValidator = {
      getValidator: () => (data: unknown) => ({ valid: true as const, data: data as never, errorMessage: undefined }),
    };
    const client = new Client({ name: "akan-code", version: this.version }, { jsonSchemaValidator });
    const transport = await this.transportFor(target, surroundings);
    const options = { signal: surroundings.signal, timeout: CONNECT_MS };
    const close = (): Promise<void> => transport.close();
    try {
      await client.connect(transport, options);
      const tools: Tool[] = [];
      let cursor: string | undefined;
      for (
        let page = 0;
        client.getServerCapabilities()?.tools && (page === 0 || (cursor && page < TOOL_PAGES));
        page++
      ) {
        const listed = await client.listTools({ cursor }, options);
        tools.push(...listed.tools);
        cursor = listed.nextCursor;
      }
      return {
        tools: tools.filter((tool) => tool.execution?.taskSupport !== "required").map(specOf),
        call: (...args) => call(client, ...args),
        close,
      };
    } catch (error) {
      await close();
      const lastWords = transport instanceof ChildTransport && transport.lastWords;
      throw new Failure("mcp-server-failed", [describeError(error), lastWords].filter(Boolean).join(". It said: "));
    }
  }

  private async transportFor(target: McpTarget, { cwd, env }: Surroundings): Promise<Transport> {
    if ("command" in target)
      return new ChildTransport(this.start(target.command, target.args, { cwd, env: { ...env, ...target.env } }));
    const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/sdk/client/streamableHttp.js");
    return new StreamableHTTPClientTransport(new URL(target.url), {
      requestInit: { headers: target.headers },
      fetch: this.fetch,
    });
  }
}

function specOf({ name, description = "", inputSchema, annotations }: Tool): McpConnection["tools"][number] {
  return { name, description, inputSchema, isReadOnly: annotations?.readOnlyHint === true };
}

async function call(
  client: Client,
  ...[name, input, signal]: Parameters<McpConnection["call"]>
): ReturnType<McpConnection["call"]> {
  const options = {
    signal,
    timeout: SILENCE_MS,
    resetTimeoutOnProgress: true,
    maxTotalTimeout: LIMITS.commandMs,
    onprogress: () => undefined,
  };
  const {
    content,
    structuredContent,
    isError = false,
  } = (await client.callTool({ name, arguments: input }, undefined, options)) as CallToolResult;
  const blocks =
    content.length === 0 && structuredContent
      ? [{ type: "text" as const, text: JSON.stringify(structuredContent) }]
      : content.map(blockOf);
  return { content: blocks, isError };
}
