import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { exampleFiles, type Overrides, PLANT, PROJECT } from "../support/example";
import { placesOf, swap } from "../support/findings";
import { scratchWorkspace } from "../support/scratch-workspace";

const load = createRequire(import.meta.url);
const APP = "apps/nursery";
const CONSTANT = `${PLANT}/plant.constant.ts`;
const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const unlabelled = { [DICTIONARY]: swap(/ {4}price: .*\n/, "") };

test("the text shows each source line, and a secret on it neither whole nor cut", async () => {
  const token = "made-up-4f9a1c7e2b8d4e6f9a0b1c2d3e4f5a6b";
  const line = `\t"${token}"; "${"식물".repeat(19)}"; l("plant.nmae"); "${token}";`;
  const workspace = scratchWorkspace({
    ".env": `API_TOKEN=${token}\n`,
    [`${PLANT}/Plant.Unit.tsx`]: swap("  return (", `${line}\n  return (`),
  });
  const { stdout } = await workspace.run(["doctor"]);
  const [, shown, marks] = /Did you mean "plant.name"\?\n(.*)\n(.*)\n/.exec(stdout);
  expect(shown).toContain('l("plant.nmae")');
  expect(marks.indexOf("^".repeat(10))).toBe(shown.indexOf("plant.nmae") + 38);
  expect(stdout).not.toMatch(/made-up|5a6b/);
});

describe("formats", () => {
  const name = "a,b: 100%\n::error::{0} [한](x)";
  const workspace = scratchWorkspace({ ...unlabelled, [`${APP}/${name}`]: "" });
  workspace.git("init", "--quiet", "..");

  test("sarif fits the 2.1.0 schema, with paths from the repository's top", async () => {
    const log = JSON.parse((await workspace.run(["doctor", "--format", "sarif"])).stdout);
    const ajv = new (load("ajv-draft-04"))({ strict: false, unicodeRegExp: false });
    load("ajv-formats")(ajv);
    const validate = ajv.compile(load("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
    expect([validate(log), validate.errors]).toEqual([true, null]);
    expect(validate({ ...log, version: "2" })).toBe(false);
    const [{ results, tool }] = log.runs;
    expect(decodeURIComponent(results[0].locations[0].physicalLocation.artifactLocation.uri)).toBe(
      `workspace/${APP}/${name}`,
    );
    expect(results[0].message.text).toContain("{{0}} \\[한\\](x)");
    expect(results[1]).toMatchObject({
      level: "warning",
      locations: [{ physicalLocation: { region: { startLine: 9, startColumn: 25, endLine: 9, endColumn: 26 } } }],
    });
    expect(tool.driver.rules[results[1].ruleIndex].id).toBe("dictionary-label-missing");
    const text = { text: expect.stringContaining("label") };
    expect(tool.driver.rules[results[1].ruleIndex]).toMatchObject({ fullDescription: text, help: text });
  });

  test("github puts what is past ten annotations into the step's summary, as text", async () => {
    const strays = Array.from({ length: 11 }, (_, at) => [`${APP}/${at < 10 ? `a${at}` : "z|<b>\n# x"}`, ""]);
    const many = scratchWorkspace({ ...unlabelled, ...Object.fromEntries(strays) });
    const GITHUB_STEP_SUMMARY = join(many.home, "summary.md");
    await many.run(["doctor", "--format", "github"], { env: { GITHUB_STEP_SUMMARY } });
    expect(readFileSync(GITHUB_STEP_SUMMARY, "utf8").split("|---|---|---|---|\n")[1].split("\n")).toEqual([
      expect.stringContaining(`| error | ${APP}/z\\|\\<b>\\n# x | app-root-unknown-entry |`),
      "",
    ]);
  });

  test("context keeps an enum value as text", async () => {
    const { run } = scratchWorkspace({ [CONSTANT]: swap('"ready"', '"a\\n# Heading <img> [x](y)"') });
    const { stdout } = await run(["context", "--module", "plant"]);
    expect(stdout).toContain("a\\n# Heading \\<img> [x\\](y)");
    expect(stdout).not.toMatch(/^# Heading/m);
  });

  test("github keeps a name and a message as text", async () => {
    expect((await workspace.run(["doctor", "--format", "github"])).stdout.split("\n")).toEqual([
      `::error file=workspace/${APP}/a%2Cb%3A 100%25%0A%3A%3Aerror%3A%3A{0} [한](x),title=app-root-unknown-entry::The file "a,b: 100%25%0A::error::{0} [한](x)" is not allowed in the root of app nursery. Move it into an allowed folder, or have git ignore it.`,
      `::warning file=workspace/${DICTIONARY},line=9,endLine=9,col=25,endColumn=26,title=dictionary-label-missing::"price" (field) has no label in .model() of nursery:plant.`,
      "1 error, 1 warning",
      "",
    ]);
  });
});

describe("the shipped schemas", () => {
  const workspace = scratchWorkspace({
    ...unlabelled,
    "pkgs/kit/package.json": "{",
    "pkgs/b/package.json": '{"version":"1"}',
    [`${APP}/akan.config.ts`]: "export default make();",
    [`${APP}/lib/tray/tray.abstract.md`]: Buffer.of(255),
  });
  workspace.commit();
  workspace.write(`${APP}/new.txt`, "");
  const ajv = new (load("ajv"))({ strict: true });
  for (const name of ["context", "doctor"])
    ajv.addSchema(JSON.parse(readFileSync(join(PROJECT, "schemas", `${name}.schema.json`), "utf8")), name);

  test.each([
    "context",
    "context -m plant",
    "context -m member",
    "context -m tray",
    "doctor --strict",
    "doctor --since HEAD",
    "doctor --ios",
  ])("fit akan %s, and no drift", async (line) => {
    const [command] = line.split(" ");
    const output = await workspace.json(line.split(" "));
    expect([ajv.validate(command, output), ajv.errors]).toEqual([true, null]);
    const inner = output.diagnostics?.[0] ?? output.apps[0].modules[0];
    inner.extra = 1;
    expect(ajv.validate(command, output)).toBe(false);
    delete inner.extra;
    delete output.repoName;
    expect(ajv.validate(command, output)).toBe(false);
  });
});

describe("--since", () => {
  type Scratch = ReturnType<typeof scratchWorkspace>;
  const at = ({ root }: Scratch, path: string) => join(root, path);
  const stray = (name: string) => [`app-root-unknown-entry ${APP}/${name}`];
  const COPY = '<p className="flex items-center justify-between rounded-box border" />;\n';
  const CARD = `${APP}/ui/Card.tsx`;

  test.each<[string, Overrides, (workspace: Scratch) => void, string[]]>([
    ["a finding that moved down is old", unlabelled, (w) => w.write(DICTIONARY, `\n\n${w.read(DICTIONARY)}`), []],
    [
      "a change in one file, a finding in another",
      unlabelled,
      (w) => w.write(CONSTANT, swap("name:", "size: field(Int), name:")(w.read(CONSTANT))),
      [`dictionary-label-missing ${DICTIONARY}:9:25`],
    ],
    ["an untracked file", { [`${APP}/old`]: "" }, (w) => w.write(`${APP}/새 글`, ""), stray("새 글")],
    ["a rename", { [`${APP}/old`]: "x" }, (w) => w.git("mv", `${APP}/old`, `${APP}/new`), stray("new")],
    [
      "a module moved away from its abstract",
      {},
      (w) => renameSync(at(w, `${PLANT}/plant.abstract.md`), at(w, "plant.md")),
      [`module-abstract-missing ${PLANT}/plant.abstract.md`],
    ],
    [
      "a new secret file",
      { [`${APP}/old.pem`]: "a" },
      (w) => {
        w.write(`${APP}/old.pem`, "b");
        w.write(`${APP}/new.pem`, "");
      },
      stray("new.pem"),
    ],
    ["an empty folder", {}, (w) => mkdirSync(at(w, `${APP}/tmp`)), stray("tmp")],
    [
      "a new folder that also holds an ignored file",
      {},
      (w) => {
        w.write(`${APP}/tmp/a`, "");
        w.write(`${APP}/tmp/.env`, "");
        w.git("add", ".");
      },
      stray("tmp"),
    ],
    [
      "a file that became a folder",
      { [`${APP}/tmp`]: "" },
      (w) => {
        rmSync(at(w, `${APP}/tmp`));
        w.write(`${APP}/tmp/a`, "");
      },
      stray("tmp"),
    ],
    ["a file that still is not text", { [CONSTANT]: Buffer.of(255) }, (w) => w.write(CONSTANT, Buffer.of(254)), []],
    [
      "a finding that an unreadable file had hidden",
      { ...unlabelled, [CONSTANT]: Buffer.of(255) },
      (w) => w.write(CONSTANT, String(exampleFiles()[CONSTANT])),
      [`dictionary-label-missing ${DICTIONARY}:9:25`],
    ],
    [
      "a link that was deleted",
      { [`${PLANT}/plant.abstract.md`]: null },
      (w) => {
        symlinkSync("../../AGENTS.md", at(w, `${PLANT}/plant.abstract.md`));
        w.git("add", ".");
        w.git("commit", "-m", "Link");
        rmSync(at(w, `${PLANT}/plant.abstract.md`));
      },
      [`module-abstract-missing ${PLANT}/plant.abstract.md`],
    ],
    [
      "a second copy above the first",
      { [CARD]: COPY },
      (w) => w.write(CARD, COPY.replace("<p", "<b") + COPY),
      [`recipe-inline-duplicate ${CARD}:1:4`],
    ],
  ])("%s", async (_, before, change, findings) => {
    const workspace = scratchWorkspace(before);
    // The workspace lies below the repository's top.
    workspace.git("init", "--quiet", "..");
    workspace.git("add", ".");
    workspace.git("commit", "--message", "Save");
    change(workspace);
    const state = () => workspace.git("status", "--porcelain", "--ignored", ".") + workspace.git("stash", "list");
    const earlier = state();
    const { code, stdout } = await workspace.run([
      "doctor",
      "--since",
      "HEAD",
      "--fail-on",
      "warning",
      "--format",
      "json",
    ]);
    expect([placesOf(JSON.parse(stdout).diagnostics), code]).toEqual([findings, findings.length]);
    expect(state()).toBe(earlier);
  });

  test("an earlier commit, an unknown ref and changedFiles", async () => {
    const { commit, write, run, json } = scratchWorkspace({ [`${APP}/old`]: "" });
    commit();
    write(`${PLANT}/notes.txt`, "");
    commit();
    expect(await json(["doctor", "--since", "HEAD~1"])).toMatchObject({
      status: "passed",
      diagnostics: [{ path: `${PLANT}/notes.txt` }],
      baselineSummary: { total: 1 },
    });
    expect(await run(["doctor", "--since=--output=x"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no commit "--output=x"'),
    });
    for (const name of ["mine", "theirs"]) write(`${APP}/${name}`, "");
    const report = await json([
      "mcp-call",
      "doctor_workspace",
      "--args",
      JSON.stringify({ changedFiles: [`./${APP}/mine`] }),
    ]);
    expect(placesOf(report.workflowDiagnostics)).toEqual(stray("mine"));
  });
});
