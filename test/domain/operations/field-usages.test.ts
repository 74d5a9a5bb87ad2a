import { PLANT } from "../../support/example";
import { codesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const ELSEWHERE = "apps/nursery/ui/Other.tsx";
const places = ({ diagnostics }: { diagnostics: { code: string; path?: string; line?: number }[] }) =>
  diagnostics.flatMap(({ code, path, line }) =>
    line && code.includes("usage") ? [`${path?.split("/").at(-1)}:${line}`] : [],
  );

describe("rename-field", () => {
  test("renames the declaration, the Light list, the label, keys, setters and uses", async () => {
    const ws = workflowWorkspace();
    const before = ws.snapshot();
    const report = await ws.run("rename-field", { ...plant, field: "name", to: "title" });
    const renamed = Object.entries(before).map(([path, text]) => [
      path,
      path.startsWith(PLANT) && !path.endsWith(".md")
        ? text?.replace(/\bname\b/g, "title").replace("setNameOn", "setTitleOn")
        : text,
    ]);
    expect(ws.snapshot()).toEqual(Object.fromEntries(renamed));
    expect(codesOf(report)).toEqual(["workflow-migration-needed", "workflow-label-stale"]);
  });

  test("reaches a route under a folder named v1", async () => {
    const route = "apps/nursery/page/v1/_index.tsx";
    const ws = workflowWorkspace({ [route]: "export const a = (plant: cnst.Plant) => plant.name;\n" });
    await ws.run("rename-field", { ...plant, field: "name", to: "title" });
    expect(ws.read(route)).toContain("plant.title;");
  });

  test("keeps a filter's argument and a shorthand's variable", async () => {
    const { lines } = await workflowWorkspace().run("rename-field", { ...plant, field: "stage", to: "phase" });
    expect(lines["plant.document.ts"].filter((line) => line.startsWith("+"))).toEqual([
      "+      .query((stage) => ({ phase: stage })),",
      '+    if (this.phase !== "seedling") throw new Err("plant.error.alreadyReady");',
      '+    this.phase = "ready";',
    ]);
  });

  test("follows a scalar through its form's copy", async () => {
    const report = await workflowWorkspace().run("rename-field", {
      ...plant,
      module: "pot",
      field: "diameter",
      to: "width",
    });
    expect(report.lines["Pot.Template.tsx"]).toContain(
      "+        onChange={(diameter) => onChange(copy().set({ width: diameter }))}",
    );
    expect(places(report)).toEqual([]);
  });

  test("follows a lib's field into the app that extends it", async () => {
    const ws = workflowWorkspace({ [ELSEWHERE]: "export const a = (member: cnst.Member) => member.nickname;\n" });
    expect(await ws.refusal("rename-field", { ...plant, module: "member", field: "nickname", to: "x" })).toContain(
      '"app": "garden"',
    );
    await ws.run("rename-field", { app: "garden", module: "member", field: "nickname", to: "alias" });
    expect(ws.read(ELSEWHERE)).toContain("member.alias;");
  });

  const rename = async (code: string, path = ELSEWHERE) => {
    const ws = workflowWorkspace({ [path]: `${code}\n` });
    const report = await ws.run("rename-field", { ...plant, field: "price", to: "cost" });
    return { code: ws.read(path).trim(), listed: places(report) };
  };
  const inModel = (code: string) => `(model: db.PlantModel) => { ${code.replace("this", "model")} }`;

  test.each([
    "(p: cnst.Plant | null) => p?.price",
    '(p: cnst.LightPlant) => p["price"]',
    "(all: db.Plant[]) => all.map((p) => p.price) + all[0].price",
    "(m: cnst.Member) => m.favorites.map((p) => p.price)",
    'import type { Plant } from "../lib/plant/plant.constant"; (p: Plant) => p.price',
    "(...all: cnst.Plant[]) => all.map((p) => p.price)",
    "const p: cnst.PlantInput = { price: 1 }",
    "(): cnst.Plant => ({ price: 1 })",
    "<Field.Parent renderOption={(one) => one.price} slice={fetch.slice.plant} />",
    '<Field.ChildrenId sliceName="plant" renderOption={(one) => one.price} />',
    "function copy(p): cnst.Plant { return { ...p, price: 1 } }",
    "async () => (await fetch.plant(id)).price",
    "new cnst.Plant().set(a).set({ price: 1 })",
    'st.do.writeOnPlant("price", 1); st.do.setPriceOnPlant(1); l("plant.price.desc")',
    "(service: srv.PlantService) => service.updatePlant(id, { price: 1 })",
    '(service: srv.PlantService) => service.listByStage("ready", { select: { price: true } })',
    "(p: Partial<cnst.Plant>) => p.price",
    'type A = cnst.Plant["price"] | Pick<cnst.Plant, "price">',
    "(v: cnst.Plant) => { let a: typeof v.price }",
    'interface Props extends ModelProps<"plant", cnst.Plant> {} ({ plant }: Props) => plant.price',
    "(all: cnst.Plant[]) => all.reduce((sum, p) => sum + p.price, 0) + all.find(Boolean)?.price",
    "function a() { return later.price } const later = new cnst.Plant()",
    inModel('this.Plant.aggregate([{ $group: { total: "$price" } }])'),
    inModel("this.Plant.find(all ? {} : { price: 1 }).sort({ price: 1 })"),
    inModel("this.Plant.updateOne({ $or: [{ price: 1 }] }, { $inc: { price: 1 } })"),
    inModel("this.Plant.pickById(id, { price: true })"),
    inModel('this.Plant.find({}).sort("-price").select("name +price")'),
    inModel('this.Plant.find({}).sort("price -createdAt")'),
  ])("proves %s", async (code) => {
    expect(await rename(code)).toEqual({ code: code.replaceAll("price", "cost").replace("Price", "Cost"), listed: [] });
  });

  test.each([
    'import type { Plant } from "botany"; (p: Plant) => p.price',
    "(p: Plant) => p.price",
    "(p: Botany.Plant) => p.price",
    "class Plant { a() { return this.price } }",
    "async () => (await api.getPlant(1)).price",
    "api.createPlant({ price: 1 })",
    "(): cnst.Plant => convert({ price: 1 })",
    "function copy(): cnst.Plant { return convert(() => { return { price: 1 } }) }",
    "prefetch.plant(1).price",
    "(p: cnst.Plant) => list.map((p) => p.price)",
    "<Picker slice={fetch.slice.plant} renderOption={(one) => one.price} />",
    "<Field.Parent slice={fetch.slice.plantCare} renderOption={(one) => one.price} />",
    "(p: cnst.Plant) => p.cheapest.price",
    '<Table slice={fetch.slice.plant} columns={["price"]} />',
    'st.do.writeOnPlant("name", "price")',
    "l(`plant.price${suffix}`)",
    inModel("this.Plant.updateOne({}, {}, { price: 1 })"),
    'find({ "favorites.price": 1 })',
    "function a(v: cnst.Plant) { return () => { { var v = other(); } return v.price } }",
    "function a(v: cnst.Plant) { return () => { { var{v} = other(); } return v.price } }",
    "function a(v: cnst.Plant) { return () => { { var[v] = other(); } return v.price } }",
    "(v: cnst.Plant) => class v { a() { return v.price } }",
    'rows.sort("-price")',
    "(p: cnst.Plant) => project(p) as { price?: number }",
  ])("lists and leaves %s", async (code) => {
    expect(await rename(code)).toEqual({ code, listed: ["Other.tsx:1"] });
  });

  test.each([
    "(s: cnst.Supplier, plant) => s.price",
    "(plant: cnst.LightPlant) => plant.supplier?.price + st.use.plantForm().pot.price",
    "<Field.Parent slice={fetch.slice.supplier} value={plant} renderOption={(one) => one.price} />",
    'l("supplier.price", plant)',
    "const price = plant; // plant.price",
    "(): cnst.Plant => ({ pot: { price: 1 } })",
    "const [a, setPriceOnPlant] = useState()",
    "fetch.setPriceOnPlant(1)",
    '<input name="price" />',
    '(p: cnst.Plant) => p.name === "price"',
  ])("passes over %s", async (code) => {
    expect(await rename(code)).toEqual({ code, listed: [] });
  });

  test("follows the hooks, indexes and loaders of the model's own document", async () => {
    const code = `import { into, type SchemaOf } from "akanjs/document";
export class PlantModel extends into(Plant, PlantFilter, cnst.plant, ({ byField }) => ({ loader: byField("price") })) {
  static _onSchema(schema: SchemaOf<PlantModel, Plant>) {
    schema.index({ price: 1 });
    schema.pre("save", function () { return this.price; });
    return this.price;
  }
}`;
    expect(await rename(code, `${PLANT}/plant.document.ts`)).toEqual({
      code: code.replace(/price(?!;\n {2}\})/g, "cost"),
      listed: ["plant.document.ts:6"],
    });
  });

  test.each([0, 120])("follows a type's alias into another file, among %i more that hold the word", async (others) => {
    const ws = workflowWorkspace({
      ...Object.fromEntries(Array.from({ length: others }, (_, at) => [`apps/nursery/common/a${at}.ts`, "// price\n"])),
      "apps/nursery/common/row.ts":
        'import type { cnst } from "../client";\ntype Inner = cnst.Plant;\nexport type Row = Inner;\n',
      [ELSEWHERE]: 'import type { Row } from "../common";\nexport const a = (row: Row) => row.price;\n',
    });
    await ws.run("rename-field", { ...plant, field: "price", to: "cost" });
    expect(ws.read(ELSEWHERE)).toContain("row.cost;");
  });

  test("reaches a module that is a link", async () => {
    const ws = workflowWorkspace({ "/ws/vendor/care/Care.Util.tsx": "export const a = (p: cnst.Plant) => p.price;\n" });
    ws.fs.symlinkSync("/ws/vendor/care", "/ws/apps/nursery/lib/_care");
    await ws.run("rename-field", { ...plant, field: "price", to: "cost" });
    expect(ws.read("vendor/care/Care.Util.tsx")).toContain("p.cost;");
  });

  test("does not warn of an enum value or an option that equals the field's name", async () => {
    const ws = workflowWorkspace({
      [`${PLANT}/plant.constant.ts`]: (text) =>
        text
          .replace('"ready"', '"price"')
          .replace("name: field(String", 'code: field(String, { type: "price" }),\n  $&'),
    });
    expect(codesOf(await ws.run("rename-field", { ...plant, field: "price", to: "cost", label: "Cost" }))).toEqual([
      "workflow-migration-needed",
    ]);
  });

  test("does not warn of the props of a module that a field is named after", async () => {
    const report = await workflowWorkspace().run("rename-field", { ...plant, field: "supplier", to: "grower" });
    expect(places(report)).not.toContain("Supplier.Unit.tsx:4");
  });

  test("names a file that it could not search", async () => {
    const report = await workflowWorkspace({ [ELSEWHERE]: "plant.price(" }).run("rename-field", {
      ...plant,
      field: "price",
      to: "cost",
    });
    expect(report.diagnostics).toContainEqual(
      expect.objectContaining({ code: "workflow-usage-unchecked", path: ELSEWHERE }),
    );
  });

  test.each([
    [{ field: "prise", to: "cost" }, 'Did you mean "price"?'],
    [{ field: "price", to: "stage" }, "primitive-field-exists"],
    [{ field: "price", to: "a b" }, "workflow-input-invalid"],
  ])("refuses %j", async (inputs, expected) => {
    expect(await workflowWorkspace().refusal("rename-field", { ...plant, ...inputs })).toContain(expected);
  });
});

test.each([
  ["rename-field", { to: "cost" }],
  ["remove-field", {}],
])("%s names an interface that may need the field", async (workflow, inputs) => {
  const ws = workflowWorkspace({
    [`${PLANT}/plant.constant.ts`]: (text) => text.replace("LightPlant, (resolve) => ({}))", "$& implements Priced"),
  });
  const { diagnostics } = await ws.run(workflow, { ...plant, field: "price", ...inputs });
  expect(diagnostics.map(({ message }) => message)).toContain('Plant implements Priced, which may need "price".');
});

describe("remove-field", () => {
  test("keeps the field's enum where a file that cannot be read may use it", async () => {
    const eucKrComment = Buffer.from("2f2f20c7d1b1db0a", "hex");
    const user = Buffer.concat([eucKrComment, Buffer.from("export const tones = cnst.PlantTone.values;\n")]);
    const ws = workflowWorkspace({ "apps/nursery/ui/tones.ts": user });
    await ws.run("add-enum-field", { ...plant, field: "tone", values: "warm,cool" });
    const report = await ws.run("remove-field", { ...plant, field: "tone" });
    expect(codesOf(report)).toContain("workflow-usage-unchecked");
    expect(ws.read(`${PLANT}/plant.constant.ts`)).toContain("class PlantTone ");
  });

  test.each([
    ["add-field", { type: "Date", default: "now" }],
    ["add-field", { type: "LightSupplier", optional: true }],
    ["add-field", { type: "[Pot]" }],
    ["add-field", { type: "Map<Float>", optional: true }],
    ["add-field", { type: "[PlantStage]" }],
    ["add-enum-field", { values: "a,b", optional: true }],
  ])("takes away all that %s %j brought", async (workflow, inputs) => {
    const ws = workflowWorkspace();
    const before = ws.snapshot();
    await ws.run(workflow, { ...plant, field: "extra", surfaces: "template,view,unit", ...inputs });
    expect(codesOf(await ws.run("remove-field", { ...plant, field: "extra" }))).toEqual(["workflow-migration-needed"]);
    expect(ws.snapshot()).toEqual(before);
  });

  test("leaves logic, and lists it by its line in the new text", async () => {
    const ws = workflowWorkspace();
    const report = await ws.run("remove-field", { ...plant, field: "stage" });
    expect(places(report)).toEqual([
      "Plant.Unit.tsx:6",
      "plant.document.ts:10",
      "plant.document.ts:17",
      "plant.document.ts:18",
    ]);
    expect(ws.read(`${PLANT}/Plant.Unit.tsx`)).toContain('import type { cnst } from "@apps/nursery/client";');
  });

  test("closes a form that lost its last control", async () => {
    const ws = workflowWorkspace();
    await ws.run("remove-field", { ...plant, module: "supplier", field: "name" });
    expect(ws.read("apps/nursery/lib/supplier/Supplier.Template.tsx")).toContain(
      "GeneralProps) => {\n  return <Layout.Template className={className}></Layout.Template>;\n};",
    );
  });

  const page = (child: string) =>
    `export const A = ({ plant }: { plant: cnst.Plant }) => <main><hr />${child}</main>;\n`;
  test.each([
    "<p>{plant.price + shipping}</p>",
    "<p>{plant.price} for {buyer}</p>",
    "<p>{plant.price}{plant.total()}, {plant.name}</p>",
    "{plant.price > 0 && <Buy />}",
    '<button type="submit">{plant.price}</button>',
    '<input type="submit" disabled={plant.price === 0} />',
    "<Field.Text value={query} disabled={plant.price > 0} />",
  ])("lists and leaves %s, which is more than the field", async (child) => {
    const ws = workflowWorkspace({ [ELSEWHERE]: page(child) });
    expect(places(await ws.run("remove-field", { ...plant, field: "price" }))).toEqual(["Other.tsx:1"]);
    expect(ws.read(ELSEWHERE)).toBe(page(child));
  });

  test.each([
    "<p>Price: {plant.price}</p>",
    "{plant.price ? <b>{plant.price}</b> : null}",
    "<Won value={plant.price} />",
  ])("removes %s", async (child) => {
    const ws = workflowWorkspace({ [ELSEWHERE]: page(child) });
    await ws.run("remove-field", { ...plant, field: "price" });
    expect(ws.read(ELSEWHERE)).toBe(page(""));
  });
});

test("fieldUsages lists declarations and uses, and says which are proved", async () => {
  const ws = workflowWorkspace({ [ELSEWHERE]: "plant.price;\n" });
  const request = { type: "fieldUsages", ...plant, field: "price" };
  const input = { question: "Where?", draft: { reason: "Rename", type: "fieldUsages" }, review: "Fine", request };
  const { value } = await (await ws.use("tools")).call("readonly", "inspect_akan_context", input);
  expect(
    value.data.usages.map(({ path, line, kind, proven }) => `${path.split("/").at(-1)}:${line} ${kind} ${proven}`),
  ).toEqual([
    "plant.constant.ts:11 declaration true",
    "plant.dictionary.ts:11 declaration true",
    "Plant.Template.tsx:20 label-key true",
    "Plant.Template.tsx:21 label-key true",
    "Plant.Template.tsx:22 property true",
    "Plant.Template.tsx:23 setter true",
    "Other.tsx:1 property false",
  ]);
});

test.each([
  ['const a = { name: "a" } satisfies cnst.PlantInput', 1],
  ['const a: cnst.PlantInput | null = { name: "a" }', 1],
  ['const take = (a: cnst.PlantInput, b) => a; take({ name: "a" }, 1)', 1],
  ['const data = { name: "a" }; fetch.createPlant(data)', 1],
  ['const data = { name: "a", size: 1 }; fetch.createPlant(data)', 0],
  ["const data = { ...other }; fetch.createPlant(data)", 0],
  ['const data: cnst.PlantInput = { name: "a" }; fetch.createPlant(data)', 1],
])("a new required field and %s", async (code, listed) => {
  const report = await workflowWorkspace({ [ELSEWHERE]: code }).run("add-field", {
    ...plant,
    field: "size",
    type: "Int",
  });
  expect(places(report)).toEqual(Array(listed).fill("Other.tsx:1"));
});
