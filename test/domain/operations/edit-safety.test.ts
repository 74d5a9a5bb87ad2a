import { parseSync } from "oxc-parser";
import { Draft } from "../../../src/domain/editing/draft";
import { type Overrides, PLANT } from "../../support/example";
import { codesOf, height, plant, workflowWorkspace } from "../../support/workflow-workspace";

const app = "nursery";
const CONSTANT = `${PLANT}/plant.constant.ts`;
const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const TEMPLATE = `${PLANT}/Plant.Template.tsx`;
const SUPPLIER_SIGNAL = "apps/nursery/lib/supplier/supplier.signal.ts";

describe("pruning imports", () => {
  const A = 'import { a } from "a";\n';
  const B = 'import { b } from "b";\n';
  test.each([
    [
      `${A}\ndeclare module "x" {\n  export const y: 1;\n}\n`,
      'export {};\n\ndeclare module "x" {\n  export const y: 1;\n}\n',
    ],
    [`${A}${B}declare global {}\n`, "export {};\ndeclare global {}\n"],
    [`${A}const local = 1;\n`, "export {};\nconst local = 1;\n"],
    [`${A}export const own = 1;\n`, "export const own = 1;\n"],
    [`/** @jsx a */\n/** @jsxFrag b.Fragment */\n${A}${B}export default <></>;\n`],
    [`${A}${B}/** See {@link a.b}.\n * @throws {b} always */\nexport default 1;\n`],
    [`// @ts-expect-error\n${A}${B}b();\n`, `${B}b();\n`],
    [`\uFEFF// @ts-ignore: untyped\r\n${A}${B}b();\n`, `\uFEFF${B}b();\n`],
    [`// Why\n// biome-ignore lint/plugin: x\n/* eslint-disable-next-line */\n${A}${B}b();\n`, `// Why\n${B}b();\n`],
    [`// @ts-expect-error\n// It has no types.\n${A}${B}b();\n`, `${B}b();\n`],
    [`// @ts-ignore\r\n\r\n${A}${B}b();\n`, `${B}b();\n`],
    [`// @ts-ignore\n${B}// Why\n${A}b();\n`, `// @ts-ignore\n${B}// Why\nb();\n`],
    [`// biome-ignore-all lint/plugin: x\n${A}${B}b();\n`, `// biome-ignore-all lint/plugin: x\n${B}b();\n`],
    [`import { a } from "a"; // eslint-disable-line\n${B}b();\n`, `${B}b();\n`],
    [`// biome-ignore lint/correctness/noUnusedImports: kept\n${A}${B}b();\n`],
    ['// @ts-expect-error\nimport { absent, b } from "b";\nb();\n'],
  ])("%j", async (code, expected = code) => {
    const path = "apps/nursery/common/helper.tsx";
    const ws = workflowWorkspace({ [path]: code });
    await (await ws.use("repairs")).imports(app);
    expect(ws.read(path)).toBe(expected);
  });

  test("keeps the JSX factory that tsconfig.json names", async () => {
    const [path, code] = ["apps/nursery/common/helper.tsx", `${A}export default <p />;\n`];
    const ws = workflowWorkspace({ [path]: code, "tsconfig.json": '{ "compilerOptions": { "jsxFactory": "a.h" } }' });
    await (await ws.use("repairs")).imports(app);
    expect(ws.read(path)).toBe(code);
  });
});

describe("a suppression stays with its line", () => {
  test("when an import goes in front of it", async () => {
    const ws = workflowWorkspace({ [CONSTANT]: (text) => `// @ts-ignore\n${text}` });
    await ws.run("add-field", { ...height, type: "MemberRole" });
    expect(ws.read(CONSTANT)).toMatch(/^import \{ cnst as garden .*\n\/\/ @ts-ignore\nimport \{ enumOf/);
  });

  test("when a field and its import are removed", async () => {
    const ws = workflowWorkspace({
      [CONSTANT]: (text) => text.replace(/^(?=import \{ Pot| {2}pot:)/gm, "// @ts-expect-error\n"),
    });
    await ws.run("remove-field", { ...plant, field: "pot" });
    expect(ws.read(CONSTANT)).not.toMatch(/Pot|ts-expect/);
  });
});

describe("a new name that meets an old one", () => {
  test.each([
    ["const Float = 1;", "Float", "Float as Float2", "field(Float2)"],
    ["function Float() {}", "Float", "Float as Float2", "field(Float2)"],
    ["type ID = string;", "ID", "ID as ID2", "field(ID2)"],
    ['import { Float } from "./units";', "Float", "Float as Float2", "field(Float2)"],
    ["const garden = 1;", "MemberRole", "cnst as garden2", "field(garden2.MemberRole)"],
    ["class Date {}", "Date", "", "field(globalThis.Date)"],
    ["export abstract class Date {}", "Date", "", "field(globalThis.Date)"],
    ["const { Map } = globalThis.lib;", "Map<Int>", "", "field(globalThis.Map, { of: Int })"],
  ])("%s", async (line, type, binding, declaration) => {
    const ws = workflowWorkspace({ [CONSTANT]: (text) => `${line}\n${text}` });
    await ws.run("add-field", { ...height, type });
    expect(ws.read(CONSTANT)).toContain(binding);
    expect(ws.read(CONSTANT)).toContain(`height: ${declaration},`);
  });

  test("in a component", async () => {
    const code = "export const General = ({ l, plantForm }: Props) => {\n  return <div title={st}>{l}</div>;\n};\n";
    const ws = workflowWorkspace({ [TEMPLATE]: `const st = "";\n${code}` });
    await ws.run("add-field", { ...height, surfaces: "template" });
    expect(ws.read(TEMPLATE)).toContain('label={l2("plant.height")} value={plantForm2.height} onChange={st2.do.');
    expect(parseSync(TEMPLATE, ws.read(TEMPLATE), { showSemanticErrors: true }).errors).toEqual([]);
  });

  test("in a barrel that we generate", async () => {
    const ws = workflowWorkspace({
      "apps/nursery/lib/_zone/zone.service.ts": "export class ZoneService {}\n",
      "apps/nursery/lib/_zone/Zone.Zone.tsx": "export {};\n",
    });
    await (await ws.use("repairs")).generated();
    expect(ws.read("apps/nursery/lib/_zone/index.ts")).toContain("export const Zone = { Zone: ZonePart };");
  });

  test.each<[string, object, string]>([
    ...["zone", "view", "unit", "util", "template"].map((module): [string, object, string] => [
      "create-module",
      { module },
      "twice",
    ]),
    ["create-module", { module: "root" }, "cannot name a module"],
    ["create-service", { service: "garden" }, "cannot name a module"],
    ["create-module", { module: "plantFilter" }, "beside nursery:plant"],
    ["create-scalar", { scalar: "agentTurn" }, "the framework"],
    ["create-service", { service: "agent" }, "the framework"],
    ["add-mutation", { ...plant, mutation: "ping" }, "the framework"],
    ["add-mutation", { ...plant, mutation: "runAgentTurn" }, "the framework"],
    ["create-scalar", { scalar: "memberRole" }, "garden:member declares it"],
    ["create-scalar", { app: "garden", scalar: "pot" }, "nursery:pot declares it"],
    ["create-module", { app: "garden", module: "plantStage" }, "nursery:plant declares it"],
  ])("%s %j is refused", async (workflow, inputs, expected) => {
    expect(await workflowWorkspace().refusal(workflow, { app, ...inputs })).toContain(expected);
  });

  test("two libs of one app cannot have one endpoint", async () => {
    const ws = workflowWorkspace({
      "libs/shed/akan.config.ts": "export default {};\n",
      "apps/nursery/common/uses.ts": 'import "@libs/shed/common";\n',
    });
    await ws.run("add-mutation", { app: "garden", module: "member", mutation: "dig" });
    await ws.run("create-service", { app: "shed", service: "spade" });
    expect(await ws.refusal("add-mutation", { app: "shed", module: "spade", mutation: "dig" })).toContain(
      "garden:member",
    );
  });

  test("an app's scalar or enum cannot redeclare one of a lib that it uses", async () => {
    const ws = workflowWorkspace({ "libs/shed/akan.config.ts": "export default {};\n" });
    await ws.run("create-scalar", { app: "garden", scalar: "plantSize" });
    await ws.run("create-scalar", { app: "shed", scalar: "soil" });
    expect(await ws.refusal("create-scalar", { app, scalar: "plantSize" })).toContain("would not boot");
    expect(await ws.refusal("add-enum-field", { ...plant, field: "size", values: "s" })).toContain("would not boot");
    expect((await ws.run("create-scalar", { app, scalar: "soil" })).status).toBe("passed");
  });
});

describe("a relation's picker", () => {
  const closed = (slices = ""): Overrides => ({
    [SUPPLIER_SIGNAL]: (text) =>
      text.replace("root: Staff", "root: None").replace("  () => ({}),", `  (init) => ({${slices}}),`),
  });
  const picker = { ...height, type: "ID", ref: "supplier", label: "공급처", surfaces: "template" };

  test("takes a slice that the form's users may call", async () => {
    const slices =
      'a: init({ guards: [Boss] }), b: init({ guards: [Staff] }).param("x", ID), c: init({ guards: [Staff] })';
    const report = await workflowWorkspace(closed(slices)).run("add-field", picker);
    expect(report.diff).toContain("slice={fetch.slice.supplierC}");
    expect(codesOf(report)).toEqual([]);
  });

  test("names the step that opens one, where there is none", async () => {
    const { diagnostics } = await workflowWorkspace(closed()).run("add-field", picker);
    expect(diagnostics).toMatchObject([
      { code: "workflow-picker-closed", message: expect.stringContaining("--slice toPick --all --guard Staff") },
    ]);
  });
});

describe("labels", () => {
  test("no translation is guessed, and each text that stands in is named", async () => {
    const inputs = { ...plant, field: "order", type: "Int", description: "Its place in the list" };
    const { diff, diagnostics } = await workflowWorkspace().run("add-field", inputs);
    expect(diff).toContain('order: t(["Order", "Order"])');
    expect(diagnostics[0].message).toMatch(/of: order, order\.desc\.$/);
  });

  test("a repaired dictionary has every stage", async () => {
    const ws = workflowWorkspace({ [DICTIONARY]: null });
    await (await ws.use("repairs")).moduleShape({ ...plant, write: true });
    expect(
      ws
        .read(DICTIONARY)
        .match(/(?<=^ {2}\.)\w+/gm)
        ?.join(" "),
    ).toBe("of model insight query enum slice endpoint error translate");
    expect(ws.read(DICTIONARY)).toMatch(/seedling: .*onSale: .*ripen: .*plantId: /s);
  });
});

test("scalars are shown by their Unit", async () => {
  const ws = workflowWorkspace();
  await ws.run("create-ui", { app, module: "pot", surface: "unit" });
  await ws.run("add-field", { ...plant, field: "spares", type: "[Pot]", surfaces: "view" });
  await ws.run("add-field", { ...plant, field: "next", type: "Pot", optional: true, surfaces: "view" });
  const view = ws.read(`${PLANT}/Plant.View.tsx`);
  expect(view).toMatch(/plant\.spares\.map\(\(item, idx\) => \(\s+<Pot\.Unit\.Label key=\{idx\} pot=\{item\} \/>/);
  expect(view).toContain("{plant.next ? <Pot.Unit.Label pot={plant.next} /> : null}");
});

test("the app is inferred where the module is unique, and asked for where it is not", async () => {
  const ws = workflowWorkspace();
  expect((await ws.plan("add-field", { ...height, app: undefined })).inputs.app).toBe(app);
  expect(await ws.refusal("add-field", { ...height, app: undefined, module: "member" })).toContain('the input "app"');
});

describe("a workspace from before 3.0", () => {
  const early = (text: string) => text.replaceAll('"akanjs/', '"@akanjs/');
  const EARLY: Overrides = {
    "package.json": "{}",
    "apps/nursery/akan.config.ts": 'import type { AppConfig } from "@akanjs/config";\nexport default {};\n',
    "apps/nursery/app/page.tsx": "export {};\n",
    "apps/nursery/lib/supplier/supplier.store.ts": null,
    [CONSTANT]: early,
    [DICTIONARY]: early,
  };

  test("doctor says so once, and advises nothing that would refuse", async () => {
    const ws = workflowWorkspace(EARLY);
    const report = await (await ws.use("doctor")).execute();
    expect(codesOf(report)).toEqual(["workspace-predates-3", "module-shape-invalid"]);
    expect(JSON.stringify(report)).not.toMatch(/repair (generated|module-shape)/);
    expect(await (await ws.use("repairs")).fixAll()).toMatchObject({ status: "passed", changedFiles: [] });
  });

  test.each<[string, object, Overrides]>([
    ["create-module", { module: "order" }, EARLY],
    ["create-scalar", { scalar: "soil" }, EARLY],
    ["create-service", { service: "billing" }, EARLY],
    ["create-ui", { module: "supplier", surface: "util" }, EARLY],
    ["create-module", { module: "order" }, { "package.json": '{ "dependencies": { "akanjs": "^2.4.0" } }' }],
  ])("%s refuses", async (workflow, inputs, files) => {
    expect(await workflowWorkspace(files).refusal(workflow, { app, ...inputs })).toContain("workspace-predates-3");
  });

  test("edits work, and a component that is absent is left to the user", async () => {
    const ws = workflowWorkspace({ ...EARLY, [`${PLANT}/Plant.View.tsx`]: null });
    const report = await ws.run("add-field", { ...height, type: "Float", label: "키", surfaces: "template,view" });
    expect(ws.read(CONSTANT)).toContain('import { enumOf, Float, Int } from "@akanjs/base";');
    expect(ws.read(TEMPLATE)).toContain("setHeightOnPlant");
    expect(codesOf(report)).toEqual(["primitive-view-component-manual"]);
  });
});

test("a lib may hold script/, but no migration", async () => {
  const ws = workflowWorkspace({ "libs/garden/script/seed.ts": "export {};\n" });
  expect(await ws.findings()).toEqual([]);
  ws.write("libs/garden/script/migration/202701010000_a.ts", "export {};\n");
  expect(await ws.findings()).toMatchObject([{ code: "lib-root-unknown-entry", path: "libs/garden/script/migration" }]);
});

describe("guards of every change", () => {
  test("an edit that leaves a file unparsable is refused", async () => {
    const draft = new Draft(await (await workflowWorkspace().use("projects")).open());
    expect(() => draft.edit(CONSTANT, [{ start: 0, end: 0, text: "const = ;" }])).toThrow(
      expect.objectContaining({ code: "workflow-post-apply-syntax-error", path: CONSTANT }),
    );
  });

  test.each([{ default: "made-up-Secret-91c4e7" }, { label: { ko: "x made-up-Secret-91c4e7" } }])(
    "a secret in an input is refused, planned or applied at once: %j",
    async (own) => {
      const ws = workflowWorkspace({ ".env": "DB_PASSWORD=made-up-Secret-91c4e7\n" });
      const [before, inputs] = [ws.snapshot(), { ...height, type: "String", ...own }];
      expect(await ws.refusal("add-field", inputs)).toContain("An input holds a secret");
      expect((await (await ws.use("apply")).direct("add-field", inputs)).status).toBe("failed");
      expect(ws.snapshot()).toEqual(before);
    },
  );
});

test("a guard is found behind a linked folder, and not among installed packages", async () => {
  const guard = (name: string) => `export class ${name} {}\n`;
  const ws = workflowWorkspace({
    "vendor/guards/index.ts": guard("Owner"),
    "libs/garden/srvkit/node_modules/other/index.ts": guard("Stranger"),
  });
  ws.fs.symlinkSync("../../../vendor/guards", "/ws/libs/garden/srvkit/linked");
  expect((await ws.plan("add-mutation", { ...plant, mutation: "sell", guard: "Owner" })).status).toBe("passed");
  expect(await ws.refusal("add-mutation", { ...plant, mutation: "sell", guard: "Stranger" })).toContain("no guard");
});

test("the default of an enum that only spreads numbers is a number", async () => {
  const enums = `export class Few extends enumOf("few", [1, 2] as const) {}
export class All extends enumOf("all", [...Few.values] as const) {}
export class PlantStage`;
  const ws = workflowWorkspace({ [CONSTANT]: (text) => text.replace("export class PlantStage", enums) });
  await ws.run("add-field", { ...height, type: "All", default: "2" });
  expect(ws.read(CONSTANT)).toContain("height: field(All, { default: 2 }),");
});
