import { EDITORS } from "../../../src/adapters/editors";
import { systemHost } from "../../../src/main/host";
import { memoryWorkspace } from "../../support/memory-workspace";

const PATHS = [".cursor/mcp.json", ".mcp.json", ".codex/config.toml"];
const LOCAL = "node_modules/akan-kit/bin/akan.cjs";

function setUp(files = {}, host = {}) {
  const workspace = memoryWorkspace(files, {
    host: { ...systemHost(), cwd: "/ws", env: {}, packageRoot: "/opt/kit", runtime: "/opt/node", ...host },
  });
  return {
    ...workspace,
    install: async (target = "all", force = false, mode = "apply") =>
      (await workspace.open()("installMcp")).execute(target, mode, force),
    entries: () =>
      EDITORS.filter(({ isOptional }) => !isOptional).map((editor) => editor.readEntry(workspace.read(editor.path))),
  };
}

test("writes all three, leaves equal entries alone, and can be undone", async () => {
  const { install, entries, snapshot, open } = setUp();
  const before = snapshot();
  const { runId, changedFiles } = await install();
  expect(changedFiles.map(({ path }) => path).sort()).toEqual([...PATHS].sort());
  for (const { args } of entries()) expect(args.at(-1)).toMatch(/ mcp --mode apply$/);
  expect(entries()[2].tool_timeout_sec).toBe(1800);
  expect(await install()).toMatchObject({ runId: undefined, changedFiles: [], unchanged: PATHS });
  await (await open()("apply")).direct("undo", { runId });
  expect(snapshot()).toEqual(before);
});

test("writes one target, in the mode given", async () => {
  const { install, exists, read } = setUp();
  await install("claude", false, "readonly");
  expect(PATHS.filter(exists)).toEqual([".mcp.json"]);
  expect(read(".mcp.json")).toContain("mcp --mode readonly");
});

test("an equal entry keeps its own layout and key order, even with force", async () => {
  const { install, entries, write, read } = setUp();
  await install();
  const { type, command, args } = entries()[1];
  const text = JSON.stringify({ mcpServers: { akan: { args, command, type } } });
  write(".mcp.json", text);
  await install("all", true);
  expect(read(".mcp.json")).toBe(text);
});

test("a different entry stops every write, shows the difference without its keys, and names --force", async () => {
  const old = '[mcp_servers.akan]\ncommand = "old"\nenv = { TOKEN = "made-up-value" }\n';
  const { install, snapshot, entries } = setUp({ ".codex/config.toml": old });
  const before = snapshot();
  const failure = await install().catch((error) => error);
  expect(failure.message).toMatch(
    /config\.toml\n {2}- \{"command":"old","env":\{"TOKEN":"…"\}\}\n {2}\+ \{"command":"bash"/,
  );
  expect(failure.next).toContain("--force");
  expect(snapshot()).toEqual(before);
  await install("all", true);
  expect(Object.keys(entries()[2])).toEqual(["command", "args", "tool_timeout_sec"]);
});

test("a variable that both entries have is not shown as a difference", async () => {
  const { install } = setUp();
  await install();
  const { message } = await install("cursor", false, "plan").catch((error) => error);
  const [, , before, after] = message.split("\n").map((line: string) => line.slice("  - ".length));
  expect(before.replace("--mode apply", "--mode plan")).toBe(after);
  expect(before).toContain("workspaceFolder");
});

test.each([
  ["[mcp_servers", "editor-config-invalid"],
  [Buffer.from([0x23, 0xc7, 0xd1]), "file-not-text"],
])("a file that cannot be read stops every write, even with force (%#)", async (content, code) => {
  const { install, snapshot } = setUp({ ".codex/config.toml": content });
  const before = snapshot();
  await expect(install("all", true)).rejects.toMatchObject({ code });
  expect(snapshot()).toEqual(before);
});

test("a private mode and a link stay", async () => {
  const { install, fs, read } = setUp({ "config/servers.json": "{}" });
  fs.chmodSync("/ws/config/servers.json", 0o600);
  fs.symlinkSync("config/servers.json", "/ws/.mcp.json");
  await install();
  expect(fs.lstatSync("/ws/.mcp.json").isSymbolicLink()).toBe(true);
  expect(fs.statSync("/ws/config/servers.json").mode & 0o777).toBe(0o600);
  expect(read("config/servers.json")).toContain('"akan"');
});

test("two editors linked to one file are refused, since their entries differ", async () => {
  const { install, fs, read } = setUp({ ".cursor/mcp.json": "{}" });
  fs.symlinkSync(".cursor/mcp.json", "/ws/.mcp.json");
  await expect(install()).rejects.toThrow("is a link to");
  expect(read(".mcp.json")).toBe("{}");
});

test.each([
  [{ [LOCAL]: "", "/bin/akan-kit": "" }, { env: { PATH: "/bin" } }, `node ${LOCAL}`],
  [{ [LOCAL]: "" }, { runtime: "/opt/bun" }, `bun ${LOCAL}`],
  [{ "tools/kit/bin/akan.cjs": "" }, { packageRoot: "/ws/tools/kit" }, "node tools/kit/bin/akan.cjs"],
  [{ "/bin/akan-kit": "" }, { env: { PATH: "/none:/bin" } }, "akan-kit"],
  [{ "/npx/node_modules/.bin/akan-kit": "" }, { env: { PATH: "/npx/node_modules/.bin/" } }, undefined],
  [{ "tools/akan-kit": "" }, { env: { PATH: "tools" } }, undefined],
  [{ "/bin/akan": "" }, { env: { PATH: "/bin" } }, undefined],
])("names the program in the most shareable way (%#)", async (files, host, program) => {
  const { install, entries } = setUp(files, host);
  const { warnings } = await install();
  expect(entries()[2].args[1]).toContain(` exec ${program ?? "/opt/node /opt/kit/bin/akan.cjs"} mcp`);
  expect(warnings).toEqual(program ? [] : [expect.stringContaining("will not work for teammates")]);
});

test("the Windows forms need no bash, and read neither folder nor program as code", async () => {
  const runtime = "C:\\Program Files\\nodejs\\node.exe";
  const { install, entries } = setUp({}, { platform: "win32", runtime, packageRoot: "/R&D" });
  await install();
  const serve = ["mcp", "--mode", "apply"];
  const cmd = (folder: string) => ({
    type: "stdio",
    command: "cmd",
    args: ["/d", "/v:on", "/c", "cd", "/d", folder, "&&", runtime, "/R^&D/bin/akan.cjs", ...serve],
  });
  expect(entries()).toEqual([
    { ...cmd("!AKAN_WORKSPACE!"), env: { AKAN_WORKSPACE: "${workspaceFolder}" } },
    cmd("!CLAUDE_PROJECT_DIR!"),
    // `cmd /c` would strip the quotes from a line that starts with one.
    { command: runtime, args: ["/R&D/bin/akan.cjs", ...serve], tool_timeout_sec: 1800 },
  ]);
});
