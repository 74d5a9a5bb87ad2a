import { symlinkSync } from "node:fs";
import { PLANT } from "../support/example";
import { call } from "../support/memory-agent";
import { scratchAgent } from "../support/scratch-agent";
import { scratchWorkspace } from "../support/scratch-workspace";

const POT = "libs/garden/common/pot.ts";
const USE = "apps/nursery/common/use.ts";
const OLD = "apps/nursery/common/old.ts";
const IMPORT = 'import { Pot } from "@libs/garden/common/pot";\n';
const TYPED = {
  [POT]: "export class Pot {\n  size = 1;\n  fill() {}\n}\nexport const shape = { a: 1 };\n",
  [USE]: `${IMPORT}\nnew Pot().fill();\n`,
  [OLD]: 'import { shape } from "@libs/garden/common/pot";\n\nexport const old = shape.missing;\n',
};
const typeErrors = (diagnostics) =>
  diagnostics.filter(({ code }) => /^TS/.test(code)).map(({ path, line, code }) => `${path}:${line} ${code}`);

describe("doctor --types", () => {
  test("finds nothing in the example without its framework, and says what it could not check", async () => {
    const { run } = scratchWorkspace();
    const { code, stdout } = await run(["doctor", "--types", "--fail-on", "warning"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Not checked:\n- .*not installed: akanjs.*\n- .*generated files of garden, nursery/);
  });

  test("finds nothing in the example's generated files either, though they import an environment that it lacks", async () => {
    const { run, json } = scratchWorkspace();
    for (const app of ["garden", "nursery"]) await run(["repair", "generated", "--app", app]);
    expect(await json(["doctor", "--types"])).toMatchObject({
      diagnostics: [],
      notChecked: [expect.stringContaining("akanjs"), expect.stringContaining("apps/nursery/env/env.server.ts")],
    });
  });

  test("finds the errors that do not come from what is missing, with their ranges", async () => {
    const lines = [
      'import { env } from "../env/env.server.local";',
      'import { cnst } from "@apps/nursery/client";',
      'import { gone } from "@apps/nursery/lib/gone";',
      'const 수: number = "하나";',
      "export const all = [env, cnst, gone, 수, typo, process.pid, (a) => a];",
    ];
    const mixed = "apps/nursery/common/mixed.ts";
    const { json } = scratchWorkspace({ ...TYPED, [mixed]: lines.join("\n") });
    const report = await json(["doctor", "--types"]);
    const errors = report.diagnostics.filter(
      ({ severity, code }) => severity === "error" && code !== "import-crosses-boundary",
    );
    expect(errors.map(({ path, line }) => `${path}:${line}`).sort()).toEqual([
      ...[3, 4, 5].map((line) => `${mixed}:${line}`),
      `${OLD}:3`,
    ]);
    expect(errors.find(({ path }) => path === OLD)).toMatchObject({ code: "TS2339", column: 26, endColumn: 33 });
    expect(typeErrors((await json(["doctor"])).diagnostics)).toEqual([]);
  });

  test("quotes nothing from a secret file", async () => {
    const secret = "apps/nursery/env/env.server.local.ts";
    const { run } = scratchWorkspace({
      [secret]: `export const pin: "x" = "q7";\nexport const door = "q7-blue", floor = 90417, long = "${"q7".repeat(300)}";\n`,
      [USE]:
        'import { door, floor, long } from "../env/env.server.local";\nexport const all: "mine"[] = [door, floor, long];\n',
    });
    const { stdout } = await run(["doctor", "--types"]);
    expect(stdout).toContain("A type error in a file that may hold secrets.");
    expect(stdout).toContain(`Type '"…"' is not assignable to type '"mine"'`);
    expect(stdout).not.toMatch(/q7|90417/);
  });

  test("fails where the compiler cannot run", async () => {
    const configs = ["", "apps/nursery/", "libs/garden/"].map((folder) => [`${folder}tsconfig.json`, null]);
    expect(await scratchWorkspace(Object.fromEntries(configs)).run(["doctor", "--types"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("has a tsconfig.json"),
    });
  });

  test("with --since gives only new errors, though an old one has moved and its message differs", async () => {
    const { json, write, commit } = scratchWorkspace(TYPED);
    commit();
    write(POT, TYPED[POT].replace("fill", "pour").replace("a: 1", "a: 1, b: 2"));
    write(OLD, `\n${TYPED[OLD]}`);
    expect(typeErrors((await json(["doctor", "--types", "--since", "HEAD"])).diagnostics)).toEqual([`${USE}:3 TS2339`]);
  });

  test("with --since knows no older errors once a package has been replaced", async () => {
    const { json, write, read, commit } = scratchWorkspace(TYPED);
    commit();
    const since = async () => typeErrors((await json(["doctor", "--types", "--since", "HEAD"])).diagnostics);
    write("package.json", read("package.json").replace('"akanjs"', '"zod": "4.0.0", "akanjs"'));
    expect(await since()).toEqual([]);
    write("package.json", read("package.json").replace("3.0.0", "3.0.1"));
    expect(await since()).toEqual([`${OLD}:3 TS2339`]);
  });

  test("checks an app that is a symbolic link", async () => {
    const { json, root, write } = scratchWorkspace();
    write(`${root}/../shop/akan.config.ts`, "export default {};\n");
    write(`${root}/../shop/common/a.ts`, 'export const a: number = "";\n');
    symlinkSync("../../shop", `${root}/apps/shop`);
    expect(typeErrors((await json(["doctor", "--types"])).diagnostics)).toEqual(["apps/shop/common/a.ts:1 TS2322"]);
  });
});

test("a caller that the agent breaks in another app goes back to the model and fails the run; an old error does not", async () => {
  const rename = call("edit", { path: POT, oldText: "fill", newText: "pour" });
  const workspace = await scratchAgent([rename], { files: TYPED, otherwise: "Done." });
  expect(await workspace.code("Rename")).toMatchObject({ code: 1, stdout: expect.stringContaining("1 new error") });
  const { last } = workspace.model.requests.at(-1);
  expect(last).toContain(`TS2339: Property 'fill' does not exist on type 'Pot'. (${USE}:3:11)`);
  expect(last).not.toContain(OLD);
});

test("workflow validate --built-in-only compares types without the framework's CLI", async () => {
  const { json, run, write, read } = scratchWorkspace(TYPED);
  const { runId } = await json(["add-field", "--module", "plant", "--field", "height", "--type", "Int"]);
  const validate = ["workflow", "validate", runId, "--built-in-only"];
  expect(await run(validate)).toMatchObject({ code: 0, stdout: expect.stringContaining("From before the change: 1.") });
  const constant = `${PLANT}/plant.constant.ts`;
  write(constant, `${read(constant)}export const most: number = "9";\n`);
  expect(await json(validate)).toMatchObject({
    overallStatus: "failed",
    commands: [],
    workflowDiagnostics: expect.arrayContaining([expect.objectContaining({ code: "TS2322", path: constant })]),
  });
});
