import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PLANT, PROJECT } from "../../support/example";
import { scratchFolder } from "../../support/scratch-workspace";
import { codesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const app = "nursery";

describe("creating", () => {
  test.each([
    ["create-module", { app, module: "order", label: { en: "Order", ko: "주문" } }],
    ["create-scalar", { app: "garden", scalar: "address", label: "주소" }],
    ["create-service", { app, service: "billing" }],
    ["create-ui", { app: "garden", module: "member", surface: "template" }],
    ["create-ui", { app, module: "member", surface: "zone" }],
    ["create-ui", { app, module: "pot", surface: "unit" }],
    ["create-ui", { app, module: "watering", surface: "zone" }],
    ["create-ui", { app, module: "supplier", surface: "util" }],
  ])("%s %j passes the strict doctor, and undo leaves nothing", async (workflow, inputs) => {
    const ws = workflowWorkspace();
    const before = ws.snapshot();
    const { runId, changedFiles } = await ws.run(workflow, inputs);
    expect(changedFiles.map(({ action, path }) => `${action} ${path}\n${ws.read(path)}`).join("\n")).toMatchSnapshot();
    expect(await ws.findings()).toEqual([]);
    await ws.undo(runId);
    expect(ws.snapshot()).toEqual(before);
  });

  test.each([
    ["create-module", plant, "primitive-module-exists"],
    ["create-module", { app, module: "pot" }, "primitive-module-exists"],
    ["create-scalar", { app, scalar: "pLant" }, "primitive-module-exists"],
    ["create-service", { app, service: "_watering" }, "primitive-module-exists"],
    ["create-module", { app, module: "class" }, "cannot name a module"],
    ["create-module", { app, module: "lightPlant" }, "nursery:plant already exports LightPlant"],
    ["create-scalar", { app, scalar: "plantStage" }, "nursery:plant already exports PlantStage"],
    ["create-module", { app, module: "../x" }, "workflow-input-invalid"],
    ["create-ui", { ...plant, surface: "view" }, "primitive-file-exists"],
    ["create-ui", { app, module: "pot", surface: "zone" }, "can have only: template, unit"],
  ])("%s refuses %j", async (workflow, inputs, expected) => {
    expect(await workflowWorkspace().refusal(workflow, inputs)).toContain(expected);
  });

  const ADMIN = {
    "libs/shared/akan.config.ts": "export default {};\n",
    "libs/shared/srvkit/guards.ts": "export class Admin {}\n",
    "libs/other/akan.config.ts": "export default {};\n",
    "libs/other/srvkit/guards.ts": "export class Admin {}\n",
  };

  test.each(["apps/nursery", "libs/garden"])("Admin guards a new module once %s imports its lib", async (scope) => {
    const ws = workflowWorkspace({ ...ADMIN, [`${scope}/common/uses.ts`]: 'import "@libs/shared/common";\n' });
    await ws.run("create-module", { app, module: "order" });
    const signal = ws.read("apps/nursery/lib/order/order.signal.ts");
    expect(signal).toContain('import { Admin } from "@libs/shared/srvkit";');
    expect(signal).toContain("{ root: Admin, get: Admin, cru: Admin }");
    expect(signal).not.toContain("Public");
  });

  test("the Admin of a lib that the app does not use is not taken", async () => {
    const ws = workflowWorkspace(ADMIN);
    await ws.run("create-module", { app, module: "order" });
    expect(ws.read("apps/nursery/lib/order/order.signal.ts")).toContain("{ root: None, get: None, cru: None }");
  });
});

describe("a new module's guards", () => {
  const signalOf = async (guards: object, findings: string[] = []) => {
    const ws = workflowWorkspace();
    const report = await ws.run("create-module", { app, module: "order", label: "주문", ...guards });
    expect(codesOf({ diagnostics: await ws.findings() })).toEqual(findings);
    return { signal: ws.read("apps/nursery/lib/order/order.signal.ts"), codes: codesOf(report) };
  };

  test("guard covers reading too", async () => {
    const { signal, codes } = await signalOf({ guard: "Staff" });
    expect(signal).toContain('import { Staff } from "@libs/garden/srvkit";');
    expect(signal).toContain("{ root: Staff, get: Staff, cru: Staff }");
    expect(signal).not.toContain("Public");
    expect(codes).toEqual([]);
  });

  test("readGuard opens reading, with a list", async () => {
    const { signal, codes } = await signalOf({ guard: "Staff", readGuard: "Public" });
    expect(signal).toContain("{ root: Staff, get: Public, cru: Staff }");
    expect(signal).toContain("inPublic: init({ guards: [Public] })");
    expect(codes).toEqual([]);
  });

  test("public writing opens neither reading nor the full list", async () => {
    const { signal, codes } = await signalOf({ guard: "Public" }, ["guard-too-open"]);
    expect(signal).toContain("{ root: None, get: None, cru: Public }");
    expect(signal).not.toContain("inPublic");
    expect(codes).toEqual(["workflow-guard-default"]);
  });

  test("several make a list", async () => {
    const { signal, codes } = await signalOf({ guard: ["Public", "Staff"] });
    expect(signal).toContain("{ root: [Public, Staff], get: [Public, Staff], cru: [Public, Staff] }");
    expect(codes).toEqual([]);
  });

  test.each([
    ["Staff", "mutation(Boolean, {", "  await fetch.pay(orderId);"],
    ["Public", "mutation(cnst.Order, {", "this.setOrder(await fetch.pay(orderId));"],
  ])("a public mutation shows no more than reading by %s does", async (readGuard, endpoint, action) => {
    const ws = workflowWorkspace();
    await ws.run("create-module", { app, module: "order", guard: "Staff", readGuard });
    await ws.run("add-mutation", { app, module: "order", mutation: "pay", guard: "Public" });
    expect(ws.read("apps/nursery/lib/order/order.signal.ts")).toContain(endpoint);
    expect(ws.read("apps/nursery/lib/order/order.store.ts")).toContain(action);
  });

  test("an unknown one gets its near match", async () => {
    const refusal = await workflowWorkspace().refusal("create-module", { app, module: "order", readGuard: "Staf" });
    expect(refusal).toContain('Did you mean "Staff"?');
  });
});

describe("endpoints", () => {
  test.each([
    ["add-mutation", { app, module: "supplier", mutation: "suspend", guard: "Staff", label: "정지" }, []],
    ["add-mutation", { app, module: "watering", mutation: "stop", label: "중지" }, ["workflow-guard-closed"]],
    ["add-slice", { ...plant, slice: "inStock", guard: ["Staff"], label: "재고" }, []],
    ["add-slice", { app, module: "member", slice: "active", label: "활성" }, ["workflow-guard-closed"]],
  ])("%s %j", async (workflow, inputs, warnings) => {
    const ws = workflowWorkspace();
    const report = await ws.run(workflow, inputs);
    expect(report.diff).toMatchSnapshot();
    expect(codesOf(report).sort()).toEqual([...warnings, "workflow-logic-manual"]);
    expect(await ws.findings()).toEqual([]);
  });

  test.each(["mutation", "slice"])("add-%s creates a store that is absent", async (kind) => {
    const ws = workflowWorkspace({ [`${PLANT}/plant.store.ts`]: null });
    await ws.run(`add-${kind}`, { ...plant, [kind]: "wilted" });
    expect(ws.read(`${PLANT}/plant.store.ts`)).toMatch(/async (wilted|loadPlantWilted)\(/);
  });

  test("an endpoint's name is taken across an app and its libs, and not in a lib that it does not use", async () => {
    const ws = workflowWorkspace();
    const member = { app: "garden", module: "member" };
    await ws.run("add-mutation", { ...member, mutation: "enrol" });
    expect(await ws.refusal("add-mutation", { ...plant, mutation: "enrol" })).toContain(
      'garden:member already has "enrol"',
    );
    expect(await ws.refusal("add-mutation", { ...member, mutation: "startWatering" })).toContain("nursery:watering");

    ws.write("libs/shed/akan.config.ts", "export default {};\n");
    await ws.run("create-module", { app: "shed", module: "spade" });
    await ws.run("add-mutation", { app: "shed", module: "spade", mutation: "dig" });
    const { lines } = await ws.run("add-mutation", { ...plant, mutation: "dig" });
    expect(lines["plant.service.ts"]).toContain("+  async dig(plantId: string) {");
  });

  test.each(["removePlantPhoto", "plantListing", "setTagOnPlant"])("%s only looks generated", async (mutation) => {
    const { lines } = await workflowWorkspace().run("add-mutation", { ...plant, mutation });
    expect(lines["plant.service.ts"]).toContain(`+  async ${mutation}(plantId: string) {`);
  });

  test.each<[string, object, string]>([
    ["add-mutation", { mutation: "sell", guard: "Staf" }, 'Did you mean "Staff"?'],
    ["add-mutation", { mutation: "startWatering" }, 'nursery:watering already has "startWatering"'],
    ["add-mutation", { mutation: "removePlant" }, "the framework generates"],
    ...[
      "createSupplier",
      "supplierList",
      "plantInsightOnSale",
      "initPlantOnSale",
      "setPriceOnPlant",
      "getPlantInitOnSale",
      "loadPlantMany",
      "writeOnPlant",
      "transaction",
      "onInit",
      "createMember",
    ].map((mutation): [string, object, string] => ["add-mutation", { mutation }, "the framework generates"]),
    ["add-slice", { slice: "onSale" }, "primitive-signal-entry-exists"],
  ])("%s refuses %j", async (workflow, inputs, expected) => {
    expect(await workflowWorkspace().refusal(workflow, { ...plant, ...inputs })).toContain(expected);
  });
});

test("what the workflows write passes Biome's linter, formatter and import order", async () => {
  const folder = scratchFolder();
  const rules = { correctness: { noUnusedImports: "error", noUnusedFunctionParameters: "off" } };
  writeFileSync(
    join(folder, "biome.json"),
    JSON.stringify({
      formatter: { indentStyle: "space", lineWidth: 120 },
      linter: { rules },
    }),
  );
  const ws = workflowWorkspace();
  const steps: [string, object][] = [
    ["create-module", { app, module: "ox" }],
    ["create-module", { app, module: "deliveryRoutePlan" }],
    ["create-service", { app, service: "billing" }],
    ["add-mutation", { app, module: "billing", mutation: "charge" }],
    ["create-scalar", { app, scalar: "soil" }],
    ["add-field", { app, module: "soil", field: "acidity", type: "Float", surfaces: "template,unit" }],
    ["add-field", { ...plant, field: "soils", type: "[Soil]", surfaces: "template" }],
    ["add-field", { ...plant, field: "soil", type: "Soil", surfaces: "template" }],
    ["rename-field", { ...plant, field: "price", to: "won" }],
    ["remove-field", { app, module: "supplier", field: "name" }],
    ...["member", "ox"].flatMap((module): [string, object][] => [
      ["add-mutation", { app, module, mutation: `${module}Archive`, guard: "Staff" }],
      ["add-slice", { app, module, slice: "archived" }],
      ...["Date", "Boolean", "PlantStage", "LightSupplier", "String", "Int"].flatMap((type): [string, object][] => [
        ["add-field", { app, module, field: `extra${type}`, type, surfaces: "template,view,unit" }],
        ["add-enum-field", { app, module, field: `kindOf${type}`, values: "a,b", into: "object" }],
      ]),
    ]),
  ];
  for (const [at, [workflow, inputs]] of steps.entries()) {
    for (const { path } of (await ws.run(workflow, inputs)).changedFiles)
      writeFileSync(join(folder, `${at}-${path.split("/").at(-1)}`), ws.read(path));
  }
  const biome = join(PROJECT, "node_modules/.bin/biome");
  const sources = readdirSync(folder).filter((name) => name !== "biome.json");
  const { status, stdout, stderr } = spawnSync(biome, ["check", "--error-on-warnings", ...sources], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([status, stdout + stderr]).toEqual([0, expect.stringMatching(/^Checked \d{3} files/)]);
});
