import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { PROJECT } from "../../support/example";
import { scratchFolder } from "../../support/scratch-workspace";
import { workflowWorkspace } from "../../support/workflow-workspace";

const SEED = Number(process.env.FUZZ_SEED ?? 20270104);
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

const one = fc.constantFrom;
const module = one("plant", "plant", "order", "supplier");
const name = one("ship", "open", "aRatherLongNameThatWraps");
const text = fc
  .tuple(one("가", "x ", '"', "'", "\\", "価"), fc.nat(70))
  .map(([unit, times]) => `글${unit.repeat(times)}`);
const stepOf = (workflow: string, inputs: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record({ workflow: fc.constant(workflow), inputs: fc.record(inputs) });
const fields = fc.subarray([
  { field: "name", type: "String" },
  { field: "stage", values: ["new", "old"], default: "new" },
  { field: "pots", type: "[Pot]" },
  { field: "pin", type: "Int", secret: true },
]);
const key = one("modelName", "modelDesc", "name", "name.desc", "signal.ripen.arg.plantId.desc", "error.alreadyReady");
const step = fc.oneof(
  stepOf("create-module", { module: one("order"), label: text, fields }),
  stepOf("create-scalar", { scalar: name, label: text, fields }),
  stepOf("create-interaction", { interaction: name }),
  stepOf("add-field", { module, field: name, type: one("Int", "Date"), label: text }),
  stepOf("add-error", { module, key: name, label: text }),
  stepOf("add-text", { module, key: name, label: text }),
  stepOf("add-language", { language: one("ja", "zhChs") }),
  stepOf("set-labels", {
    labels: fc.tuple(module, key, text).map(([owner, rest, ko]) => ({ [`${owner}.${rest}`]: ko })),
  }),
  stepOf("add-mutation", {
    module,
    mutation: name,
    label: text,
    args: one([{ name: "why", type: "String" }]),
    set: one({ name: "$why" }),
  }),
  stepOf("add-query", { module, query: name, by: one("name"), label: text }),
  stepOf("add-slice", { module, slice: name, by: one("name"), label: text }),
  stepOf("add-job", { module, job: name, interval: one("1h") }),
  stepOf("create-page", { module, path: name, kind: one("list", "detail", "form") }),
);

test("a random batch writes what its steps write one by one, cleanly, and is undone byte for byte", async () => {
  const written = scratchFolder();
  let [batched, files] = [0, 0];
  const property = fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 10, size: "max" }), async (tried) => {
    const [single, ws] = [workflowWorkspace(), workflowWorkspace()];
    const steps = [];
    for (const { workflow, inputs } of tried)
      if ((await (await single.use("apply")).direct(workflow, inputs)).status === "passed")
        steps.push({ workflow, inputs });
    fc.pre(steps.length > 0);
    const before = ws.snapshot();
    const { runId, changedFiles } = await ws.run("batch", { steps });
    expect(ws.snapshot()).toEqual(single.snapshot());
    // Nobody gave the translations.
    expect((await ws.findings()).filter(({ code }) => !code.includes("untranslated"))).toEqual([]);
    for (const { path } of changedFiles.filter((file) => /\.tsx?$/.test(file.path)))
      writeFileSync(join(written, `${files++}-${basename(path)}`), ws.read(path));
    await ws.undo(runId);
    expect(ws.snapshot()).toEqual(before);
    batched += steps.length;
  });
  await fc.assert(property, { seed: SEED, numRuns: 15 * SCALE });
  expect(batched).toBeGreaterThan(40);
  const flags = ["--indent-style=space", "--line-width=120", "--colors=off"];
  const biome = spawnSync(join(PROJECT, "node_modules/.bin/biome"), ["format", ...flags, "."], {
    cwd: written,
    encoding: "utf8",
  });
  expect([biome.stderr, biome.status]).toEqual([expect.stringContaining(`Checked ${files} files`), 0]);
}, 300_000);
