import { CAPABILITIES } from "../support/lsp-client";
import { CONSTANT, DICTIONARY, DOCUMENT, editorOn, PAGE, SIGNAL, STORE, TEMPLATE, UNIT } from "../support/lsp-editor";

test("definition follows keys and derived names", async () => {
  const { editor } = await editorOn({ [SIGNAL]: (text) => `\uFEFF/* 🌱 */ ${text}` });
  for (const [path, place, expected] of [
    [TEMPLATE, 'l("plant.pr‸ice.desc")', `${DICTIONARY}: price`],
    [DICTIONARY, "pri‸ce: t(", `${CONSTANT}: price`],
    [TEMPLATE, "set‸PriceOnPlant", `${CONSTANT}: price`],
    [TEMPLATE, "use.plant‸Form", `${CONSTANT}: Plant`],
    [PAGE, "initPlantOnSale‸", `${SIGNAL}: onSale`],
    [STORE, "fetch.‸ripen", `${SIGNAL}: ripen`],
    [SIGNAL, "query‸ByStage", `${DOCUMENT}: byStage`],
    [SIGNAL, '"rea‸dy"', `${CONSTANT}: ready`],
    [DOCUMENT, "plant.error.‸alreadyReady", `${DICTIONARY}: alreadyReady`],
  ])
    expect([place, editor.shown(await editor.ask("definition", path, place))]).toEqual([place, [expected]]);
  expect(await editor.ask("definition", STORE, "plant‸Id")).toBeNull();
});

test("references are every name that derives from a symbol, in unsaved text too", async () => {
  const { editor } = await editorOn();
  editor.replace(STORE, "this.setPlant(plant);", "this.setPriceOnPlant(plant.price);");
  const references = async (path: string, place: string, includeDeclaration: boolean) =>
    editor.shown(await editor.ask("references", path, place, { context: { includeDeclaration } })).sort();
  expect(await references(TEMPLATE, "set‸PriceOnPlant", true)).toEqual([
    `${TEMPLATE}: plant.price`,
    `${TEMPLATE}: plant.price.desc`,
    `${TEMPLATE}: price`,
    `${TEMPLATE}: setPriceOnPlant`,
    `${CONSTANT}: price`,
    `${DICTIONARY}: price`,
    `${STORE}: price`,
    `${STORE}: setPriceOnPlant`,
  ]);
  expect(await references(SIGNAL, "on‸Sale", false)).toEqual([
    `${DICTIONARY}: onSale`,
    `${PAGE}: initPlantOnSale`,
    `${PAGE}: plantInitOnSale`,
  ]);
});

test("hover shows labels in every language, a field's type and flags, an endpoint's arguments and guards", async () => {
  const { editor } = await editorOn({ [DICTIONARY]: (text) => text.replace("Plants on sale", "[a](b) <i>") });
  const hover = async (path: string, place: string) => (await editor.ask("hover", path, place)).contents.value;
  expect(await hover(TEMPLATE, "set‸PriceOnPlant")).toBe(
    [
      "```text\n(field) price: Int\n```",
      "- en: Price — Selling price in won\n- ko: 가격 — 원 단위 판매 가격",
      "required, in PlantInput, default: 0",
      "Module: nursery:plant",
    ].join("\n\n"),
  );
  expect(await hover(STORE, "fetch.‸ripen")).toMatch(
    /\(mutation\) ripen\(param plantId: ID\): cnst\.Plant.*ko: 출하 처리.*Guards: Staff/s,
  );
  expect(await hover(PAGE, "init‸PlantOnSale")).toMatch(/\(slice\) onSale\(\).*ko: 판매 중.*Guards: Public/s);
  expect(await hover(UNIT, '"re‸ady"')).toMatch(/"ready" of PlantStage.*ko: 출하 가능/s);
  expect(await hover(UNIT, "plant.na‸me")).toContain("in PlantInput and the Light class");
  expect(await hover(DOCUMENT, "already‸Ready")).toContain("ko: 이미 판매 중인 식물입니다.");
  expect(await hover(PAGE, "shop‸Title")).toContain("en: [a\\](b) \\<i>");
  editor.replace(PAGE, "plant.shopTitle", "plant.modelName");
  expect(await hover(PAGE, "model‸Name")).toContain("ko: 식물 — 판매하려고 기르는 식물");
});

test("completion works in code that does not parse yet", async () => {
  const { ws, editor } = await editorOn();
  const complete = async (path: string, before: string, typed: string, label: string) => {
    editor.type(path, ws.read(path));
    await editor.findings(path);
    editor.replace(path, before, typed);
    const { items } = (await editor.ask("completion", path, typed)) ?? { items: [] };
    const item = items.find((each) => each.label === label);
    const text = item && editor.edited(path, [item.textEdit, ...(item.additionalTextEdits ?? [])]);
    return { labels: items.map((each) => each.label), detail: item?.detail, text };
  };
  const title = '{l("plant.shopTitle")}';
  for (const [path, before, typed, label, after] of [
    [PAGE, title, '한글 🌱{l("plant.pr‸")}', "plant.price", '한글 🌱{l("plant.price")}'],
    [PAGE, title, '{l("plant.pr‸ize")}', "plant.price", '{l("plant.price")}'],
    [PAGE, title, '{l("‸")}', "plant.", '{l("plant.")}'],
    [PAGE, title, "it's {l(\"plant.‸", "plant.price", "it's {l(\"plant.price</h1>"],
    [PAGE, title, "{l('plantStage.‸)}", "plantStage.ready", "{l('plantStage.ready)}"],
    [DOCUMENT, '"plant.error.alreadyReady");', '"plant.‸', "plant.error.alreadyReady", '"plant.error.alreadyReady\n'],
    [CONSTANT, '"stage"]', '"stage", "‸]', "price", '"stage", "price]'],
    [CONSTANT, 'default: "seedling"', 'default: "‸"', "ready", 'default: "ready"'],
    [UNIT, '=== "ready"', '=== "s‸"', "seedling", '=== "seedling"'],
    [DICTIONARY, "    price: t(", "    st‸\n    price: t(", "stage", "    stage\n    price: t("],
    [UNIT, "{plant.name}", "{plant.‸}", "stage", "{plant.stage}</span>"],
    [SIGNAL, "guards: [Public]", "guards: [Public, ‸]", "Staff", "guards: [Public, Staff]"],
    [SIGNAL, "get: Public", "get: ‸", "None", "internal, None, Public"],
    [SIGNAL, "guards: [Staff]", "guards: [None‸]", "None", "internal, None, Public"],
  ])
    expect([typed, (await complete(path, before, typed, label)).text]).toEqual([typed, expect.stringContaining(after)]);
  expect(await complete(CONSTANT, '"stage"]', '"stage", "‸"]', "price")).toMatchObject({
    labels: ["price", "supplier", "pot"],
    detail: "Price · 가격",
  });
  expect((await complete(DOCUMENT, "plant.error.alreadyReady", "plant.‸", "")).labels).toEqual([
    "plant.error.alreadyReady",
  ]);
  expect((await complete(PAGE, "space-y-6", "space-‸", "")).labels).toEqual([]);

  editor.replace(TEMPLATE, "interface GeneralProps {", "interface {{");
  editor.replace(TEMPLATE, 'l("plant.price")', 'l("plant.sta');
  const { items } = await editor.ask("completion", TEMPLATE, "plant.sta‸");
  expect(items[0]).toMatchObject({ label: "plant.stage", detail: "Stage · 생육 단계" });
  expect(editor.edited(TEMPLATE, [items[0].textEdit])).toContain('label={l("plant.stage}');
});

test.each([
  [TEMPLATE, "set‸PriceOnPlant", "cost", "rename-field --field price --to cost"],
  [TEMPLATE, "setPr‸iceOnPlant", "setCostOnPlant", "rename-field --field price --to cost"],
  [UNIT, '"re‸ady"', "grown", "rename-enum-value --field stage --value ready --to grown"],
  [PAGE, "initPlantOn‸Sale", "InShop", "rename-key --slice onSale --to inShop"],
  [DOCUMENT, "by‸Stage", "atStage", "rename-key --query byStage --to atStage"],
  [STORE, "fetch.ri‸pen", "release", "rename-key --endpoint ripen --to release"],
])("a rename in %s at %s to %s is what the workflow does", async (path, place, newName, command) => {
  const { ws, editor } = await editorOn();
  ws.commit();
  const edited = editor.apply(await editor.ask("rename", path, place, { newName }));
  expect(ws.git("status", "--porcelain", "--ignored")).toBe("");
  expect((await ws.run([...command.split(" "), "--module", "plant"])).code).toBe(0);
  const changed = ws.git("diff", "--name-only").trim().split("\n");
  expect(edited).toEqual(Object.fromEntries(changed.map((file) => [file, ws.read(file)])));
});

test("a rename sees unsaved text, and is refused with the reason where it cannot be whole", async () => {
  const { editor } = await editorOn();
  const rename = (newName: string) => editor.ask("rename", CONSTANT, "pri‸ce", { newName });
  expect(await editor.ask("prepareRename", TEMPLATE, "setPr‸iceOnPlant")).toMatchObject({ placeholder: "price" });
  expect(await editor.ask("prepareRename", STORE, "plant‸Id")).toBeNull();
  await expect(rename("name")).rejects.toThrow(/already/);
  await expect(rename("가격")).rejects.toThrow(/camelCase/);
  editor.replace(STORE, "this.setPlant(plant);", "this.setPriceOnPlant(plant.price");
  await expect(rename("cost")).rejects.toThrow(`${STORE} does not parse`);
  editor.replace(STORE, "plant.price", "plant.price);");
  const edit = await rename("cost");
  expect(edit.documentChanges).toContainEqual(
    expect.objectContaining({ textDocument: { uri: editor.uriOf(STORE), version: 3 } }),
  );
  expect(editor.apply(edit)[STORE]).toContain("this.setCostOnPlant(plant.cost);");
  await editor.until(() =>
    editor.sent.some(({ method, params }) => method === "window/showMessage" && /migration/.test(params.message)),
  );
});

test("a rename's migration is part of its edit, or the rename is refused", async () => {
  const later = { "package.json": (text: string) => text.replace("3.0.0", "3.2.0") };
  const { editor } = await editorOn(later);
  const edit = await editor.ask("rename", CONSTANT, "pri‸ce", { newName: "cost" });
  const migration = Object.entries(editor.apply(edit)).find(([path]) => path.includes("script/migration/"));
  expect(migration?.[1]).toContain("export default migration(");
  expect(edit.documentChanges).toContainEqual({ kind: "create", uri: editor.uriOf(migration?.[0] ?? "") });
  const { editor: plain } = await editorOn(later, { capabilities: { ...CAPABILITIES, workspace: {} } });
  await expect(plain.ask("rename", CONSTANT, "pri‸ce", { newName: "cost" })).rejects.toThrow(/cannot create/);
  expect(Object.keys((await plain.ask("rename", SIGNAL, "on‸Sale", { newName: "inShop" })).changes)).toHaveLength(3);
});
