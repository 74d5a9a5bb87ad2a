import { MASK } from "../../../src/domain/secrets/redactor";
import { agentWorkspace, call, memoryAgent } from "../../support/memory-agent";

const HOME = "/home/user/.akan/code";
const KEY = "sk-typed-$HOME-5f4e3d2c1b0a9988";

describe("resumeLatest", () => {
  test("opens the conversation that was last written to, and not the last one made", async () => {
    const workspace = await agentWorkspace([], { otherwise: "Hi." });
    await expect(workspace.startAgent({ resumeLatest: true })).rejects.toThrow("no conversation to continue");
    const ids = [];
    for (const prompt of ["Older", "Newer"]) {
      const run = await workspace.startAgent();
      await run.ask(prompt);
      await run.agent.close();
      ids.push(run.id());
    }
    const later = new Date(Date.now() + 60_000);
    workspace.fs.utimesSync(`/ws/${workspace.sessionFiles().find((path) => path.includes(ids[0]))}`, later, later);
    expect((await workspace.startAgent({ resumeLatest: true })).id()).toBe(ids[0]);
  });
});

describe("a remembered pick", () => {
  const picked = ({ agent }) => [agent.state().info.model.provider, agent.state().info.effort];

  test("starts the next conversation, unless a model is named", async () => {
    const run = await memoryAgent([], { keyed: ["deepseek", "openai", "groq"] });
    run.agent.setModel("openai", { remember: true });
    run.agent.setEffort("high", { remember: true });
    run.agent.setModel("groq");
    expect(picked(await run.startAgent())).toEqual(["openai", "high"]);
    expect(picked(await run.startAgent({ model: "deepseek" }))).toEqual(["deepseek", "high"]);
  });

  test.each(['{"model":"openai/gpt-5","effort":"huge"}', '{"model":', "[]"])(
    "that is of no use is passed over: %s",
    async (text) => {
      const workspace = await agentWorkspace([]);
      workspace.write(`${HOME}/preferences.json`, text);
      expect(picked(await workspace.startAgent())).toEqual(["deepseek", undefined]);
    },
  );
});

describe("the prompt history", () => {
  test("is kept for each workspace, masked and private", async () => {
    const run = await memoryAgent([], { files: { ".env": "HOOK_SECRET=whsec_9f8e7d6c5b4a39281706\n" } });
    for (const text of ["하나\n둘", "하나\n둘", " ", "Use whsec_9f8e7d6c5b4a39281706"])
      run.agent.promptHistory.add(text);
    run.fs.appendFileSync(`${HOME}/prompts.jsonl`, '{"workspace":"/other","text":"Not ours"}\n{"workspace":"/ws","te');
    run.agent.promptHistory.add("After a torn line");
    expect((await run.startAgent()).agent.promptHistory.list()).toEqual([
      "하나\n둘",
      `Use ${MASK}`,
      "After a torn line",
    ]);
    expect(String(run.fs.readFileSync(`${HOME}/prompts.jsonl`))).not.toContain("whsec_");
    expect(run.fs.statSync(`${HOME}/prompts.jsonl`).mode & 0o777).toBe(0o600);
  });

  test("stays bounded, and keeps the newest", async () => {
    const run = await memoryAgent([]);
    run.write(
      `${HOME}/prompts.jsonl`,
      `${JSON.stringify({ workspace: "/ws", text: "x".repeat(1000) })}\n`.repeat(1000),
    );
    run.agent.promptHistory.add("Newest");
    expect(run.fs.statSync(`${HOME}/prompts.jsonl`).size).toBeLessThan(600_000);
    expect(run.agent.promptHistory.list()).toEqual(["x".repeat(1000), "Newest"]);
  });

  test("is not written under a profile that stores nothing", async () => {
    const { agent } = await memoryAgent([], { profile: "review" });
    agent.promptHistory.add("Private");
    expect(agent.promptHistory.list()).toEqual([]);
  });
});

describe("login", () => {
  test("makes a key work at once and at the next start, and keeps the file's other keys", async () => {
    const workspace = await agentWorkspace(["Hi.", "Again."], { keyed: [], toleratesNoModel: true });
    workspace.write(`${HOME}/auth.json`, '{"brave":{"key":"made-up-search-key"}}');
    const run = await workspace.startAgent();
    run.agent.login.store("groq", ` ${KEY}\n`);
    await run.ask(`Is ${KEY} right?`);
    await (await workspace.startAgent()).ask();
    expect(workspace.model.requests.map(({ provider, headers }) => [provider, headers.authorization])).toEqual(
      Array(2).fill(["groq", `Bearer ${KEY}`]),
    );
    expect(JSON.stringify([run.events, workspace.model.requests[0].raw])).not.toContain(KEY);
    expect(String(workspace.fs.readFileSync(`${HOME}/auth.json`))).toContain("made-up-search-key");
    expect(workspace.fs.statSync(`${HOME}/auth.json`).mode & 0o777).toBe(0o600);
    expect(workspace.fs.readdirSync(HOME)).toEqual(["auth.json"]);
  });

  test("wins over a variable for now, and says that the variable will win later", async () => {
    const run = await memoryAgent(["Hi."]);
    run.agent.login.store("deepseek", KEY);
    await run.ask();
    expect(run.model.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(run.ofType("notice")).toMatchObject([
      { level: "warning", message: expect.stringContaining("DEEPSEEK_API_KEY in the shell wins") },
    ]);
  });

  test.each([
    ["deepseek", ""],
    ["deepseek", "DEEPSEEK_API_KEY=sk-1"],
    ["deepseek", "ㄴㅏ-1234"],
    ["deepseek", "!cat"],
    ["deepsek", KEY],
  ])("stores nothing for %s and %j", async (provider, key) => {
    const run = await memoryAgent([]);
    expect(() => run.agent.login.store(provider, key)).toThrow(/key|provider/);
    expect(run.fs.existsSync(`${HOME}/auth.json`)).toBe(false);
  });

  test.each([
    ["DEEPSEEK_API_KEY in the shell", { keyed: ["deepseek"] }, {}],
    ["DEEPSEEK_API_KEY in the workspace's .env", {}, { ".env": "DEEPSEEK_API_KEY=sk-made-up-1122334455\n" }],
    ["auth.json", {}, { [`${HOME}/auth.json`]: '{"deepseek":{"key":"sk-made-up-1122334455"}}' }],
    [
      "MY_KEY, named in models.json",
      { env: { MY_KEY: "sk-made-up-1122334455" } },
      { [`${HOME}/models.json`]: '{"providers":{"deepseek":{"apiKey":"$MY_KEY"}}}' },
    ],
  ])("a refused key is said to come from %s", async (place, setup, files) => {
    const run = await memoryAgent([{ status: 401 }], { keyed: [], files, ...setup });
    await run.ask();
    expect(run.ofType("error")[0].message).toContain(`The key came from ${place}.`);
  });
});

describe("rewind", () => {
  const write = (path: string, content: string) => call("write", { path, content });
  async function threePrompts() {
    const steps = [write("a.txt", "1"), "One.", write("a.txt", "2"), "Two.", write("b.txt", "3"), "Three.", "Again."];
    const run = await memoryAgent(steps);
    for (const prompt of ["First", "Second", "Third"]) await run.ask(prompt);
    return { ...run, points: run.agent.lookups.rewindPoints() };
  }

  test("takes back a prompt and all later ones, with their files, and keeps the original", async () => {
    const run = await threePrompts();
    const original = run.id();
    expect(run.points.map(({ text }) => text)).toEqual(["First", "Second", "Third"]);
    expect(await run.agent.rewind(run.points[1].entryId)).toMatchObject({
      text: "Second",
      restored: ["a.txt", "b.txt"],
    });
    expect([run.read("a.txt"), run.exists("b.txt")]).toEqual(["1", false]);
    await run.ask("Instead");
    expect(run.model.requests.at(-1).messages.map(({ text }) => text)).toEqual([
      "First",
      "",
      "Wrote a.txt.",
      "One.",
      "Instead",
    ]);
    expect((await run.agent.undo()).restored).toEqual(["a.txt"]);
    const { agent } = await run.startAgent({ resume: original });
    expect(agent.lookups.rewindPoints()).toHaveLength(3);
  });

  test("leaves a file that was edited since, and tells the model", async () => {
    const run = await threePrompts();
    run.write("b.txt", "mine");
    expect(await run.agent.rewind(run.points[0].entryId)).toMatchObject({ restored: ["a.txt"], refused: ["b.txt"] });
    await run.ask("Instead");
    expect(run.read("b.txt")).toBe("mine");
    expect(run.model.requests.at(-1).messages[0].text).toContain("b.txt");
  });

  test("goes only to a prompt", async () => {
    const run = await threePrompts();
    const reply = run.ofType("message").find(({ role }) => role === "assistant");
    await expect(run.agent.rewind(reply.entryId)).rejects.toMatchObject({ code: "entry-unknown" });
    expect(run.read("a.txt")).toBe("2");
  });
});

test.each([
  [{ type: "thinking_level_change", thinkingLevel: "huge" }, 1],
  [{ type: "message", message: { role: "toolResult" } }, 1],
  [{ type: "message", message: 7 }, 1],
  [
    {
      type: "custom",
      customType: "akan-kit",
      data: { kind: "parked", parked: { toolCallId: "c", ask: { question: {} }, answers: [] } },
    },
    1,
  ],
  [{ type: "custom", customType: "akan-kit", data: { kind: "changes", runId: "r", paths: "a" } }, 1],
  [{ type: "custom", customType: "akan-kit", data: { kind: "constructor" } }, 0],
  [{ type: "message", message: { role: "bashExecution" } }, 0],
  [{ type: "label" }, 0],
])("the stored record %j is left out with %i warnings", async (record, warnings) => {
  const run = await memoryAgent(["Hi.", "Bye."]);
  await run.ask();
  await run.agent.close();
  run.fs.appendFileSync(`/ws/${run.sessionFiles()[0]}`, `${JSON.stringify({ id: "x", ...record })}\n`);
  const resumed = await run.startAgent({ resume: run.id() });
  await resumed.ask("More.");
  expect(resumed.ofType("notice")).toHaveLength(warnings);
  expect(run.model.requests[1].messages.map(({ text }) => text)).toEqual(["Go.", "Hi.", "More."]);
});

test("a rewind to before an undo keeps that undo known", async () => {
  const write = (path: string) => [call("write", { path, content: "x" }), "Done."];
  const run = await memoryAgent([...write("a.txt"), ...write("b.txt")], { otherwise: "Done." });
  for (const prompt of ["One", "Two", "Three"]) await run.ask(prompt);
  await run.agent.undo();
  await run.agent.rewind(run.agent.lookups.rewindPoints()[2].entryId);
  await run.ask("Three again");
  expect(run.model.requests.at(-1).raw.match(/undid your changes to: [^"]*/g)).toEqual([
    "undid your changes to: b.txt.",
  ]);
  expect(await run.agent.undo()).toMatchObject({ restored: ["a.txt"] });
});
