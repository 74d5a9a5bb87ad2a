import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { parseSync } from "oxc-parser";
import { COMMANDS, loadCommands } from "../../../src/adapters/cli/commands";
import { GUIDELINE_NAMES } from "../../../src/domain/akan/guideline-names";
import { PROJECT } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

const CONTENT = join(PROJECT, "content");
const INSTALLED = "node_modules/@akanjs/cli/guidelines";
const shipped = (path: string) => readFileSync(join(CONTENT, path), "utf8");
const call = async (use, name, input) => (await (await use("tools")).call("readonly", name, input)).value;

test("the 29 names are the files", () => {
  expect(GUIDELINE_NAMES).toHaveLength(29);
  expect(readdirSync(join(CONTENT, "guidelines")).sort()).toEqual(GUIDELINE_NAMES.map((name) => `${name}.md`).sort());
});

describe("code samples", () => {
  const source = (language: string) => (code: string) =>
    expect(parseSync(`sample.${language}`, code).errors.map(({ message }) => message)).toEqual([]);
  const parsers = {
    ts: source("ts"),
    tsx: source("tsx"),
    json: JSON.parse,
    css: (code: string) => expect(transformSync(code, { loader: "css" }).warnings).toEqual([]),
    sh: (input: string) => execFileSync("bash", ["-n"], { input }),
  };
  const samples = readdirSync(CONTENT, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".md"))
    .flatMap((path) =>
      [...shipped(path).matchAll(/^ *```(.*)\n([\s\S]*?)^ *```$/gm)].map(([, ...rest]) => [path, ...rest]),
    );

  test("every guideline has one", () => {
    const missing = GUIDELINE_NAMES.filter((name) => !samples.some(([path]) => path === `guidelines/${name}.md`));
    expect(missing).toEqual([]);
  });

  test.each(samples.filter(([, language]) => !["md", "text"].includes(language)))(
    "%s parses as %s",
    (_, language, code) => {
      expect(() => parsers[language](code)).not.toThrow();
    },
  );
});

test("a guideline that only the installed framework has is a resource too", async () => {
  const { use } = memoryWorkspace({ [`${INSTALLED}/graphRule/core.md`]: "# Graphs" });
  expect((await (await use("resources")).list()).map(({ uri }) => uri)).toContain("akan://guidelines/graphRule");
});

test("the tool and the resources serve every guideline", async () => {
  const { use } = memoryWorkspace();
  expect((await use("guidelines")).names()).toEqual(GUIDELINE_NAMES);
  const uris = (await (await use("resources")).list()).map(({ uri }) => uri);
  for (const [uri, name] of [
    ["akan://docs/framework", "framework"],
    ...GUIDELINE_NAMES.map((name) => [`akan://guidelines/${name}`, name]),
  ]) {
    const text = shipped(`guidelines/${name}.md`);
    expect(uris).toContain(uri);
    expect(await call(use, "get_guideline", { name })).toBe(text);
    expect(Object.values(await (await use("resources")).read(uri)).flat()).toEqual(
      expect.arrayContaining([text, "text/markdown"]),
    );
  }
});

test.each([
  ["fieldrule", 'Did you mean "fieldRule"?'],
  ["../skills/akan-ui/SKILL", "Known: agentRule"],
])("the unknown name %s is refused", async (name, next) => {
  await expect(call(memoryWorkspace().use, "get_guideline", { name })).rejects.toMatchObject({
    code: "guideline-unknown",
    next: expect.stringContaining(next),
  });
});

test("an installed framework's copy is served, also through a package manager's link", async () => {
  const { use, fs } = memoryWorkspace({
    "/store/guidelines/fieldRule/fieldRule.instruction.md": "\uFEFF# Theirs\r\n",
    "/store/guidelines/pageRule/core.md": "# Core\n",
    "/store/guidelines/pageRule/rules/a.md": "---\r\npaths: x\r\n---\r\n\r\nRule A.\r\n",
    "/store/guidelines/ssrRule/notes.json": "{}",
    "/store/guidelines/assets/logo.svg": "",
    "/store/guidelines/_draft/core.md": "",
  });
  fs.mkdirSync("/ws/node_modules/@akanjs", { recursive: true });
  fs.symlinkSync("/store", join("/ws", INSTALLED, ".."));
  const guidelines = await use("guidelines");
  expect(guidelines.names()).toEqual([...GUIDELINE_NAMES, "pageRule"].sort());
  expect(guidelines.show("fieldRule")).toBe("# Theirs\n");
  expect(guidelines.show("pageRule")).toBe("# Core\n\nRule A.\n");
  expect(guidelines.show("ssrRule")).toBe(shipped("guidelines/ssrRule.md"));
});

describe("explain_command", () => {
  const { use } = memoryWorkspace();
  const explain = (command: string) => call(use, "explain_command", { command });

  beforeAll(() => loadCommands(), 30_000);

  test.each([
    ["akan doctor --strict", "--fail-on"],
    ["workflow plan add-field", "--include-in-light"],
    ["workflow", "akan workflow undo [runId]"],
    ["bun run akan sync nursery", "`akan sync <app-or-lib>`"],
    ["doctro", "Near: doctor"],
    ["constructor", "is not a known command"],
  ])("%s", async (command, expected) => {
    expect(await explain(command)).toContain(expected);
  });

  test("knows each of our commands, and lists none of them as the framework's", async () => {
    const theirs = (await use("explain")).frameworkCommands();
    for (const word of COMMANDS.keys()) {
      expect(await explain(word)).toContain("$ akan ");
      expect(theirs.has(word)).toBe(false);
    }
  });
});

test("the guidelines' batch plans without a warning, and each workflow that an agent is taught exists", async () => {
  const example = JSON.parse(/```json\n(.*?)```/s.exec(shipped("guidelines/workspaceRecipes.md"))[1]);
  const { use } = memoryWorkspace();
  expect((await (await use("plan")).execute(example)).diagnostics).toEqual([]);
  const { workflows } = await (await use("workflows")).list();
  const taught = shipped("guidelines/workspaceRecipes.md") + shipped("skills/akan-scaffold/SKILL.md");
  expect(workflows.map(({ name }) => name)).toEqual(
    expect.arrayContaining(taught.match(/(?<=`)(add|create|change|remove|rename|set)-[a-z-]+(?=`)/g)),
  );
});
