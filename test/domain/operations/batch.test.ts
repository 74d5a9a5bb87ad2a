import { LIMITS } from "../../../src/domain/limits";
import { PLANT } from "../../support/example";
import { codesOf, height, plant, workflowWorkspace } from "../../support/workflow-workspace";

const LIB = "apps/nursery/lib";
const batch = (...steps: [string, object][]) => ({ steps: steps.map(([workflow, inputs]) => ({ workflow, inputs })) });
const SHOP = batch(
  ["create-module", { module: "customer", guard: "Staff" }],
  ["create-module", { module: "order", guard: "Staff", fields: [{ field: "buyer", type: "LightCustomer" }] }],
  ["add-field", { module: "order", field: "sum", type: "Int" }],
  ["rename-field", { module: "order", field: "sum", to: "total" }],
);
const sources = (snapshot: object) => Object.entries(snapshot).filter(([path]) => !path.includes(".akan/"));

describe("batch", () => {
  test("later steps see earlier ones, and one undo takes all back", async () => {
    const ws = workflowWorkspace();
    const before = sources(ws.snapshot());
    const { lines, runId, nextActions } = await ws.run("batch", SHOP);
    expect(lines["order.constant.ts"]).toEqual(
      expect.arrayContaining(["+  buyer: field(LightCustomer),", "+  total: field(Int),"]),
    );
    expect(nextActions[0].command).toBe("akan repair generated --app nursery");
    expect(await ws.findings()).toEqual([]);
    await ws.undo(runId);
    expect(sources(ws.snapshot())).toEqual(before);
  });

  test("a failing step is named, and nothing changes", async () => {
    const ws = workflowWorkspace();
    const before = sources(ws.snapshot());
    const report = await (await ws.use("apply")).direct("batch", batch(["add-field", height], ["add-field", height]));
    expect(report.diagnostics).toEqual([
      expect.objectContaining({
        code: "primitive-field-exists",
        message: expect.stringMatching(/^Step 2 \(add-field\): /),
      }),
    ]);
    expect(sources(ws.snapshot())).toEqual(before);
  });

  test("the input mistakes of all steps come in one answer", async () => {
    const steps = batch(
      ["add-field", { ...plant, field: "a" }],
      ["add-field", height],
      ["remove-field", { ...plant, feild: "a" }],
    );
    expect(await workflowWorkspace().refusal("batch", steps)).toMatch(
      /Step 1 \(add-field\): .*"type"\.\nStep 3 \(remove-field\): .*Did you mean "field"/,
    );
  });

  test.each([
    [batch(), /at least one step/],
    [
      batch(...Array(LIMITS.inputObjects + 1).fill(["add-field", height])),
      /"steps" has 501 items, past the limit of 500/,
    ],
    [batch(["add-feild", {}]), /Step 1 \(add-feild\).*Did you mean "add-field"/],
    [batch(["undo", { runId: "x" }]), /Step 1 \(undo\): It cannot be a step/],
    [batch(["batch", SHOP]), /Step 1 \(batch\): It cannot be a step/],
    [{ steps: [{ workflow: "add-field", ...height }] }, /no input "steps\[0\].app"/],
  ])("refuses the bad steps of case %#", async (inputs, message) => {
    expect(await workflowWorkspace().refusal("batch", inputs)).toMatch(message);
  });

  test("its app is that of each step that names none", async () => {
    const steps = batch(["create-scalar", { scalar: "soil" }], ["create-scalar", { app: "nursery", scalar: "tray" }]);
    const { changedFiles, commands } = await workflowWorkspace().run("batch", { app: "garden", ...steps });
    expect(changedFiles.map(({ path }) => path).filter((path) => path.endsWith("constant.ts"))).toEqual([
      "libs/garden/lib/__scalar/soil/soil.constant.ts",
      `${LIB}/__scalar/tray/tray.constant.ts`,
    ]);
    expect(commands.map(({ command }) => command)).toEqual(
      expect.arrayContaining(["akan lint garden", "akan lint nursery"]),
    );
  });

  test("each of two applied batches is still known by its plan", async () => {
    const ws = workflowWorkspace();
    const plans = [await ws.plan("batch", SHOP), await ws.plan("batch", batch(["add-field", height]))];
    for (const { planPath } of plans) await ws.apply(planPath);
    for (const { planPath } of plans) expect(codesOf(await ws.apply(planPath))).toEqual(["workflow-already-applied"]);
  });

  test("a warning points at its line after later steps have moved it", async () => {
    const ws = workflowWorkspace({
      [`${PLANT}/plant.service.ts`]: (text) => `${text}\nexport const read = (row) => row.price;\n`,
    });
    const { diagnostics } = await ws.run(
      "batch",
      batch(
        ["rename-field", { ...plant, field: "price", to: "cost" }],
        ["add-mutation", { ...plant, mutation: "sell", guard: "Staff" }],
      ),
    );
    const { path, line } = diagnostics.find(({ code }) => code === "workflow-usage-unproven");
    expect(ws.read(path).split("\n")[line - 1]).toContain("row.price");
  });
});

describe("fields", () => {
  const fields = [
    { field: "code", type: "String", label: { ko: "코드" } },
    { field: "state", values: ["open", "used"], into: "object" },
    { field: "pin", type: "Int", secret: true },
    { field: "memo", type: "String", surfaces: [] },
  ];

  test("take the place of a module's default field, and are shown where they can be", async () => {
    const ws = workflowWorkspace();
    await ws.run("create-module", { module: "coupon", guard: "Staff", fields });
    const shown = (file: string) =>
      [...ws.read(`${LIB}/coupon/${file}`).matchAll(/l\("coupon\.(\w+)/g)].map(([, name]) => name);
    expect(
      ws
        .read(`${LIB}/coupon/coupon.constant.ts`)
        .match(/^ +\w+(?=: field)/gm)
        .map((name) => name.trim()),
    ).toEqual(["code", "memo", "state", "pin"]);
    expect(["Template", "View", "Unit"].map((surface) => shown(`Coupon.${surface}.tsx`))).toEqual([
      ["code"],
      ["code", "state"],
      ["code"],
    ]);
    expect(await ws.findings()).toEqual([]);
  });

  test("a module whose fields are shown nowhere still has the components that its Zone renders", async () => {
    const { lines } = await workflowWorkspace().run("create-module", { module: "coupon", fields: [fields[2]] });
    expect(Object.keys(lines)).toEqual(expect.arrayContaining(["Coupon.Unit.tsx", "Coupon.View.tsx"]));
  });

  test("give a scalar the Template that its holder's form uses", async () => {
    const { lines } = await workflowWorkspace().run(
      "batch",
      batch(
        ["create-scalar", { scalar: "soil", fields: [{ field: "acidity", type: "Float" }] }],
        ["add-field", { ...plant, field: "soil", type: "Soil", surfaces: "template" }],
      ),
    );
    expect(lines["soil.constant.ts"]).toContain("+  acidity: field(Float),");
    expect(lines["Plant.Template.tsx"].join()).toContain("<Soil.Template.");
  });

  test.each([
    [{ field: "size" }, /Field "size": It needs "type"/],
    [{ field: "size", type: "Intt" }, /Field "size": .*Did you mean "Int"/],
  ])("a refused field is named", async (field, message) => {
    expect(await workflowWorkspace().refusal("create-module", { module: "coupon", fields: [field] })).toMatch(message);
  });
});

describe("a module that is written with its app or lib", () => {
  const field = { module: "garden:member", field: "level", type: "Int" };

  test.each([
    ["add-field", field],
    ["batch", batch(["add-field", field])],
    ["batch", { app: "nursery", ...batch(["add-field", field]) }],
  ])("%s %j", async (workflow, inputs) => {
    const { changedFiles } = await workflowWorkspace().run(workflow, inputs);
    expect(changedFiles[0].path).toBe("libs/garden/lib/member/member.constant.ts");
  });

  test("is refused beside another app", async () => {
    expect(await workflowWorkspace().refusal("add-field", { ...field, app: "nursery" })).toContain("no module");
  });

  test("is taken by a repair", async () => {
    const ws = workflowWorkspace();
    ws.fs.rmSync(`/ws/${PLANT}/plant.abstract.md`);
    await (await ws.use("repairs")).moduleShape({ app: "nursery", module: "nursery:plant", write: true });
    expect(ws.exists(`${PLANT}/plant.abstract.md`)).toBe(true);
  });
});
