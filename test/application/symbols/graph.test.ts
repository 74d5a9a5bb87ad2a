import { branch, gitBetween, replacing } from "../../support/branch";
import { exampleFiles, type Overrides, PLANT } from "../../support/example";
import { runCalls } from "../../support/memory-agent";
import { memoryWorkspace } from "../../support/memory-workspace";

const APP = "apps/nursery";
const short = (id: string) => id.replace(`:${APP}:`, " ");
const graphOf = async (overrides: Overrides = {}, request = {}) =>
  (await memoryWorkspace(overrides).use("graph")).graph(request);
const edgesOf = ({ edges }) => edges.map(({ from, kind, to }) => `${short(from)} ${kind} ${short(to)}`);
const page = (body: string, imports = "") =>
  `import { fetch, Plant, st } from "@apps/nursery/client";\n${imports}\nexport default page().render(() => ${body});`;
const RIPEN_PAGE = { [`${APP}/page/plant/[plantId]/_index.tsx`]: page('<Plant.Util.Ripen plantId="a" />') };

describe("the graph", () => {
  test("a path leads from a page to the guard, the methods and the model", async () => {
    expect(edgesOf(await graphOf(RIPEN_PAGE))).toEqual(
      expect.arrayContaining([
        "route /plant/[plantId] uses component Plant.Util.Ripen",
        "component Plant.Util.Ripen calls action plant.ripen",
        "action plant.ripen fetches endpoint plant.ripen",
        "endpoint plant.ripen guard guard:libs/garden:Staff",
        "endpoint plant.ripen calls method plant.ripen",
        "method plant.ripen calls method plant.document.ripen",
        "method plant.document.ripen uses model plant",
        "route / fetches slice plant.onSale",
        "slice plant.onSale guard guard:akanjs:Public",
        "slice plant.onSale calls query plant.byStage",
        "component Plant.Template.General binds model plant",
        "model plant field scalar pot",
        "model member uses model:libs/garden:member",
      ]),
    );
  });

  test("nodes, fields and edges have the framework's shape, and every edge has both ends", async () => {
    const graph = await graphOf();
    const at = { file: `${PLANT}/plant.constant.ts`, line: 12, column: 3 };
    const plant = graph.nodes.find(({ id }) => id === `model:${APP}:plant`);
    expect(plant).toMatchObject({
      kind: "model",
      name: "plant",
      label: "plant",
      owner: APP,
      module: "plant",
      detail: [],
    });
    expect(plant.fields[2]).toEqual({
      name: "supplier",
      type: "LightSupplier",
      array: false,
      optional: true,
      ref: `model:${APP}:supplier`,
      declaredIn: "PlantInput",
      at,
    });
    expect(graph.edges).toContainEqual({
      from: plant.id,
      to: `model:${APP}:supplier`,
      kind: "field",
      label: "supplier",
      count: 1,
      at,
    });
    const ids = new Set(graph.nodes.map(({ id }) => id));
    expect([ids.size, graph.edges.filter(({ from, to }) => !ids.has(from) || !ids.has(to))]).toEqual([
      graph.nodes.length,
      [],
    ]);
  });

  test("edges pass through hooks and lazy imports, and reach generated endpoints, layouts and adaptors", async () => {
    const edges = edgesOf(
      await graphOf({
        [`${APP}/webkit/usePrune.ts`]:
          'import { st } from "../client";\nconst prune = () => st.do.removePlant("a");\nexport const usePrune = () => prune;',
        [`${APP}/ui/Shears.tsx`]:
          'import { usePrune } from "../webkit/usePrune";\nexport default function Shears() { return <i onClick={usePrune()} />; }',
        [`${APP}/ui/Shed.tsx`]: 'export const Shed = lazy(() => import("./Shears"));',
        [`${APP}/page/_layout.tsx`]: "export default layout().render(() => null);",
        [`${APP}/page/shed/list.tsx`]: page(
          "[fetch.initPlant(), fetch.viewPlant('a'), <Shed />]",
          'import { Shed } from "../../ui/Shed";',
        ),
        [`${APP}/srvkit/hose.ts`]: 'export class Hose extends adapt("hose", () => ({})) {}',
        [`${PLANT}/plant.service.ts`]: replacing(
          "() => ({})",
          "({ plug }) => ({ hose: plug(Hose) })",
          "    const plant",
          "    this.hose.open();\n    const plant",
          "import * as db",
          'import { Hose } from "../../srvkit/hose";\nimport * as db',
        ),
      }),
    );
    expect(edges).toEqual(
      expect.arrayContaining([
        "route /shed/list uses component ui/Shed",
        "component ui/Shed uses component ui/Shears",
        "component ui/Shears fetches endpoint plant.removePlant",
        "route /shed/list fetches slice plant.(root)",
        "route /shed/list fetches endpoint plant.plant",
        "route /shed/list wraps layout /",
        "method plant.ripen plugs adaptor Hose",
      ]),
    );
  });

  test("a scope keeps its nodes and their neighbours", async () => {
    const { nodes } = await graphOf({}, { module: "watering" });
    expect(
      nodes
        .filter(({ module }) => module !== "watering")
        .map(({ id }) => short(id))
        .sort(),
    ).toEqual(["enum plantStage", "guard:libs/garden:Staff", "query plant.byStage", "route /"]);
    await expect(graphOf({}, { module: "plnt" })).rejects.toMatchObject({ code: "module-not-found" });
  });

  test("get_graph drops the pages of a large graph, then asks for a scope", async () => {
    const many = (path: (at: number) => string, text: string) =>
      Object.fromEntries(Array.from({ length: 560 }, (_, at) => [path(at), text]));
    const call = async (overrides: Overrides, input = {}) =>
      (await memoryWorkspace(overrides).use("graph")).boundedGraph(input);
    const pages = await call(many((at) => `${APP}/page/p${at}.tsx`, "export default page();"));
    expect(new Set((pages.nodes as []).map(({ kind }) => kind))).not.toContain("route");
    const components = many((at) => `${APP}/ui/C${at}.tsx`, "export const Box = () => null;");
    expect(await call(components)).toMatchObject({
      diagnostics: [{ code: "graph-scope-required" }],
      owners: { "libs/garden": 10 },
    });
    expect(await call(components, { app: "nursery" })).toMatchObject({ version: 1 });
  });
});

test("only a large graph is summed up, and the sums are the graph's", async () => {
  expect(await (await memoryWorkspace().use("graph")).overviewIfLarge()).toBeUndefined();
  const boxes = Array.from({ length: 600 }, (_, at) => `export const Box${at} = () => null;`).join("\n");
  const reader = await memoryWorkspace({ [`${APP}/ui/Boxes.tsx`]: boxes }).use("graph");
  const { nodes, groups } = await reader.overviewIfLarge();
  expect(nodes).toBe((await reader.graph()).nodes.filter(({ owner }) => owner).length);
  expect(groups.find(({ module }) => module === "plant").counts).toMatchObject({
    field: 5,
    component: 6,
    slice: 2,
    endpoint: 6,
  });
});

describe("the change map", () => {
  const changes = async (then: Overrides, now: Overrides) =>
    (await branch(then, now).use("graph")).graph({ since: "main" });
  const marked = ({ nodes }) =>
    nodes
      .filter(({ change }) => change)
      .map(({ id, change }) => `${change} ${short(id)}`)
      .sort();

  test("marks nodes, fields and edges, keeps neighbours, and names the other files", async () => {
    const graph = await changes(
      {},
      {
        ...RIPEN_PAGE,
        [`${PLANT}/Plant.Template.tsx`]: null,
        [`${PLANT}/plant.constant.ts`]: replacing(
          "default: 0",
          "default: 5",
          "  pot: field(Pot),",
          "  note: field(String),",
        ),
        [`${PLANT}/plant.signal.ts`]: replacing("[Staff]", "[Public]"),
        "notes.md": "Water daily",
      },
    );
    expect(marked(graph)).toEqual([
      "added route /plant/[plantId]",
      "changed endpoint plant.ripen",
      "changed model plant",
      "removed component Plant.Template.General",
    ]);
    expect(graph).toMatchObject({
      since: "0123456789ab",
      summary: { added: 1, removed: 1, changed: 2 },
      unmapped: [{ file: "notes.md", change: "added" }],
    });
    const { fields } = graph.nodes.find(({ id }) => id === `model:${APP}:plant`);
    expect(fields.flatMap(({ name, change }) => (change ? `${change} ${name}` : []))).toEqual([
      "changed price",
      "added note",
      "removed pot",
    ]);
    expect(
      graph.edges.filter(({ kind }) => kind === "guard").flatMap(({ to, change }) => (change ? `${change} ${to}` : [])),
    ).toEqual(["added guard:akanjs:Public", "removed guard:libs/garden:Staff"]);
    expect(graph.nodes.map(({ label }) => label)).toContain("Plant.Util.Ripen");
    expect(graph.nodes.map(({ label }) => label)).not.toContain("Supplier.Unit.Card");
  });

  test("moved or reformatted code is no change", async () => {
    const box = "export const Box = (props) => <b>{props.text}</b>;";
    const graph = await changes(
      { [`${APP}/ui/Boxes.tsx`]: box },
      {
        [`${APP}/ui/Crates.tsx`]:
          "// Moved\nconst Box = props => (\n  <b>\n    {props.text}\n  </b>\n)\nexport { Box }",
        [`${PLANT}/plant.service.ts`]: (text) =>
          `\n\n${text.replaceAll(";", "").replace("(plantId: string)", "(\n plantId: string, // the row\n)")}`,
      },
    );
    expect([graph.nodes, graph.summary]).toEqual([[], { added: 0, removed: 0, changed: 0 }]);
  });
});

describe("usages", () => {
  const usages = async (name: string, overrides: Overrides = {}) =>
    (await memoryWorkspace(overrides).use("graph")).usages({ name });
  const words = async (name: string, overrides?: Overrides) =>
    (await usages(name, overrides)).symbols.map(
      ({ kind, uses }) => `${kind}: ${uses.map((use) => use.as + (use.proven ? "" : "?")).join(" ")}`,
    );

  test.each([
    ["plant.price", ["field: plant.price plant.price.desc price setPriceOnPlant price"]],
    ["nursery:plant.byStage", ["filter: countByStage byStage queryByStage"]],
    ["plant.onSale", ["slice: onSale plantInitOnSale initPlantOnSale"]],
    ["initPlantOnSale", ["slice: onSale plantInitOnSale initPlantOnSale"]],
    ["plant.ripen", ["method: ripen", "method: ripen", "endpoint: ripen ripen", "action: ripen"]],
    ["plant.endpoint.ripen", ["endpoint: ripen ripen"]],
    ["plant.error.alreadyReady", ["error: plant.error.alreadyReady"]],
    ["plant.shopTitle", ["text: plant.shopTitle"]],
    ["PlantStage.ready", ["enum-value: ready ready ready ready"]],
    ["Plant.Unit.Card", ["component: Card"]],
    ["plant.getPlant", ["module: getPlant"]],
    ["watering", ["module: Watering Start"]],
  ])("%s", async (name, expected) => {
    const sorted = (lines: string[]) => lines.map((line) => line.split(" ").sort().join(" "));
    expect(sorted(await words(name))).toEqual(sorted(expected));
  });

  test("a use has its line, its node and the pages that it reaches", async () => {
    const report = await usages("plant.error.alreadyReady", RIPEN_PAGE);
    expect(report.symbols[0].uses).toMatchObject([
      {
        file: `${PLANT}/plant.document.ts`,
        line: 17,
        code: expect.stringMatching(/^if \(this.stage/),
        within: "method plant.document.ripen",
        pages: ["/plant/[plantId]"],
      },
    ]);
    expect(report.pages).toEqual([{ route: "/plant/[plantId]", path: Object.keys(RIPEN_PAGE)[0] }]);
  });

  test("a use in a layout reaches the pages below it", async () => {
    const layout = { [`${APP}/page/plant/_layout.tsx`]: page("st.use.plant().price") };
    expect((await usages("plant.price", { ...RIPEN_PAGE, ...layout })).pages.map(({ route }) => route)).toEqual([
      "/plant/[plantId]",
    ]);
  });

  test("a word that nothing explains may be a use, and another model's field is none", async () => {
    const helper = { [`${APP}/common/total.ts`]: "export const total = (row) => row.diameter;" };
    expect((await words("pot.diameter", helper))[0]).toContain("diameter?");
    expect((await usages("supplier.name")).symbols[0].uses.filter(({ code }) => code.includes("{plant.name}"))).toEqual(
      [],
    );
  });

  test("such a word counts in another app only if that app imports from this one", async () => {
    const total = "export const total = (row) => row.diameter;";
    const { symbols } = await usages("pot.diameter", {
      "apps/apart/akan.config.ts": "",
      "apps/apart/common/total.ts": total,
      "apps/kiosk/akan.config.ts": "",
      "apps/kiosk/common/total.ts": total,
      "apps/kiosk/webkit/store.ts": 'export { st } from "@apps/nursery/client";',
    });
    expect(symbols[0].uses.filter(({ proven }) => !proven).map(({ file }) => file)).toEqual([
      "apps/kiosk/common/total.ts",
    ]);
  });

  test("an unknown name gets a suggestion, and a file that does not parse is named", async () => {
    await expect(usages("plant.prise")).rejects.toMatchObject({
      code: "symbol-not-found",
      next: expect.stringContaining("plant.price"),
    });
    expect((await usages("plant.price", { [`${APP}/ui/Bad.tsx`]: "const {" })).notChecked).toEqual([
      expect.stringContaining("ui/Bad.tsx"),
    ]);
  });

  test("inspect_akan_context answers it", async () => {
    const tools = await memoryWorkspace().use("tools");
    const { value } = await tools.call("readonly", "inspect_akan_context", {
      request: { type: "usages", name: "plant.shopTitle" },
    });
    expect(value).toMatchObject({ data: { symbols: [{ uses: [{ line: 9 }] }], pages: [{ route: "/" }] } });
  });
});

test("the request type changes gives the diff, the new findings and the API's changes, and no denied file", async () => {
  const { use } = branch(
    { ".env": "TOKEN=made-up-old-value-123", "secrets/gone.txt": "made-up-gone" },
    {
      ".env": "TOKEN=made-up-new-value-456",
      "certs/new.pem": "made-up-pem",
      "logo.png": Buffer.from([0xff, 0xfe, 0x80]),
      [`${APP}/stray.txt`]: "A new file, with made-up-new-value-456\n",
      [`${PLANT}/plant.signal.ts`]: exampleFiles()
        [`${PLANT}/plant.signal.ts`].toString()
        .replace("[Staff]", "[Public]"),
    },
  );
  const { value } = await (await use("tools")).call("readonly", "inspect_akan_context", {
    request: { type: "changes" },
  });
  expect(value).toMatchObject({
    diagnostics: expect.arrayContaining([expect.objectContaining({ path: `${APP}/stray.txt` })]),
    data: {
      files: [
        { path: `${PLANT}/plant.signal.ts`, change: "changed" },
        { path: `${APP}/stray.txt`, change: "added" },
        { path: "logo.png", notShown: expect.any(String) },
      ],
      api: { changes: [{ class: "access", subject: "plant.ripen" }] },
      diff: expect.stringMatching(/\n\+ {2}ripen: .*\[Public\].*\n\+A new file/s),
    },
  });
  expect(JSON.stringify(value)).not.toMatch(/made-up|\.env|\.pem|secrets/);
});

test("the agent's review profile can ask for the changes", async () => {
  const files = { [`${PLANT}/plant.signal.ts`]: replacing("[Staff]", "[Public]") };
  const setup = { profile: "review", files, ports: { git: gitBetween({}, files) } };
  const { model } = await runCalls([["inspect_akan_context", { request: { type: "changes" } }]], setup as never);
  expect(model.requests[1].raw).toMatch(/guard-dropped.*\+ {2}ripen: mutation/s);
});
