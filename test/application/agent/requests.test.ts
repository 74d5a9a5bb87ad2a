import { PLANT } from "../../support/example";
import { agentWorkspace, call, memoryAgent, runCalls } from "../../support/memory-agent";

describe("the situation", () => {
  test("follows the first prompt, and a later one only where it has changed", async () => {
    let workTree = { branch: "main", hasUncommittedWork: false };
    const run = await memoryAgent(["1", "2", "3"], { ports: { git: { workTree: async () => workTree } } });
    await run.ask("One");
    await run.ask("Two");
    workTree = { branch: "fix/물", hasUncommittedWork: true };
    await run.ask("Three");
    const { system, body } = run.model.requests[2];
    expect(body.messages.filter(({ role }) => role === "user").map(({ content }) => content)).toEqual([
      expect.stringMatching(/^One\n<situation>\nDate: \d{4}-\d\d-\d\d\. Platform: \w+\. Git: branch "main", no uncom/),
      "Two",
      expect.stringContaining('Git: branch "fix/물", with uncommitted work.'),
    ]);
    expect(system).not.toMatch(/Date:|branch/);
    expect(body.messages.slice(0, 2)).toEqual(run.model.requests[0].body.messages);
    expect(run.ofType("message")[0].text).toBe("One");
  });

  test("that was read ahead serves one prompt only, and a failing git none", async () => {
    const branches = ["first", "second"];
    const workTree = async () => (branches[0] ? { branch: branches.shift() } : Promise.reject(new Error("Broken")));
    const run = await memoryAgent(["1", "2", "3"], { promptsAtOnce: true, ports: { git: { workTree } } });
    expect(branches).toEqual(["second"]);
    for (const prompt of ["One", "Two", "Three"]) await run.ask(prompt);
    expect(run.model.requests[2].raw.match(/"(second)\\"/g)).toHaveLength(1);
    expect(run.model.requests[2].body.messages.at(-1).content).toMatch(/^Three\n<situation>\n[^\n]*Platform: \w+\.\n/);
  });
});

test("a prompt that follows the start at once is masked, and so is a later one that holds a newer secret", async () => {
  const run = await memoryAgent(["1", "2"], { promptsAtOnce: true, files: { ".env": "PAY_TOKEN=fern-1234-moss" } });
  await run.ask("Use fern-1234-moss");
  run.fs.writeFileSync("/ws/apps/nursery/.env", "MAIL_TOKEN=ivy-5678-sedge");
  await run.ask("Use ivy-5678-sedge");
  const prompts = run.model.requests[1].body.messages.filter(({ role }) => role === "user");
  expect(prompts.map(({ content }) => content.split("\n")[0])).toEqual(["Use [akan:masked]", "Use [akan:masked]"]);
});

test("the context meter moves at each step, with the cached share", async () => {
  const run = await memoryAgent([
    { ...call("ls"), usage: { input: 4000, output: 10 } },
    { text: "Done.", usage: { input: 1000, cacheRead: 4000, output: 10 } },
  ]);
  await run.ask();
  const beforeEnd = run.events.slice(0, run.events.indexOf(run.ofType("turn_end")[0]));
  expect(beforeEnd.filter(({ type }) => type === "context")).toMatchObject([
    { cached: undefined },
    { used: 4010, cached: 0, cachedPercent: 0 },
    { cached: 0 },
    { used: 5010, cached: 4000, cachedPercent: 80 },
  ]);
});

test.each(["@plant", "@nursery:plant", "@plant에", `@plant에서`.normalize("NFD")])(
  "%s attaches the module",
  async (name) => {
    const run = await memoryAgent(["Seen."]);
    await run.ask(`${name} and @nobody, @types/node`);
    expect(run.model.requests[0].last.match(/<attachment/g)).toHaveLength(1);
    expect(run.model.requests[0].last).toContain(`"path":"${PLANT}"`);
    expect(run.ofType("notice")).toEqual([]);
  },
);

test("an editor's buffer of a secret file is refused", async () => {
  const { agent } = await memoryAgent([]);
  const attachments = [{ name: ".env", path: "/ws/.env", text: "A=1" }];
  expect(() => agent.prompt("See", { attachments })).toThrow("secret");
});

test.each([
  [[{}, "Hi."], "done"],
  [[{ thinking: "Hm." }, { text: " \n" }], "error"],
])("an empty reply is tried once more: %j ends %s", async (steps, stopReason) => {
  const run = await memoryAgent(steps);
  expect((await run.ask()).stopReason).toBe(stopReason);
  expect(run.model.requests.map(({ messages }) => messages.length)).toEqual([1, 1]);
  expect(run.ofType("retry")).toHaveLength(1);
});

describe("a summary", () => {
  const cut = { thinking: "Let me see", text: "They talked ab", cut: "length" } as const;

  test("is asked for without thinking, and again where it was cut", async () => {
    const run = await memoryAgent(["Hi.", cut, "They greeted.", "Bye."]);
    run.agent.setEffort("high");
    await run.ask();
    await run.agent.compact();
    await run.ask();
    expect(run.model.requests.map(({ body }) => body.thinking.type)).toEqual([
      "enabled",
      "disabled",
      "disabled",
      "enabled",
    ]);
    expect(run.model.requests[3].messages[0].text).toContain("They greeted.");
  });

  test("that is cut never replaces the history", async () => {
    const run = await memoryAgent(["Hi.", cut, { ...cut, text: "" }, "Bye."]);
    await run.ask();
    await expect(run.agent.compact()).rejects.toMatchObject({ code: "summary-cut" });
    await run.ask("More.");
    expect(run.model.requests[3].messages.map(({ text }) => text)).toEqual(["Go.", "Hi.", "More."]);
  });
});

test.each([
  ["anthropic/claude-sonnet-5.6", "the same", true],
  ["anthropic/claude-sonnet-5.6", "another", false],
  ["google/gemini-3-pro", "another", true],
])("%s through OpenRouter, resumed with %s guide, gets its signatures back: %s", async (id, guide, isKept) => {
  const workspace = await agentWorkspace([{ thinking: "Hm.", text: "Hi." }, "Bye."], {
    keyed: ["openrouter"],
    model: `openrouter/${id}`,
  });
  const first = await workspace.startAgent();
  await first.ask();
  await first.agent.close();
  if (guide === "another") workspace.write("AGENTS.md", "New rules.");
  await (await workspace.startAgent({ resume: first.id() })).ask();
  expect(workspace.model.requests[1].raw.includes("reasoning_details")).toBe(isKept);
});

test("tools past the model's limit are left out, and named once", async () => {
  const tools = Array.from({ length: 120 }, (_, at) => ({
    name: `tool${at}`,
    description: "",
    inputSchema: { type: "object" },
    isReadOnly: true,
  }));
  const run = await memoryAgent([call("ls"), "1", "2"], {
    keyed: ["deepseek", "anthropic"],
    model: "deepseek",
    files: { ".akan/code/mcp.json": '{"mcpServers":{"many":{"command":"many"}}}' },
    trustWorkspace: true,
    ports: { mcpClient: { connect: async () => ({ tools, close: async () => undefined }) } },
  });
  await run.ask();
  run.agent.setModel("anthropic");
  await run.ask();
  const [limited, , whole] = run.model.requests;
  const leftOut = whole.tools.filter((name) => !limited.tools.includes(name));
  expect(limited.tools).toHaveLength(128);
  expect(leftOut.at(-1)).toBe("mcp__many__tool119");
  expect(run.ofType("notice").map(({ message }) => message)).toEqual([expect.stringContaining(leftOut.join(", "))]);
});

test("edits that come as JSON text are decoded, and a text that looks like JSON stays text", async () => {
  const edits = JSON.stringify([{ oldText: "[1]", newText: '{"a":1}' }]);
  const run = await runCalls([["edit", { path: "a.json", edits }]], { files: { "a.json": "[1]\n" } });
  expect(run.read("a.json")).toBe('{"a":1}\n');
});
