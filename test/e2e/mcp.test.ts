import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { LIMITS } from "../../src/domain/limits";
import { PLANT } from "../support/example";
import { bareModules } from "../support/findings";
import { BIN, scratchWorkspace } from "../support/scratch-workspace";

type Scratch = ReturnType<typeof scratchWorkspace>;
const clients: Client[] = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

async function connect({ root, env }: Scratch, args: string[] = [], folder = "") {
  const client = new Client({ name: "test", version: "1" });
  clients.push(client);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", ...args], cwd: join(root, folder), env }),
  );
  const call = async (name: string, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { isError, texts: (content as { text: string }[]).map((block) => block.text) };
  };
  return { client, call };
}

const frame = (id: number, method: string, params = {}) =>
  `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
const clean = scratchWorkspace();

test.each([
  [[], 10],
  [["--mode", "plan"], 13],
  [["--mode", "apply"], 18],
])("mcp %j lists %d tools that editors accept", async (args, total) => {
  const { tools } = await (await connect(clean, args)).client.listTools();
  expect(tools).toHaveLength(total);
  JSON.stringify(tools, (key, value) => {
    expect(["anyOf", "oneOf", "allOf", "$ref"]).not.toContain(key);
    if (value?.type === "array") expect(value.items).toBeDefined();
    return value;
  });
  for (const { name, description, inputSchema, annotations } of tools) {
    expect([description, inputSchema.type]).toEqual([expect.stringMatching(/\w/), "object"]);
    expect(annotations?.readOnlyHint).toBe(!/^(plan|apply|run|repair)_/.test(name));
  }
});

test("started in an app, it serves the workspace as it is now and writes nothing", async () => {
  const workspace = scratchWorkspace();
  const { client, call } = await connect(workspace, [], "apps/nursery");
  expect(client.getInstructions()).toContain("Start with get_module_context");
  expect(JSON.parse((await call("get_workspace_summary")).texts[0])).toEqual(await workspace.json(["context"]));
  const uri = "akan://workspace/modules/plant/abstract";
  expect((await client.readResource({ uri })).contents).toMatchObject([
    { text: expect.stringContaining("# plant Abstract") },
  ]);
  workspace.write(`${PLANT}/plant.abstract.md`, "# 새 글");
  expect((await client.readResource({ uri })).contents).toEqual([{ uri, mimeType: "text/markdown", text: "# 새 글" }]);
  expect((await client.listResources()).resources.map((resource) => resource.uri)).not.toContain(uri);
  await expect(client.readResource({ uri: "akan://nothing" })).rejects.toMatchObject({
    code: -32002,
    message: "MCP error -32002: There is no resource akan://nothing.",
  });
  expect(await call("apply_workflow", { planPath: "a" })).toEqual({
    isError: true,
    texts: [expect.stringContaining("--mode apply")],
  });
  expect(existsSync(join(workspace.root, ".akan"))).toBe(false);
});

test("no result or error passes the limit", async () => {
  const abstract = "가".repeat(400_000);
  const { client, call } = await connect(
    scratchWorkspace({ ...bareModules(700), [`${PLANT}/plant.abstract.md`]: abstract }),
  );
  for (const [name, input] of [
    ["list_apps"],
    ["doctor_workspace"],
    ["get_module_context", { module: "plant" }],
  ] as const) {
    const { texts } = await call(name, input);
    expect(Buffer.byteLength(texts.join(""))).toBeLessThanOrEqual(LIMITS.mcpResultBytes);
    const next = await call(name, { ...input, cursor: /"cursor": "(.*)"/.exec(texts[1])?.[1] });
    expect(next.texts[1]).toMatch(/^Page 2 of/);
    expect(Object.keys(JSON.parse(next.texts[0]))).toEqual(Object.keys(JSON.parse(texts[0])));
  }
  const refused = await call("get_module_context", { module: "plant", app: abstract });
  expect(refused.isError).toBe(true);
  expect(Buffer.byteLength(refused.texts[0])).toBeLessThanOrEqual(LIMITS.mcpResultBytes);
  const empty = await call("get_module_context", { module: abstract });
  expect(Buffer.byteLength(empty.texts.join(""))).toBeLessThanOrEqual(LIMITS.mcpResultBytes);
  const [, rest] = (await client.readResource({ uri: "akan://workspace/modules" })).contents as { text: string }[];
  const { contents } = await client.readResource({ uri: /Read (\S+) next/.exec(rest.text)?.[1] ?? "" });
  expect(contents[1]).toMatchObject({ text: expect.stringMatching(/^Page 2 of/) });
});

test("bad lines get errors, and the server goes on", async () => {
  const { code, stdout } = await clean.run(["mcp"], {
    input: `nonsense\n{"a":1}\n${frame(1, "no/such")}${frame(2, "ping")}`,
  });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([code, ...replies.map(({ error, result }) => error?.code ?? result)]).toEqual([0, -32700, -32600, -32601, {}]);
});

test("a frame just under 32 MiB is answered, and a larger one is refused by its size", async () => {
  const padded = (bytes: number) => " ".repeat(bytes) + frame(1, "ping");
  const [under, over] = await Promise.all(
    [LIMITS.frameBytes - 100, 3 * LIMITS.frameBytes].map((bytes) => clean.run(["mcp"], { input: padded(bytes) })),
  );
  expect(JSON.parse(under.stdout)).toMatchObject({ id: 1, result: {} });
  expect(over).toEqual({ code: 1, stdout: "", stderr: "A message is past the limit of 32 MiB.\n" });
});

describe("during a validation", () => {
  async function validating(script: string, _meta = {}) {
    const workspace = scratchWorkspace({ "node_modules/@akanjs/cli/package.json": '{"bin":"cli.sh"}' });
    workspace.write("node_modules/@akanjs/cli/cli.sh", `#!/bin/sh\n${script}\n`, 0o755);
    const plan = { workflow: "add-field", inputs: { app: "nursery", module: "plant", field: "size", type: "Int" } };
    const { planPath } = await workspace.json([
      "mcp-call",
      "plan_workflow",
      "--mode",
      "plan",
      "--args",
      JSON.stringify(plan),
    ]);
    const server = workspace.start(["mcp", "--mode", "apply"]);
    server.stdin.write(frame(1, "tools/call", { name: "run_validation", arguments: { runIdOrPlan: planPath }, _meta }));
    return { workspace, server };
  }

  test("what a command prints stays off the protocol channel", async () => {
    const { server } = await validating("echo noise; sleep 0.3");
    const [line] = await once(createInterface(server.stdout), "line");
    server.stdin.end();
    expect(JSON.parse(line)).toMatchObject({
      jsonrpc: "2.0",
      id: 1,
      result: { content: [{ text: expect.stringContaining("akan sync nursery") }] },
    });
  });

  test("a client that gives a progress token hears of it before the result", async () => {
    const { server } = await validating("true", { progressToken: "t" });
    const [line] = await once(createInterface(server.stdout), "line");
    server.stdin.end();
    await once(server, "exit");
    expect(JSON.parse(line)).toMatchObject({
      method: "notifications/progress",
      params: { progressToken: "t", progress: 1 },
    });
  });

  test.each(["stdin", "stdout"] as const)("closing %s ends the server and its child", async (stream) => {
    const { workspace, server } = await validating("echo $$ > pid.new; mv pid.new pid; exec sleep 600");
    while (!existsSync(join(workspace.root, "pid"))) await setTimeout(20);
    const errors = text(server.stderr);
    server[stream].destroy();
    expect([await once(server, "exit"), await errors]).toEqual([[0, null], ""]);
    // A child that has ended may wait a while for a parent to collect it.
    const state = () =>
      spawnSync("ps", ["-o", "stat=", "-p", workspace.read("pid").trim()], { encoding: "utf8" }).stdout.trim();
    while (!/^(Z|$)/.test(state())) await setTimeout(20);
  });
});

test("a page fits what Codex keeps of a result, however much of it is escaped", async () => {
  const abstract = `# plant Abstract\n\n${'"\\\n'.repeat(30_000)}`;
  const { client } = await connect(scratchWorkspace({ [`${PLANT}/plant.abstract.md`]: abstract }));
  const { content } = await client.callTool({ name: "get_module_context", arguments: { module: "plant" } });
  const cursor = /"cursor": "(.*)"/.exec(content[1].text)?.[1];
  const second = await client.callTool({ name: "get_module_context", arguments: { module: "plant", cursor } });
  const sizes = [content, second.content].map((blocks) => Buffer.byteLength(JSON.stringify(blocks)));
  expect(Math.max(...sizes)).toBeGreaterThan(30_000);
  expect(Math.max(...sizes)).toBeLessThan(39_500);
});

test("inputs that come as JSON text are decoded", async () => {
  const { call } = await connect(scratchWorkspace(), ["--mode", "plan"]);
  const inputs = JSON.stringify({ app: "nursery", module: "plant", field: "height", type: "Int" });
  expect((await call("plan_workflow", { workflow: "add-field", inputs })).texts[0]).toContain("+  height: field(Int)");
});

test("after the workspace is renamed, a call names the folder and does not make it again", async () => {
  const ws = scratchWorkspace({}, "garden-shop");
  const { call } = await connect(ws, ["--mode", "apply"]);
  await call("list_apps");
  renameSync(ws.root, `${ws.root}-moved`);
  const plan = { workflow: "create-service", inputs: { app: "nursery", service: "mail" } };
  for (const [name, input] of [
    ["doctor_workspace"],
    ["list_apps"],
    ["plan_workflow", plan],
    ["repair_generated", { app: "nursery" }],
  ]) {
    expect(await call(name, input)).toEqual({
      isError: true,
      texts: [expect.stringContaining('folder "garden-shop"')],
    });
  }
  expect(existsSync(ws.root)).toBe(false);
});

test.each(["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"])(
  "the server speaks revision %s, as the manual says",
  async (protocolVersion) => {
    const input = frame(1, "initialize", {
      protocolVersion,
      capabilities: {},
      clientInfo: { name: "a", version: "1" },
    });
    expect(JSON.parse((await clean.run(["mcp"], { input })).stdout).result.protocolVersion).toBe(protocolVersion);
  },
);
