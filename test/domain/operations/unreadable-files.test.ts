import { PLANT } from "../../support/example";
import { height, plant, workflowWorkspace } from "../../support/workflow-workspace";

const SUPPLIER = "apps/nursery/lib/supplier/supplier";
const EXTENSION = "apps/nursery/lib/member/member";
const member = { app: "garden", module: "member" };
const broken = (word) => (text) => `${text}\nconst ${word} = = 1;\n`;
const mutation = { mutation: "prune", guard: "Public" };

test.each([
  ["an endpoint's name", "add-mutation", { ...plant, ...mutation }, `${SUPPLIER}.signal.ts`, "prune"],
  ["a generated name", "add-mutation", { ...plant, mutation: "initSupplierNear" }, `${SUPPLIER}.signal.ts`, "near"],
  ["a job's name", "add-job", { ...plant, job: "prune", interval: "1h" }, `${SUPPLIER}.signal.ts`, "prune"],
  ["an enum's registered name", "create-scalar", { app: "nursery", scalar: "soil" }, `${SUPPLIER}.constant.ts`, "soil"],
  ["a class's name", "create-scalar", { app: "nursery", scalar: "soil" }, `${SUPPLIER}.constant.ts`, "Soil"],
  [
    "a new enum's name",
    "add-enum-field",
    { ...plant, field: "hue", values: ["a"] },
    `${SUPPLIER}.constant.ts`,
    "PlantHue",
  ],
  ["a type's name", "add-field", { ...height, type: "Hue" }, `${SUPPLIER}.constant.ts`, "Hue"],
  ["a model's name", "add-field", { ...height, type: "supplier" }, `${SUPPLIER}.constant.ts`, "x"],
  ["an extension's field", "add-field", { ...height, ...member }, `${EXTENSION}.constant.ts`, "height"],
  ["an extension's method", "add-mutation", { ...member, ...mutation }, `${EXTENSION}.service.ts`, "prune"],
  [
    "an extension's filter",
    "add-filter",
    { ...member, filter: "named", by: ["nickname"] },
    `${EXTENSION}.document.ts`,
    "named",
  ],
  [
    "an extension's document method",
    "add-mutation",
    { ...member, ...mutation, set: { nickname: "a" } },
    `${EXTENSION}.document.ts`,
    "prune",
  ],
  [
    "a filter's method",
    "add-filter",
    { ...plant, filter: "named", by: ["name"] },
    `${PLANT}/plant.service.ts`,
    "listNamed",
  ],
  [
    "a called method",
    "add-mutation",
    { ...plant, ...mutation, after: ["supplier.tell"] },
    `${SUPPLIER}.service.ts`,
    "tell",
  ],
  [
    "a spreading enum's value",
    "add-enum-value",
    { ...plant, field: "stage", value: "sold" },
    `${SUPPLIER}.constant.ts`,
    "all = PlantStage.values",
  ],
  [
    "an enum's label",
    "set-labels",
    { labels: { "plantStage.ready": { ko: "완료" } } },
    `${PLANT}/plant.dictionary.ts`,
    "x",
  ],
])("a file that may hold %s and does not parse is named", async (_, workflow, inputs, path, word) => {
  const ws = workflowWorkspace({ [path]: broken(word) });
  expect(await ws.refusal(workflow, inputs)).toContain(path);
});

test("a guard that a broken file may export is not called unknown", async () => {
  const path = "apps/nursery/srvkit/Owner.ts";
  const ws = workflowWorkspace({ [path]: "export class Owner {" });
  expect(await ws.refusal("add-mutation", { ...plant, mutation: "prune", guard: "Owner" })).toContain(path);
});

test("a file that is not UTF-8 may hold any name", async () => {
  const path = `${SUPPLIER}.signal.ts`;
  const ws = workflowWorkspace({ [path]: Buffer.from([0x2f, 0x2f, 0xb0, 0xa1]) });
  expect(await ws.refusal("add-mutation", { ...plant, ...mutation })).toContain(path);
});

test("a broken file is no obstacle if it lacks the name, or belongs to another server", async () => {
  const ws = workflowWorkspace({
    [`${SUPPLIER}.signal.ts`]: broken("other"),
    "apps/shop/akan.config.ts": "export default {};\n",
    "apps/shop/lib/cart/cart.signal.ts": "const greet = = 1;\n",
    "libs/apart/akan.config.ts": "export default {};\n",
    "libs/apart/lib/cart/cart.signal.ts": "const greet = = 1;\n",
  });
  expect((await ws.run("add-mutation", { ...member, mutation: "greet", guard: "Public" })).diff).toContain("greet");
});
