import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../support/example";
import { scratchWorkspace } from "../support/scratch-workspace";

const page = readFileSync(join(PROJECT, "docs/walk-through.md"), "utf8");
const inputs = JSON.parse(/```json\n(.*?)```/s.exec(page)[1]);

test("the order system takes three calls and under 40 KB of results, and leaves nothing to write", async () => {
  const { run, read } = scratchWorkspace();
  let bytes = 0;
  const call = async (tool: string, input: object) => {
    const { stdout, stderr } = await run(["mcp-call", tool, "--mode", "apply", "--args", JSON.stringify(input)]);
    expect(stderr).toBe("");
    bytes += Buffer.byteLength(stdout);
    return JSON.parse(stdout);
  };
  const plan = await call("plan_workflow", { workflow: "batch", inputs });
  expect(plan.diagnostics).toEqual([]);
  const applied = await call(plan.next.tool, plan.next.args);
  const validated = await call(applied.next.tool, applied.next.args);
  expect(validated).toMatchObject({ builtInStatus: "passed", workflowDiagnostics: [] });
  expect(bytes).toBeLessThan(40_000);
  expect(read("apps/nursery/lib/order/order.document.ts")).toContain('new Err("order.error.cannotCancel")');
  expect(read("apps/nursery/page/customers/[customerId]/orders/_index.tsx")).toContain(
    "initOrderByCustomer(customerId)",
  );
}, 60_000);
