import { expectBiomeAccepts } from "../../support/biome";
import { PLANT } from "../../support/example";
import { codesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const ELSEWHERE = "apps/nursery/ui/Other.tsx";
const added = (lines: string[]) => lines.filter((line) => line.startsWith("+")).map((line) => line.slice(1).trim());
const IMPORTS = `"use client";
import { type cnst, fetch, st, usePage } from "@apps/nursery/client";
const { l } = usePage();\n`;

describe("rename-key", () => {
  test("renames a slice and each name that is derived from it", async () => {
    const code = `${IMPORTS}fetch.initPlantOnSale().then(({ plantInitOnSale: a }) => a);
fetch.plantListOnSale(); fetch.slice.plantOnSale; st.use.plantListOnSale(); st.do.setPageOfPlantOnSale(1);
st.do.setPlantListOnSale([]); l("plant.signal.plantListOnSale.desc");\n`;
    const ws = workflowWorkspace({ [ELSEWHERE]: code });
    const report = await ws.run("rename-key", { ...plant, slice: "onSale", to: "inShop" });
    expect(ws.read(ELSEWHERE)).toBe(code.replaceAll("OnSale", "InShop"));
    expect(added(report.lines["plant.dictionary.ts"])[0]).toMatch(/^inShop: fn\(\["On Sale"/);
    expect(added(report.lines["plant.signal.ts"])[0]).toMatch(/^inShop: init/);
    expect(codesOf(report)).not.toContain("workflow-usage-unproven");
    expect(await ws.findings()).toEqual([]);
  });

  test("renames a query, and leaves a use that could be another model's", async () => {
    const code =
      "(s: srv.PlantService, other) => [s.pickIdByStage(1), s.removeOneByStage(1),\nother.listByStage(1)];\n";
    const ws = workflowWorkspace({ [ELSEWHERE]: code });
    const report = await ws.run("rename-key", { ...plant, query: "byStage", to: "atStage" });
    expect(ws.read(ELSEWHERE)).toBe(code.replace(/(?<!list)ByStage/g, "AtStage"));
    expect(ws.read(`${PLANT}/plant.signal.ts`)).toContain('queryAtStage("ready")');
    expect(report.diagnostics.filter(({ path }) => path === ELSEWHERE)).toMatchObject([
      { code: "workflow-usage-unproven", line: 2 },
    ]);
  });

  test("renames an endpoint, and keeps the method and the action that share its name", async () => {
    const ws = workflowWorkspace();
    const report = await ws.run("rename-key", { ...plant, endpoint: "ripen", to: "release" });
    expect(Object.keys(report.lines).sort()).toEqual(["plant.dictionary.ts", "plant.signal.ts", "plant.store.ts"]);
    expect(added(report.lines["plant.store.ts"])).toEqual(["const plant = await fetch.release(plantId);"]);
    expect(codesOf(report)).toContain("workflow-endpoint-renamed");
    expect(codesOf(await ws.apply(report.plan.planPath))).toEqual(["workflow-already-applied"]);
  });

  test("renames a subscription", async () => {
    const ws = workflowWorkspace({
      [`${PLANT}/plant.signal.ts`]: (text) =>
        text.replace("{ mutation }) => ({", "{ mutation, pubsub }) => ({\n  sold: pubsub(cnst.Plant).exec(() => {}),"),
      [ELSEWHERE]: "fetch.subscribeSold();\n",
    });
    await ws.run("rename-key", { ...plant, endpoint: "sold", to: "gone" });
    expect(ws.read(ELSEWHERE)).toBe("fetch.subscribeGone();\n");
  });

  test.each([
    [{ to: "a" }, "source-invalid"],
    [{ slice: "onSale", query: "byStage", to: "a" }, "source-invalid"],
    [{ slice: "onSail", to: "a" }, "source-missing"],
    [{ slice: "onSale", to: "In Shop" }, "name-invalid"],
    [{ slice: "onSale", to: "onSale" }, "name-same"],
    [{ slice: "onSale", to: "loading" }, "exists"],
    [{ query: "byStage", to: "any" }, "exists"],
    [{ query: "byStage", to: "plant" }, "exists"],
    [{ endpoint: "ripen", to: "createSupplier" }, "exists"],
    [{ endpoint: "ripen", to: "ping" }, "exists"],
  ])("refuses %j", async (inputs, code) => {
    expect(await workflowWorkspace().refusal("rename-key", { ...plant, ...inputs })).toContain(`rename-key-${code}:`);
  });
});

describe("rename-enum-value", () => {
  const stage = { ...plant, field: "stage" };

  test("renames the value, its label, the default and the strings that are that value", async () => {
    const ws = workflowWorkspace({ [ELSEWHERE]: '(p: cnst.Plant) => p.name === "seedling";\n' });
    const report = await ws.run("rename-enum-value", { ...stage, value: "seedling", to: "young" });
    expect(Object.values(report.lines).flatMap(added).sort()).toEqual([
      'export class PlantStage extends enumOf("plantStage", ["young", "ready"] as const) {}',
      'if (this.stage !== "young") throw new Err("plant.error.alreadyReady");',
      'return await this.plantService.countByStage("young");',
      'stage: field(PlantStage, { default: "young" }),',
      'young: t(["Seedling", "모종"]).desc(["Still growing", "아직 자라는 중"]),',
    ]);
  });

  test("takes the enum's class for the field", async () => {
    const ws = workflowWorkspace();
    await ws.run("rename-enum-value", { ...plant, field: "PlantStage", value: "ready", to: "grown" });
    expect(ws.read(`${PLANT}/plant.constant.ts`)).toContain('["seedling", "grown"]');
  });

  test("follows an enum that is imported through a barrel", async () => {
    const ws = workflowWorkspace({
      "apps/nursery/common/tone/tone.ts": 'export class Tone extends enumOf("tone", ["warm", "cool"] as const) {}\n',
      "apps/nursery/common/tone/index.ts": 'export * from "./tone";\n',
      [`${PLANT}/plant.constant.ts`]: (text) =>
        `import { Tone } from "../../common/tone";\n${text.replace("  pot:", '  tone: field(Tone, { default: "warm" }),\n$&')}`,
    });
    await ws.run("rename-enum-value", { ...plant, field: "tone", value: "warm", to: "hot" });
    expect(ws.read("apps/nursery/common/tone/tone.ts")).toContain('["hot", "cool"]');
    expect(ws.read(`${PLANT}/plant.constant.ts`)).toContain('default: "hot"');
  });

  test("keeps any text a text, in keys, members, attributes and label keys, and back again", async () => {
    const code = `${IMPORTS}const tones: Record<cnst.PlantStage["value"], number> = { seedling: 1, ready: 2 };
const Tag = (props: { stage: cnst.PlantStage["value"] }) => tones.ready + l("plantStage.ready.desc");
export const a = <Tag stage="ready" />;\n`;
    const ws = workflowWorkspace({ [ELSEWHERE]: code });
    await ws.run("rename-enum-value", { ...stage, value: "ready", to: 'on "sale"' });
    expect(ws.read(ELSEWHERE)).toBe(
      code
        .replace("ready: 2", `'on "sale"': 2`)
        .replace("tones.ready", `tones['on "sale"']`)
        .replace('"plantStage.ready.desc"', `'plantStage.on "sale".desc'`)
        .replace('stage="ready"', `stage={'on "sale"'}`),
    );
    expect(await ws.findings()).toEqual([]);
    await ws.run("rename-enum-value", { ...stage, value: 'on "sale"', to: "it's" });
    await ws.run("rename-enum-value", { ...stage, value: "it's", to: `"'` });
    await ws.run("rename-enum-value", { ...stage, value: `"'`, to: "ready" });
    expect(ws.read(ELSEWHERE)).toBe(code.replace("tones.ready", 'tones["ready"]').replace('e="ready"', 'e={"ready"}'));
  });

  test.each([
    [{ value: "redy", to: "a" }, 'Did you mean "ready"?'],
    [{ value: "ready", to: "seedling" }, "primitive-enum-value-exists"],
    [{ value: "ready", to: "__proto__" }, "workflow-input-invalid"],
    [{ field: "price", value: "ready", to: "a" }, "primitive-field-not-enum"],
  ])("refuses %j", async (inputs, expected) => {
    expect(await workflowWorkspace().refusal("rename-enum-value", { ...stage, ...inputs })).toContain(expected);
  });
});

test.each([
  ["rename-field", "field", "name", {}],
  ["rename-field", "field", "stage", {}],
  ["rename-enum-value", "value", "seedling", { field: "stage" }],
  ["rename-key", "query", "byStage", {}],
  ["rename-key", "slice", "onSale", {}],
])(
  "%s of the %s %s wraps the lines that it makes too long, and joins them again",
  async (workflow, key, name, more) => {
    const long = "waitingInTheGreenhouseUntilTheWholesaleBuyerComes";
    const ws = workflowWorkspace();
    const before = ws.read(`${PLANT}/plant.dictionary.ts`);
    const { changedFiles } = await ws.run(workflow, { ...plant, ...more, [key]: name, to: long });
    const sources = changedFiles.filter(({ path }) => path.endsWith(".ts"));
    expectBiomeAccepts(
      sources.map(({ path }) => [path, ws.read(path)]),
      ["format"],
    );
    await ws.run(workflow, { ...plant, ...more, [key]: long, to: name });
    expect(ws.read(`${PLANT}/plant.dictionary.ts`)).toBe(before);
  },
);

test("a rename wraps no text of a template or of JSX", async () => {
  const words = `see(one, two) && ${"more ".repeat(15)}`;
  const code = `export const a = (p: cnst.Plant) => \`
\${p.price} ${words}
\`;
export const B = (p: cnst.Plant) => (
  <p>
    ${words}{p.price}
  </p>
);\n`;
  const ws = workflowWorkspace({ [ELSEWHERE]: code });
  await ws.run("rename-field", { ...plant, field: "price", to: "priceForTheWholesaleBuyer" });
  expect(ws.read(ELSEWHERE)).toBe(code.replaceAll("price", "priceForTheWholesaleBuyer"));
});
