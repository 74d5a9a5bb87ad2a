import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { CallToolResult, ContentBlock, Tool } from "@modelcontextprotocol/sdk/types.js";
import type { McpClient, McpConnection } from "../../application/ports/mcp-client";
import type { McpTarget } from "../../domain/agent/mcp-config";
import type { ImageBlock, TextBlock } from "../../domain/agent/transcript";
import { describeError, Failure } from "../../domain/failure";
import { LIMITS } from "../../domain/limits";

type Surroundings = Parameters<McpClient["connect"]>[1];

const CONNECT_MS = 10_000;
/** Each progress notification starts this wait again. */
const SILENCE_MS = 60_000;
const TOOL_PAGES = 100;
const LOG_LENGTH = 8000;

const running = new Set<number>();

function kill(pid: number): void {
  try {
    if (running.delete(pid)) process.kill(pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

process.on("exit", () => {
  for (const pid of running) kill(pid);
});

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
  ) {}

  async connect(target: McpTarget, surroundings: Surroundings): Promise<McpConnection> {
    // A model reads the result as text, so its structured form is passed on unchecked.
    const jsonSchemaValidator = {
      getValidator: () => (data: unknown) => ({ valid: true as const, data: data as never, errorMessage: undefined }),
    };
    const client = new Client({ name: "akan-code", version: this.version }, { jsonSchemaValidator });
    const transport = await this.transportFor(target, surroundings);
    const stdio = transport instanceof StdioClientTransport ? transport : undefined;
    let log = "";
    stdio?.stderr?.on("data", (chunk: Buffer) => {
      log = (log + chunk).slice(-LOG_LENGTH);
    });
    const options = { signal: surroundings.signal, timeout: CONNECT_MS };
    const connecting = client.connect(transport, options);
    const pid = stdio?.pid;
    if (pid) {
      running.add(pid);
      client.onclose = () => running.delete(pid);
    }
    const close = async (): Promise<void> => {
      const closing = client.close();
      // The SDK would give a server four seconds to leave.
      await Promise.race([closing, new Promise((resolve) => setTimeout(resolve, 200).unref())]);
      if (pid) kill(pid);
    };
    try {
      await connecting;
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
      const lastWords = log
        .trim()
        .split("\n")
        .slice(log.length < LOG_LENGTH ? 0 : 1)
        .at(-1);
      throw new Failure("mcp-server-failed", [describeError(error), lastWords].filter(Boolean).join(". It said: "));
    }
  }

  private async transportFor(target: McpTarget, { cwd, env }: Surroundings): Promise<Transport> {
    if ("command" in target) {
      const merged = { ...env, ...target.env } as Record<string, string>;
      return new StdioClientTransport({
        command: target.command,
        args: target.args,
        cwd,
        env: merged,
        stderr: "pipe",
        maxBufferSize: LIMITS.frameBytes,
      });
    }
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
