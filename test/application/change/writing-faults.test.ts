import { OxcSourceParser } from "../../../src/adapters/syntax/oxc-source-parser";
import type { Resolve } from "../../../src/main/services";
import { exampleFiles, type Overrides, PLANT } from "../../support/example";
import { codesOf, height, plant, workflowWorkspace } from "../../support/workflow-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;
const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const HELPER = "apps/nursery/common/helper.ts";
const EUC_KR = Buffer.from([0xc7, 0xd1, 0xb1, 0xdb]);
const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0]);

const FILES: Overrides = {
  [CONSTANT]: (text) => text.replace("  pot:", "  weight: field(Int),\n  pot:"),
  [HELPER]: '// 한글\n\nimport { b } from "b";\nimport { a } from "a";\n\na(b);\n',
  "AGENTS.md": "# 안내\n\nMine.\n",
  ".mcp.json": '{\n  "note": "한글",\n  "mcpServers": {\n    "other": {}\n  }\n}\n',
  ".codex/config.toml": '# 한글\n[mcp_servers.akan2]\ncommand = "x"\n',
};

/** Each way of writing, with an existing file that it edits. */
const WRITERS: [string, string, (use: Resolve) => Promise<{ runId?: string }>][] = [
  ["add-field", DICTIONARY, async (use) => (await use("apply")).direct("add-field", height)],
  [
    "rename-field",
    DICTIONARY,
    async (use) => (await use("apply")).direct("rename-field", { ...plant, field: "pot", to: "tub" }),
  ],
  ["repair dictionary", DICTIONARY, async (use) => (await use("repairs")).dictionary(plant)],
  ["repair imports", HELPER, async (use) => (await use("repairs")).imports("nursery")],
  ["doctor --fix", DICTIONARY, async (use) => (await use("repairs")).fixAll()],
  ["agent install", "AGENTS.md", async (use) => (await use("installGuides")).execute("all", false)],
  ["mcp-install, JSON", ".mcp.json", async (use) => (await use("installMcp")).execute("all", "apply", false)],
  ["mcp-install, TOML", ".codex/config.toml", async (use) => (await use("installMcp")).execute("all", "apply", false)],
];

/** The messages of a writer that threw, or whose report holds them. */
async function complaintOf(writing: Promise<object>): Promise<string> {
  return writing.then(
    (report) => JSON.stringify("diagnostics" in report ? report.diagnostics : []),
    (error: Error) => error.message,
  );
}

describe.each(WRITERS)("%s", (_, path, write) => {
  const clean = String(exampleFiles(FILES)[path]);
  const written = async (text: string) => {
    const ws = workflowWorkspace({ ...FILES, [path]: text });
    const { runId = "" } = await write(ws.use);
    const result = ws.read(path);
    expect(result).not.toBe(text);
    await ws.undo(runId);
    expect(ws.read(path)).toBe(text);
    return result;
  };

  test("gives a file with a BOM and CRLF the same edit as a clean one", async () => {
    const saved = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    expect(await written(saved(clean))).toBe(saved(await written(clean)));
  });

  test("leaves each line end of a mixed file, and decomposed Korean", async () => {
    const mixed = clean.normalize("NFD").replace("\n", "\r\n");
    const result = await written(mixed);
    expect(result.startsWith(mixed.slice(0, mixed.indexOf("\n") + 1))).toBe(true);
    for (const line of mixed.split("\n").slice(1))
      if (line !== line.normalize() && !line.includes("pot")) expect(result).toContain(`${line}\n`);
  });

  test.each([
    ["EUC-KR", Buffer.concat([Buffer.from(clean), EUC_KR])],
    ["a PNG", PNG],
  ])("names a file that holds %s, and leaves it intact", async (_, bytes) => {
    const ws = workflowWorkspace({ ...FILES, [path]: bytes });
    expect(await complaintOf(write(ws.use))).toContain(`${path} is not UTF-8 text`);
    expect(ws.fs.readFileSync(`/ws/${path}`)).toEqual(bytes);
  });

  test.each([0o755, 0o600])("keeps the mode %d and a link", async (mode) => {
    const ws = workflowWorkspace({ ...FILES, [path]: null, "kept/target": clean });
    ws.fs.chmodSync("/ws/kept/target", mode);
    ws.write(path, "");
    ws.fs.unlinkSync(`/ws/${path}`);
    ws.fs.symlinkSync("/ws/kept/target", `/ws/${path}`);
    await write(ws.use);
    expect(ws.read("kept/target")).toBe(await written(clean));
    expect(ws.fs.lstatSync(`/ws/${path}`).isSymbolicLink()).toBe(true);
    expect(Number(ws.fs.statSync("/ws/kept/target").mode) & 0o777).toBe(mode);
  });

  test("does not follow a link out of the workspace", async () => {
    const ws = workflowWorkspace(FILES);
    ws.write("/outside/target", clean);
    ws.fs.unlinkSync(`/ws/${path}`);
    ws.fs.symlinkSync("/outside/target", `/ws/${path}`);
    expect(await complaintOf(write(ws.use))).toContain(path);
    expect(ws.fs.readFileSync("/outside/target", "utf8")).toBe(clean);
  });

  test("changes nothing where its file's folder is read-only", async () => {
    const ws = workflowWorkspace(FILES);
    const [before, { openSync }] = [ws.snapshot(), ws.fs];
    const folderOf = (file: unknown) => String(file).replace(/[^/]*$/, "");
    ws.fs.openSync = (file, flags, mode) => {
      if (flags === "wx" && folderOf(file) === folderOf(`/ws/${path}`))
        throw Object.assign(new Error(), { code: "EACCES" });
      return openSync(file, flags, mode);
    };
    expect(await complaintOf(write(ws.use))).toContain("permission is denied");
    expect(ws.snapshot()).toEqual(before);
  });

  test.each(["one write", "every later write"])("is whole or absent where a full disk fails %s", async (failing) => {
    const done = workflowWorkspace(FILES);
    const before = done.snapshot();
    await write(done.use);
    let refusals = 0;
    for (let failAt = 1, writes = failAt; writes >= failAt - 1; failAt += Math.ceil(failAt / 8)) {
      const ws = workflowWorkspace(FILES);
      const { writeFileSync } = ws.fs;
      writes = 0;
      ws.fs.writeFileSync = (file, data) => {
        if (++writes < failAt || (writes > failAt && failing === "one write")) return writeFileSync(file, data);
        writeFileSync(file, String(data).slice(0, 10));
        throw Object.assign(new Error(), { code: "ENOSPC" });
      };
      const complaint = await complaintOf(write(ws.use));
      ws.fs.writeFileSync = writeFileSync;
      const isPending = ws.exists(".akan/journal/pending.json");
      expect(codesOf({ diagnostics: await ws.findings() }).includes("change-interrupted")).toBe(isPending);
      await (await ws.open()("writer")).exclusively(() => undefined);
      const isRefused = complaint.includes("Cannot write") && ws.read(path) === clean;
      if (isRefused) expect(complaint).toContain("the disk is full");
      expect(ws.snapshot()).toEqual(isRefused ? before : done.snapshot());
      refusals += Number(isRefused);
    }
    expect(refusals).toBeGreaterThan(2);
  });
});

test.each(["$$ $& $1", '6" pot\\', "`${a}`", "*/ </div>\n\u2028"])("the text %j lands literally", async (text) => {
  const ws = workflowWorkspace();
  const label = { en: text, ko: text };
  await ws.run("add-field", { ...height, type: "String", label, default: text });
  await ws.run("add-enum-field", { ...plant, field: "size", values: ["in-stock", "2xl", text] });
  await ws.run("add-mutation", { ...plant, mutation: "sell", label });
  await ws.run("add-slice", { ...plant, slice: "sold", label });
  await ws.run("create-scalar", { app: "nursery", scalar: "soil", label });
  const holding = (path: string) => {
    const { references } = new OxcSourceParser().details("any.ts", ws.read(path), "code");
    return references.filter(({ name }) => name === text).length;
  };
  expect([CONSTANT, "apps/nursery/lib/__scalar/soil/soil.dictionary.ts"].map(holding)).toEqual([2, 2]);
  expect(holding(DICTIONARY)).toBeGreaterThanOrEqual(7);
  expect(await ws.findings()).toEqual([]);
});

test("every writer at once, in two servers, loses no update", async () => {
  const [together, inTurn] = [workflowWorkspace(FILES), workflowWorkspace(FILES)];
  const servers = [together.use, together.open()];
  await Promise.all(WRITERS.map(([, , write], at) => write(servers[at % 2])));
  for (const [, , write] of WRITERS) await write(inTurn.use);
  const lines = ({ read }: typeof together) => WRITERS.map(([, path]) => read(path).split("\n").sort());
  expect(lines(together)).toEqual(lines(inTurn));
});

test.each([".git/hooks/pre-commit", "link/config", ".env", "../elsewhere"])(
  "a journal that came with a clone cannot write %s",
  async (path) => {
    const runId = "apply-20270101000000-aaaaaa";
    const entry = JSON.stringify({ schemaVersion: 1, runId, createdFolders: [], changes: [{ path, before: "text" }] });
    const ws = workflowWorkspace({
      ".git/HEAD": "",
      ".akan/journal/pending.json": entry,
      [`.akan/journal/${runId}.json`]: entry,
    });
    ws.fs.symlinkSync("/ws/.git", "/ws/link");
    expect((await ws.undo(runId)).changedFiles).toEqual([]);
    expect(ws.exists(path)).toBe(false);
  },
);

test("the journal is private, and one of a newer release stops writers by name", async () => {
  const ws = workflowWorkspace();
  const { runId } = await ws.run("add-field", height);
  expect(Number(ws.fs.statSync(`/ws/.akan/journal/${runId}.json`).mode) & 0o777).toBe(0o600);
  ws.write(".akan/journal/pending.json", '{ "schemaVersion": 3 }');
  await expect(ws.undo(runId)).rejects.toMatchObject({ code: "journal-invalid", path: ".akan/journal/pending.json" });
});
