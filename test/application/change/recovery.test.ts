import { LIMITS } from "../../../src/domain/limits";
import { call, memoryAgent } from "../../support/memory-agent";
import { workflowWorkspace } from "../../support/workflow-workspace";

const RUN_ID = "apply-20270101000000-aaaaaa";
const PENDING = ".akan/journal/pending.json";
const entry = (fields: object = {}) =>
  JSON.stringify({
    schemaVersion: 1,
    runId: RUN_ID,
    createdFolders: [],
    changes: ["a.txt", "b.txt", "c.txt"].map((path) => ({ path, before: "old", after: "new" })),
    ...fields,
  });

function interrupted(a: string, b: string, c: string, pending: string | Buffer = entry()) {
  const ws = workflowWorkspace({ "a.txt": a, "b.txt": b, "c.txt": c, [PENDING]: pending });
  return {
    ...ws,
    texts: () => ["a.txt", "b.txt", "c.txt"].map(ws.read),
    recover: async () => (await ws.use("writer")).exclusively(({ recovered }) => recovered.join("\n")),
  };
}

describe("recovery", () => {
  test.each([
    ["new", "new", "new"],
    ["new", "new", "mine"],
    ["old", "new", "new"],
  ])("keeps a change that wrote all its files, which now hold %s, %s and %s", async (...texts) => {
    const ws = interrupted(...texts);
    expect(await ws.recover()).toContain(`${RUN_ID} was kept`);
    expect(ws.texts()).toEqual(texts);
    expect(await ws.recover()).toBe("");
  });

  test("leaves a kept change open to undo", async () => {
    const ws = interrupted("new", "new", "new");
    await ws.undo(RUN_ID);
    expect(ws.texts()).toEqual(["old", "old", "old"]);
  });

  test("names the files that it rolls back, and can be undone", async () => {
    const ws = interrupted("new", "new", "old");
    const message = await ws.recover();
    expect(message).toContain("was rolled back in a.txt, b.txt.");
    expect(ws.texts()).toEqual(["old", "old", "old"]);
    await ws.undo(/undo (rollback-[\w-]+)/.exec(message)?.[1] ?? "");
    expect(ws.texts()).toEqual(["new", "new", "old"]);
  });

  test("is reported by the agent's undo", async () => {
    const run = await memoryAgent([call("write", { path: "d.txt", content: "D" }), "Done."]);
    await run.ask();
    for (const [path, text] of Object.entries({ "a.txt": "new", "b.txt": "old", "c.txt": "old", [PENDING]: entry() }))
      run.write(path, text);
    expect(await run.agent.undo()).toMatchObject({
      restored: ["d.txt"],
      recovered: [expect.stringContaining("was rolled back in a.txt.")],
    });
  });

  test("is reported by a command that then fails", async () => {
    const ws = interrupted("new", "old", "old");
    ws.write(".mcp.json", '{ "mcpServers": { "akan": { "command": "other" } } }');
    await expect((await ws.use("installMcp")).execute("claude", "apply", false)).rejects.toMatchObject({
      code: "mcp-entry-differs",
      message: expect.stringContaining("was rolled back in a.txt."),
    });
  });
});

describe("a damaged journal", () => {
  test.each([
    ["nothing", ""],
    ["half an entry", entry().slice(0, 40)],
    ["an empty object", "{}"],
    ["an empty change", entry({ changes: [{}] })],
    ["a number for a text", entry({ changes: [{ path: "a.txt", before: 1 }] })],
    ["a path for a run id", entry({ runId: "../../a" })],
    ["bytes that are no text", Buffer.from([0xff, 0xfe, 0])],
  ])("is set aside and named where the pending file holds %s", async (_, pending) => {
    const ws = interrupted("new", "old", "old", pending);
    expect(await ws.recover()).toContain("set aside as .akan/journal/pending.damaged-1.json");
    expect(ws.fs.readFileSync("/ws/.akan/journal/pending.damaged-1.json")).toEqual(Buffer.from(pending));
    ws.write(PENDING, pending);
    expect(await ws.recover()).toContain("pending.damaged-2.json");
    expect(await ws.recover()).toBe("");
    expect(ws.texts()).toEqual(["new", "old", "old"]);
  });

  test("hides no other run behind an empty entry", async () => {
    const empty = ".akan/journal/apply-20270102000000-bbbbbb.json";
    const ws = workflowWorkspace({ [`.akan/journal/${RUN_ID}.json`]: entry(), [empty]: "" });
    const journal = await ws.use("journal");
    expect(journal.latest(5)).toMatchObject({
      entries: [{ runId: RUN_ID }],
      problems: [expect.stringContaining(`${empty} was damaged, and has been set aside`)],
    });
    expect(journal.latest(5).problems).toEqual([]);
  });
});

describe("the journal's bound", () => {
  async function writeOver(old: string[], text: string, others: Record<string, string> = {}) {
    const ws = workflowWorkspace(others);
    const runIds = old.map((content, index) => {
      // Within one second, only the file's time tells the order.
      const runId = `edit-20270101000000-${String(999_999 - index)}`;
      ws.write(`.akan/journal/${runId}.json`, content);
      ws.fs.utimesSync(`/ws/.akan/journal/${runId}.json`, index + 1, index + 1);
      return runId;
    });
    await (await ws.use("writer")).exclusively(({ commit }) => commit(RUN_ID, [{ path: "a.txt", after: text }]));
    const kept = new Set((await ws.use("journal")).runIds());
    return { ws, dropped: [...runIds, RUN_ID].flatMap((runId, index) => (kept.has(runId) ? [] : [index])) };
  }

  test("drops the oldest entries past its size, and never an interrupted change", async () => {
    const shelved = ".akan/journal/apply-20260101000000-cccccc.interrupted.json";
    const quarter = "x".repeat(LIMITS.journalBytes / 4);
    const { ws, dropped } = await writeOver(Array(5).fill(quarter), "new", { [shelved]: entry() });
    expect(dropped).toEqual([0, 1]);
    expect(ws.exists(shelved)).toBe(true);
  });

  test("drops the oldest entries past its count", async () => {
    expect((await writeOver(Array(LIMITS.journalEntries + 1).fill("{}"), "new")).dropped).toEqual([0, 1]);
  });
});

test.each([
  ["was edited", { before: "old", after: "new" }, "a.txt has changed since it was read"],
  ["was edited before its removal", { before: "old" }, "a.txt has changed since it was read"],
  ["has appeared", { after: "new" }, "a.txt already exists"],
])("nothing is written where one file %s since it was read", async (_, change, message) => {
  const ws = workflowWorkspace({ "a.txt": "mine" });
  const before = ws.snapshot();
  const changes = [
    { path: "first.txt", after: "new" },
    { path: "a.txt", ...change },
  ];
  await expect((await ws.use("writer")).exclusively(({ commit }) => commit(RUN_ID, changes))).rejects.toMatchObject({
    code: "file-changed",
    message: expect.stringContaining(message),
  });
  expect(ws.snapshot()).toEqual(before);
});

test("a kept copy is not restored over a file that was edited since it was read", async () => {
  const ws = workflowWorkspace({ "a.txt": "old" });
  const writer = await ws.use("writer");
  const change = { path: "a.txt", before: writer.kept.keep("a.txt"), after: writer.kept.keepText("new") };
  ws.write("a.txt", "mine");
  await expect(writer.exclusively(({ commit }) => commit(RUN_ID, [change]))).rejects.toMatchObject({
    code: "file-changed",
  });
  expect(ws.read("a.txt")).toBe("mine");
});

test("a file whose owner this user cannot give to a copy is written in place", async () => {
  const ws = workflowWorkspace({ "a.txt": "a longer old text" });
  ws.fs.chownSync("/ws/a.txt", 61001, 61003);
  ws.fs.fchownSync = () => {
    throw Object.assign(new Error(), { code: "EPERM" });
  };
  const change = { path: "a.txt", before: "a longer old text", after: "새 글" };
  const expected = { ...ws.snapshot(), "a.txt": "새 글" };
  await (await ws.use("writer")).exclusively(({ commit }) => commit(RUN_ID, [change]));
  expect(ws.snapshot()).toEqual(expected);
  expect(ws.fs.statSync("/ws/a.txt")).toMatchObject({ uid: 61001, gid: 61003 });
});
