import { PLANT } from "../../support/example";
import { migrationRunner } from "../../support/migration-runner";
import { codesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const FOLDER = "apps/nursery/script/migration";
const onRelease = (release = "3.1.1", more = {}) =>
  workflowWorkspace({ "package.json": (text) => text.replace("3.0.0", release), ...more });
const migrationsOf = (ws) =>
  Object.keys(ws.snapshot())
    .filter((path) => path.includes("/script/migration/"))
    .sort();

/** Runs the one migration twice. The second run must write nothing. */
async function migrated(ws, docs) {
  const paths = migrationsOf(ws);
  expect(paths).toHaveLength(1);
  const runner = migrationRunner(ws.read(paths[0]), docs);
  const first = await runner.run();
  const after = structuredClone(runner.docs());
  expect(await runner.run()).toMatchObject({ writes: 0, problems: first.problems });
  expect(runner.docs()).toEqual(after);
  return { ...first, docs: runner.docs() };
}

test("a renamed field moves once", async () => {
  const ws = onRelease();
  const report = await ws.run("rename-field", { ...plant, field: "price", to: "cost" });
  expect(migrationsOf(ws)).toEqual([
    expect.stringMatching(/^apps\/nursery\/script\/migration\/\d{12}_renamePlantPriceToCost\.ts$/),
  ]);
  expect(codesOf(report)).toContain("workflow-migration-written");
  expect(await migrated(ws, { plant: [{ price: 0, name: "a" }, { price: null }, { cost: 5 }] })).toEqual({
    summary: { plant: 2 },
    writes: 2,
    problems: [],
    docs: { plant: [{ cost: 0, name: "a" }, { cost: null }, { cost: 5 }] },
  });
  expect((await ws.findings()).map(({ code }) => code)).toEqual(["agent-guide-stale"]);
});

test("a scalar's field moves inside each holder, in lists, maps and other scalars, past the first page", async () => {
  const ws = onRelease();
  await ws.run("batch", {
    app: "nursery",
    steps: [
      { workflow: "create-scalar", inputs: { scalar: "tray", fields: [{ field: "pots", type: "[Pot]" }] } },
      { workflow: "add-field", inputs: { module: "supplier", field: "trays", type: "Map<Tray>" } },
      { workflow: "rename-field", inputs: { module: "pot", field: "diameter", to: "width" } },
    ],
  });
  const docsWith = (key: string) => ({
    plant: [...Array(600).fill({ pot: { [key]: 1 }, diameter: 2 }), { pot: null }, {}],
    supplier: [{ trays: { a: { pots: [{ [key]: 3 }, { [key]: 4 }] }, b: { pots: [] } } }],
  });
  expect(await migrated(ws, docsWith("diameter"))).toEqual({
    summary: { plant: 600, supplier: 1 },
    writes: 601,
    problems: [],
    docs: docsWith("width"),
  });
});

test("a lib's field gets a migration in each app that uses the lib", async () => {
  const ws = onRelease("3.2.0", {
    "apps/kiosk/akan.config.ts": "export default {};\n",
    "apps/kiosk/common/a.ts": 'export * from "@libs/garden/common";\n',
    "apps/lone/akan.config.ts": "export default {};\n",
  });
  await ws.run("rename-field", { app: "garden", module: "member", field: "nickname", to: "alias" });
  expect(migrationsOf(ws).map((path) => path.split("/")[1])).toEqual(["kiosk", "nursery"]);
});

test("an enum's value changes in every field that holds the enum", async () => {
  const ws = onRelease();
  await ws.run("add-field", { ...plant, field: "history", type: "[PlantStage]" });
  await ws.run("rename-enum-value", { ...plant, field: "stage", value: "ready", to: "it's `${on}`" });
  const docsWith = (value: string) => ({
    plant: [{ stage: value, name: "ready" }, { stage: "seedling", history: ["seedling", value] }, { history: null }],
  });
  expect(await migrated(ws, docsWith("ready"))).toMatchObject({
    writes: 2,
    problems: [],
    docs: docsWith("it's `${on}`"),
  });
});

test.each([
  ["Int", "String", [1, "a", null], ["1", "a", null], 0],
  ["String", "Int", [" 12", "1.5", "", "9007199254740993"], [12, "1.5", "", "9007199254740993"], 3],
  ["Float", "Int", [2, 2.5], [2, 2.5], 1],
  ["String", "Boolean", ["true", "no"], [true, "no"], 1],
  ["String", "[Float]", ["1.5", null, "x"], [[1.5], null, "x"], 1],
  ["[String]", "String", [["a"], [], ["a", "b"]], ["a", null, ["a", "b"]], 1],
  ["String", "Date", ["1970-01-02", "soon"], [86_400_000, "soon"], 1],
  ["Date", "String", [0], ["1970-01-01T00:00:00.000Z"], 0],
  ["String", "PlantStage", ["ready", "gone"], ["ready", "gone"], 1],
  ["Map<Int>", "Map<String>", [{ a: 1 }], [{ a: "1" }], 0],
])("%s becomes %s, and what would lose something stays and is counted", async (from, type, before, after, left) => {
  const ws = onRelease();
  await ws.run("add-field", { ...plant, field: "extra", type: from });
  await ws.run("change-field", { ...plant, field: "extra", type });
  expect(await migrated(ws, { plant: before.map((extra) => ({ extra })) })).toMatchObject({
    docs: { plant: after.map((extra) => ({ extra })) },
    problems: left ? [`${left} rows of plant are not migrated`] : [],
  });
});

test.each([
  [{ field: "price", type: "Float" }, []],
  [{ field: "stage", type: "String" }, []],
  [{ field: "supplier", type: "ID", ref: "supplier" }, []],
  [{ field: "name", type: "Pot" }, ["workflow-migration-needed"]],
  [{ field: "supplier", type: "ID", ref: "member" }, ["workflow-migration-needed"]],
])("change-field %j writes none", async (inputs, codes) => {
  const ws = onRelease();
  const report = await ws.run("change-field", { ...plant, ...inputs });
  expect(codesOf(report).filter((code) => code.includes("migration"))).toEqual(codes);
  expect(migrationsOf(ws)).toEqual([]);
});

test("a removal drops data only when asked", async () => {
  const ws = onRelease();
  const kept = await ws.run("remove-field", { ...plant, field: "supplier" });
  expect(kept.diagnostics.at(-1).message).toContain('"dropData"');
  expect(migrationsOf(ws)).toEqual([]);
  await ws.run("remove-field", { ...plant, field: "price", dropData: true });
  expect((await migrated(ws, { plant: [{ price: 1, supplier: "a" }] })).docs).toEqual({ plant: [{ supplier: "a" }] });
});

test("an older release gets the note", async () => {
  const ws = onRelease("3.1.0");
  expect(codesOf(await ws.run("remove-field", { ...plant, field: "price", dropData: true }))).toEqual([
    "workflow-migration-needed",
  ]);
  expect(migrationsOf(ws)).toEqual([]);
});

test("a computed field has no data to move", async () => {
  const ws = onRelease("3.1.1", {
    [`${PLANT}/plant.constant.ts`]: (text) =>
      text.replace("LightPlant, (resolve) => ({}))", "LightPlant, (resolve) => ({ age: resolve(Int) }))"),
  });
  expect(codesOf(await ws.run("rename-field", { ...plant, field: "age", to: "days" }))).toEqual([]);
});

test("migrations keep their order, and a later rename leaves the earlier ones alone", async () => {
  const ws = onRelease();
  const rename = (field: string, to: string) => ({ workflow: "rename-field", inputs: { ...plant, field, to } });
  const report = await ws.run("batch", { steps: [rename("price", "worth"), rename("worth", "cost")] });
  expect(codesOf(report)).not.toContain("workflow-usage-unproven");
  let docs = { plant: [{ price: 1 }] };
  for (const path of migrationsOf(ws)) {
    const runner = migrationRunner(ws.read(path), docs);
    await runner.run();
    docs = runner.docs();
  }
  expect(docs).toEqual({ plant: [{ cost: 1 }] });
});

test("a plan that is applied later is not stale, and its migration is dated after those that came meanwhile", async () => {
  const ws = onRelease();
  const { planPath } = await ws.plan("rename-field", { ...plant, field: "price", to: "cost" });
  ws.write(`${FOLDER}/209912312359_other.ts`, "export default {};\n");
  expect(await ws.apply(planPath)).toMatchObject({ status: "passed" });
  expect(migrationsOf(ws)[1]).toBe(`${FOLDER}/210001010000_renamePlantPriceToCost.ts`);
});
