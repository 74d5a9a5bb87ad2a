import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { LIMITS } from "../../src/domain/limits";
import { allCommands } from "../support/commands";
import { PLANT } from "../support/example";
import { bareModules, placesOf } from "../support/findings";
import { BIN, scratchFolder, scratchWorkspace } from "../support/scratch-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;
const ABSTRACT = `${PLANT}/plant.abstract.md`;
const warned = scratchWorkspace({ [ABSTRACT]: null });

test.each([
  ["--strict", true],
  ["--strict true", true],
  ["--strict=true", true],
  ["--strict false", false],
  ["--strict=false", false],
])("doctor %s", async (flag, strict) => {
  expect(await warned.json(["doctor", ...flag.split(" ")])).toMatchObject({
    strict,
    status: strict ? "failed" : "passed",
  });
});

test.each([
  [
    "doctor --strict",
    0,
    /^Akan doctor status: failed\n\napps.*abstract.md\n {2}\[error\] module-abstract-missing: [\s\S]*\n1 error, 0 warnings\n$/,
  ],
  ["doctor --fail-on error", 0, /0 errors, 1 warning/],
  ["doctor --fail-on warning", 1, /0 errors, 1 warning/],
  ["doctor --strict --fail-on error", 1, /1 error/],
  ["doctor --ios --fail-on warning", 0, /^Akan iOS diagnostics for workspace/],
  ["doctor --fail-on eror", 2, /Did you mean "error"/],
  ["doctor --since HEAD", 1, /not in a git repository/],
  ["context --format jsno", 2, /Did you mean "json"/],
  ["context --module plnat", 1, /^There is no module "plnat".\nDid you mean "plant"\?\n$/],
  ["mcp --mode all", 2, /readonly, plan, apply/],
  ["mcp-call list_apps", 0, /^\[\{"type":"app"/],
  ["mcp-call list_workflows", 1, /needs --mode plan/],
  ["mcp-call list_apps --args []", 2, /one JSON object/],
])("akan %s exits with %d", async (line, code, output) => {
  const result = await warned.run(line.split(" "));
  expect([result.code, result.stdout + result.stderr]).toEqual([code, expect.stringMatching(output)]);
});

test("outside a workspace, reading names the folder, and --version works", async () => {
  const cwd = scratchFolder();
  for (const command of ["context", "doctor", "mcp"])
    expect(await warned.run([command], { cwd })).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(`${cwd} is not inside`),
    });
  expect((await warned.run(["--version"], { cwd })).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test("every command has --help with examples, also outside a workspace", async () => {
  const cwd = scratchFolder();
  const paths = (await allCommands()).map((command) => command.paths?.[0] ?? []);
  expect(paths).toContainEqual(["mcp-call"]);
  for (const path of paths) {
    const { code, stdout } = await warned.run([...path, "--help"], { cwd });
    expect([code, stdout]).toEqual([0, expect.stringMatching(new RegExp(`Examples[\\s\\S]*akan ${path.join(" ")}`))]);
  }
});

describe("long output", () => {
  const large = scratchWorkspace(bareModules(700));
  test.each(["context", "doctor"])("of %s reaches a slow reader whole, and ends quietly in head", async (command) => {
    const child = large.start([command, "--format", "json"]);
    await once(child.stdout, "readable");
    await setTimeout(300);
    const output = await text(child.stdout);
    expect(output.length).toBeGreaterThan(300_000);
    expect(JSON.parse(output).root).toBe(large.root);
    const script = '"$0" "$1" "$2" --format json | head -1';
    const piped = spawnSync("sh", ["-c", script, process.execPath, BIN, command], {
      cwd: large.root,
      env: large.env,
      encoding: "utf8",
    });
    expect([piped.stdout, piped.stderr]).toEqual(["{\n", ""]);
  });

  test("of mcp-call is a page, with the cursor on stderr", async () => {
    const { stdout, stderr } = await large.run(["mcp-call", "get_workspace_summary"]);
    expect(Buffer.byteLength(stdout)).toBeLessThan(LIMITS.mcpResultBytes);
    expect(JSON.parse(stdout).apps[0].name).toBe("nursery");
    expect(stderr).toMatch(/^Page 1 of \d+; .*"cursor": "1-\w+"/);
  });
});

test("escape sequences in names and files do not reach the terminal", async () => {
  const evil = "\x1b]0;mark\x07\x9b2J\r";
  const { run } = scratchWorkspace({ [ABSTRACT]: `# ${evil}`, [`${PLANT}/${evil}.ts`]: "" });
  for (const line of [
    "context -m plant",
    "context -o json",
    "doctor",
    "doctor -o json",
    "doctor -o github",
    `context -m ${evil}`,
  ]) {
    const { stdout, stderr } = await run(line.split(" "));
    expect(stdout + stderr).toContain("mark");
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  }
  expect((await run(["doctor"], { env: { FORCE_COLOR: "1" } })).stdout).toContain("\x1b[33m[warning]");
});

test("a source of 2 MiB is read, and a larger one is refused by its size", async () => {
  const { json, write, read, root } = scratchWorkspace();
  write(CONSTANT, read(CONSTANT).padEnd(LIMITS.fileBytes));
  expect((await json(["doctor"])).diagnostics).toEqual([]);
  execFileSync("truncate", ["-s", "4G", CONSTANT, ABSTRACT], { cwd: root });
  const refusal = expect.stringContaining("is 4096 MiB, past the limit of 2 MiB");
  expect((await json(["doctor"])).diagnostics).toMatchObject([
    { code: "source-invalid", path: CONSTANT, message: refusal },
  ]);
  expect((await json(["context", "-m", "plant"])).apps[0].modules[0]).toMatchObject({
    abstract: { error: refusal },
    problems: [refusal],
  });
});

test("link loops and a named pipe are findings, not hangs", async () => {
  const { json, root } = scratchWorkspace();
  const dictionary = `${PLANT}/plant.dictionary.ts`;
  for (const path of [CONSTANT, dictionary]) rmSync(join(root, path));
  symlinkSync("plant.constant.ts", join(root, CONSTANT));
  symlinkSync("..", join(root, "apps/nursery/ui/up"));
  symlinkSync(".", join(root, "apps/again"));
  execFileSync("mkfifo", [dictionary, ".env"], { cwd: root });
  const { diagnostics } = await json(["doctor"]);
  expect(placesOf(diagnostics).sort()).toEqual([
    `module-shape-invalid ${PLANT}`,
    `source-invalid ${CONSTANT}`,
    `source-invalid ${dictionary}`,
  ]);
  expect((await json(["context", "-m", "plant"])).apps[0].modules[0].problems).toEqual([
    expect.stringContaining("form a loop"),
    expect.stringContaining("not a regular file"),
  ]);
});

test("sources nested deeper than the parser's stack are findings, and a long flat one is read", async () => {
  const deep = ["[", "a=>", "!", "do ", '["]",', "[1,\n", "f(()=>1,\n", '["]",\n', "[a>1,\n", "[/*]*/1,\n"].map(
    (level, at) => [`apps/nursery/ui/Recipe/deep${at}.ts`, level.repeat(200_000)],
  );
  const flat = (source: string) => `${source}const rows = [${"[1],".repeat(20_000)}];`;
  const { json } = scratchWorkspace({ ...Object.fromEntries(deep), [CONSTANT]: flat });
  const message = "The file does not parse: It is nested too deeply";
  expect((await json(["doctor"])).diagnostics).toMatchObject(
    deep.map(([path]) => ({ code: "source-invalid", path, message })),
  );
});

test("a file with 6,000 imports is read", async () => {
  const imports = Array.from({ length: 6000 }, (_, at) => `import * as part${at} from "part${at}";\n`).join("");
  const { json } = scratchWorkspace({ [CONSTANT]: (source) => imports + source });
  expect((await json(["doctor"])).diagnostics).toEqual([]);
});
