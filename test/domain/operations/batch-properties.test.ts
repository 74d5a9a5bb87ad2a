import fc from "fast-check";
import { expectBiomeAccepts } from "../../support/biome";
import { workflowWorkspace } from "../../support/workflow-workspace";

const SEED = Number(process.env.FUZZ_SEED ?? 20270104);
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

const oneOf = fc.constantFrom;
const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const stepOf = (workflow: string, inputs: Record<string, fc.Arbitrary<unknown>>, module = oneOf("plant")) =>
  fc.record({ module, ...inputs }).map((own) => ({ workflow, inputs: JSON.parse(JSON.stringify(own)) }));

const anyModel = oneOf("plant", "plant", "supplier", "pot");
const field = oneOf("name", "price", "stage", "diameter", "note", "noteForTheWholesaleBuyer");
const key = oneOf("ship", "sell", "holdForTheWholesaleBuyer");
const value = oneOf("ready", "seedling", "sold-out", "it's", "출하", "reservedForTheWholesaleBuyerUntilFriday");
const label = maybe(
  oneOf("판매가", { en: 'A "b" `$c`', ko: "도매 구매자를 위해 금요일까지 따로 보관하는 식물의 표시" }),
);
const type = oneOf("String", "Float", "Date", "Boolean", "[String]", "PlantStage", "Map<Int>");
const args = fc.subarray([
  { name: "reason", type: "String" },
  { name: "next", type: "PlantStage" },
  { name: "count", type: "Int", optional: true },
]);
const by = oneOf(["stage"], ["name", "stage?"], ["supplier"]);
const when = maybe(oneOf({ stage: ["ready"] }, { stage: ["seedling", "ready"] }));
const guard = oneOf("Staff");
const surfaces = fc.subarray(["template", "view", "unit"]);
const stage = oneOf("stage");

const STEPS = [
  stepOf("add-field", { field, type, label, surfaces, optional: fc.boolean() }, anyModel),
  stepOf("change-field", {
    field: oneOf("name", "price"),
    type,
    dropDefault: oneOf(true),
    optional: maybe(fc.boolean()),
  }),
  stepOf("change-field", { field, label, surfaces, optional: maybe(fc.boolean()) }),
  stepOf("rename-field", { field: oneOf("name", "price", "stage", "note"), to: field, label }),
  stepOf("rename-field", { field: oneOf("diameter"), to: field }, oneOf("pot")),
  stepOf("remove-field", { field: oneOf("price", "note"), dropData: fc.boolean() }),
  stepOf("add-enum-value", { field: stage, value, label }),
  stepOf("rename-enum-value", { field: stage, value: oneOf("ready", "seedling", "sold-out"), to: value, label }),
  stepOf("rename-key", { slice: oneOf("onSale", "ship"), to: key }),
  stepOf("rename-key", { query: oneOf("byStage", "ship"), to: key }),
  stepOf("rename-key", { endpoint: oneOf("ripen", "ship"), to: key }),
  stepOf("add-mutation", {
    mutation: key,
    guard,
    label,
    args,
    when,
    set: oneOf({ stage: "ready" }),
    button: fc.boolean(),
  }),
  stepOf("add-query", { query: key, guard, by, returns: oneOf("Int", "Boolean", "[LightPlant]") }),
  stepOf("add-filter", { filter: key, by, label }),
  stepOf("add-slice", { slice: key, guard, by, label }),
  stepOf("add-job", { job: key, cron: oneOf("0 3 * * *"), olderThan: oneOf("7d"), set: oneOf({ stage: "ready" }) }),
  stepOf("add-error", { key, label }),
  stepOf("add-text", { key, label }),
  stepOf("create-page", { kind: oneOf("list", "detail", "form"), path: oneOf("plants", "shop/plants") }),
  stepOf("create-interaction", { interaction: key }, oneOf(undefined)),
  stepOf("add-language", { language: oneOf("ja") }, oneOf(undefined)),
  stepOf("set-labels", { labels: label.map((text) => ({ "plant.pot": text ?? "분" })) }, oneOf(undefined)),
  stepOf("create-module", { guard, fields: oneOf([{ field: "state", values: ["a", "b"] }]) }, oneOf("order")),
];

/** Refusals that a random request earns; any other is a shape that could not be edited. */
const FAIR_REFUSAL = /-(exists|missing|same|not-enum|unknown)$|^workflow-(input|default-value)-/;

test("a random batch parses, is clean under doctor and Biome's format, and is undone byte for byte", async () => {
  const applied = new Set<string>();
  const written = new Map<string, string>();
  const property = fc.asyncProperty(fc.array(fc.oneof(...STEPS), { minLength: 6, maxLength: 12 }), async (drawn) => {
    const ws = workflowWorkspace({
      "package.json": (text) => text.replace("3.0.0", "3.2.0"),
      "AGENTS.md": (text) => text.replace("3.0.0", "3.2.0"),
    });
    const before = ws.snapshot();
    const steps = [...drawn];
    const run = async () => (await ws.use("apply")).direct("batch", { app: "nursery", steps });
    let report = await run();
    // A refusal names its step and changes nothing, so the batch is tried again without that step.
    while (report.status === "failed") {
      const [{ code, message }] = report.diagnostics;
      expect({ code, message }).toMatchObject({ code: expect.stringMatching(FAIR_REFUSAL) });
      expect(ws.snapshot()).toEqual(before);
      steps.splice(Number(/^Step (\d+)/.exec(message)[1]) - 1, 1);
      if (steps.length === 0) return;
      report = await run();
    }
    expect(await ws.findings()).toEqual([]);
    for (const { path } of report.changedFiles) if (/\.tsx?$/.test(path)) written.set(ws.read(path), path);
    if (report.changedFiles.length > 0) expect((await ws.undo(report.runId)).diagnostics).toEqual([]);
    expect(ws.snapshot()).toEqual(before);
    for (const { workflow } of steps) applied.add(workflow);
  });
  await fc.assert(property, { seed: SEED, numRuns: 25 * SCALE, endOnFailure: true });
  expect(applied).toEqual(new Set(STEPS.map((each) => fc.sample(each, 1)[0].workflow)));
  expectBiomeAccepts(
    [...written].map(([text, path]) => [path, text]),
    ["format"],
  );
}, 600_000);
