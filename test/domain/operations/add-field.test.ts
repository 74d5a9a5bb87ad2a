import { PLANT } from "../../support/example";
import { codesOf, height, linesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;
const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const example = workflowWorkspace();
const planned = async (inputs: object, workflow = "add-field") => {
  const { diff, diagnostics } = await example.plan(workflow, { ...plant, field: "x", ...inputs });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return linesOf(diff);
};
const added = (lines: string[]) => lines.filter((line) => line.startsWith("+")).map((line) => line.slice(1).trim());

describe("the declaration", () => {
  const base = (names: string) => `import { ${names} } from "akanjs/base";`;
  test.each<[object, ...string[]]>([
    [{ type: "string" }, "x: field(String),"],
    [{ type: "String", default: "" }, 'x: field(String, { default: "" }),'],
    [{ type: "String", default: "12" }, 'x: field(String, { default: "12" }),'],
    [{ type: "integer", default: "12" }, "x: field(Int, { default: 12 }),"],
    [{ type: "Int", default: 0, optional: "true" }, "x: field(Int, { default: 0 }).optional(),"],
    [{ type: "decimal", default: "-1.5" }, base("enumOf, Float, Int"), "x: field(Float, { default: -1.5 }),"],
    [{ type: "Boolean", default: false }, "x: field(Boolean, { default: false }),"],
    [{ type: "date", default: "now" }, base("dayjs, enumOf, Int"), "x: field(Date, { default: () => dayjs() }),"],
    [
      { type: "Date", default: "2028-02-29" },
      base("dayjs, enumOf, Int"),
      'x: field(Date, { default: () => dayjs("2028-02-29") }),',
    ],
    [{ type: "ID", ref: "member" }, base("enumOf, ID, Int"), 'x: field(ID, { ref: "member" }),'],
    [{ type: "Any", default: '{"a-b":[1]}' }, base("Any, enumOf, Int"), 'x: field(Any, { default: { "a-b": [1] } }),'],
    [{ type: "[String]", default: "a, b" }, 'x: field([String], { default: ["a", "b"] }),'],
    [{ type: "Int[][]", default: [[1], []] }, "x: field([[Int]], { default: [[1], []] }),"],
    [{ type: "Map<Int>", default: { a: 1 } }, 'x: field(Map, { of: Int, default: () => new Map([["a", 1]]) }),'],
    [{ type: "PlantStage", default: "ready" }, 'x: field(PlantStage, { default: "ready" }),'],
    [{ type: "[pot]" }, "x: field([Pot]),"],
    [{ type: "supplier" }, "x: field(LightSupplier),"],
    [{ type: "MemberRole" }, 'import { cnst as garden } from "@libs/garden";', "x: field(garden.MemberRole),"],
    [{ type: "String", hidden: true }, "x: field.hidden(String),"],
    [{ type: "String", secret: true, optional: true }, "x: field.secret(String).optional(),"],
  ])("%j", async (inputs, ...expected) => {
    expect(added((await planned(inputs))["plant.constant.ts"])).toEqual(expected);
  });

  test.each([
    [{}, "  pot: field(Pot),\n  height: field(Int),\n})) {}"],
    [{ into: "object" }, '"seedling" }),\n  height: field(Int),\n})) {}'],
    [{ secret: true }, '"seedling" }),\n  height: field.secret(Int),\n})) {}'],
    [{ includeInLight: true }, 'via(PlantObject, ["name", "stage", "height"] as const'],
  ])("goes into its class: %j", async (inputs, expected) => {
    const ws = workflowWorkspace();
    await ws.run("add-field", { ...height, ...inputs });
    expect(ws.read(CONSTANT)).toContain(expected);
    expect(await ws.findings()).toEqual([]);
  });

  test.each<[object, string]>([
    [
      { type: "Strng" },
      'primitive-field-type-unknown: There is no type "Strng" that nursery can import. Did you mean "String"?',
    ],
    [{ type: "number" }, 'Use "Int" or "Float".'],
    [{ type: "Upload" }, "primitive-field-type-unsupported"],
    [{ type: "LightPlant" }, "primitive-field-type-circular: LightPlant would make nursery:plant hold itself"],
    [{ type: "ID", ref: "suplier" }, 'Did you mean "supplier"?'],
    [{ ref: "supplier" }, '"ref" goes with the type "ID".'],
    [{ type: "LightMember" }, 'Use the type "ID" with "ref": "member".'],
    [{ default: "1.5" }, 'workflow-default-value-invalid: The value "1.5" is not a whole number.'],
    [{ type: "Date", default: "2027-02-30" }, "workflow-default-value-invalid"],
    [{ type: "PlantStage", default: "redy" }, 'Did you mean "ready"?'],
    [{ field: "price" }, "primitive-field-exists"],
    [{ field: "createdAt" }, "every model already has it"],
    [{ field: "pot size" }, 'Did you mean "potSize"?'],
    [{ module: "member", field: "nickname" }, 'garden:member already has "nickname"'],
    [{ app: "garden", module: "member", field: "favorites" }, 'nursery:member already has "favorites"'],
    [{ module: "plnt" }, 'Did you mean "plant"?'],
    [{ app: "nursry" }, "workflow-target-missing"],
    [{ module: "watering" }, "workflow-module-not-database"],
    [{ optinal: true }, 'workflow-input-unsupported: add-field has no input "optinal". Did you mean "optional"?'],
    [{ optional: "constructor" }, '"optional" must be true or false.'],
    [{ type: undefined }, "workflow-input-missing"],
    [{ surfaces: "templte" }, 'Did you mean "template"?'],
    [{ secret: true, surfaces: "view" }, "never reaches the client"],
    [{ label: { jp: "高さ" } }, 'The dictionary has no language "jp".'],
    [{ label: "ko=키" }, 'such as {"ko":"키"}'],
    [{ valueLabels: { a: "A" } }, '"valueLabels" goes with "values".'],
    [{ type: "enum", values: "a,a" }, "each different"],
    [{ type: "enum", values: "a", field: "filter" }, "primitive-enum-exists: The name PlantFilter is taken."],
  ])("refuses %j", async (inputs, expected) => {
    expect(await example.refusal("add-field", { ...height, ...inputs })).toContain(expected);
  });

  test("refuses an enum that is declared after the class", async () => {
    const late = 'export class PlantSize extends enumOf("plantSize", ["s"] as const) {}\n';
    const ws = workflowWorkspace({ [CONSTANT]: (text) => text + late });
    expect(await ws.refusal("add-field", { ...height, type: "PlantSize" })).toContain("declared below PlantInput");
  });
});

describe("labels", () => {
  test.each<[object, ...string[]]>([
    [{ field: "potSize" }, 'potSize: t(["Pot Size", "Pot Size"]),'],
    [{ label: "키" }, 'x: t(["X", "키"]),'],
    [{ label: { en: "A", ko: "가" }, description: "B" }, 'x: t(["A", "가"]).desc(["B", "B"]),'],
    [{ label: { en: '6" pot\\', ko: "$$ $& $1\n" } }, `x: t(['6" pot\\\\', "$$ $& $1\\n"]),`],
    [
      { label: "A", description: "가".repeat(30) },
      'x: t(["A", "A"]).desc([',
      `"${"가".repeat(30)}",`,
      `"${"가".repeat(30)}",`,
      "]),",
    ],
  ])("%j", async (inputs, ...expected) => {
    expect(added((await planned({ type: "String", ...inputs }))["plant.dictionary.ts"])).toEqual(expected);
  });

  test("of a field that is named after its model are that model's", async () => {
    const ws = workflowWorkspace();
    const { lines } = await ws.run("add-field", { ...plant, module: "member", field: "plant", type: "LightPlant" });
    expect(lines["member.dictionary.ts"]).toEqual(['+    plant: t(["Plant", "식물"]),']);
  });

  test("cover every language, and name those that English stands in for", async () => {
    const ws = workflowWorkspace({ [DICTIONARY]: (text) => text.replace('["en", "ko"]', '["ko", "en", "ja"]') });
    const report = await ws.run("add-field", height);
    expect(report.lines["plant.dictionary.ts"]).toEqual(['+    height: t(["높이", "Height", "Height"]),']);
    expect(codesOf(report)).toEqual(["workflow-label-untranslated"]);
  });
});

test("a relation is shown by a text that its Light class inherits", async () => {
  const ws = workflowWorkspace();
  const { diff } = await ws.run("add-field", { ...height, type: "ID", ref: "member", surfaces: "template" });
  expect(diff).toContain("renderOption={(member: cnst.LightMember) => member.nickname}");
});

test("a scalar that is named like a component of the framework gets an alias", async () => {
  const ws = workflowWorkspace();
  await ws.run("create-scalar", { app: "nursery", scalar: "layout" });
  await ws.run("create-ui", { app: "nursery", module: "layout", surface: "template" });
  const { diff } = await ws.run("add-field", { ...height, type: "Layout", surfaces: "template" });
  expect(diff).toMatch(/Layout as LayoutScalar.*<LayoutScalar\.Template\.General /s);
});

test("add-field lists the module's object literals that now lack the field", async () => {
  const code = [
    'const whole: PlantInput = { name: "", price: 0 };',
    "const copy: PlantInput = { price: 0, ...whole };",
    'const light: LightPlant = { name: "" };',
    "const make = (): Plant => ({ name: whole.name, pot: { size: 1 } });",
  ];
  const ws = workflowWorkspace({ [CONSTANT]: (text) => `${code.join("\n")}\n${text}` });
  expect((await ws.run("add-field", height)).diagnostics).toMatchObject([
    { code: "workflow-usage-manual", path: CONSTANT, line: 1 },
    { code: "workflow-usage-manual", path: CONSTANT, line: 4 },
  ]);
});

test("add-enum-field declares and labels values that are no identifiers", async () => {
  const inputs = { field: "size", values: ["in-stock", "2xl"], default: "2xl", valueLabels: { "2xl": { ko: "특대" } } };
  const lines = await planned(inputs, "add-enum-field");
  expect(added(lines["plant.constant.ts"]).filter(Boolean)).toEqual([
    'export class PlantSize extends enumOf("plantSize", ["in-stock", "2xl"] as const) {}',
    'size: field(PlantSize, { default: "2xl" }),',
  ]);
  expect(added(lines["plant.dictionary.ts"]).sort()).toEqual([
    '"2xl": t(["2xl", "특대"]),',
    '"in-stock": t(["In Stock", "In Stock"]),',
    '.enum<PlantSize>("plantSize", (t) => ({',
    'import type { Plant, PlantInsight, PlantSize, PlantStage } from "./plant.constant";',
    'size: t(["Size", "Size"]),',
    "}))",
  ]);
});

describe("surfaces", () => {
  const label = 'label={l("plant.x")}';
  const bound = "value={plantForm.x} onChange={st.do.setXOnPlant}";
  const supplier = "slice={fetch.slice.supplier} renderOption={(supplier) => supplier.name}";
  const stage = "l(`plantStage.${plant.x}`)";
  test.each<[object, string, string]>([
    [{ type: "String" }, `<Field.Text ${label} ${bound} />`, "plant.x"],
    [{ type: "Int", description: "A" }, `<Field.Number ${label} desc={l("plant.x.desc")} ${bound} />`, "plant.x"],
    [{ type: "Date", optional: true }, `<Field.Date ${label} ${bound} nullable />`, 'plant.x?.format("YYYY-MM-DD")'],
    [{ type: "Boolean" }, `<Field.Switch ${label} ${bound} />`, 'plant.x ? "✓" : "✗"'],
    [{ type: "[String]" }, `<Field.TextList ${label} ${bound} />`, 'plant.x.join(", ")'],
    [{ type: "PlantStage" }, `<Field.ToggleSelect ${label} items={cnst.PlantStage} ${bound} />`, stage],
    [
      { type: "[PlantStage]" },
      `<Field.MultiToggleSelect ${label} items={cnst.PlantStage} ${bound} />`,
      'plant.x.map((item) => l(`plantStage.${item}`)).join(", ")',
    ],
    [{ type: "LightSupplier" }, `<Field.Parent ${label} ${supplier} ${bound} />`, "plant.x.name"],
    [
      { type: "[LightSupplier]" },
      `<Field.Children ${label} ${supplier} ${bound} />`,
      'plant.x.map((item) => item.name).join(", ")',
    ],
    [
      { type: "ID", ref: "supplier" },
      `<Field.ParentId ${label} ${supplier.replace(")", ": cnst.LightSupplier)")} ${bound} />`,
      "plant.x",
    ],
    [{ type: "Pot" }, `<Pot.Template.General ${bound} />`, "plant.x.material"],
    [
      { type: "[Pot]" },
      `<Field.List ${label} onAdd={() => st.do.addXOnPlant(new cnst.Pot())} renderItem={(item, idx) => ( <Pot.Template.General value={item} onChange={(next) => st.do.writeOnPlant(["x", idx], next)} /> )} ${bound} />`,
      'plant.x.map((item) => item.material).join(", ")',
    ],
  ])("%j", async (inputs, control, value) => {
    const lines = await planned({ ...inputs, surfaces: "template,view,unit" });
    const jsx = added(lines["Plant.Template.tsx"]).filter((line) => !line.startsWith("import "));
    expect(jsx.join(" ")).toBe(control);
    const row = ["+      <div>", `+        {l("plant.x")}: {${value}}`, "+      </div>"];
    expect([lines["Plant.View.tsx"], lines["Plant.Unit.tsx"]]).toEqual([row, row]);
    expect(lines["plant.constant.ts"].join()).toContain('["name", "stage", "x"]');
  });

  test("a type without a control is left to the user, who is told", async () => {
    const plan = await example.plan("add-field", { ...height, type: "Map<Int>", surfaces: "template" });
    expect(Object.keys(linesOf(plan.diff))).toEqual(["plant.constant.ts", "plant.dictionary.ts"]);
    expect(codesOf(plan)).toEqual(["primitive-template-component-manual"]);
  });

  test("a scalar's control copies its value in the way of its release", async () => {
    const inputs = { ...height, module: "pot", surfaces: "template" };
    expect((await planned(inputs))["Pot.Template.tsx"]).toContain(
      "+        onChange={(height) => onChange(new cnst.Pot().set(value).set({ height }))}",
    );
    const early = workflowWorkspace({
      "apps/nursery/lib/__scalar/pot/pot.dictionary.ts": (text) => text.replace("akanjs/", "@akanjs/"),
    });
    expect((await early.run("add-field", inputs)).diff).toContain("onChange({ ...value, height })");
  });
});

describe("style", () => {
  test("follows tabs, quotes, line ends and the names of builder and form", async () => {
    const restyle = (text: string) =>
      text
        .replace(/^( {2})+/gm, (spaces) => "\t".repeat(spaces.length / 2))
        .replaceAll('"', "'")
        .replaceAll(";\n", "\n")
        .replaceAll("\n", "\r\n");
    const ws = workflowWorkspace({
      [CONSTANT]: (text) => restyle(text).replace(/\bfield\b/g, "f"),
      [DICTIONARY]: (text) => restyle(text).replace(/\bt\b/g, "tr"),
      [`${PLANT}/Plant.Template.tsx`]: (text) => restyle(text).replace(/(?<!use\.)plantForm/g, "form"),
    });
    await ws.run("add-field", { ...height, type: "MemberRole", default: "guest", surfaces: "template" });
    expect(ws.read(CONSTANT)).toContain("import { cnst as garden } from '@libs/garden'\r\nimport { enumOf");
    expect(ws.read(CONSTANT)).toContain("\r\n\theight: f(garden.MemberRole, { default: 'guest' }),\r\n})) {}");
    expect(ws.read(DICTIONARY)).toContain("\r\n\t\theight: tr(['Height', '높이']),\r\n\t}))");
    expect(ws.read(`${PLANT}/Plant.Template.tsx`)).toContain("\r\n\t\t\t\tvalue={form.height}\r\n");
  });

  test("re-wraps a class that was formatted, and gives it back on removal", async () => {
    const ws = workflowWorkspace();
    const before = ws.snapshot();
    const fields = [
      { ...plant, field: "heightAtDeliveryInCentimetres", includeInLight: true },
      { ...plant, module: "member", field: "note", into: "object" },
    ];
    for (const inputs of fields) await ws.run("add-field", { ...inputs, type: "String" });
    expect(ws.read(CONSTANT)).toContain(
      'via(\n  PlantObject,\n  ["name", "stage", "heightAtDeliveryInCentimetres"] as const,\n  (resolve) => ({}),\n) {}',
    );
    expect(ws.read("apps/nursery/lib/member/member.constant.ts")).toContain(
      "via(\n  MemberInput,\n  (field) => ({\n    note: field(String),\n  }),\n  ...member.objects,\n) {}",
    );
    for (const { app, module, field } of fields) await ws.run("remove-field", { app, module, field });
    expect(ws.snapshot()).toEqual(before);
  });
});
