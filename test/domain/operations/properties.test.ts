import fc from "fast-check";
import { Failure } from "../../../src/domain/failure";
import { exampleFiles } from "../../support/example";
import { height, workflowWorkspace } from "../../support/workflow-workspace";

const SEED = Number(process.env.FUZZ_SEED ?? 20270102);
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);

/** Each keeps the code's meaning. They are applied in this order. */
const ODDITIES: Record<string, (text: string, path: string) => string> = {
  renamedBuilders: (text, path) =>
    /\.(constant|dictionary|signal)\.ts$/.test(path) ? text.replace(/\b(field|t|fn|init)(?=[().])/g, "$1_") : text,
  oneLineObjects: (text) =>
    text.replace(/\(\{\n((?: +\w+: .*,\n)+) *\}\)/g, (_, lines) => `({ ${lines.trim().replace(/\n */g, " ")} })`),
  noTrailingCommas: (text) => text.replace(/,(\s*[})\]])/g, "$1"),
  bareArrows: (text) => text.replace(/\((\w+)\) => \(\{/g, "$1 => ({"),
  comments: (text, path) =>
    path.endsWith(".tsx")
      ? text.replace(/;$/gm, "; // a, }")
      : text
          .replace(/(?<=[,{;)])$/gm, " // a, } `")
          .replace(/\(\{\}\)/g, "({ /* b, ] */ })")
          .replace(/^(?=export)/gm, "/** c */\n"),
  tabs: (text) => text.replace(/^( {2})+/gm, (spaces) => "\t".repeat(spaces.length / 2)),
  singleQuotes: (text) => text.replace(/"([^"\n]*)"/g, (all, inner) => (inner.includes("'") ? all : `'${inner}'`)),
  noSemicolons: (text) => text.replace(/;(?=$| \/\/)/gm, ""),
  noFinalNewline: (text) => text.trimEnd(),
  mixedLineEnds: (text) => text.replace(/\n/g, (end, at) => (at % 3 === 0 ? "\r\n" : end)),
  crlf: (text) => text.replace(/\r?\n/g, "\r\n"),
  bom: (text) => `\uFEFF${text}`,
};

const target = fc.constantFrom(
  ...["plant", "plant", "supplier", "member", "pot", "order"].map((module) => ({ app: "nursery", module })),
  { app: "garden", module: "member" },
);
const field = fc.constantFrom(
  "a",
  "b",
  "name",
  "price",
  "stage",
  "diameter",
  "nickname",
  "favorites",
  "aRatherLongFieldNameThatWraps",
);
const fieldOptions = {
  field,
  optional: fc.boolean(),
  label: fc.string({ unit: "binary", maxLength: 8 }).map((text) => `L${text}`),
  surfaces: fc.subarray(["template", "unit", "view"]),
};
const stepOf = (workflow: string, inputs: Record<string, fc.Arbitrary<unknown>>) =>
  fc.tuple(target, fc.record(inputs)).map(([place, own]) => ({ workflow, inputs: { ...place, ...own } }));
const name = fc.constantFrom("ship", "open");
const step = fc.oneof(
  {
    weight: 3,
    arbitrary: stepOf("add-field", {
      ...fieldOptions,
      type: fc.constantFrom("Int", "[String]", "Date", "Boolean", "Any", "[Pot]", "Pot", "supplier", "MemberRole"),
    }),
  },
  stepOf("add-enum-field", { ...fieldOptions, values: fc.constant(["in-stock", "2xl", "it's"]) }),
  { weight: 2, arbitrary: stepOf("rename-field", { field, to: field }) },
  { weight: 3, arbitrary: stepOf("remove-field", { field }) },
  stepOf("add-mutation", { mutation: name }),
  stepOf("add-mutation", {
    mutation: name,
    args: fc.constant([{ name: "why", type: "String" }]),
    when: fc.constant({ name: ["it's"] }),
    set: fc.constant({ name: "$why" }),
    button: fc.boolean(),
  }),
  stepOf("add-slice", { slice: name, guard: fc.constantFrom("Staff", "Public"), all: fc.constant(true) }),
  stepOf("add-slice", { slice: name, by: fc.constantFrom("name", "id,createdAt?") }),
  stepOf("add-query", { query: name, by: fc.constant("createdAt") }),
  stepOf("add-job", { job: name, interval: fc.constant("1h") }),
  stepOf("create-page", { path: name, kind: fc.constantFrom("list", "detail", "form") }),
  stepOf("create-ui", { surface: fc.constantFrom("template", "unit", "view", "zone", "util") }),
  fc.constantFrom(
    { workflow: "create-module", inputs: { app: "nursery", module: "order" } },
    { workflow: "create-scalar", inputs: { app: "garden", scalar: "soil" } },
    { workflow: "create-service", inputs: { app: "nursery", service: "billing" } },
  ),
);
/** Refusals that a random request earns; any other is a shape that could not be edited. */
const FAIR_REFUSAL = /-exists$|-field-(missing|inherited|type-circular|type-unknown)$|^workflow-(module|input)-/;

test("any sequence of workflows on oddly formatted modules keeps the doctor clean, and is undone byte for byte", async () => {
  let applied = 0;
  const property = fc.asyncProperty(
    fc.subarray(Object.keys(ODDITIES)),
    fc.array(step, { minLength: 1, maxLength: 14, size: "max" }),
    async (oddities, steps) => {
      const sources = Object.entries(exampleFiles()).filter(([path]) => /\/lib\/.+\/.*\.tsx?$/.test(path));
      const odd = sources.map(([path, text]) => [
        path,
        oddities.reduce((code, key) => ODDITIES[key](code, path), String(text)),
      ]);
      const ws = workflowWorkspace(Object.fromEntries(odd));
      const before = ws.snapshot();
      const runIds: string[] = [];
      let leftUses = false;
      for (const { workflow, inputs } of steps) {
        const { status, runId, diagnostics } = await (await ws.use("apply")).direct(workflow, inputs);
        leftUses ||= workflow === "remove-field" && status === "passed" && diagnostics.length > 0;
        if (status === "passed") runIds.unshift(runId);
        else expect(diagnostics[0]).toMatchObject({ code: expect.stringMatching(FAIR_REFUSAL) });
      }
      // remove-field warns of the uses that it cannot remove, and doctor then finds them.
      expect((await ws.findings()).filter(({ code }) => !(leftUses && code.endsWith("-unknown")))).toEqual([]);
      for (const [path, text] of Object.entries(ws.snapshot())) {
        if (!/\.tsx?$/.test(path) || text === before[path]) continue;
        if (oddities.includes("crlf")) expect(text).not.toMatch(/(?<!\r)\n|\r\r/);
        if (oddities.includes("bom") && path in before) expect(text?.lastIndexOf("\uFEFFimport") ?? 0).toBeLessThan(1);
        if (path in before) expect(text?.startsWith("\uFEFF")).toBe(oddities.includes("bom"));
      }
      for (const runId of runIds) expect((await ws.undo(runId)).diagnostics).toEqual([]);
      expect(ws.snapshot()).toEqual(before);
      applied += runIds.length;
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 40 * SCALE });
  expect(applied).toBeGreaterThan(100);
}, 600_000);

test("files whose lines end in CR alone are edited as clean ones are", async () => {
  const sources = Object.entries(exampleFiles()).filter(([path]) => /\.tsx?$/.test(path));
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 8 }), async (steps) => {
    const results = [];
    for (const end of ["\n", "\r"]) {
      const ws = workflowWorkspace(
        Object.fromEntries(sources.map(([path, text]) => [path, String(text).replaceAll("\n", end)])),
      );
      const reports = [];
      for (const { workflow, inputs } of steps) {
        const { status, diagnostics } = await (await ws.use("apply")).direct(workflow, inputs);
        reports.push({ status, diagnostics });
      }
      const files = Object.entries(ws.snapshot()).filter(([path]) => /\.tsx?$/.test(path));
      expect(files.filter(([, text]) => text.includes("\r") && text.includes("\n"))).toEqual([]);
      results.push({ reports, files: files.map(([path, text]) => [path, text.replaceAll("\r", "\n")]) });
    }
    expect(results[1]).toEqual(results[0]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 12 * SCALE, endOnFailure: true });
}, 600_000);

test("a damaged plan file gives a clear error or a right result", async () => {
  const ws = workflowWorkspace();
  const before = ws.snapshot();
  const { planPath } = await ws.plan("add-field", {
    ...height,
    default: 1,
    surfaces: "template",
    label: "키",
    optional: true,
  });
  const text = ws.read(planPath);
  const { editsDigest: _, ...plan } = JSON.parse(text);
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom("__proto__", "constructor", "../..", "undo", "\0", "[]", "Map<>"),
  );
  const inputName = fc.constantFrom(...Object.keys(plan.inputs), "values", "valueLabels", "ref", "into", "description");
  const damaged = fc.oneof(
    fc.nat(text.length).map((at) => text.slice(0, at)),
    fc.json(),
    fc
      .tuple(fc.constantFrom(...Object.keys(plan)), value)
      .map(([key, item]) => JSON.stringify({ ...plan, [key]: item })),
    {
      weight: 4,
      arbitrary: fc
        .tuple(inputName, value)
        .map(([key, item]) => JSON.stringify({ ...plan, inputs: { ...plan.inputs, [key]: item } })),
    },
  );
  const property = fc.asyncProperty(damaged, async (content) => {
    ws.write(planPath, content);
    const result = await ws.apply(planPath).catch((error) => error);
    if (result instanceof Error) expect(result).toBeInstanceOf(Failure);
    else if (result.status === "failed") expect(result.diagnostics[0].message).not.toMatch(/undefined|\[object/);
    else {
      expect(await ws.findings()).toEqual([]);
      await ws.undo(result.runId);
    }
    expect(ws.snapshot()).toEqual(before);
  });
  await fc.assert(property, { seed: SEED, numRuns: 250 * SCALE });
}, 600_000);
