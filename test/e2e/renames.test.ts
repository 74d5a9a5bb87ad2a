import { PLANT } from "../support/example";
import { scratchWorkspace } from "../support/scratch-workspace";
import { HEAD, listed, USES, typedWorkspace as workspace } from "../support/typed-workspace";

test("the compiler proves, dismisses or lists each word that the index cannot place, and apply does as planned", async () => {
  const lines = [
    'const 값 = "🌱" + same(plant).price;',
    "const { price } = same(plant);",
    'const key: keyof ReturnType<typeof same<Plant>> = "price";',
    "interface Bill { price: string } same<Bill>(loose).price;",
    "loose.price;",
    "declare function charge(item: import('./priced').Priced): void; charge(plant);",
  ];
  const ws = workspace(lines.join("\r\n"), {
    "apps/nursery/common/priced.d.ts": "export type Priced = { price: number };\n",
  });
  const plan = await ws.plan("rename-field", "--field price --to cost");
  expect(listed(plan)).toEqual(["5 unproven", "6 manual", "6 manual"]);
  expect((await ws.json(["workflow", "apply", plan.planPath])).diff).toBe(plan.diff);
  expect(ws.code().split("\r\n")).toEqual([
    'const 값 = "🌱" + same(plant).cost;',
    "const { cost: price } = same(plant);",
    'const key: keyof ReturnType<typeof same<Plant>> = "cost";',
    ...lines.slice(3),
  ]);
});

test("a type that restates the field follows with its uses", async () => {
  const code = "function load(): { price: number } {\n  return same(plant);\n}\nsame(load()).price;";
  const ws = workspace(code);
  expect(listed(await ws.change("rename-field", "--field price --to cost"))).toEqual(["1 followed"]);
  expect(ws.code()).toBe(code.replaceAll("price", "cost"));
});

test("a package's object that is returned as a scalar is listed, though no word names the field", async () => {
  const code = `import type { Pot } from "../lib/__scalar/pot/pot.constant";
import { measure } from "ruler";
export const pot = (): Pot => measure();`;
  const ws = workspace(code, {
    "node_modules/ruler/index.d.ts": "export declare function measure(): { diameter: number };\n",
  });
  const report = await ws.json(["rename-field", "--module", "pot", "--field", "diameter", "--to", "width"]);
  expect(listed(report)).toEqual(["3 manual", "3 manual"]);
});

test("a key of a table that an enum indexes follows the value", async () => {
  const code = "const tones = { seedling: 1, ready: 2 };\ntones[plant.stage];\nconst door = { ready: true };";
  const ws = workspace(code);
  await ws.change("rename-enum-value", "--field stage --value ready --to grown");
  expect(ws.code()).toBe(code.replace("ready", "grown"));
});

test("without the framework nothing is proved or dismissed", async () => {
  const code = "same(plant).price;";
  const ws = scratchWorkspace({ [USES]: `${HEAD}${code}\n` });
  const report = await ws.json(["rename-field", "--module", "plant", "--field", "price", "--to", "cost"]);
  expect(listed(report)).toEqual(["1 unproven"]);
});

test("change-field lists only the code that the new type breaks", async () => {
  const ws = workspace("plant.price.toFixed();\nString(plant.price);\nplant.missing;");
  expect(listed(await ws.change("change-field", "--field price --type String"))).toEqual(["1 manual"]);
  expect(ws.read(`${PLANT}/plant.constant.ts`)).toContain('price: field(String, { default: "0" })');
});
