// Text that is cut, escaped or split is masked before that, or a part of a secret would show.
import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { MASK, Redactor } from "../../../src/domain/secrets/redactor";
import { agentWorkspace, call, memoryAgent, runCalls } from "../../support/memory-agent";

const SECRET = `zq1  zq2"zq3_zq4'zq5|&zq6`;
const env = { DB_PASSWORD: SECRET };
/** Wherever this is cut, the cut falls inside a secret. */
const REPEATED = `${SECRET}.`.repeat(300);

const servers: Server[] = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as { port: number }).port}`;
}

function expectMasked(text: string, longest: number) {
  expect(text).toContain(MASK);
  expect(text).not.toMatch(/zq/);
  expect(text.length).toBeLessThan(longest);
}

test.each(["deepseek", "openai", "anthropic"])("a refusal by %s, which keeps its advice", async (provider) => {
  const run = await memoryAgent([{ status: 401, message: REPEATED }], { env, keyed: [provider] });
  await run.ask();
  const [{ message }] = run.ofType("error");
  expectMasked(message, 1200);
  expect(message).toMatch(/…\nThe key came from/);
});

test("a refusal by an MCP server", async () => {
  const url = await serve((_, response) => response.writeHead(500).end(REPEATED));
  const run = await memoryAgent([], { env, mcpServers: { garden: { url } } });
  await run.agent.mcp.ready;
  expectMasked(run.ofType("notice")[0].message, 1200);
  expectMasked(run.agent.mcp.states[0].error, 1200);
});

test("an MCP server's command line", async () => {
  const run = await memoryAgent([], { env, mcpServers: { garden: { command: "x", args: [SECRET], disabled: true } } });
  expectMasked(run.agent.mcp.states[0].definition, 100);
});

test.each([
  [500, REPEATED],
  [200, JSON.stringify({ results: [{ url: "https://example.com", content: REPEATED }] })],
])("a search that is answered with %i", async (status, body) => {
  const url = await serve((_, response) => response.writeHead(status).end(body));
  const service = { TAVILY_API_KEY: "made-up-key-1", TAVILY_BASE_URL: url };
  const run = await runCalls([["web_search", { query: "ferns" }]], { env: { ...env, ...service } });
  expectMasked(run.model.requests[1].last, 1200);
});

test.each([
  [SECRET, `<table><tr><td>${SECRET}</td></tr></table>`],
  ["zq1_zq2&zq3", "<p>zq1_zq2&amp;zq3</p>"],
])("a page that becomes Markdown: %s", async (secret, html) => {
  const url = await serve((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(html));
  const run = await runCalls([["web_fetch", { url }]], { env: { DB_PASSWORD: secret } });
  expectMasked(run.model.requests[1].last, 100);
});

test("a skill's description", async () => {
  const files = { ".akan/code/skills/db/SKILL.md": `---\ndescription: |\n  ${REPEATED}\n---\n` };
  const run = await memoryAgent([], { env, files });
  expectMasked(run.agent.lookups.skills().find(({ name }) => name === "db").description, 1200);
});

test("the first prompt of a conversation that the framework stored", async () => {
  const records = [
    { type: "session", version: 3, id: "old" },
    { type: "message", id: "a", parentId: null, message: { role: "user", content: REPEATED } },
  ];
  const files = {
    ".akan/code/sessions/2026-01-01T00-00-00-000Z_old.jsonl": records
      .map((record) => `${JSON.stringify(record)}\n`)
      .join(""),
  };
  const run = await memoryAgent([], { env, files });
  expectMasked((await run.agent.lookups.conversations())[0].firstPrompt, 100);
});

test("a type error", async () => {
  const errors = async () => [
    {
      code: 2322,
      message: REPEATED,
      folder: "apps/nursery",
      place: { path: "apps/nursery/main.ts", line: 1, column: 1, endLine: 1, endColumn: 2 },
    },
  ];
  const { use } = await agentWorkspace([], { env, ports: { types: { errors } } });
  const { diagnostics } = await (await use("doctor")).execute({ types: { reach: "all" } });
  expectMasked(diagnostics.find(({ code }) => code === "TS2322").message, 700);
});

describe("a private key that no secret file holds", () => {
  const lines = [1, 2, 3, 4, 5].map((line) => `zq${line}`.repeat(20));
  const key = ["-----BEGIN PRIVATE KEY-----", ...lines, "-----END PRIVATE KEY-----", ""].join("\n");
  const files = { "notes.txt": `${key}after\n` };

  test.each([
    ["grep", { pattern: "END PRIVATE", context: 3 }],
    ["edit", { path: "notes.txt", oldText: "?\n-----END PRIVATE KEY-----", newText: "" }],
    ["edit", { path: "notes.txt", oldText: "after", newText: "later" }],
    ["write", { path: "notes.txt", content: "Gone.\n" }],
  ])("in %s %j", async (name, input) => {
    // Searching needs a real disk, so this gives what ripgrep would.
    const search = {
      grep: async (_path, _request, _signal, visit) => {
        for (const text of lines) visit({ path: "notes.txt", line: 2, text, isMatch: false });
      },
    };
    const run = await (
      await agentWorkspace([call(name, input)], { files, ports: { search }, otherwise: "Done." })
    ).startAgent();
    await run.ask();
    expectMasked(JSON.stringify(run.ofType("tool_end")), 2000);
  });

  test("read gives the lines after it under their own numbers", async () => {
    const { results } = await runCalls([["read", { path: "notes.txt", offset: 8 }]], { files });
    expect(results()).toEqual([["ok", "after"]]);
  });

  test("what may be one is masked where the search for keys fails", async () => {
    const search = { filesHolding: () => Promise.reject(new Error("No ripgrep.")) };
    const { agent, model } = await memoryAgent(["Done."], { ports: { search } });
    agent.prompt("Review", { attachments: [{ name: "diff", text: lines[1] }] });
    await agent.idle();
    expectMasked(model.requests[0].last, 200);
  });

  test("in a diff that a command prints", () => {
    expectMasked(new Redactor([]).text(key.replace(/^/gm, "-")), 200);
  });
});
