import { loadWorkflows } from "../../../src/domain/operations/workflows";
import { PLANT } from "../../support/example";
import { codesOf, height, plant, workflowWorkspace } from "../../support/workflow-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;
const PLANS = ".akan/workflows/plans";

/** One request for each workflow that builds code. */
const REQUESTS: [string, object][] = [
  ["add-field", { ...height, surfaces: "template,view,unit" }],
  ["add-enum-field", { ...plant, field: "light", values: "sun,shade", surfaces: "template,unit" }],
  ["add-mutation", { ...plant, mutation: "sell", guard: "Staff" }],
  ["add-slice", { ...plant, slice: "inStock" }],
  ["rename-field", { ...plant, field: "price", to: "cost" }],
  ["remove-field", { ...plant, field: "supplier" }],
  ["create-module", { app: "nursery", module: "order" }],
  ["create-scalar", { app: "garden", scalar: "soil" }],
  ["create-service", { app: "nursery", service: "billing" }],
  ["create-ui", { app: "nursery", module: "supplier", surface: "zone" }],
];

describe("a plan", () => {
  test("changes no source, names real paths, and a dry run shows its diff", async () => {
    const ws = workflowWorkspace();
    const before = ws.snapshot();
    const { planPath, predictedChanges, diff } = await ws.plan("add-field", height);
    expect(planPath).toBe(`${PLANS}/add-field-nursery-plant-height.json`);
    expect(predictedChanges.map(({ target }) => target)).toEqual([CONSTANT, `${PLANT}/plant.dictionary.ts`]);
    expect(await ws.apply(planPath, true)).toMatchObject({ mode: "dry-run", diff, nextActions: [] });
    expect(ws.snapshot()).toEqual(before);
  });

  test("shares its file with no other plan", async () => {
    const ws = workflowWorkspace();
    const variants = [
      height,
      { ...height, type: "Float" },
      { ...height, field: "heighT" },
      { ...height, type: "Nope" },
    ];
    const plans = await Promise.all(variants.map((inputs) => ws.plan("add-field", inputs)));
    expect(plans.map(({ planPath }) => JSON.parse(ws.read(planPath)).inputs)).toEqual(variants);
    expect((await ws.plan("add-field", height)).planPath).toBe(plans[0].planPath);
    await ws.plan("add-field", height, "mine.json");
    await expect(ws.plan("add-field", variants[1], "mine.json")).rejects.toMatchObject({
      code: "workflow-plan-exists",
    });
  });

  test("is found by its file name, and a mistyped one gets the nearest", async () => {
    const ws = workflowWorkspace();
    await ws.plan("add-field", height);
    const name = "add-field-nursery-plant-height.json";
    await expect(ws.apply(name.replace("ht", "th"))).rejects.toMatchObject({ next: `Did you mean "${name}"?` });
    expect((await ws.apply(name)).status).toBe("passed");
  });

  test.each([
    "apps/plan.json",
    "./package.json",
    ".akan/workflows/../../plan.json",
    ".akan/workflows-2/plan.json",
    ".akan/journal/pending.json",
    "/elsewhere/plan.json",
    ".akan/workflows/link/plan.json",
  ])("is neither written to nor read from %s", async (path) => {
    const ws = workflowWorkspace({ ".akan/workflows/.keep": "" });
    ws.fs.symlinkSync("/ws/apps", "/ws/.akan/workflows/link");
    const before = ws.snapshot();
    await expect(ws.plan("add-field", height, path)).rejects.toMatchObject({ code: "workflow-path-outside" });
    await expect(ws.apply(path)).rejects.toMatchObject({ code: "workflow-path-outside" });
    expect(ws.snapshot()).toEqual(before);
  });
});

describe("applying", () => {
  test("a plan of the framework's own CLI, and nothing else that the file holds", async () => {
    const theirs = {
      schemaVersion: 1,
      workflow: "add-field",
      mode: "plan",
      inputs: {
        ...plant,
        field: "potSize",
        type: "int",
        default: "12",
        surfaces: ["template"],
        includeInLight: "true",
      },
      predictedChanges: [{ target: "*/lib/<module>/<module>.constant.ts", action: "modify" }],
      validation: [{ command: "touch ran", kind: "custom" }],
      diff: "--- a/package.json\n+++ /dev/null\n",
      diagnostics: [],
    };
    const ws = workflowWorkspace({ [`${PLANS}/theirs.json`]: JSON.stringify(theirs) });
    const report = await ws.apply(`${PLANS}/theirs.json`);
    expect(report.changedFiles.map(({ path }) => path.slice(PLANT.length + 1))).toEqual([
      "plant.constant.ts",
      "plant.dictionary.ts",
      "Plant.Template.tsx",
    ]);
    expect(ws.read(CONSTANT)).toContain("potSize: field(Int, { default: 12 }),");
    expect(ws.read(CONSTANT)).toContain('["name", "stage", "potSize"]');
    expect(JSON.stringify(report)).not.toContain("touch ran");
  });

  test("a plan that was saved with a BOM and CRLF", async () => {
    const ws = workflowWorkspace();
    const { planPath, diff } = await ws.plan("add-field", { ...height, label: "키" });
    ws.write(planPath, `\uFEFF${ws.read(planPath).replaceAll("\n", "\r\n")}`);
    expect(await ws.apply(planPath)).toMatchObject({ status: "passed", diff });
  });

  test.each([
    ["in order", REQUESTS],
    ["in reverse", REQUESTS.toReversed()],
  ])("plans that were all made up front, %s, gives what planning each in turn gives", async (_, requests) => {
    // Jest cannot link a module that two dynamic imports ask for at once.
    await loadWorkflows();
    const [upFront, inTurn] = [workflowWorkspace(), workflowWorkspace()];
    const plans = await Promise.all(requests.map(([workflow, inputs]) => upFront.plan(workflow, inputs)));
    for (const { planPath } of plans) expect((await upFront.apply(planPath)).status).toBe("passed");
    for (const [workflow, inputs] of requests) await inTurn.run(workflow, inputs);
    expect(upFront.snapshot()).toEqual(inTurn.snapshot());
  });

  test.each(REQUESTS)("%s twice changes nothing the second time", async (workflow, inputs) => {
    const ws = workflowWorkspace();
    const { planPath } = await ws.plan(workflow, inputs);
    const { runId } = await ws.apply(planPath);
    const once = ws.snapshot();
    expect(await ws.apply(planPath)).toMatchObject({
      status: "passed",
      changedFiles: [],
      diagnostics: [{ code: "workflow-already-applied", message: expect.stringContaining(runId) }],
    });
    expect(ws.snapshot()).toEqual(once);
  });

  test.each(["undone", "removed"])("a plan whose field was %s and came back as another type fails", async (how) => {
    const ws = workflowWorkspace();
    const { planPath } = await ws.plan("add-field", height);
    const { runId } = await ws.apply(planPath);
    if (how === "undone") await ws.undo(runId);
    else await ws.run("remove-field", { ...plant, field: "height" });
    ws.write(CONSTANT, ws.read(CONSTANT).replace("  pot:", "  height: field(String),\n  pot:"));
    expect(await ws.apply(planPath)).toMatchObject({
      status: "failed",
      diagnostics: [{ code: "primitive-field-exists" }],
    });
  });

  test("keeps a hand edit that was made since", async () => {
    const ws = workflowWorkspace();
    const { planPath } = await ws.plan("add-field", height);
    ws.write(CONSTANT, `// mine\n${ws.read(CONSTANT)}`);
    await ws.apply(planPath);
    expect(ws.read(CONSTANT)).toMatch(/^\/\/ mine\n.*height: field\(Int\)/s);
  });

  test.each<[string, object, string, [string, string]]>([
    ["remove-field", { ...plant, field: "price" }, CONSTANT, ["default: 0", "default: 500"]],
    [
      "rename-field",
      { ...plant, field: "price", to: "cost" },
      `${PLANT}/Plant.View.tsx`,
      ["{plant.name}", "{plant.price}"],
    ],
    ["add-field", height, `${PLANS}/add-field-nursery-plant-height.json`, ['"Int"', '"Float"']],
  ])("%s is refused where it would make other edits than it showed", async (workflow, inputs, path, [from, to]) => {
    const ws = workflowWorkspace();
    const { planPath } = await ws.plan(workflow, inputs);
    ws.write(path, ws.read(path).replace(from, to));
    const before = ws.snapshot();
    expect(codesOf(await ws.apply(planPath))).toEqual(["workflow-plan-stale"]);
    expect(ws.snapshot()).toEqual(before);
  });

  test("a plan that failed applies nothing, even once it could", async () => {
    const ws = workflowWorkspace();
    const { planPath } = await ws.plan("add-field", { ...height, module: "order" });
    await ws.run("create-module", { app: "nursery", module: "order" });
    expect(codesOf(await ws.apply(planPath))).toEqual(["workflow-plan-invalid"]);
  });

  test.each([
    ["editsDigest", 7],
    ["inputs", "plant"],
    ["diagnostics", { severity: "error" }],
  ])("a plan whose %s has the wrong type is refused by that name", async (field, value) => {
    const ws = workflowWorkspace();
    const { planPath } = await ws.plan("add-field", height);
    ws.write(planPath, JSON.stringify({ ...JSON.parse(ws.read(planPath)), [field]: value }));
    await expect(ws.apply(planPath)).rejects.toThrow(`In ${planPath}, "${field}" has the wrong type.`);
  });

  test("asks for new generated files only where a file came or went", async () => {
    const ws = workflowWorkspace();
    const first = async (workflow: string, inputs: object) => (await ws.run(workflow, inputs)).nextActions[0].command;
    expect(await first("add-field", height)).toMatch(/^akan workflow validate /);
    expect(await first("create-scalar", { app: "garden", scalar: "soil" })).toBe("akan repair generated --app garden");
  });
});

describe("undo", () => {
  test("refuses, by name, a file that was edited since", async () => {
    const ws = workflowWorkspace();
    const { runId } = await ws.run("add-field", height);
    ws.write(CONSTANT, `${ws.read(CONSTANT)}// mine\n`);
    const before = ws.snapshot();
    expect(await ws.undo(runId)).toMatchObject({
      status: "failed",
      diagnostics: [{ code: "workflow-undo-edited-since", path: CONSTANT }],
    });
    expect(ws.snapshot()).toEqual(before);
  });

  test("keeps a file that the user put into a new module's folder", async () => {
    const ws = workflowWorkspace();
    const before = ws.snapshot();
    const { runId } = await ws.run("create-module", { app: "nursery", module: "order" });
    ws.write("apps/nursery/lib/order/notes.md", "mine");
    await ws.undo(runId);
    expect(ws.snapshot()).toEqual({ ...before, "apps/nursery/lib/order/notes.md": "mine" });
  });

  test("can be planned, repeated and itself undone", async () => {
    const ws = workflowWorkspace();
    const { runId } = await ws.run("add-field", height);
    const applied = ws.snapshot();
    const undone = await ws.run("undo", { runId });
    expect(await ws.undo(runId)).toMatchObject({ status: "passed", changedFiles: [] });
    await ws.undo(undone.runId);
    expect(ws.snapshot()).toEqual(applied);
  });

  test.each(["../../package", "apply-20270101000000-aaaaaa"])("knows no run %s", async (runId) => {
    expect(codesOf(await workflowWorkspace().undo(runId))).toEqual(["run-not-found"]);
  });
});
