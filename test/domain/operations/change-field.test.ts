import { PLANT } from "../../support/example";
import { codesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;
const ELSEWHERE = "apps/nursery/ui/Other.tsx";
const added = (lines: string[] = []) =>
  lines.filter((line) => line.startsWith("+")).map((line) => line.slice(1).trim());
const places = ({ diagnostics }) =>
  diagnostics.flatMap(({ path, line }) => (line ? [`${path.split("/").at(-1)}:${line}`] : []));

describe("change-field", () => {
  test.each([
    [{ type: "Float" }, "field(Float, { min: 0, default: 0 }), // won"],
    [{ type: "String" }, 'field(String, { min: 0, default: "0" }), // won'],
    [{ type: "Map<Int>", dropDefault: true }, "field(Map, { min: 0, of: Int }), // won"],
    [{ default: 5, optional: true }, "field(Int, { min: 0, default: 5 }).optional(), // won"],
    [{ secret: true }, "field.secret(Int, { min: 0, default: 0 }), // won"],
  ])("%j changes only that", async (inputs, expected) => {
    const ws = workflowWorkspace({
      [CONSTANT]: (text) => text.replace("{ default: 0 }),", "{ min: 0, default: 0 }), // won"),
    });
    const { lines } = await ws.run("change-field", { ...plant, field: "price", ...inputs });
    expect(added(lines["plant.constant.ts"]).at(-1)).toBe(`price: ${expected}`);
    expect(lines["plant.dictionary.ts"]).toBeUndefined();
  });

  test.each([
    [{ type: "Int" }, { type: "Date", optional: true }],
    [{ type: "String" }, { type: "[String]" }],
    [{ type: "enum", values: "a,b" }, { type: "Boolean" }],
    [{ type: "String" }, { type: "enum", values: "a,b" }],
    [{ type: "supplier" }, { type: "ID", ref: "supplier" }],
    [{ type: "Pot" }, { type: "Pot", optional: true }],
  ])("from %j to %j gives what adding it so would have, in its place", async (before, after) => {
    const extra = { ...plant, field: "extra", surfaces: "template,view" };
    const [changed, fresh] = [workflowWorkspace(), workflowWorkspace()];
    await changed.run("add-field", { ...extra, ...before });
    await fresh.run("add-field", { ...extra, ...after });
    for (const ws of [changed, fresh]) await ws.run("add-field", { ...extra, field: "last", type: "String" });
    expect(places(await changed.run("change-field", { ...plant, field: "extra", ...after }))).toEqual([]);
    expect(changed.snapshot()).toEqual(fresh.snapshot());
  });

  test("lists a control that was changed by hand, and code that was written for the old type", async () => {
    const ws = workflowWorkspace({
      [`${PLANT}/Plant.Template.tsx`]: (text) => text.replace("<Field.Number", "$& min={1}"),
      [ELSEWHERE]: "export const a = (p: cnst.Plant) => p.price * 2;\n",
    });
    const report = await ws.run("change-field", { ...plant, field: "price", type: "String" });
    expect(report.lines["Plant.Template.tsx"]).toBeUndefined();
    expect(places(report)).toEqual(expect.arrayContaining(["Plant.Template.tsx:19", "Other.tsx:1"]));
  });

  test("changes a label in the given language only", async () => {
    const report = await workflowWorkspace().run("change-field", { ...plant, field: "price", label: "판매가" });
    expect(Object.values(report.lines).flatMap(added)).toEqual([
      'price: t(["Price", "판매가"]).desc(["Selling price in won", "원 단위 판매 가격"]),',
    ]);
    expect(report.diagnostics).toEqual([]);
  });

  test("adds and drops surfaces and the Light class, and shows nothing twice", async () => {
    const ws = workflowWorkspace();
    const before = ws.snapshot();
    const { lines } = await ws.run("change-field", { ...plant, field: "price", surfaces: "template,unit" });
    expect(Object.keys(lines).sort()).toEqual(["Plant.Unit.tsx", "plant.constant.ts"]);
    await ws.run("change-field", { ...plant, field: "price", dropSurfaces: "unit", includeInLight: false });
    expect(ws.snapshot()).toEqual(before);
  });

  test("lists the client's uses of a field that it no longer gets", async () => {
    const ws = workflowWorkspace();
    const light = await ws.run("change-field", { ...plant, field: "name", includeInLight: false });
    expect(places(light)).toContain("Plant.Unit.tsx:11");
    const hidden = await ws.run("change-field", { ...plant, field: "price", hidden: true });
    expect(places(hidden)).toEqual(["Plant.Template.tsx:22", "Plant.Template.tsx:23"]);
    await ws.run("change-field", { ...plant, field: "price", hidden: false });
    expect(ws.read(CONSTANT)).toContain("price: field(Int");
  });

  test("says that a field which is no longer optional needs values", async () => {
    const report = await workflowWorkspace().run("change-field", { ...plant, field: "supplier", optional: false });
    expect(added(report.lines["plant.constant.ts"])).toEqual(["supplier: field(LightSupplier),"]);
    expect(codesOf(report)).toContain("workflow-migration-needed");
  });

  test.each([
    [{ field: "price" }, "Name what is to change"],
    [{ field: "price", type: "Date" }, "does not fit its new type"],
    [{ field: "price", default: "x" }, "workflow-default-value-invalid"],
    [{ field: "price", default: 1, dropDefault: true }, "not both"],
    [{ field: "name", secret: true }, "in the Light class"],
    [{ field: "price", hidden: true, secret: true }, "not both"],
    [{ field: "stage", surfaces: "template" }, "an Object field gets no control"],
    [{ field: "stage", values: "a" }, 'go with "type"'],
  ])("refuses %j", async (inputs, expected) => {
    expect(await workflowWorkspace().refusal("change-field", { ...plant, ...inputs })).toContain(expected);
  });
});

describe("add-enum-value", () => {
  const stage = { ...plant, field: "stage" };

  test("adds the value and its label, and lists a table of the values", async () => {
    const ws = workflowWorkspace({ [ELSEWHERE]: "const a = { seedling: 1 };\nconst b = { seedling: 1, ready: 2 };\n" });
    const report = await ws.run("add-enum-value", { ...stage, value: "sold-out", label: { ko: "품절" } });
    expect(Object.values(report.lines).flatMap(added)).toEqual([
      'export class PlantStage extends enumOf("plantStage", ["seedling", "ready", "sold-out"] as const) {}',
      '"sold-out": t(["Sold Out", "품절"]),',
    ]);
    expect(places(report)).toEqual(["Other.tsx:2"]);
    expect(await ws.refusal("add-enum-value", { ...stage, value: "sold-out" })).toContain(
      "primitive-enum-value-exists",
    );
  });

  test("labels it in an enum that spreads this one", async () => {
    const ws = workflowWorkspace({
      [CONSTANT]: (text) =>
        `${text}\nexport class Wide extends enumOf("wide", [...PlantStage.values, "dead"] as const) {}\n`,
    });
    expect(await ws.refusal("add-enum-value", { ...stage, value: "dead" })).toContain('Wide already has "dead"');
    await ws.run("add-enum-value", { ...stage, value: "sold", label: "판매됨" });
    expect(ws.read(`${PLANT}/plant.dictionary.ts`).match(/sold: t/g)).toHaveLength(2);
  });

  test("keeps an enum of numbers one", async () => {
    const ws = workflowWorkspace({ [CONSTANT]: (text) => text.replace('"seedling", "ready"', "1, 2") });
    expect(await ws.refusal("add-enum-value", { ...stage, value: "x" })).toContain("holds numbers");
    expect(await ws.refusal("rename-enum-value", { ...stage, value: "1", to: "3" })).toContain("holds numbers");
    await ws.run("add-enum-value", { ...stage, value: "3" });
    expect(ws.read(CONSTANT)).toContain("[1, 2, 3]");
  });
});

test.each([
  ["rename-field", { field: "name", to: "code" }, "Name"],
  ["rename-enum-value", { field: "stage", value: "ready", to: "code" }, "Ready"],
])("%s takes a label, and names one that has gone stale", async (workflow, inputs, old) => {
  const ws = workflowWorkspace();
  const staleIn = ({ diagnostics }) => diagnostics.filter(({ code }) => code === "workflow-label-stale");
  expect(staleIn(await ws.plan(workflow, { ...plant, ...inputs }))).toMatchObject([
    { message: expect.stringContaining(`still "${old}"`) },
  ]);
  expect(staleIn(await ws.run(workflow, { ...plant, ...inputs, label: { en: "Code", ko: "코드" } }))).toEqual([]);
  expect(ws.read(`${PLANT}/plant.dictionary.ts`)).toContain('code: t(["Code", "코드"])');
});

test.each([
  [{}, ["Other.tsx:1"]],
  [{ optional: true }, []],
  [{ default: 1 }, []],
])("add-field %j lists the code that creates the model only if that now lacks a value", async (inputs, expected) => {
  const ws = workflowWorkspace({ [ELSEWHERE]: 'fetch.createPlant({ name: "a" });\n' });
  expect(places(await ws.run("add-field", { ...plant, field: "extra", type: "Int", ...inputs }))).toEqual(expected);
});
