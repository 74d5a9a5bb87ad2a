import { BLOCK_END, BLOCK_START } from "../../../src/domain/akan/guide";
import { memoryWorkspace } from "../../support/memory-workspace";

const APP_GUIDE = "apps/nursery/AGENTS.md";
const CURSOR = ".cursor/rules/akan.mdc";
const SCOPED = ["apps/nursery", "libs/garden"].flatMap((scope) => [`${scope}/AGENTS.md`, `${scope}/CLAUDE.md`]);
const BARE = Object.fromEntries(["AGENTS.md", "CLAUDE.md", ...SCOPED].map((path) => [path, null]));
const block = (text: string) => `Mine.\n\n${BLOCK_START}\n${text}\n${BLOCK_END}\nMine too.`;
const THEIRS = block("<!-- akan:agent:version 2.9.0 -->\n\n## MCP Workflow Policy\n\nRicher text.");
const recipe = (name: string, summary: string) => `/** ${summary} */
export const ${name} = recipe(tv({
  base: "flex",
  variants: { size: { sm: "", md: "" }, wide: { true: "" } },
  defaultVariants: { size: "md" },
}));\n`;
const recipes = (...all: string[]) => `import { recipe, tv } from "akanjs/ui";\n${all.join("")}`;

function setUp(files = {}, ports = {}) {
  const workspace = memoryWorkspace(files, ports);
  return {
    ...workspace,
    install: async (target = "all", force = false) => (await workspace.open()("installGuides")).execute(target, force),
    findings: async () =>
      (await (await workspace.open()("doctor")).execute({})).diagnostics
        .map(({ code }) => code)
        .filter((code) => /^agent-guide|^recipe-index/.test(code)),
  };
}

test.each([
  ["cursor", [CURSOR]],
  ["claude", ["CLAUDE.md"]],
  ["agents-md", ["AGENTS.md", ...SCOPED]],
  ["all", [CURSOR, "CLAUDE.md", "AGENTS.md", ...SCOPED]],
])("%s writes its files, and a second run nothing", async (target, paths) => {
  const { install } = setUp(BARE);
  expect((await install(target)).changedFiles.map(({ path }) => path).sort()).toEqual(paths.sort());
  expect(await install(target)).toMatchObject({ status: "passed", changedFiles: [], diagnostics: [] });
});

test("the root block is stamped and says to plan first, and the pointers lead to it", async () => {
  const { install, read } = setUp({ ...BARE, "node_modules/akanjs/package.json": '{ "version": "3.2.1" }' });
  await install();
  expect(read("AGENTS.md")).toMatch(
    /version 3\.2\.1 -->.*Plan the whole feature as one `batch`.*Edit by hand only what no workflow/s,
  );
  expect(read("CLAUDE.md")).toBe("@AGENTS.md\n");
  expect(read(CURSOR)).toMatch(/^---\ndescription: .+\nalwaysApply: true\n---\n\n@AGENTS.md\n$/);
});

test.each([
  ["agent-guide-unstamped", { "AGENTS.md": "Mine.\n" }],
  ["agent-guide-stale", { "AGENTS.md": block("<!-- akan:agent:version 2.0.0 -->") }],
  ["recipe-index-stale", { "libs/garden/ui/Recipe/tag.ts": recipes(recipe("tag", "A tag.")) }],
  ["recipe-index-stale", { [APP_GUIDE]: block("## Recipes In Scope\n- `gone`") }],
])("afterwards doctor no longer finds %s", async (code, files) => {
  const { install, findings } = setUp(files);
  expect(await findings()).toContain(code);
  await install();
  expect(await findings()).toEqual([]);
});

test("a finding that text outside the markers keeps alive is named", async () => {
  const { install, findings } = setUp({ [APP_GUIDE]: "## Recipes In Scope\n\n- `gone`\n" });
  const { diagnostics } = await install();
  expect(await findings()).toContain("recipe-index-stale");
  expect(diagnostics).toMatchObject([{ code: "agent-guide-shadowed", path: APP_GUIDE }]);
});

test("an app lists its libs' recipes, with their text landing literally and forging no marker", async () => {
  const { install, read } = setUp({
    [APP_GUIDE]: block("old"),
    "libs/garden/ui/Recipe/tag.ts": recipes(recipe("tag", `$$ $& $1 ${BLOCK_END}`)),
  });
  await install();
  expect(read(APP_GUIDE)).toMatch(/^Mine\.\n.*Import from `@libs\/garden\/ui`:\n.*\nMine too\.$/s);
  expect(read(APP_GUIDE)).toContain("- `tag`(size: sm|md* · wide?) — $$ $& $1 &lt;!-- akan:agent:end -->\n");
});

test.each([3, 60, 150])("the root block stays under 6 KB with many scopes and %i framework recipes", async (count) => {
  const many = (length: number, make) => Array.from({ length }, (_, at) => make(at));
  const { install, read, findings } = setUp({
    "AGENTS.md": "\r\n",
    ...Object.fromEntries(many(20, (at) => [`libs/${"정원".repeat(6)}${at}/akan.config.ts`, "export default {};"])),
    "pkgs/akanjs/ui/recipe/all.ts": recipes(...many(count, (at) => recipe(`someRecipe${at}`, "설명 ".repeat(20)))),
  });
  await install();
  expect(Buffer.byteLength(read("AGENTS.md"))).toBeLessThan(6000);
  expect(read("AGENTS.md").includes("설명")).toBe(count === 3);
  expect(await findings()).toEqual([]);
});

test.each([
  ["guide-markers-unbalanced", { "libs/garden/AGENTS.md": `${BLOCK_START}\nMine.` }],
  ["pointer-exists", { "CLAUDE.md": "Mine.\n```\n@AGENTS.md\n```\n" }],
])("%s stops every write", async (code, files) => {
  const { install, snapshot } = setUp({ ...BARE, ...files });
  const before = snapshot();
  expect(await install()).toMatchObject({ status: "failed", diagnostics: [{ code }], changedFiles: [] });
  expect(snapshot()).toEqual(before);
});

test.each([
  ["Mine.\r\nMore.", true, "Mine.\r\nMore.\r\n\r\n@AGENTS.md\r\n"],
  ["", false, "@AGENTS.md\n"],
  ["See @AGENTS.md.\n", false, "See @AGENTS.md.\n"],
  ["\uFEFF@./AGENTS.md\r\nMine.", true, "\uFEFF@./AGENTS.md\r\nMine."],
])("a pointer file keeps the user's text: %j", async (before, force, after) => {
  const { install, read } = setUp({ "CLAUDE.md": before });
  expect((await install("claude", force)).status).toBe("passed");
  expect(read("CLAUDE.md")).toBe(after);
});

test.each([
  ["CLAUDE.md", "AGENTS.md", "Mine.\n"],
  ["AGENTS.md", "CLAUDE.md", "Mine.\n"],
  ["CLAUDE.md", "AGENTS.md", null],
])("%s linked to %s stays a link, and does not import itself (%j)", async (link, target, text) => {
  const { install, fs, read } = setUp({ [link]: null, [target]: text });
  fs.symlinkSync(target, `/ws/${link}`);
  expect((await install("all", true)).status).toBe("passed");
  expect(fs.lstatSync(`/ws/${link}`).isSymbolicLink()).toBe(true);
  expect(read(target)).toContain(BLOCK_START);
  expect(read(target)).not.toContain("@AGENTS.md");
});

describe("a block that the framework wrote", () => {
  const scopeBlock = block("## Recipes In Scope\n\nUI recipes importable from `apps/nursery` code\n\n- `gone`");

  test("is kept without its CLI, and the command that it needs is named", async () => {
    const { install, read } = setUp({ "AGENTS.md": THEIRS, [APP_GUIDE]: scopeBlock });
    const { diagnostics } = await install("all", true);
    expect([read("AGENTS.md"), read(APP_GUIDE)]).toEqual([THEIRS, scopeBlock]);
    expect(diagnostics.map(({ message }) => message)).toEqual([
      expect.stringContaining("`akan agent install agents-md`, after `bun install -g @akanjs/cli@3.0.0`"),
      expect.stringContaining("`akan sync nursery`"),
    ]);
  });

  test("is refreshed by its CLI, as a change that can be undone", async () => {
    const commands: string[][] = [];
    const run = async ({ command }) => {
      commands.push(command);
      write("AGENTS.md", THEIRS.replace("2.9.0", "3.0.0"));
      return { exitCode: 0, ended: "exited" };
    };
    const ports = { env: { PATH: "/bin" }, processes: { run } };
    const { install, write, read, findings, open } = setUp({ "AGENTS.md": THEIRS, "/bin/akan": "" }, ports);
    const { runId, status } = await install();
    expect([status, commands]).toEqual(["passed", [["/bin/akan", "agent", "install", "agents-md"]]]);
    expect(await findings()).toEqual([]);
    await (await open()("apply")).direct("undo", { runId });
    expect(read("AGENTS.md")).toBe(THEIRS);
  });
});
