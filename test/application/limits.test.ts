import { nearMatches } from "../../src/domain/text/near-matches";
import { diagnose } from "../support/findings";
import { memoryWorkspace } from "../support/memory-workspace";
import { height } from "../support/workflow-workspace";

const chain = (count: number, link: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => link(at)).join("\n");

test.each([
  [
    "types that extend themselves",
    "interface I extends I {}\nclass K extends K {}\nconst f = (i: I, k: K) => [i.a, k.b];",
  ],
  [
    "20,000 constants, used before they are declared",
    `const f = () => c0.a;\n${chain(20_000, (at) => `const c${at} = c${at + 1};`)}\nconst c20000 = {};`,
  ],
  [
    "5,000 interfaces",
    `const f = (i: I5000) => i.a;\ninterface I0 {}\n${chain(5000, (at) => `interface I${at + 1} extends I${at} {}`)}`,
  ],
  [
    "40 objects that each spread the last twice",
    `const o0 = {};\n${chain(40, (at) => `const o${at + 1} = { ...o${at}, ...o${at} };`)}\no40.a;`,
  ],
])(
  "doctor gets past %s",
  async (_, code) => {
    const text = `import type { cnst } from "@apps/nursery/client";\n${code}\nexport const g = (p: cnst.Plant) => p.nmae;\n`;
    expect(await diagnose({ "apps/nursery/ui/Probe.tsx": text })).toMatchObject([{ code: "property-unknown" }]);
  },
  60_000,
);

test.each([
  [
    "create-module",
    { module: "big", guard: "Staff", fields: Array(501).fill({}) },
    '"fields" has 501 items, past the limit of 500.',
  ],
  [
    "add-enum-field",
    { module: "plant", field: "size", values: Array(5001).fill("a") },
    '"values" has 5001 items, past the limit of 5000.',
  ],
  [
    "add-field",
    { ...height, type: `${"[".repeat(499)}Int${"]".repeat(499)}` },
    '"type" has 1001 characters, past the limit of 1000.',
  ],
  [
    "add-field",
    { ...height, label: { ko: "키".repeat(100_001) } },
    '"label" has 100001 characters, past the limit of 100000.',
  ],
  [
    "add-field",
    { ...height, default: JSON.parse("[".repeat(5000) + "]".repeat(5000)) },
    '"default" has more than 64 levels of nesting.',
  ],
  [
    "add-field",
    { ...height, type: "Any", default: "[".repeat(5000) + "]".repeat(5000) },
    "The value has more than 64 levels of nesting.",
  ],
  ["add-field", { ...height, type: `Int${"[]".repeat(65)}` }, "The type has more than 64 levels of nesting."],
])("%s refuses an input past its limit", async (workflow, inputs, message) => {
  const plan = await (await memoryWorkspace().use("plan")).execute({ workflow, inputs: { app: "nursery", ...inputs } });
  expect(plan.diagnostics).toMatchObject([{ code: "workflow-input-invalid", message }]);
});

test("near matches are the closest names, and those that hold the word", () => {
  const known = ["plant.nameOfTheGrower", "plant.price", "plant.name", "pot.name", "member.nickname"];
  expect(nearMatches("plant.nmae", known)).toEqual(["plant.name"]);
  expect(nearMatches("plant.name", known)).toEqual(["plant.name", "pot.name", "plant.nameOfTheGrower"]);
});
