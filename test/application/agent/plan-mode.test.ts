import { PLANT } from "../../support/example";
import { agentWorkspace, call, memoryAgent, runCalls } from "../../support/memory-agent";

const writeA = call("write", { path: "a.txt", content: "A" });
const addHeight = { workflow: "add-field", inputs: { app: "nursery", module: "plant", field: "height", type: "Int" } };

test.each([
  ["write", { path: "a.txt", content: "A" }],
  ["edit", { path: "AGENTS.md", oldText: "House rules", newText: "Rules" }],
  ["bash", { command: "touch a.txt" }],
  ["apply_workflow", { planPath: "plan.json" }],
  ["run_validation", { runIdOrPlan: "plan.json" }],
  ["repair_generated", { app: "nursery" }],
  ["repair_imports", { target: "nursery" }],
  ["task", { description: "Do it", prompt: "Write a.txt", type: "code" }],
])("refuses %s", async (name, input) => {
  const workspace = await agentWorkspace([call(name, input), "The plan."], { planMode: true });
  const before = workspace.snapshot();
  const run = await workspace.startAgent();
  await run.ask();
  expect(run.results()).toEqual([["blocked", expect.stringMatching(/plan mode/i)]]);
  expect(workspace.snapshot()).toEqual(before);
});

test("lets the model read and plan a workflow, but not store the plan over a source file", async () => {
  const run = await runCalls(
    [
      ["read", { path: "AGENTS.md" }],
      ["get_module_context", { module: "plant" }],
      ["plan_workflow", addHeight],
      ["plan_workflow", { ...addHeight, out: "apps/nursery/plan.json" }],
    ],
    { planMode: true },
  );
  expect(run.results().map(([outcome]) => outcome)).toEqual(["ok", "ok", "ok", expect.not.stringMatching("ok")]);
  expect(run.exists("apps/nursery/plan.json")).toBe(false);
  expect(run.read(`${PLANT}/plant.constant.ts`)).not.toContain("height");
});

test("accepting ends the mode and goes on, with the same prefix", async () => {
  const run = await memoryAgent(["I would write a.txt.", writeA, "Done."], { planMode: true });
  expect(() => run.agent.acceptPlan()).toThrow("not given its plan");
  await run.ask();
  run.agent.acceptPlan();
  await run.agent.idle();
  const [planning, working] = run.model.requests;
  expect(run.read("a.txt")).toBe("A");
  expect(run.ofType("session").map(({ info }) => info.planMode)).toEqual([true, true, false]);
  expect(working.body.tools).toEqual(planning.body.tools);
  expect(working.body.messages.slice(0, 2)).toEqual(planning.body.messages);
  expect(planning.body.messages[1].content).toContain("Plan mode is on");
  expect(working.body.messages[3].content).toContain("Plan mode has ended");
  expect(() => run.agent.acceptPlan()).toThrow("Plan mode is off");
});

test("holds from the next call on when it is switched in mid-turn, for a sub-agent too", async () => {
  const switching = async () => {
    await run.agent.setPlanMode(true);
    return writeA;
  };
  const order = call("task", { description: "Do it", prompt: "Write a.txt", type: "code" });
  const run = await memoryAgent([order, switching, "I could not.", "Done."]);
  await run.ask();
  expect(run.model.requests[2].last).toContain("Plan mode is on");
  expect(run.exists("a.txt")).toBe(false);
});

test.each([
  [{}, true],
  [{ planMode: false }, false],
])("a conversation resumed with %j has plan mode %s", async (options, isOn) => {
  const run = await memoryAgent(["The plan."]);
  await run.agent.setPlanMode(true);
  await run.ask();
  await run.agent.close();
  const { agent } = await run.startAgent({ resume: run.id(), ...options });
  expect(agent.state().info.planMode).toBe(isOn);
});

test.each([true, false])("a rewind restores the mode in which its prompt was sent: %s", async (planMode) => {
  const run = await memoryAgent(["First.", "Second.", writeA, "Done."], { planMode, otherwise: "Done." });
  await run.ask("One");
  await run.agent.setPlanMode(!planMode);
  await run.ask("Two");
  const original = run.id();
  await run.agent.rewind(run.agent.lookups.rewindPoints()[0].entryId);
  expect(run.ofType("session").at(-1).info.planMode).toBe(planMode);
  await run.ask("One again");
  expect(run.exists("a.txt")).toBe(!planMode);
  expect((await run.startAgent({ resume: original, planMode: undefined })).agent.state().info.planMode).toBe(!planMode);
});
