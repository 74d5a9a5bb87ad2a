import { existsSync, readFileSync, statSync } from "node:fs";
import { commandLine } from "../../src/domain/text/words";
import { closeServers, freePort } from "../adapters/http/loopback";
import { call } from "../support/memory-agent";
import { oauthMcpServer } from "../support/oauth-mcp-server";
import { pseudoTerminal } from "../support/pseudo-terminal";
import { scratchAgent } from "../support/scratch-agent";
import { BIN } from "../support/scratch-workspace";

afterEach(closeServers);

const WHOAMI = call("mcp__supplier__whoami", {});
const MASKED = "You are [akan:masked]";

async function setUp(settings = {}, entry = {}) {
  const supplier = await oauthMcpServer(settings);
  const workspace = await scratchAgent([], { otherwise: "Done." });
  const store = `${workspace.home}/.akan/code/mcpAuth.json`;
  const configure = (mcpServers: object) =>
    workspace.write(`${workspace.home}/.akan/code/mcp.json`, JSON.stringify({ mcpServers }));
  configure({ supplier: { url: supplier.url, ...entry } });

  function start() {
    const host = workspace.rpc();
    async function notice(words: RegExp) {
      for (;;) {
        const event = await host.next("notice");
        if (words.test(event.message)) return event;
      }
    }
    const begin = (more = {}) => host.send({ type: "mcp_login", name: "supplier", ...more });
    /** Plays the browser, and gives the notice of the outcome. */
    async function login() {
      await fetch((await begin()).data.url);
      return (await notice(/^Logged in|login to .* failed/)).message;
    }
    /** What the model is given for these calls. */
    async function results(step = WHOAMI) {
      workspace.model.script(step);
      await host.ask();
      return workspace.model.requests
        .at(-1)
        .messages.slice(-step.calls.length)
        .map(({ text }) => text);
    }
    const status = async () => (await host.send({ type: "mcp_list" })).data.servers[0].status;
    return { ...host, notice, begin, login, results, status };
  }
  return { ...workspace, supplier, store, configure, start };
}

test("a login brings the tools, lasts past the run, and leaks no token", async () => {
  const { start, supplier, store, model, sessions, write, code } = await setUp({}, { headers: { "x-team": "pots" } });
  write(store, '{ "theirs": 1 }', 0o644);
  const host = start();
  expect(await host.notice(/\/mcp login supplier/)).toMatchObject({ loginServer: "supplier" });
  expect([await host.status(), supplier.asked]).toEqual(["needs-login", []]);

  expect(await host.login()).toBe('Logged in to "supplier".');
  expect([await host.status(), await host.results()]).toEqual(["connected", [MASKED]]);
  expect([statSync(store).mode & 0o777, JSON.parse(readFileSync(store, "utf8")).theirs]).toEqual([0o600, 1]);
  expect(await host.results(call("read", { path: store }))).toEqual([expect.stringContaining("may hold secrets")]);

  model.script(WHOAMI);
  expect(await code("Who am I?")).toMatchObject({ code: 0 });
  expect(model.requests.at(-1).last).toBe(MASKED);
  expect([supplier.asked, supplier.headerNames.has("x-team")]).toEqual([
    ["register", "authorize", "authorization_code"],
    false,
  ]);
  expect(JSON.stringify([host.frames, model.requests, sessions()])).not.toMatch(new RegExp(supplier.issued.join("|")));
});

test("the full screen opens the browser, shows the address, and logs out", async () => {
  const { write, home, root, env, modelEnv } = await setUp();
  const BROWSER = `${home}/browser`;
  write(BROWSER, `#!${process.execPath}\nfetch(process.argv[2]);`, 0o755);
  const chat = pseudoTerminal(commandLine(process.execPath, BIN, "code"), {
    cwd: root,
    env: { ...env, ...modelEnv, BROWSER },
  });
  try {
    await chat.sees("needs a login");
    chat.type("/mcp login supplier\r");
    expect(await chat.sees('Logged in to "supplier"')).toMatch(/http:\/\/127\.0\.0\.1:\d+\/\w{12}\n/);
    chat.type("/mcp logout supplier\r");
    await chat.sees('Logged out of "supplier"');
  } finally {
    await chat.close();
  }
});

test("an expired token is renewed once between calls and agents, and the new one is masked", async () => {
  const { start, supplier, model } = await setUp();
  const first = start();
  await first.login();
  const second = start();
  await second.ask();
  supplier.accessTokens.clear();
  const both = { calls: [...WHOAMI.calls, ...WHOAMI.calls] };
  model.script(...Array(4).fill(({ last }) => (last === "Go." ? both : "Done.")));
  await Promise.all([first.ask(), second.ask()]);
  const outputs = [first, second].flatMap((host) => host.events("tool_end").map(({ output }) => output));
  expect([outputs, supplier.asked.slice(3)]).toEqual([Array(4).fill(MASKED), ["refresh_token"]]);
});

test("an outage costs no login, and a refused refresh token asks for one", async () => {
  const { start, supplier } = await setUp();
  const host = start();
  await host.login();
  supplier.accessTokens.clear();
  supplier.settings.isDown = true;
  expect(await host.results()).toEqual([expect.stringMatching(/could not be renewed.*503/)]);
  supplier.settings.isDown = false;
  expect(await host.results()).toEqual([MASKED]);

  supplier.accessTokens.clear();
  supplier.refreshTokens.clear();
  expect([await host.results(), await host.status()]).toEqual([
    [expect.stringMatching(/expired.*\/mcp login supplier/)],
    "needs-login",
  ]);
  await host.login();
  expect(await host.results()).toEqual([MASKED]);
});

test("a missing scope is asked for by the next login", async () => {
  const { start, supplier } = await setUp();
  const host = start();
  const order = call("mcp__supplier__order", {});
  await host.login();
  expect(await host.results(order)).toEqual([expect.stringContaining("lacks a permission (write)")]);
  await host.login();
  expect([await host.results(order), [...supplier.accessTokens.values()]]).toEqual([[MASKED], ["read", "read write"]]);
});

test("a logout revokes the grant, deletes it and takes the tools away", async () => {
  const { start, supplier, store, model } = await setUp();
  const host = start();
  const logout = async () => (await host.send({ type: "mcp_logout", name: "supplier" })).data.loggedOut;
  await host.login();
  expect([await logout(), await logout(), await host.status()]).toEqual([true, false, "needs-login"]);
  await host.ask();
  expect(model.requests.at(-1).tools).not.toContain("mcp__supplier__whoami");
  expect([supplier.refreshTokens.size, /access-|refresh-/.test(readFileSync(store, "utf8"))]).toEqual([0, false]);
});

test("another address under the same name gets no token", async () => {
  const { start, supplier, configure } = await setUp();
  await start().login();
  configure({ supplier: { url: `${supplier.url}/other` } });
  expect(await start().notice(/needs a login/)).toMatchObject({ loginServer: "supplier" });
});

test("a client that was registered by hand logs in on its own port, and is renewed", async () => {
  const callbackPort = await freePort();
  const oauth = {
    clientId: "0123456789abcdef0123456789abcdef",
    clientSecret: "made-up-secret-77",
    scope: "read write",
    callbackPort,
  };
  const { start, supplier } = await setUp({ registers: false }, { oauth });
  supplier.clients.set(oauth.clientId, {
    redirect_uris: [`http://127.0.0.1:${callbackPort}/callback`],
    secret: oauth.clientSecret,
  });
  const host = start();
  await host.begin();
  await host.login();
  supplier.accessTokens.clear();
  expect(await host.results(call("mcp__supplier__order", {}))).toEqual([MASKED]);
});

test.each([
  [{ denies: true }, /access_denied: Not today/],
  [{ callback: { iss: "https://other.example" } }, /another authorisation server/],
])("a login that fails says why, and stores nothing: %j", async (settings, words) => {
  const { start, store, supplier } = await setUp(settings);
  expect(await start().login()).toMatch(words);
  expect([existsSync(store), supplier.issued]).toEqual([false, []]);
});

test.each([
  [{ registers: false }, {}, /"clientId"/],
  [{ metadata: { authorization_endpoint: "file:///pots" } }, {}, /needs https/],
  [{}, { headers: { Authorization: "Bearer made-up-0a1b2c3d" } }, /Authorization header/],
  [{}, { url: undefined, command: "true" }, /local program/],
  [{}, { disabled: true }, /disabled/],
])("a login that cannot begin says why, case %#", async (settings, entry, words) => {
  const { start } = await setUp(settings, entry);
  expect(await start().begin()).toMatchObject({ ok: false, error: expect.stringMatching(words) });
});

test("a workspace's server has no login until it is trusted", async () => {
  const { start, write, supplier } = await setUp();
  write(".akan/code/mcp.json", JSON.stringify({ mcpServers: { supplier: { url: supplier.url } } }));
  expect([(await start().begin()).error, supplier.asked]).toEqual([expect.stringContaining("not agreed"), []]);
});

test("a damaged store is named, and not written over", async () => {
  const { start, write, store } = await setUp();
  write(store, "{ broken");
  expect([(await start().begin()).error, readFileSync(store, "utf8")]).toEqual([
    expect.stringContaining("mcpAuth.json"),
    "{ broken",
  ]);
});

test("an answer with another state is refused, and a login that waits does not hold the agent", async () => {
  const { start, supplier } = await setUp({ callback: { state: "stale" } });
  const host = start();
  expect((await fetch((await host.begin()).data.url)).status).toBe(400);
  await host.send({ type: "shutdown" });
  expect([await host.child.closed, supplier.issued]).toEqual([[0, null], []]);
});
