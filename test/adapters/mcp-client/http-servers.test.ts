import { randomUUID } from "node:crypto";
import { getEventListeners } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createFetch } from "../../../src/adapters/http/node-fetch";
import { SdkMcpClient } from "../../../src/adapters/mcp-client/sdk-mcp-client";
import { startPiped } from "../../../src/adapters/process/piped-program";
import type { GrantSlot, McpConnection } from "../../../src/application/ports/mcp-client";
import { closeServers, listen } from "../http/loopback";

const connections: McpConnection[] = [];
let signal: AbortSignal;
let watered: unknown[];

beforeEach(() => {
  signal = new AbortController().signal;
  watered = [];
});
afterEach(async () => {
  await Promise.all(connections.splice(0).map((connection) => connection.close()));
  closeServers();
});

async function connect(url: string, grant?: GrantSlot): Promise<McpConnection> {
  const client = new SdkMcpClient("1.0.0", createFetch({}), startPiped);
  const target = { url, headers: { "x-key": "k" }, oauth: {}, startupMs: 30_000 };
  const listener = { toolsChanged() {}, died() {}, warn() {} };
  const connection = await client.connect(target, { cwd: ".", env: {}, signal, listener, grant });
  connections.push(connection);
  return connection;
}

/** Lists its two tools on two pages. */
function garden(): Server {
  const server = new Server({ name: "garden", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) =>
    params?.cursor
      ? { tools: [{ name: "weed", inputSchema: { type: "object", anyOf: [{ properties: { bed: {} } }] } }] }
      : { tools: [{ name: "water", inputSchema: { type: "object" } }], nextCursor: "2" },
  );
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    watered.push(params.arguments?.pot);
    return { content: [{ type: "text", text: "촉촉" }] };
  });
  return server;
}

type Interceptor = (request: IncomingMessage, response: ServerResponse, method?: string) => unknown;

/** An interceptor that returns anything has taken the request. */
async function streamable(intercept: Interceptor = () => undefined, unknownSession = 404) {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  const { url } = await listen(async (request, response) => {
    const body = request.method === "POST" ? ((await json(request)) as { method?: string }) : undefined;
    if (intercept(request, response, body?.method)) return;
    const id = request.headers["mcp-session-id"] as string | undefined;
    if (id && !sessions.has(id)) return void response.writeHead(unknownSession).end("No valid session ID");
    if (id) return sessions.get(id)?.handleRequest(request, response, body);
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (opened) => void sessions.set(opened, transport),
      onsessionclosed: (closed) => void sessions.delete(closed),
    });
    await garden().connect(transport);
    return transport.handleRequest(request, response, body);
  });
  return { url, sessions };
}

const water = (connection: McpConnection, pot: number) => connection.call("water", { pot }, signal);
const WET = { content: [{ type: "text", text: "촉촉" }], isError: false };

test("reads every page of tools, in a form that providers accept", async () => {
  const { tools } = await connect((await streamable()).url);
  expect(tools.map(({ name, inputSchema }) => [name, inputSchema])).toEqual([
    ["water", { type: "object", properties: {} }],
    ["weed", { type: "object", properties: { bed: {} } }],
  ]);
});

test("closing ends the session on the server", async () => {
  const { url, sessions } = await streamable();
  const connection = await connect(url);
  expect(sessions.size).toBe(1);
  await connection.close();
  expect(sessions.size).toBe(0);
});

test("closing does not wait for a server that ignores it", async () => {
  const connection = await connect((await streamable(({ method }) => method === "DELETE")).url);
  await connection.close();
  await expect(water(connection, 1)).rejects.toThrow("Not connected");
});

test.each([404, 400])(
  "a session that the server forgot (%i) is renewed once, and no call runs twice",
  async (status) => {
    const { url, sessions } = await streamable(undefined, status);
    const connection = await connect(url);
    sessions.clear();
    expect(await Promise.all([water(connection, 1), water(connection, 2)])).toEqual([WET, WET]);
    expect([watered.toSorted(), sessions.size]).toEqual([[1, 2], 1]);
  },
);

test("a call that failed otherwise is not repeated", async () => {
  let calls = 0;
  const { url } = await streamable(
    (_, response, method) => method === "tools/call" && response.writeHead(500).end(`Session broke ${++calls}`),
  );
  await expect(water(await connect(url), 1)).rejects.toThrow("Session broke 1");
  expect(calls).toBe(1);
});

test("a finished request leaves no listener that would cancel it later", async () => {
  await water(await connect((await streamable()).url), 1);
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("an abort ends a handshake that hangs after initialize", async () => {
  const stop = new AbortController();
  signal = stop.signal;
  const { url, sessions } = await streamable((_request, _response, method) => {
    if (method === "notifications/initialized") stop.abort();
    return method === "notifications/initialized";
  });
  await expect(connect(url)).rejects.toMatchObject({ code: "mcp-server-failed" });
  expect(sessions.size).toBe(0);
});

test("follows a redirect within the origin, and takes its headers to no other", async () => {
  let visits = 0;
  const other = await listen((_, response) => response.end(`${++visits}`));
  const moves: Record<string, string> = { "/old": "/mcp", "/away": other.url };
  const { url } = await streamable(({ url: path = "" }, response) => {
    const location = moves[path];
    return location && response.writeHead(307, { location }).end();
  });
  expect(await water(await connect(`${url}/old`), 1)).toEqual(WET);
  await expect(connect(`${url}/away`)).rejects.toThrow("not followed");
  expect(visits).toBe(0);
});

test("speaks to a server of the older HTTP+SSE transport", async () => {
  let transport: SSEServerTransport | undefined;
  const keys = new Set<unknown>();
  const { url } = await listen((request, response) => {
    keys.add(request.headers["x-key"]);
    if (request.url?.startsWith("/messages")) return transport?.handlePostMessage(request, response);
    if (request.method !== "GET") return void response.writeHead(405).end();
    transport = new SSEServerTransport("/messages", response);
    return garden().connect(transport);
  });
  expect(await water(await connect(`${url}/sse`), 1)).toEqual(WET);
  expect([...keys]).toEqual(["k"]);
});

test("a server of the older transport gets the token, and without one asks for a login", async () => {
  let transport: SSEServerTransport | undefined;
  const { url } = await listen((request, response) => {
    if (request.method === "POST" && request.url === "/sse") return void response.writeHead(405).end();
    if (request.headers.authorization !== "Bearer made-up") return void response.writeHead(401).end();
    if (request.method === "POST") return transport?.handlePostMessage(request, response);
    transport = new SSEServerTransport("/messages", response);
    return garden().connect(transport);
  });
  const slotWith = (grant?: object) => ({ read: () => grant, update: async () => undefined }) as GrantSlot;
  await expect(connect(`${url}/sse`, slotWith())).rejects.toMatchObject({ code: "mcp-login-needed" });
  expect(await water(await connect(`${url}/sse`, slotWith({ accessToken: "made-up" })), 1)).toEqual(WET);
});

test.each([401, 404])("a refusal names its status %i", async (status) => {
  const { url } = await listen((_, response) => response.writeHead(status).end("Go away."));
  await expect(connect(url)).rejects.toThrow(new RegExp(`^It answered ${status}\\. .*Go away\\.$`));
});
