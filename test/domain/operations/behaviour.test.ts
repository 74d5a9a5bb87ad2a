import { type Overrides, PLANT } from "../../support/example";
import { ORDER_SYSTEM } from "../../support/order-system";
import { codesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const app = "nursery";
const guard = "Staff";
const file = (part: string) => (part < "a" ? `${PLANT}/Plant.${part}.tsx` : `${PLANT}/plant.${part}.ts`);
const oneLine = (text: string) => text.replace(/\s+/g, " ");

/** Runs a workflow on the plant, and gives its files with their layout collapsed. */
async function onPlant(workflow: string, inputs: object, overrides: Overrides = {}) {
  const ws = workflowWorkspace(overrides);
  const report = await ws.run(workflow, { ...plant, ...inputs });
  const codes = codesOf(report).filter((code) => code !== "workflow-label-untranslated");
  return { ...report, codes, text: (part: string) => oneLine(ws.read(part.includes("/") ? part : file(part))) };
}

const refusal = (workflow: string, inputs: object) => workflowWorkspace().refusal(workflow, { ...plant, ...inputs });

test("an order system's behaviour is written whole, is clean under doctor, and is undone", async () => {
  const ws = workflowWorkspace();
  const before = ws.snapshot();
  const reports = [];
  for (const [workflow, inputs] of ORDER_SYSTEM) reports.push(await ws.run(workflow, { app, ...inputs }));
  expect(reports.slice(2).flatMap(codesOf)).toEqual([]);
  const paths = new Set(reports.slice(2).flatMap(({ changedFiles }) => changedFiles.map(({ path }) => path)));
  expect([...paths].map((path) => `${path}\n${ws.read(path)}`).join("\n")).toMatchSnapshot();
  expect(await ws.findings()).toEqual([]);
  for (const { runId } of reports.reverse()) await ws.undo(runId);
  expect(ws.snapshot()).toEqual(before);
});

describe("add-mutation", () => {
  const sell = { mutation: "sell", guard };
  const arg = (name: string, type: string, optional = false) => ({ name, type, optional });

  test.each([
    ["Int", "Int", "number", "number"],
    ["[String]", "[String]", "string[]", "string[]"],
    ["Date", "Date", "Dayjs", "Dayjs"],
    ["supplier", "ID", "string", "string"],
    ["MemberRole", "cnst.garden.MemberRole", 'cnst.garden.MemberRole["value"]', 'cnst.garden.MemberRole["value"]'],
    ["Pot", "cnst.Pot", "DocumentModel<cnst.Pot>", "cnst.Pot"],
  ])("carries an optional %s through every layer", async (type, declared, server, client) => {
    const { text } = await onPlant("add-mutation", { ...sell, args: [{ ...arg("x", type, true), label: "값" }] });
    expect(text("signal")).toContain(`.body("x", ${declared}, { nullable: true }) .exec(async function (plantId, x)`);
    expect(text("service")).toContain(`async sell(plantId: string, x?: ${server})`);
    expect(text("store")).toContain(
      `async sell(plantId: string, x?: ${client}) { this.setPlant(await fetch.sell(plantId, x)); }`,
    );
    expect(text("dictionary")).toContain('x: t(["X", "값"])');
  });

  test.each<[object, string]>([
    [{ set: { name: 'a"; exit(); //' } }, `this.name = 'a"; exit(); //';`],
    [{ set: { name: "$$price" } }, 'this.name = "$price";'],
    [{ set: { name: "$5" } }, 'this.name = "$5";'],
    [{ set: { name: "null", supplier: "null" } }, 'this.name = "null"; this.supplier = undefined;'],
    [{ set: { price: "$won" }, args: [arg("won", "Int", true)] }, "if (won != null) this.price = won;"],
    [{ set: { supplier: "$from" }, args: [arg("from", "supplier")] }, "sell(from: string) { this.supplier = from;"],
    [{ when: { price: "0,1" } }, 'if (this.price !== 0 && this.price !== 1) throw new Err("plant.error.cannotSell");'],
    [{ when: { supplier: [null] } }, "if (this.supplier != null) throw"],
  ])("%j", async (inputs, expected) => {
    expect((await onPlant("add-mutation", { ...sell, ...inputs })).text("document")).toContain(expected);
  });

  test("takes the error's texts, and keeps its whole name where the verb is taken", async () => {
    const inputs = { mutation: "ripenPlant", when: { stage: "ready" }, error: { en: "No", ko: "안 됨" } };
    const { text } = await onPlant("add-mutation", inputs);
    expect(text("dictionary")).toContain('cannotRipenPlant: ["No", "안 됨"]');
    expect(text("service")).toContain("plant.ripenPlant().save()");
  });

  test.each<[object, string]>([
    [{ set: { prise: 1 } }, 'Did you mean "price"?'],
    [{ set: { stage: "redy" } }, 'Did you mean "ready"?'],
    [{ set: { price: "$wom" }, args: [arg("won", "Int")] }, 'Did you mean "won"?'],
    [{ set: { price: "$won" }, args: [arg("won", "Float")] }, "does not have the type"],
    [{ set: { supplier: "$x" }, args: [arg("x", "member")] }, "does not have the type"],
    [{ set: { price: null } }, "never null"],
    [{ set: { createdAt: "now" } }, "cannot be changed"],
    [{ when: { stage: [] } }, "allows no value"],
    [{ when: { pot: 1 } }, "cannot compare"],
    [{ module: "member", when: { phone: "1" } }, "is secret"],
    [{ error: "No" }, 'goes with "when"'],
    [{ args: [arg("a", "Int", true), arg("b", "Int")] }, "before the optional"],
    ...["plantId", "plant", "class", "fetch"].map((name): [object, string] => [
      { args: [arg(name, "Int")] },
      "cannot name an argument",
    ]),
    [{ args: [arg("a", "Int"), arg("a", "Int")] }, "cannot name an argument"],
    [{ args: [arg("pot", "Pot")], button: true }, "no scalar as a prop"],
    [{ module: "watering", set: { a: 1 } }, "need a domain module"],
    [{ mutation: "listByStage" }, "the framework generates"],
  ])("refuses %j", async (inputs, expected) => {
    expect(await refusal("add-mutation", { ...sell, ...inputs })).toContain(expected);
  });

  test("a button asks for plain values, takes ids as props, and creates the Util", async () => {
    const args = [
      arg("to", "member"),
      arg("stage", "PlantStage"),
      arg("note", "String", true),
      arg("won", "Int", true),
    ];
    const { text } = await onPlant("add-mutation", { ...sell, args, button: true }, { [file("Util")]: null });
    expect(text("Util")).toMatch(/^"use client"; import /);
    expect(text("Util")).toContain("interface SellProps { plantId: string; to: string; }");
    expect(text("Util")).toContain('useState<cnst.PlantStage["value"]>("seedling")');
    expect(text("Util")).toContain("st.do.sell(plantId, to, stage, note || undefined, won)");
  });

  describe("calls", () => {
    const methods =
      "{\n  async reserve(plantId: string, memo?: string, won?: number) {}\n  async tell(plant: unknown) {}\n  async pay(amount: number) {}\n}";
    const withMethods = (text: string) => text.replace(/\{\}\n$/, `${methods}\n`);
    const SERVICES = {
      "apps/nursery/lib/supplier/supplier.service.ts": withMethods,
      "libs/garden/lib/member/member.service.ts": withMethods,
    };
    const calls = { ...sell, args: [arg("won", "Int")], with: "supplier.reserve", after: "member.tell" };

    test("run in a transaction and after it, from 3.1.1", async () => {
      const release = { "package.json": '{ "dependencies": { "akanjs": "3.1.1" } }' };
      const { text, codes } = await onPlant("add-mutation", calls, { ...SERVICES, ...release });
      expect(text("service")).toContain(
        "({ service }) => ({ supplierService: service<srv.SupplierService>(), memberService: service<srv.MemberService>(), })",
      );
      expect(text("service")).toContain(
        "return await this.transaction(async () => { const plant = await this.getPlant(plantId); await plant.save(); " +
          "await this.supplierService.reserve(plantId, undefined, won); " +
          "await this.afterCommit(() => this.memberService.tell(plant)); return plant; });",
      );
      expect(codes).toEqual([]);
    });

    test("run in order before that, which the report says", async () => {
      const { text, codes } = await onPlant("add-mutation", calls, SERVICES);
      expect(text("service")).toContain("undefined, won); await this.memberService.tell(plant); return plant; }");
      expect(codes).toEqual(["workflow-transaction-unavailable"]);
    });

    test.each([
      ["supplier.pay", 'its parameter "amount"'],
      ["supplier.ship", 'no method "ship"'],
      ["ghost.haunt", 'no service "ghost"'],
      ["exit()", "module.method"],
    ])("%s cannot be written, and is listed", async (call, reason) => {
      const { diagnostics } = await onPlant("add-mutation", { ...sell, with: [call] }, SERVICES);
      expect(diagnostics[0]).toMatchObject({ code: "workflow-logic-manual", message: expect.stringContaining(reason) });
    });
  });
});

describe("add-query", () => {
  test.each<[string | undefined, string, string]>([
    [undefined, "query([cnst.LightPlant], { guards: [Staff] })", "await this.listByStage(stage)"],
    ["Plant", "query(cnst.Plant, { guards: [Staff], nullable: true })", "await this.findByStage(stage)"],
    ["Int", "query(Int, { guards: [Staff] })", "await this.countByStage(stage)"],
    ["Boolean", "query(Boolean, { guards: [Staff] })", "Boolean(await this.existsByStage(stage))"],
  ])("with a filter returns %s", async (returns, endpoint, answer) => {
    const { text, codes } = await onPlant("add-query", { query: "ask", filter: "byStage", returns, guard });
    expect(text("signal")).toContain(`ask: ${endpoint} .param("stage", cnst.PlantStage)`);
    expect(text("service")).toContain(`return ${answer};`);
    expect(text("dictionary")).toContain('ask: fn(["Ask", "Ask"]).arg((t) => ({ stage: t(["Stage", "생육 단계"]), }))');
    expect(codes).toEqual([]);
  });

  test("without one leaves the answer to write, and puts a list among the search parameters", async () => {
    const args = [
      { name: "ids", type: "[ID]" },
      { name: "pots", type: "Int" },
    ];
    const { text, codes } = await onPlant("add-query", { query: "quote", args, returns: "Float", guard });
    expect(text("signal")).toContain(
      '.param("pots", Int) .search("ids", [ID]) .exec(async function (pots, ids) { return await this.plantService.quote(ids ?? [], pots); })',
    );
    expect(codes).toEqual(["workflow-logic-manual"]);
  });

  test.each<[object, string]>([
    [{ filter: "byStag" }, 'Did you mean "byStage"?'],
    [{ by: "name", returns: "String" }, "A query with a filter returns"],
    [{ by: "name", filter: "byStage" }, "goes with neither"],
    [{ by: "name", args: [{ name: "a", type: "Int" }] }, 'and no "args"'],
    [{ args: [{ name: "pot", type: "Pot" }] }, "cannot travel in a URL"],
    [{ query: "ping" }, "the framework"],
  ])("refuses %j", async (inputs, expected) => {
    expect(await refusal("add-query", { query: "ask", ...inputs })).toContain(expected);
  });
});

describe("add-filter", () => {
  const TAGS = { [file("constant")]: (text: string) => text.replace("  pot:", "  tags: field([String]),\n  pot:") };
  const inputs = { filter: "some", by: "tags,price?", when: { stage: "seedling,ready" } };

  test("matches a member of a list, an optional value and fixed values", async () => {
    expect((await onPlant("add-filter", inputs, TAGS)).text("document")).toContain(
      '.arg("tags", String) .opt("price", Int) .query((tags, price, q) => ({ tags: q.has(tags), ...(price == null ? {} : { price }), stage: q.oneOf(["seedling", "ready"]), }))',
    );
  });

  test("matches an absent value", async () => {
    const { text } = await onPlant("add-filter", { filter: "some", when: { supplier: null } });
    expect(text("document")).toContain('some: filter().query((q) => ({ ...q.empty("supplier") }))');
  });

  test("writes MongoDB's operators before 3.0", async () => {
    const early = { [file("dictionary")]: (text: string) => text.replace("akanjs/", "@akanjs/") };
    expect((await onPlant("add-filter", inputs, { ...TAGS, ...early })).text("document")).toMatch(
      /\.query\(\(tags, price\) => \(\{ tags, .*stage: \{ \$in: \["seedling", "ready"\] \}/,
    );
  });

  test.each<[object, string]>([
    [{}, 'needs the input "by" or "when"'],
    [{ filter: "byStage", by: "stage" }, "primitive-filter-exists"],
    [{ filter: "plant", by: "name" }, "named like its model"],
    [{ by: "pot" }, "cannot match"],
    [{ by: "name?,price" }, "before the optional"],
    [{ by: "stage", when: { stage: "ready" } }, "twice"],
  ])("refuses %j", async (own, expected) => {
    expect(await refusal("add-filter", { filter: "some", ...own })).toContain(expected);
  });
});

describe("add-slice", () => {
  test.each([{}, { by: "stage?" }, { filter: "any" }])("a Public one of every row needs all: %j", async (own) => {
    const inputs = { slice: "open", guard: "Public", ...own };
    expect(await refusal("add-slice", inputs)).toContain("workflow-slice-open");
    expect((await onPlant("add-slice", { ...inputs, all: true })).codes).toEqual([]);
  });

  test("takes the filter of its name", async () => {
    const { text } = await onPlant("add-slice", { slice: "byStage", guard: "Public" });
    expect(text("signal")).toContain("return this.plantService.queryByStage(stage);");
    expect(text("store")).toContain("await this.initPlantByStage(stage);");
  });

  test("takes a filter that the module inherits from a lib", async () => {
    const ws = workflowWorkspace();
    await ws.run("add-filter", { app: "garden", module: "member", filter: "byRole", by: "role" });
    const { diff } = await ws.run("add-slice", { app, module: "member", slice: "inRole", filter: "byRole", guard });
    expect(diff).toContain('.param("role", cnst.garden.MemberRole)');
  });
});

describe("add-job", () => {
  test("schedules a method of a service module", async () => {
    const { text, codes } = await onPlant("add-job", { module: "watering", job: "mist", interval: "10m" });
    expect(text("apps/nursery/lib/_watering/watering.signal.ts")).toContain(
      "({ interval }) => ({ mist: interval(600_000).exec(async function () { await this.wateringService.mist(); }), })",
    );
    expect(codes).toEqual(["workflow-logic-manual"]);
  });

  test.each(["*/5 0-6,23 1 jan-Mar mon-fri", "0  3 * * 7"])("takes the cron %s", async (cron) => {
    expect((await onPlant("add-job", { job: "mist", cron })).text("signal")).toContain(`cron("${oneLine(cron)}")`);
  });

  test.each<[object, string]>([
    [{}, "either"],
    [{ cron: "* * * * *", interval: "1h" }, "either"],
    [{ cron: "0 3 * *" }, "five fields"],
    [{ cron: "0 24 * * *" }, "not a cron hour"],
    [{ cron: "*/0 3 * * *" }, "not a cron minute"],
    [{ cron: '0 3 * * ")' }, "not a cron weekday"],
    [{ interval: "10" }, "with a unit"],
    [{ interval: "25d" }, "at most 24 days"],
    [{ interval: "1h", set: { price: 0 } }, "would change every plant"],
    [{ interval: "1h", olderThan: "1d" }, 'go with "set"'],
    [{ interval: "1h", set: { price: 0 }, olderThan: "1d", dateField: "name" }, "is not a Date"],
    [{ interval: "1h", job: "ripen" }, "already"],
  ])("refuses %j", async (inputs, expected) => {
    expect(await refusal("add-job", { job: "mist", ...inputs })).toContain(expected);
  });

  test("refuses the name of a job in a lib of the app", async () => {
    const ws = workflowWorkspace();
    await ws.run("add-job", { app: "garden", module: "member", job: "mist", interval: "1h" });
    expect(await ws.refusal("add-job", { ...plant, job: "mist", interval: "1h" })).toContain(
      "garden:member already has",
    );
  });
});

describe("create-page", () => {
  test.each([
    ["list", "/plants/", "plants", "const { plantInit } = fetch.initPlant();"],
    ["detail", "plants", "plants/[plantId]", '.param("plantId", ID) .render(async ({ plantId }) => {'],
    ["form", "(admin)/식물/new", "(admin)/식물/new", "const plantForm: Partial<cnst.Plant> = {};"],
    [
      "form",
      "[shop]/[plantId]",
      "[shop]/[plantId]",
      '.param("shop", String) .param("plantId", ID) .render(({ plantId })',
    ],
  ])("a %s at %s", async (kind, path, folder, expected) => {
    const { text, changedFiles } = await onPlant("create-page", { kind, path });
    expect(changedFiles).toMatchObject([{ path: `apps/nursery/page/${folder}/_index.tsx` }]);
    expect(text(changedFiles[0].path)).toContain(expected);
  });

  test("creates the components that it needs, and adds one that a Zone lacks", async () => {
    const bare = {
      [file("Zone")]: '"use client";\nexport const Card = ({ title }: Props) => <p />;\n',
      [file("Unit")]: null,
    };
    const { text } = await onPlant("create-page", { kind: "list", path: "shop", slice: "onSale" }, bare);
    expect(text("apps/nursery/page/shop/_index.tsx")).toContain("<Plant.Zone.Card2 init={plantInitOnSale} />");
    expect(text("Zone")).toContain("<Plant.Unit.Card key={plant.id} plant={plant} />");
    expect(text("Unit")).toContain("plant.name");
  });

  test("says where a guard closes it", async () => {
    const closed = { [file("signal")]: (text: string) => text.replace("root: Staff", "root: None") };
    expect((await onPlant("create-page", { kind: "list", path: "all" }, closed)).codes).toEqual([
      "workflow-guard-closed",
    ]);
  });

  test.each<[object, string]>([
    [{ path: "../../x" }, "cannot be a part"],
    [{ path: "_layout" }, "cannot be a part"],
    [{ path: "[lang]/x" }, "the name is in use"],
    [{ path: "(shop)" }, "page/_index.tsx already answers"],
    [{ path: "[shopId]" }, "No slice of nursery:plant takes shopId"],
    [{ slice: "onSal" }, 'Did you mean "onSale"?'],
    [{ slice: "onSale", kind: "form" }, 'goes with the kind "list"'],
  ])("refuses %j", async (inputs, expected) => {
    expect(await refusal("create-page", { kind: "list", path: "x", ...inputs })).toContain(expected);
  });
});
