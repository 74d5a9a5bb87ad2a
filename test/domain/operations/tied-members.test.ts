import { Failure } from "../../../src/domain/failure";
import { codesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const renaming = { ...plant, field: "price", to: "cost" };
const withCode = (code, members) =>
  workflowWorkspace({ "apps/nursery/common/own.ts": code }, { types: { errors: async () => [], members, stop() {} } });

test.each([
  ["interface A { price: number }", true],
  ["interface A {\r\n  name: string\r\n  price?: number\r\n}", true],
  ["type A = { name: string; readonly price: number };", true],
  ["interface A {\n  /** 가격 */\n  price: number;\n}", true],
  ["export function a(\n  price: number,\n  price2: number,\n) {}", false],
  ["export function a(name: string, price: number) {}", false],
  ["let price: number;", false],
  ["interface A { listprice: number; prices: number }", false],
])("whether the compiler is asked about %j: %s", async (code, isAsked) => {
  let asked = 0;
  const ws = withCode(code, async () => {
    asked++;
    return { words: [], flows: [] };
  });
  await ws.plan("rename-field", renaming);
  expect(asked > 0).toBe(isAsked);
});

test("a survey that fails is reported, and the rename is still made", async () => {
  const ws = withCode("interface A { price: number }", async () => {
    throw new Failure("types-unavailable", "It stopped.");
  });
  const plan = await ws.plan("rename-field", renaming);
  expect(codesOf(plan)).toContain("workflow-usage-unchecked");
  expect(plan.diff).toContain("cost: field(");
});
