import { type Overrides, PLANT } from "../../support/example";
import { FRAMEWORK_BIN, fakeFramework, INSTALLED } from "../../support/fake-framework";
import { codesOf, height, workflowWorkspace } from "../../support/workflow-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;
const INSTALL = "bun install -g @akanjs/cli@3.0.0";

async function applied(
  replies?: Parameters<typeof fakeFramework>[0],
  overrides: Overrides = INSTALLED,
  inputs = height,
) {
  const framework = fakeFramework(replies);
  const ws = workflowWorkspace(overrides, { processes: framework.processes });
  const run = await ws.run("add-field", inputs);
  const validate = async (reference = run.runId, options = {}) =>
    (await ws.use("validate")).execute(reference, options);
  return { ...ws, ...framework, run, validate };
}

describe("the built-in checks", () => {
  test("stand beside the install command where the framework's CLI is absent", async () => {
    const { validate, requests } = await applied({}, {});
    expect(await validate()).toMatchObject({
      status: "failed",
      overallStatus: "blocked-by-environment",
      builtInStatus: "passed",
      validationCommandsStatus: "unknown",
      nextActions: [{ command: INSTALL }],
    });
    expect(requests).toEqual([]);
  });

  test("count an older finding in a changed file as old, and a later one as new", async () => {
    const unlabelled = (name: string) => (text: string) => text.replace("  pot:", `  ${name}: field(String),\n  pot:`);
    const { validate, write, read } = await applied({}, { ...INSTALLED, [CONSTANT]: unlabelled("older") });
    write(CONSTANT, unlabelled("later")(read(CONSTANT)));
    expect(await validate(undefined, { includeBaselineDetails: true })).toMatchObject({
      baselineDiagnostics: [{ message: expect.stringContaining("older") }],
      workflowDiagnostics: [{ message: expect.stringContaining("later") }],
    });
  });

  test("do not blame a change for an older error", async () => {
    const { validate } = await applied({}, { ...INSTALLED, [`${PLANT}/plant.abstract.md`]: null });
    expect(await validate()).toMatchObject({
      overallStatus: "passed-with-baseline-blockers",
      diagnostics: [],
      baselineSummary: { totalErrors: 1 },
    });
  });

  test.each([
    ['import { A } from "./absent";', "import-unresolved"],
    ['import { Vase } from "../__scalar/pot/pot.constant";', "import-unresolved"],
    ["const = 1;", "source-invalid"],
  ])("find %s in a changed file", async (line, code) => {
    const { validate, write, read } = await applied({}, {});
    write(CONSTANT, `${line}\n${read(CONSTANT)}`);
    expect(await validate()).toMatchObject({
      overallStatus: "failed",
      workflowDiagnostics: [{ code, path: CONSTANT, line: 1 }],
    });
  });

  test("take a run id, a report's path, the plan's path or an earlier validation", async () => {
    const { validate, run } = await applied();
    for (const reference of [run.runId, run.validationTarget, run.plan.planPath, (await validate()).runId])
      expect(await validate(reference)).toMatchObject({ status: "passed", source: { runId: run.runId } });
  });

  test("refuse an apply or a repair whose journal file is gone", async () => {
    const { validate, run, use, fs } = await applied({}, { "apps/nursery/common/a.ts": 'import { a } from "a";\n' });
    for (const { runId } of [run, await (await use("repairs")).imports("nursery")]) {
      fs.unlinkSync(`/ws/.akan/journal/${runId}.json`);
      await expect(validate(runId)).rejects.toMatchObject({ code: "workflow-validation-source-unsupported" });
    }
  });

  test("say so where the plan is not applied", async () => {
    const { validate, run, undo } = await applied();
    await undo(run.runId);
    expect(codesOf(await validate(run.plan.planPath))).toEqual(["workflow-nothing-applied"]);
  });
});

describe("the framework's checks", () => {
  test("run as argument lists in the root, with a timeout and progress, and edit no source", async () => {
    const { validate, requests, snapshot } = await applied();
    const [before, progress] = [snapshot(), [] as string[]];
    const report = await validate(undefined, { onProgress: (message: string) => progress.push(message) });
    const lists = [
      ["sync", "nursery"],
      ["lint", "nursery", "--fix", "false"],
      ["typecheck", "nursery"],
    ];
    expect(requests).toMatchObject(
      lists.map((args) => ({ command: [`/ws/${FRAMEWORK_BIN}`, ...args], cwd: "/ws", timeoutMs: 600_000 })),
    );
    expect(progress).toEqual(lists.map((args) => `akan ${args.join(" ")}`).toSpliced(2, 0, "the type check"));
    expect(report).toMatchObject({ status: "passed", overallStatus: "passed", diagnostics: [] });
    expect(snapshot()).toEqual(before);
  });

  test("type-check a lib through the apps that use it", async () => {
    const { validate, lines } = await applied({}, INSTALLED, { ...height, app: "garden", module: "member" });
    await validate();
    expect(lines()).toEqual(["sync garden", "lint garden --fix false", "typecheck nursery"]);
  });

  test.each([
    ["typecheck", `${CONSTANT}(12,3): error TS2304: No name.\r\n`, "TS2304"],
    [
      "typecheck",
      `\x1b[96m/ws/${CONSTANT}\x1b[0m:\x1b[93m12\x1b[0m:3 - \x1b[91merror\x1b[0m TS2304: No name.`,
      "TS2304",
    ],
    [
      "lint",
      `${CONSTANT}:12:3 lint/style/useConst  FIXABLE  ━━━━━━\n\n  × No name.\n\n  i Advice.\n`,
      "lint/style/useConst",
    ],
    ["lint", `${CONSTANT}:12:3 error lint/style/useConst - No name.\n`, "lint/style/useConst"],
  ])("give an error of %s as file, line and message (%#)", async (command, output, code) => {
    const { validate } = await applied({ [command]: { output: `Starting\n${output}`, exitCode: 1 } });
    expect(await validate()).toMatchObject({
      overallStatus: "failed",
      sourceStatus: "failed",
      diagnostics: [{ code, path: CONSTANT, line: 12, column: 3, message: "No name.", scope: "workflow" }],
    });
  });

  test("give a breach of the framework's own lint rules as file, line and message", async () => {
    const output = `[maintainability] 1 violation(s) in apps/nursery:\n  ${CONSTANT}:1  akan.size.file  Too long.\nHow to fix:\n`;
    const { validate } = await applied({ lint: { output, exitCode: 3 } });
    expect(await validate()).toMatchObject({
      sourceStatus: "failed",
      diagnostics: [{ code: "akan.size.file", path: CONSTANT, line: 1, message: "Too long.", scope: "workflow" }],
    });
  });

  const MAIN = "apps/nursery/main.ts";
  const lintError = (path: string, rule: string) => `${path}:1:1 ${rule} ━━━━━━\n\n  × Wrong.\n`;

  test.each([
    ["typecheck", `${MAIN}(1,1): error TS2339: A caller is broken.\n`, "TS2339"],
    ["lint", lintError(MAIN, "lint/suspicious/noImportCycles"), "lint/suspicious/noImportCycles"],
    ["lint", `  ${MAIN}:1  akan.service.call-in-loop  A loop.\n`, "akan.service.call-in-loop"],
    ["lint", "Something broke.\n", "workflow-validation-command-failed"],
  ])("count an error of %s in an unchanged file as the change's own (%#)", async (command, output, code) => {
    const { validate } = await applied({ [command]: { output, exitCode: 2 } });
    expect(await validate()).toMatchObject({ overallStatus: "failed", workflowDiagnostics: [{ code }] });
  });

  test("know that a rule of one file found the same before, unless the settings have changed", async () => {
    const lint = { output: lintError(MAIN, "lint/style/useConst"), exitCode: 1 };
    const { validate, use } = await applied({ lint });
    expect(await validate()).toMatchObject({
      overallStatus: "passed-with-baseline-blockers",
      workflowDiagnostics: [],
      baselineSummary: { totalErrors: 1 },
    });
    const earlier = new Map([["biome.json", undefined]]);
    const baseline = { workflow: "", source: { type: "changed-files" }, app: "nursery", earlier };
    expect(await (await use("validate")).check(baseline, {})).toMatchObject({ workflowDiagnostics: [{ path: MAIN }] });
  });

  test("say so where lint has held errors back", async () => {
    const output = `${lintError(MAIN, "lint/style/useConst")}Diagnostics not shown: 3.\n`;
    const { validate } = await applied({ lint: { output, exitCode: 1 } });
    expect(await validate()).toMatchObject({
      overallStatus: "failed",
      sourceStatus: "unknown",
      notChecked: [expect.stringContaining("more errors")],
    });
  });

  test("give each breach of the sync's conventions with its path", async () => {
    const output = `Error: [scan-convention]\n- ${CONSTANT}: name mismatch: expected 'a'\n- apps/nursery/x: unsupported app root folder\n    at scan\n- apps/y: no breach\n`;
    const { validate } = await applied({ sync: { output, exitCode: 1 } });
    expect(await validate(undefined, { includeBaselineDetails: true })).toMatchObject({
      workflowDiagnostics: [{ code: "scan-convention", path: CONSTANT, message: "name mismatch: expected 'a'" }],
      baselineDiagnostics: [{ code: "scan-convention", path: "apps/nursery/x" }],
    });
  });

  test.each([
    [{ "node_modules/akanjs/package.json": '{ "version": "3.2.1" }' }, "bun install -g @akanjs/cli@3.2.1"],
    [{ "package.json": '{ "dependencies": { "akanjs": "^3.0.0" } }' }, "bun install -g @akanjs/cli"],
    [{ "package.json": '{ "dependencies": { "akanjs": "3.0.0; touch x" } }' }, "bun install -g @akanjs/cli"],
  ])("are advised at the workspace's own version, where that is exact (%#)", async (files, command) => {
    expect(await (await applied({}, files)).validate()).toMatchObject({ nextActions: [{ command }] });
  });

  test("are left out with builtInOnly, and the report says that types were not checked", async () => {
    const { validate, requests } = await applied();
    expect(await validate(undefined, { builtInOnly: true })).toMatchObject({
      notChecked: [expect.stringContaining("The type check cannot run")],
    });
    expect(requests).toEqual([]);
  });

  test.each([
    [{ exitCode: 127, output: "env: bun: No such file" }, "blocked-by-environment", INSTALL],
    [{ exitCode: 1, output: "Cannot find package 'akanjs'" }, "blocked-by-environment", "bun install"],
    [{ exitCode: 2, output: "Refused. Set AKAN_ALLOW_VERSION_MISMATCH=1." }, "blocked-by-environment", INSTALL],
    [{ exitCode: 137, ended: "timed-out" }, "blocked-by-environment", "took over 10 minutes"],
    [{ exitCode: 1, output: "akan.config.ts has no default export" }, "blocked-by-workspace-config", "default export"],
  ] as const)("stop at %j", async (sync, overallStatus, message) => {
    const { validate, lines } = await applied({ sync });
    expect(await validate()).toMatchObject({
      overallStatus,
      builtInStatus: "passed",
      diagnostics: [{ message: expect.stringContaining(message) }],
    });
    expect(lines()).toEqual(["sync nursery"]);
  });

  test("end at a cancellation", async () => {
    const { validate, lines } = await applied({ lint: { ended: "aborted" } });
    await expect(validate()).rejects.toMatchObject({ code: "cancelled" });
    expect(lines()).toHaveLength(2);
  });

  test("leave no secret in the report, returned or stored", async () => {
    const secret = "made-up-4f9c2d7e81b0";
    const sync = { exitCode: 1, output: `Refused ${secret}` };
    const { validate, read } = await applied({ sync }, { ...INSTALLED, ".env": `DB_PASSWORD=${secret}\n` });
    const report = await validate();
    const texts = JSON.stringify(report) + read(`.akan/workflows/runs/${report.runId}.json`);
    expect(texts).toContain("Refused");
    expect(texts).not.toContain(secret);
  });
});
