import { isDeepStrictEqual } from "node:util";
import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { withOwnSignal } from "../../application/own-signal";
import type { McpResult } from "../../application/ports/mcp-client";
import type { ImageBlock, TextBlock } from "../../domain/agent/transcript";
import { isObject, type JsonObject, objectAt, parseJson, stringAt } from "../../domain/json";
import { LIMITS } from "../../domain/limits";

/** Each progress notification starts this wait again. */
const SILENCE_MS = 60_000;

function blockOf(block: unknown): TextBlock | ImageBlock {
  const type = stringAt(block, "type") ?? "unknown";
  const holder = type === "resource" ? objectAt(block, "resource") : block;
  const [text, mimeType, uri] = ["text", "mimeType", "uri"].map((key) => stringAt(holder, key));
  const data = stringAt(holder, "data") ?? stringAt(holder, "blob");
  if (text !== undefined) return { type: "text", text };
  if (data && mimeType && (type === "image" || mimeType.startsWith("image/"))) return { type: "image", data, mimeType };
  if (type === "resource_link") {
    const description = stringAt(block, "description");
    return { type: "text", text: `${stringAt(block, "name")}: ${uri}${description ? ` (${description})` : ""}` };
  }
  return { type: "text", text: `[Content of the type ${mimeType ?? type} is left out.]` };
}

/** The protocol advises servers to repeat the data as text, and some wrap a plain value as `{ result }`. */
function repeats(text: string, structured: unknown): boolean {
  const isWrapped = isObject(structured) && Object.keys(structured).join() === "result";
  const forms = isWrapped ? [structured, structured.result] : [structured];
  const parsed = parseJson(text);
  return forms.some((form) => form === text || isDeepStrictEqual(form, parsed));
}

/** The SDK's `callTool` refuses a whole result for one block that it does not know, after the call has had its effect. */
export async function callTool(
  client: Client,
  name: string,
  input: JsonObject,
  signal: AbortSignal,
): Promise<McpResult> {
  const options = {
    timeout: SILENCE_MS,
    resetTimeoutOnProgress: true,
    maxTotalTimeout: LIMITS.commandMs,
    // The SDK asks the server for progress only when it has a handler.
    onprogress: () => undefined,
  };
  const { content, structuredContent, isError } = await withOwnSignal(signal, (own) =>
    client.request({ method: "tools/call", params: { name, arguments: input } }, ResultSchema, {
      ...options,
      signal: own,
    }),
  );
  const blocks = (Array.isArray(content) ? content : []).map(blockOf);
  const hasData = structuredContent !== undefined && structuredContent !== null;
  if (hasData && !blocks.some((block) => block.type === "text" && repeats(block.text, structuredContent)))
    blocks.push({ type: "text", text: JSON.stringify(structuredContent) });
  return { content: blocks, isError: isError === true };
}
