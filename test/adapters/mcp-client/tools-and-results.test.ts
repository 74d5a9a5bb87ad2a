import { createFetch } from "../../../src/adapters/http/node-fetch";
import { SdkMcpClient } from "../../../src/adapters/mcp-client/sdk-mcp-client";
import { startPiped } from "../../../src/adapters/process/piped-program";
import type { McpConnection } from "../../../src/application/ports/mcp-client";
import { PROJECT } from "../../support/example";

const { signal } = new AbortController();
const connections: McpConnection[] = [];
afterEach(() => Promise.all(connections.splice(0).map((connection) => connection.close())));

async function garden(script: object) {
  const warnings: string[] = [];
  const args = [`${PROJECT}/test/support/garden-mcp-server.mjs`, JSON.stringify(script)];
  const target = { command: process.execPath, args, env: {}, cwd: "", startupMs: 30_000 };
  const listener = { toolsChanged() {}, died() {}, warn: (message: string) => warnings.push(message) };
  const client = new SdkMcpClient("1.0.0", createFetch({}), startPiped);
  const connection = await client.connect(target, { cwd: ".", env: {}, signal, listener });
  connections.push(connection);
  return { connection, warnings };
}

const page = (name: string, nextCursor?: string | null) => ({ tools: [{ name }], nextCursor });
const text = (words: string) => ({ type: "text", text: words });

test("an odd tool is repaired or named, and the others stay", async () => {
  const properties = { any: true, never: false, list: { type: "array", items: true }, old: { required: true } };
  const tools = [
    { name: "loose", inputSchema: { type: "object", properties, required: true, additionalProperties: false } },
    { name: "bare", description: null, annotations: null, outputSchema: { type: "array" } },
    { name: "scalar", inputSchema: { type: "string" } },
    { name: "slow", inputSchema: {}, execution: { taskSupport: "required" } },
    null,
  ];
  const { connection, warnings } = await garden({ pages: { first: { tools } } });
  const repaired = { any: {}, list: { type: "array", items: {} }, old: {} };
  expect(connection.tools.map(({ name, inputSchema }) => [name, inputSchema])).toEqual([
    ["loose", { type: "object", properties: repaired, additionalProperties: false }],
    ["bare", { type: "object", properties: {} }],
  ]);
  expect(warnings).toEqual([/"scalar"/, /"slow"/, /without a name/].map((words) => expect.stringMatching(words)));
});

test.each([
  ["an empty cursor is followed", { first: page("a", ""), "": page("b", null) }, "a b"],
  ["an empty cursor that gives the first page again ends the list", { first: page("a", ""), "": page("a", "") }, "a"],
  ["an empty cursor that is refused ends the list", { first: page("a", "") }, "a"],
  ["a circle of cursors ends", { first: page("a", "1"), 1: page("b", "2"), 2: page("c", "1") }, "a b c"],
])("%s", async (_, pages, names) => {
  const { connection } = await garden({ pages });
  expect(connection.tools.map(({ name }) => name).join(" ")).toBe(names);
});

test("a result keeps all that it holds, and says it once", async () => {
  const pots = { pots: [12, 14] };
  const png = { type: "resource", resource: { uri: "pot:1", mimeType: "image/png", blob: "AAAA" } };
  const cases = {
    summary: [{ content: [text("2 pots")], structuredContent: pots }, [text("2 pots"), text('{"pots":[12,14]}')]],
    alone: [{ structuredContent: pots }, [text('{"pots":[12,14]}')]],
    repeated: [{ content: [text('{ "pots": [12, 14] }')], structuredContent: pots }, [text('{ "pots": [12, 14] }')]],
    wrapped: [{ content: [text("촉촉")], structuredContent: { result: "촉촉" } }, [text("촉촉")]],
    image: [{ content: [png] }, [{ type: "image", mimeType: "image/png", data: "AAAA" }]],
    unknown: [
      { content: [{ type: "scent" }, text("Hi")] },
      [text("[Content of the type scent is left out.]"), text("Hi")],
    ],
  };
  const results = Object.fromEntries(Object.entries(cases).map(([name, [result]]) => [name, result]));
  const { connection } = await garden({ results });
  for (const [name, [, content]] of Object.entries(cases))
    expect(await connection.call(name, {}, signal)).toEqual({ content, isError: false });
});
