// An MCP server over stdio, written without the SDK so that it can say what the SDK would refuse to.
// Its argument is JSON: `pages` of tools by cursor, `results` by tool name, `instructions` and `delayMs`.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";

const tool = (name) => ({ name, inputSchema: { type: "object" } });
const { instructions, delayMs = 0, results = {}, pages = {}, startLog } = JSON.parse(process.argv[2] ?? "{}");
pages.first ??= { tools: ["where", "grow", "die"].map(tool) };
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const text = (words) => ({ content: [{ type: "text", text: words }] });

function call({ name }) {
  if (name === "die") {
    console.error("Out of water");
    process.exit(1);
  }
  if (name === "grow") {
    pages.first = { tools: ["where", "harvest"].map(tool) };
    send({ method: "notifications/tools/list_changed" });
  }
  return results[name] ?? text(name === "where" ? process.cwd() : `Did ${name}.`);
}

if (startLog) appendFileSync(startLog, `${process.pid}\n`);
await setTimeout(delayMs);
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const serverInfo = { name: "garden", version: "1" };
  const result = {
    initialize: () => ({
      protocolVersion: params.protocolVersion,
      capabilities: { tools: {} },
      serverInfo,
      instructions,
    }),
    "tools/list": () => pages[params?.cursor ?? "first"],
    "tools/call": () => call(params),
  }[method]?.();
  send(result ? { id, result } : { id, error: { code: -32602, message: "Invalid cursor" } });
}
