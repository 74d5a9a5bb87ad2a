import { branch, replacing } from "../../support/branch";
import { exampleFiles, type Overrides, PLANT } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

const SIGNAL = `${PLANT}/plant.signal.ts`;
const CONSTANT = `${PLANT}/plant.constant.ts`;
const SUPPLIER = "apps/nursery/lib/supplier/supplier.constant.ts";
const POT = "apps/nursery/lib/__scalar/pot/pot.constant.ts";
const GUARDS = "libs/garden/srvkit/guards.ts";
const LIB_SIGNAL = "libs/garden/lib/member/member.signal.ts";

const signal = (...pairs: string[]) => ({ [SIGNAL]: replacing("Public, slice", "None, Public, slice", ...pairs) });
const constant = (...pairs: string[]) => ({ [CONSTANT]: replacing(...pairs) });
const ripenGuards = (options: string, ...more: string[]) => signal("{ guards: [Staff] })", `${options})`, ...more);
const ripenTakes = (chain: string) => signal('.param("plantId", ID)', chain);
const ripenAlsoTakes = (chain: string) => ripenTakes(`.param("plantId", ID)${chain}`);
const endpoint = (code: string) => signal("  ripen:", `  ${code}.exec(() => true),\n  ripen:`);
const stored = (code: string) => constant("  stage:", `  ${code},\n  stage:`);
const version = (to: string) => ({ "package.json": (text: string) => text.replace(/("akanjs": ")[^"]*/, `$1${to}`) });
const migration = (model: string, name = "202701010000_fill") => ({
  [`apps/nursery/script/migration/${name}.ts`]: `export default migration("Fill").apply(async ({ table }) => table("${model}").set({}));`,
});

const compare = async (then: Overrides, now: Overrides) =>
  (await branch(then, now).use("api")).changes({ since: "main" });
const classed = async (then: Overrides, now: Overrides) =>
  (await compare(then, now)).changes.map((change) => `${change.class} ${change.code} ${change.subject}`);
const table = async (overrides: Overrides = {}, app?: string) =>
  (await memoryWorkspace(overrides).use("api")).table({ app });
const guardsOf = async (overrides: Overrides, ...names: string[]) => {
  const [{ endpoints }] = (await table(overrides)).apps;
  return names
    .map((name) => endpoints.find((row) => row.name === name))
    .map((row) => row && `${row.access} ${row.guards}`.trim());
};

describe("the access table", () => {
  test("has declared, slice and generated endpoints, and what Public can read", async () => {
    const { apps, notChecked } = await table();
    expect([apps.map(({ app }) => app), notChecked]).toEqual([["apps/nursery"], []]);
    const rows = apps[0].endpoints.filter(({ module }) => module === "plant");
    expect(rows.map(({ name, guards, origin }) => `${name} ${guards} ${origin}`)).toEqual([
      "plant Public generated",
      "lightPlant Public generated",
      "createPlant Staff generated",
      "updatePlant Staff generated",
      "removePlant Staff generated",
      "plantList Staff generated",
      "plantInsight Staff generated",
      "plantListOnSale Public slice",
      "plantInsightOnSale Public slice",
      "ripen Staff declared",
    ]);
    expect(rows.at(-1)).toMatchObject({
      kind: "mutation",
      args: [{ name: "plantId", kind: "param", type: "ID", optional: false }],
      returns: "Plant",
      at: { file: SIGNAL, line: 17, column: 3 },
    });
    expect(apps[0].publicReads.map(({ model, fields }) => `${model}: ${fields}`)).toEqual([
      "plant: name,price,supplier,pot,stage",
      "supplier: name",
      "pot: diameter,material",
    ]);
  });

  test("create, update and remove fall back to cru, false mounts nothing, and an absent key guards nothing", async () => {
    const overrides = signal(
      "root: Staff, get: Public, cru: Staff",
      "get: false, cru: Staff, create: Public, remove: [Staff, None]",
    );
    expect(await guardsOf(overrides, "plant", "createPlant", "updatePlant", "removePlant", "plantList")).toEqual([
      undefined,
      "public Public",
      "guarded Staff",
      "closed Staff,None",
      "public",
    ]);
  });

  test("a slice has only the guards that it names, and from 3.2 on none means refused", async () => {
    const bare = signal("init({ guards: [Public] })", "init()", "get: Public", "get: Staff");
    expect(await guardsOf(bare, "plantListOnSale")).toEqual(["public"]);
    expect(await guardsOf({ ...bare, ...version("3.2.0") }, "plantListOnSale")).toEqual(["closed"]);
  });

  test.each([
    [
      "an import under another name",
      "{ guards: [Boss] }",
      'import { Public as Boss } from "akanjs/signal";',
      "public Public",
    ],
    ["a constant", "{ guards: [Boss] }", "const Boss = Public;", "public Public"],
    ["a spread list", "{ guards: [...BOTH] }", "const BOTH = [Public, Staff];", "guarded Public,Staff"],
    ["a choice", "{ guards: [Boss] }", "const Boss = process.env.OPEN ? Public : Staff;", "unknown Boss"],
    ["a member", "{ guards: [BY.day] }", "const BY = { day: Public };", "unknown BY.day"],
    ["a call", '{ guards: [role("made-up-word")] }', "", "unknown role(…)"],
    ["spread options", "{ ...options }", "", "unknown ?"],
  ])("a guard behind %s", async (_, options, code, expected) => {
    expect(await guardsOf(ripenGuards(options, "import * as cnst", `${code}\nimport * as cnst`), "ripen")).toEqual([
      expected,
    ]);
  });

  test("an extension inherits a lib's endpoints, and its own guards replace the lib's", async () => {
    const lib = replacing(
      "get: Staff",
      "get: None",
      "endpoint(srv.member, () => ({}))",
      "endpoint(srv.member, ({ query }) => ({ me: query(String).with(Self).exec(() => '') }))",
    );
    const { apps } = await table({ [LIB_SIGNAL]: lib });
    expect(apps[0].endpoints.filter(({ name }) => name === "me" || name === "member")).toMatchObject([
      { name: "member", guards: ["Staff"] },
      { name: "me", inheritedFrom: "libs/garden/lib/member", guards: [], signIn: ["Self"], access: "guarded" },
    ]);
    expect((await table({ [LIB_SIGNAL]: lib }, "garden")).apps[0].endpoints[0].guards).toEqual(["None"]);
  });

  test("an endpoint that has a generated one's name is pointed out", async () => {
    expect((await table(signal("  ripen:", "  removePlant:"))).notChecked).toEqual([
      `${SIGNAL}:17 declares removePlant, which is also generated (Staff).`,
    ]);
  });

  test("what cannot be read is named", async () => {
    expect(await table(signal("  ripen:", "  ...more,\n  ripen:"))).toMatchObject({
      isComplete: true,
      notChecked: [`${SIGNAL}:17 may declare endpoints that cannot be read without running it.`],
    });
    expect(await table({ [SIGNAL]: "export class {" })).toMatchObject({
      isComplete: false,
      notChecked: [expect.stringContaining(SIGNAL)],
    });
  });
});

/** A name, the two states, and what is found from the first to the second, and back. */
const CASES: [string, Overrides, Overrides, string[], string[]][] = [
  [
    "a guarded endpoint",
    {},
    endpoint("prune: mutation(Boolean, { guards: [Staff] })"),
    ["safe endpoint-added plant.prune"],
    ["breaking endpoint-removed plant.prune"],
  ],
  [
    "an open endpoint",
    {},
    endpoint("prune: mutation(Boolean)"),
    ["access open-endpoint-added plant.prune"],
    ["breaking endpoint-removed plant.prune"],
  ],
  [
    "a closed endpoint",
    {},
    endpoint("prune: mutation(Boolean, { guards: [None] })"),
    ["safe endpoint-added plant.prune"],
    ["safe endpoint-removed plant.prune"],
  ],
  [
    "a renamed endpoint",
    {},
    signal("  ripen:", "  grow:"),
    ["breaking endpoint-removed plant.ripen", "safe endpoint-added plant.grow"],
    ["breaking endpoint-removed plant.grow", "safe endpoint-added plant.ripen"],
  ],
  [
    "an unmounted verb",
    {},
    signal("cru: Staff", "cru: Staff, remove: false"),
    ["breaking endpoint-removed plant.removePlant"],
    ["safe endpoint-added plant.removePlant"],
  ],
  [
    "another kind",
    {},
    signal("{ mutation }", "{ query }", "ripen: mutation", "ripen: query"),
    ["breaking endpoint-kind-changed plant.ripen"],
    ["breaking endpoint-kind-changed plant.ripen"],
  ],
  [
    "another path",
    {},
    ripenGuards('{ guards: [Staff], path: "grow" }'),
    ["breaking route-changed plant.ripen"],
    ["breaking route-changed plant.ripen"],
  ],
  ["a dropped guard", {}, ripenGuards("{}"), ["access guard-dropped plant.ripen"], ["safe guard-added plant.ripen"]],
  [
    "a second guard",
    {},
    ripenGuards("{ guards: [Staff, Owner] }"),
    ["safe guard-added plant.ripen"],
    ["access guard-dropped plant.ripen"],
  ],
  [
    "another guard",
    {},
    ripenGuards("{ guards: [Owner] }"),
    ["access guard-changed plant.ripen"],
    ["access guard-changed plant.ripen"],
  ],
  [
    "None",
    {},
    ripenGuards("{ guards: [None] }"),
    ["breaking endpoint-closed plant.ripen"],
    ["access guard-dropped plant.ripen"],
  ],
  [
    "a guard dropped on 3.2",
    version("3.2.0"),
    { ...version("3.2.0"), ...ripenGuards("{}") },
    ["breaking endpoint-closed plant.ripen", "access guard-dropped plant.ripen"],
    ["access guard-dropped plant.ripen"],
  ],
  [
    "CRUD opened to Public",
    {},
    signal("cru: Staff", "cru: Public"),
    ["create", "update", "remove"].map((verb) => `access guard-dropped plant.${verb}Plant`),
    ["create", "update", "remove"].map((verb) => `safe guard-added plant.${verb}Plant`),
  ],
  [
    "a sign-in made optional",
    ripenAlsoTakes(".with(Self)"),
    ripenAlsoTakes(".with(Self, { nullable: true })"),
    ["access guard-dropped plant.ripen"],
    ["safe guard-added plant.ripen"],
  ],
  [
    "a guard's code",
    {},
    { [GUARDS]: replacing('caller?.role === "staff"', "true") },
    ["access guard-edited Staff"],
    ["access guard-edited Staff"],
  ],
  [
    "a guard's helper",
    { [GUARDS]: (text) => `${text.replace('=== "staff"', "=== ROLE")}\nconst ROLE = "staff";` },
    { [GUARDS]: (text) => `${text.replace('=== "staff"', "=== ROLE")}\nconst ROLE = "guest";` },
    ["access guard-edited Staff"],
    ["access guard-edited Staff"],
  ],
  [
    "a guard that cannot be read",
    ripenGuards('{ guards: [role("a")] }'),
    ripenGuards('{ guards: [role("b")] }'),
    ["access guard-changed plant.ripen"],
    ["access guard-changed plant.ripen"],
  ],
  [
    "spread endpoints",
    signal("  ripen:", "  ...some,\n  ripen:"),
    signal("  ripen:", "  ...more,\n  ripen:"),
    ["access unread-endpoints-changed plant"],
    ["access unread-endpoints-changed plant"],
  ],
  [
    "a required argument",
    {},
    ripenAlsoTakes('.body("note", String)'),
    ["breaking required-argument-added plant.ripen"],
    ["safe argument-removed plant.ripen"],
  ],
  [
    "an optional argument",
    {},
    ripenAlsoTakes('.search("note", String)'),
    ["safe argument-added plant.ripen"],
    ["safe argument-removed plant.ripen"],
  ],
  [
    "a path segment",
    {},
    ripenAlsoTakes('.param("bedId", ID)'),
    ["breaking required-argument-added plant.ripen"],
    ["breaking argument-removed plant.ripen"],
  ],
  [
    "a nullable argument",
    ripenAlsoTakes('.body("note", String)'),
    ripenAlsoTakes('.body("note", String, { nullable: true })'),
    ["safe argument-made-optional plant.ripen"],
    ["breaking argument-made-required plant.ripen"],
  ],
  [
    "a retyped argument",
    {},
    ripenTakes('.param("plantId", String)'),
    ["breaking argument-type-changed plant.ripen"],
    ["breaking argument-type-changed plant.ripen"],
  ],
  [
    "an argument in another part",
    {},
    ripenTakes('.body("plantId", ID)'),
    ["breaking argument-moved plant.ripen"],
    ["breaking argument-moved plant.ripen"],
  ],
  [
    "swapped segments",
    ripenTakes('.param("a", ID).param("b", ID)'),
    ripenTakes('.param("b", ID).param("a", ID)'),
    ["breaking argument-moved plant.ripen", "breaking argument-moved plant.ripen"],
    ["breaking argument-moved plant.ripen", "breaking argument-moved plant.ripen"],
  ],
  ["a renamed segment", {}, ripenTakes('.param("id", ID)'), [], []],
  [
    "a Light result",
    {},
    signal("(cnst.Plant,", "(cnst.LightPlant,"),
    ["breaking result-type-changed plant.ripen"],
    ["safe result-type-changed plant.ripen"],
  ],
  [
    "a nullable result",
    {},
    ripenGuards("{ guards: [Staff], nullable: true }"),
    ["breaking result-made-nullable plant.ripen"],
    ["safe result-made-required plant.ripen"],
  ],
  [
    "an optional field",
    {},
    stored("note: field(String).optional()"),
    ["safe field-added plant.note"],
    ["breaking field-gone-from-result plant.note"],
  ],
  [
    "a required field",
    {},
    stored("note: field(String)"),
    ["migration required-field-added plant.note"],
    ["breaking field-gone-from-result plant.note"],
  ],
  [
    "a list",
    {},
    stored("notes: field([String])"),
    ["safe field-added plant.notes"],
    ["breaking field-gone-from-result plant.notes"],
  ],
  [
    "a secret field",
    {},
    stored("note: field.secret(String, { default: '' })"),
    ["safe field-added plant.note"],
    ["safe field-removed plant.note"],
  ],
  [
    "a required input",
    {},
    constant("  pot:", "  note: field(String),\n  pot:"),
    ["breaking required-input-added plant.note", "migration required-field-added plant.note"],
    ["breaking field-gone-from-result plant.note"],
  ],
  [
    "a scalar's field",
    {},
    { [POT]: replacing("  diameter:", "  depth: field(Float),\n  diameter:") },
    ["breaking required-input-added pot.depth", "migration required-field-added pot.depth"],
    ["breaking field-gone-from-result pot.depth"],
  ],
  [
    "a field in Light",
    {},
    constant('["name", "stage"]', '["name", "stage", "price"]'),
    ["safe field-changed plant.price"],
    ["breaking field-gone-from-result plant.price"],
  ],
  [
    "a secret made plain",
    {},
    { [SUPPLIER]: replacing("field.secret(", "field(") },
    ["access secret-made-plain supplier.iban"],
    ["breaking field-gone-from-result supplier.iban"],
  ],
  [
    "a field in a Light that anyone reads",
    signal("get: Public", "get: Staff"),
    { ...signal("get: Public", "get: Staff"), ...constant('["name", "stage"]', '["name", "stage", "price"]') },
    ["access field-made-public plant.price"],
    ["breaking field-gone-from-result plant.price"],
  ],
  [
    "a relation to a guarded model",
    {},
    constant(
      "  stage:",
      "  keeper: field(LightMember).optional(),\n  stage:",
      "import { Pot }",
      'import { LightMember } from "../member/member.constant";\nimport { Pot }',
    ),
    [
      "access field-made-public member.nickname",
      "access field-made-public member.role",
      "safe field-added plant.keeper",
    ],
    ["breaking field-gone-from-result plant.keeper"],
  ],
  [
    "a field moved into the Input",
    stored("paid: field(Boolean, { default: false })"),
    constant("  pot:", "  paid: field(Boolean, { default: false }),\n  pot:"),
    ["access field-made-writable plant.paid"],
    ["safe field-changed plant.paid"],
  ],
  [
    "a wider type",
    {},
    constant("field(Int", "field(Float"),
    ["breaking field-type-changed plant.price"],
    ["breaking field-type-changed plant.price", "migration field-type-changed plant.price"],
  ],
  [
    "a field made required",
    {},
    constant("(LightSupplier).optional()", "(LightSupplier)"),
    ["breaking field-made-required plant.supplier", "migration field-made-required plant.supplier"],
    ["breaking field-made-optional plant.supplier"],
  ],
  [
    "a renamed field",
    {},
    constant("  price:", "  cost:"),
    ["breaking field-gone-from-result plant.price", "migration field-renamed plant.cost"],
    ["breaking field-gone-from-result plant.cost", "migration field-renamed plant.price"],
  ],
  [
    "a bound",
    {},
    constant("default: 0", "default: 0, max: 100"),
    ["breaking bounds-tightened plant.price", "migration bounds-tightened plant.price"],
    ["safe field-changed plant.price"],
  ],
  [
    "an enum's value",
    {},
    constant('"ready"]', '"ready", "sold"]'),
    ["safe field-changed plant.stage"],
    ["migration enum-value-removed plant.stage"],
  ],
  [
    "the value of an argument's enum",
    ripenAlsoTakes('.body("to", cnst.PlantStage)'),
    { ...ripenAlsoTakes('.body("to", cnst.PlantStage)'), ...constant('"ready"]', '"ready", "sold"]') },
    ["safe enum-value-added plant.ripen", "safe field-changed plant.stage"],
    ["breaking enum-value-removed plant.ripen", "migration enum-value-removed plant.stage"],
  ],
  ["a renamed enum class", {}, { [CONSTANT]: (text) => text.replaceAll("PlantStage", "Growth") }, [], []],
  [
    "other quotes, comments, line ends and order",
    {},
    {
      [GUARDS]: (text) =>
        `\uFEFF// A note\n${text.replaceAll('"', "'").replaceAll(";", "").replace("return", "/* why */ return").replaceAll("\n", "\r\n")}`,
      ...constant(
        "  name: field(String),\n",
        "",
        "  pot: field(Pot),",
        "  pot: field(Pot),\n  name: field(\n    String,\n  ),",
      ),
      ...ripenGuards("{ guards: [Public, Staff] }"),
    },
    [],
    [],
  ],
  ["a guard in another file", {}, { [GUARDS]: null, "libs/garden/srvkit/staff.ts": exampleFiles()[GUARDS] }, [], []],
];

describe.each(CASES)("%s", (_, first, second, forwards, backwards) => {
  test("forwards", async () => expect(await classed(first, second)).toEqual(forwards));
  test("backwards", async () => expect(await classed(second, first)).toEqual(backwards));
});

describe("migrations", () => {
  const added = stored("note: field(String)");

  test("a new one that names the model makes the change safe", async () => {
    expect((await compare({}, { ...added, ...migration("plant") })).changes).toMatchObject([
      { class: "safe", message: expect.stringContaining("202701010000_fill.ts migrates them") },
    ]);
  });

  test.each([
    ["of another model", {}, migration("supplier")],
    ["that was there before", migration("plant"), migration("plant")],
  ])("one %s does not", async (_, then, now) => {
    expect(await classed(then, { ...added, ...now })).toEqual(["migration required-field-added plant.note"]);
  });

  test("a scalar's change needs one for the model that embeds it", async () => {
    const pot = { [POT]: replacing("  diameter:", "  depth: field.hidden(Float),\n  diameter:") };
    expect(await classed({}, { ...pot, ...migration("pot") })).toContain("migration required-field-added pot.depth");
    expect(await classed({}, { ...pot, ...migration("plant") })).toContain("safe required-field-added pot.depth");
  });

  test("a renamed model leaves its rows behind", async () => {
    const model = (name: string, Name: string) => ({
      [`apps/nursery/lib/${name}/${name}.constant.ts`]: `export class ${Name}Input extends via((field) => ({ width: field(Int) })) {}`,
    });
    expect(await classed(model("bed", "Bed"), model("plot", "Plot"))).toEqual(["migration model-renamed plot"]);
  });
});

test("a module that has moved into a lib is no change", async () => {
  const files = Object.entries(exampleFiles()).filter(([path]) => path.includes("/_watering/"));
  const moved = files.flatMap(([path, text]) => [
    [path, null],
    [path.replace("apps/nursery", "libs/garden"), text],
  ]);
  expect(await classed({}, Object.fromEntries(moved))).toEqual([]);
});

test("a file that does not parse has lost no endpoint, and leaves the check incomplete", async () => {
  expect(await compare({}, { [SIGNAL]: "export class {" })).toMatchObject({
    changes: [],
    isComplete: false,
    notChecked: [expect.stringContaining(SIGNAL)],
  });
});
