import type { McpTarget } from "../../domain/agent/mcp-config";
import type { ImageBlock, TextBlock } from "../../domain/agent/transcript";
import type { JsonObject } from "../../domain/json";
import type { ToolSpec } from "./model-client";
import type { Environment } from "./processes";

export interface McpConnection {
  tools: (ToolSpec & { isReadOnly: boolean })[];
  call(
    tool: string,
    input: JsonObject,
    signal: AbortSignal,
  ): Promise<{ content: (TextBlock | ImageBlock)[]; isError: boolean }>;
  close(): Promise<void>;
}

export interface McpClient {
  /** Rejects for a server that fails, or does not answer in time. */
  connect(
    target: McpTarget,
    surroundings: { cwd: string; env: Environment; signal: AbortSignal },
  ): Promise<McpConnection>;
}
