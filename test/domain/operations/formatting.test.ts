import { expectBiomeAccepts } from "../../support/biome";
import { ORDER_SYSTEM } from "../../support/order-system";
import { workflowWorkspace } from "../../support/workflow-workspace";

type Step = [workflow: string, inputs: object];

const TYPES = "String [String] Int Date [Date] Boolean [Boolean] PlantStage [PlantStage] supplier Pot [Pot] Map<Int>";

/** Every workflow that writes code, with `tail` added to each name and label, so that lines break in other places. */
function stepsWith(tail: string): Step[] {
  const [module, scalar, service] = ["order", "soil", "billing"].map((name) => name + tail);
  const label = { en: `Label ${tail.repeat(3)}`, ko: "가".repeat(1 + tail.length * 2) };
  const [stage, note, due] = ["stage", "note", "due"].map((name) => name + tail);
  const values = ["placed", "paid", "shipped"].map((value) => value + tail);
  const args = ["String", "Int", "PlantStage", "Boolean", "Date"].map((type, at) => ({
    name: `arg${at}${tail}`,
    type,
    optional: at > 1,
    label,
  }));
  const rule = { when: { [stage]: values }, set: { [stage]: values[0], [due]: "now", [note]: label.en } };
  const steps: Step[] = [
    ["create-module", { module, label, guard: "Staff", readGuard: "Public" }],
    ["create-service", { service }],
    ["create-scalar", { scalar, label }],
    ["add-field", { module: scalar, field: note, type: "Float", surfaces: "template,unit" }],
    ["add-enum-field", { module, field: stage, values, default: values[0], label, description: label }],
    ["add-field", { module, field: note, type: "String", default: label.en, optional: true }],
    ["add-field", { module, field: due, type: "Date", default: "now" }],
    ["add-field", { module, field: "sizes", type: "[Int]", default: Array.from(tail.repeat(4), (_, at) => at) }],
    ["add-field", { module, field: "buyer", type: "ID", ref: "member", surfaces: "template" }],
    ...[...TYPES.split(" "), scalar, `[${scalar}]`].flatMap((type, at) =>
      [false, true].map(
        (optional): Step => [
          "add-field",
          { module, field: `${optional ? "may" : "has"}${at}${tail}`, type, optional, surfaces: "template,view" },
        ],
      ),
    ),
    ...[0, 1, 5].map(
      (count): Step => [
        "add-mutation",
        {
          module,
          mutation: `act${count}${tail}`,
          guard: "Staff",
          label,
          args: args.slice(0, count),
          button: true,
          ...rule,
        },
      ],
    ),
    [
      "add-mutation",
      { module, mutation: `all${tail}`, args, set: { [due]: `$${args[4].name}`, [note]: `$${args[0].name}` } },
    ],
    ["add-mutation", { module: service, mutation: `charge${tail}`, args, button: true }],
    [
      "add-mutation",
      { module, mutation: `pay${tail}`, args, with: `${service}.charge${tail}`, after: `${module}.all${tail}` },
    ],
    ["add-mutation", { module: "member", mutation: `tell${tail}`, args, after: `${service}.charge${tail}` }],
    ["add-query", { module: service, query: `quote${tail}`, args, returns: "Float" }],
    ["add-query", { module, query: `one${tail}`, by: [note, `${stage}?`], returns: module, label }],
    ["add-query", { module, query: `some${tail}`, when: rule.when, returns: "Boolean" }],
    ["add-slice", { module, slice: `of${tail}`, by: ["buyer", stage, `${note}?`], guard: "Staff", label }],
    ["add-slice", { module: "member", slice: `in${tail}`, by: "role", guard: "Staff" }],
    ["add-job", { module, job: `expire${tail}`, cron: "0 3 * * *", olderThan: "7d", ...rule }],
    ["add-job", { module: "member", job: `sweep${tail}`, interval: "1h" }],
    ["create-page", { module, kind: "list", path: "all" }],
    ["create-page", { module, kind: "list", path: `[buyerId]/[${stage}]` }],
    ["create-page", { module, kind: "detail", path: "one" }],
    ["create-page", { module, kind: "form", path: "new" }],
    ["create-page", { module, kind: "form", path: `edit/[${module}Id]` }],
  ];
  return steps;
}

test.each<[string, Step[]]>([
  ["an order system", ORDER_SYSTEM],
  ...["", "OfShop", "OfTheWholesale", "OfTheWholesaleDepartment"].map((tail): [string, Step[]] => [
    `names that end in "${tail}"`,
    stepsWith(tail),
  ]),
])("Biome's linter, formatter and import order accept %s", async (_, steps) => {
  const ws = workflowWorkspace({ "package.json": '{ "dependencies": { "akanjs": "3.2.0" } }' });
  const batch = steps.map(([workflow, inputs]) => ({ workflow, inputs }));
  const { changedFiles, diagnostics } = await (await ws.use("apply")).direct("batch", { app: "nursery", steps: batch });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const sources = changedFiles.filter(({ path }) => !path.endsWith(".md"));
  expectBiomeAccepts(sources.map(({ path }) => [path, ws.read(path)]));
});
