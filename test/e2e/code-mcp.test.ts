import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { PROJECT } from "../support/example";
import { agentWorkspace, call } from "../support/memory-agent";
import { TEST_KEY } from "../support/model-server";
import { ended, scratchAgent } from "../support/scratch-agent";

const EVERYTHING = `${PROJECT}/node_modules/@modelcontextprotocol/server-everything/dist/index.js`;
const STDIO = { command: process.execPath, args: [EVERYTHING, "stdio"] };
const MARKER = { command: "sh", args: ["-c", "touch started"] };
const config = (mcpServers: object) => `\uFEFF{\r\n\t// Mine.\r\n\t"mcpServers": ${JSON.stringify(mcpServers)},\r\n}`;
const variable = (name: string) => `$\{${name}}`;

async function withServers(steps, own: object, workspaces: object = {}, env = {}) {
  const workspace = await scratchAgent(steps, {
    otherwise: "Done.",
    env,
    files: { ".akan/code/mcp.json": config(workspaces) },
  });
  workspace.write(`${workspace.home}/.akan/code/mcp.json`, config(own));
  return { ...workspace, hasStarted: () => existsSync(`${workspace.root}/started`) };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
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
    expect(host.events("notice")).toEqual([]);
  } finally {
    http.kill();
  }
});

test("one that fails or hangs costs a notice, and is ended", async () => {
  const servers = {
    missing: { command: "no-such-program" },
    crashing: { command: "sh", args: ["-c", "echo No licence >&2; exit 1"] },
    unset: { command: variable("NOT_SET") },
    hanging: { command: "sh", args: ["-c", "sleep 600 & echo $! > pid; wait"] },
    good: STDIO,
  };
  const { rpc, read } = await withServers([call("mcp__good__echo", { message: "on" })], servers);
  const host = rpc();
  expect((await host.ask()).stopReason).toBe("done");
  const notices = host.events("notice").map(({ message }) => message);
  expect(notices.toSorted()).toEqual(
    [/"crashing".*No licence/, /"hanging".*timed out/, /"missing"/, /"unset".*NOT_SET/].map((words) =>
      expect.stringMatching(words),
    ),
  );
  expect(host.events("tool_end")[0].output).toBe("Echo: on");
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
