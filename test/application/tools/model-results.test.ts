import { codesOf, height, workflowWorkspace } from "../../support/workflow-workspace";

async function planAndApply(workflow: string, inputs: unknown) {
  const tools = await workflowWorkspace().use("tools");
  const plan = (await tools.call("apply", "plan_workflow", { workflow, inputs })).value;
  return { plan, applied: (await tools.call("apply", plan.next.tool, plan.next.args)).value };
}

test("the diff and each next step come once, also for inputs that are sent as JSON text", async () => {
  const { plan, applied } = await planAndApply("add-field", JSON.stringify({ ...height, label: undefined }));
  expect(plan.diff).toContain("height: field(Int)");
  expect(JSON.stringify(applied).match(/field\(Int\)|akan lint|workflow validate|run_validation/g)).toEqual([
    "akan lint",
    "run_validation",
  ]);
  expect(codesOf(applied)).toEqual(["workflow-label-untranslated"]);
});

test("a batch's results repeat neither its steps, its new files nor its warnings", async () => {
  const steps = [
    { workflow: "create-module", inputs: { module: "bed" } },
    { workflow: "add-field", inputs: height },
  ];
  const { plan, applied } = await planAndApply("batch", { steps });
  expect(plan.inputs).toEqual({});
  expect(plan.predictedChanges.map(({ target }) => target.replace("apps/nursery/lib/", ""))).toEqual([
    "bed/",
    "plant/plant.constant.ts",
    "plant/plant.dictionary.ts",
  ]);
  expect(applied.diagnostics).toEqual([
    expect.objectContaining({ message: expect.stringContaining(`${plan.diagnostics.length} warnings`) }),
  ]);
});

test("the list of workflows gives each one's inputs", async () => {
  const { workflows } = await (await workflowWorkspace().use("workflows")).list();
  expect(workflows[0]).toMatchObject({ name: "batch", signature: "app?, steps: {workflow, inputs?: object}[]" });
});
