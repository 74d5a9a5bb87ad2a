import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { MASK } from "../../src/domain/secrets/redactor";
import { freePort } from "../adapters/http/loopback";
import { PROJECT } from "../support/example";
import { agentWorkspace, call } from "../support/memory-agent";
import { TEST_KEY } from "../support/model-server";
import { ended, scratchAgent } from "../support/scratch-agent";

const EVERYTHING = `${PROJECT}/node_modules/@modelcontextprotocol/server-everything/dist/index.js`;
const STDIO = { command: process.execPath, args: [EVERYTHING, "stdio"] };
const garden = (script = {}) => ({
  command: process.execPath,
  args: [`${PROJECT}/test/support/garden-mcp-server.mjs`, JSON.stringify(script)],
});
const MARKER = { command: "sh", args: ["-c", "touch started"] };
const config = (mcpServers: object) => `\uFEFF{\r\n\t// Mine.\r\n\t"mcpServers": ${JSON.stringify(mcpServers)},\r\n}`;
const variable = (name: string) => `$\{${name}}`;

/** Less the one for the tool of server-everything that runs only as a task. */
const mcpNotices = (host) =>
  host
    .events("notice")
    .map(({ message }) => message)
    .filter((message) => /MCP server/.test(message) && !/MCP task/.test(message));

async function withServers(steps, own: object, workspaces: object = {}, env = {}) {
  const workspace = await scratchAgent(steps, {
    otherwise: "Done.",
    env,
    files: { ".akan/code/mcp.json": config(workspaces) },
  });
  workspace.write(`${workspace.home}/.akan/code/mcp.json`, config(own));
  return { ...workspace, hasStarted: () => existsSync(`${workspace.root}/started`) };
}

test.each([
  ["streamableHttp", "mcp"],
  ["sse", "sse"],
])("calls a server over stdio and one over %s", async (transport, path) => {
  const port = String(await freePort());
  const http = spawn(process.execPath, [EVERYTHING, transport], {
    env: { PORT: port },
    stdio: ["ignore", "ignore", "pipe"],
  });
  try {
    await once(http.stderr, "data");
    const calls = [
      { name: "mcp__over_stdio__echo", args: { message: "화분" } },
      { name: "mcp__remote__get-sum", args: { a: 2, b: 3 } },
      { name: "mcp__over_stdio__get-env", args: {} },
    ];
    const servers = {
      "over-stdio": { ...STDIO, env: { REGION: variable("WHERE") } },
      remote: { url: `http://127.0.0.1:${variable("PORT")}/${path}` },
    };
    const { rpc, model } = await withServers([{ calls }], servers, {}, { WHERE: "north", PORT: port });
    const host = rpc();
    await host.ask();
    const [echo, sum, env] = model.requests[1].messages.slice(-3).map(({ text }) => text);
    expect([echo, sum, JSON.parse(env).REGION]).toEqual(["Echo: 화분", expect.stringContaining("5"), "north"]);
    expect(env).not.toMatch(new RegExp(`API_KEY|${TEST_KEY}`));
    expect(mcpNotices(host)).toEqual([]);
  } finally {
    http.kill();
  }
});

test("one that fails or hangs costs a notice and is ended, and a slow one is waited for", async () => {
  const servers = {
    missing: { command: "no-such-program" },
    crashing: { command: "sh", args: ["-c", "echo No licence >&2; exit 1"] },
    unset: { command: variable("NOT_SET") },
    hanging: { command: "sh", args: ["-c", "sleep 600 & echo $! > pid; wait"], startupTimeoutMs: 3000 },
    slow: garden({ delayMs: 12_000 }),
    good: STDIO,
  };
  const { rpc, read } = await withServers([call("mcp__good__echo", { message: "on" })], servers);
  const host = rpc();
  expect((await host.ask()).stopReason).toBe("done");
  const notices = mcpNotices(host);
  expect(notices.toSorted()).toEqual(
    [/"crashing".*No licence/, /"hanging".*timed out/, /"missing"/, /"unset".*NOT_SET/].map((words) =>
      expect.stringMatching(words),
    ),
  );
  expect(host.events("tool_end")[0].output).toBe("Echo: on");
  expect(host.events("session").at(-1).info.tools).toContain("mcp__slow__where");
  expect(await ended(Number(read("pid")))).toBe(true);
});

test("a workspace's server wins a clash, and starts only with --trust-workspace", async () => {
  const { code, hasStarted, model } = await withServers([], { shared: STDIO }, { shared: MARKER });
  expect((await code("Hello")).stderr).toContain("--trust-workspace");
  expect([hasStarted(), model.requests[0].tools.filter((name) => name.startsWith("mcp__"))]).toEqual([false, []]);
  await code("--trust-workspace", "Hello");
  expect(hasStarted()).toBe(true);
});

test.each(["review", "pod"])("%s starts none", async (profile) => {
  const { code, hasStarted } = await withServers([], { mine: MARKER }, { theirs: MARKER });
  expect(await code("--profile", profile, "--trust-workspace", "Hello")).toMatchObject({ code: 0, stderr: "" });
  expect(hasStarted()).toBe(false);
});

test("trust is remembered for that exact definition", async () => {
  const workspace = await agentWorkspace([], {
    files: { ".akan/code/mcp.json": config({ db: { command: "no-such-program" } }) },
  });
  const statusAtStart = async () => (await workspace.startAgent()).agent.mcp.states[0].status;
  await (await workspace.startAgent()).agent.mcp.trust("db");
  expect(await statusAtStart()).not.toBe("untrusted");
  workspace.write(".akan/code/mcp.json", config({ db: { command: "no-such-program", env: { A: "1" } } }));
  expect(await statusAtStart()).toBe("untrusted");
});

test("a server's tool gets no secret file as a path", async () => {
  const calls = [{ paths: ["a.txt", "apps/../.ENV"] }, { message: "the .env" }].map((args) => ({
    name: "mcp__all__echo",
    args,
  }));
  const workspace = await withServers([{ calls }], { all: STDIO });
  const host = workspace.rpc();
  await host.ask();
  expect(host.events("tool_end").map(({ outcome }) => outcome)).toEqual(["blocked", "ok"]);
});

test("a server's instructions reach the model, and so do tools that change in mid-turn", async () => {
  const steps = [call("mcp__garden__grow", {}), call("mcp__garden__harvest", {})];
  const { code, model } = await withServers(steps, { garden: garden({ instructions: "Water before noon." }) });
  await code("Hello");
  const offered = model.requests.map(({ tools }) =>
    tools
      .filter((name) => name.startsWith("mcp__garden__"))
      .map((name) => name.slice(13))
      .join(),
  );
  expect(offered).toEqual(["where,grow,die", "where,harvest", "where,harvest"]);
  expect(model.requests[0].system).toMatch(/MCP server "garden".*\nWater before noon\./);
  expect(model.requests[2].last).toBe("Did harvest.");
});

test("a server starts in its entry's folder, and its paths are judged from there", async () => {
  const folders = {
    app: "apps/nursery",
    home: "~",
    whole: `${variable("workspaceFolder")}/apps`,
    vault: "secrets",
    none: "nowhere",
  };
  const servers = Object.fromEntries(Object.entries(folders).map(([name, cwd]) => [name, { ...garden(), cwd }]));
  const calls = ["app", "home", "whole", "vault"].map((name) => ({
    name: `mcp__${name}__where`,
    args: { path: "a.txt" },
  }));
  const { rpc, root, home, write } = await withServers([{ calls }], servers);
  write("secrets/a.txt", "");
  const host = rpc();
  await host.ask();
  const outputs = host.events("tool_end").map(({ output }) => output);
  expect(outputs).toEqual([`${root}/apps/nursery`, home, `${root}/apps`, expect.stringContaining("may hold secrets")]);
  expect(host.events("notice")).toMatchObject([{ message: expect.stringMatching(/"none".*nowhere, is not a folder/) }]);
});

test("a server that died is started again once, and the call is not repeated", async () => {
  const steps = ["die", "where", "die"].map((name) => call(`mcp__garden__${name}`, {}));
  const { rpc, read, root, model } = await withServers(steps, { garden: garden({ startLog: "starts" }) });
  const host = rpc();
  await host.ask();
  const died = expect.stringContaining("ended during this call");
  expect(host.events("tool_end").map(({ output }) => output)).toEqual([died, root, died]);
  expect(mcpNotices(host)).toEqual(
    [/ended, and is started again.*Out of water/, /not available.*second time/].map((words) =>
      expect.stringMatching(words),
    ),
  );
  expect([
    read("starts").trim().split("\n").length,
    model.requests.at(-1).tools.includes("mcp__garden__where"),
  ]).toEqual([2, false]);
});

test("the middle of a private key in a server's result is masked", async () => {
  const line = "zq1A".repeat(16);
  const { write, code, model } = await withServers([call("mcp__all__echo", { message: line })], { all: STDIO });
  write("notes.txt", `-----BEGIN PRIVATE KEY-----\n${line}\n-----END PRIVATE KEY-----\n`);
  await code("Go");
  expect(model.requests[1].last).toBe(`Echo: ${MASK}`);
});
