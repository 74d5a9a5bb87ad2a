// The fixture is what release 0.1.0 (commit 5d66191) wrote into the example workspace. It must never be regenerated.
import { readFileSync } from "node:fs";
import { isWholeReport } from "../../src/application/change/stored-reports";
import { PLANT, PROJECT } from "../support/example";
import { agentWorkspace } from "../support/memory-agent";

const files: Record<string, string> = JSON.parse(
  readFileSync(`${PROJECT}/test/fixtures/written-by-0.1.0.json`, "utf8"),
);
const namesIn = (folder: string) =>
  Object.keys(files).flatMap((path) => new RegExp(`^${folder}/([^/]+)\\.json$`).exec(path)?.[1] ?? []);
const APPLIED = "apply-20270104143259-rwlube";
const [FINISHED, WAITING] = ["01a2e11e-26b5", "01a2e11e-27f9"];
const open = (steps = []) => agentWorkspace(steps, { files, keyed: ["anthropic"] });

test("a plan applies", async () => {
  const { use, read } = await open();
  const report = await (await use("apply")).plan(".akan/workflows/plans/add-field-nursery-supplier-leaddays.json");
  expect(report.status).toBe("passed");
  expect(read("apps/nursery/lib/supplier/supplier.constant.ts")).toContain("leadDays: field(Int");
  expect(read("apps/nursery/lib/supplier/supplier.dictionary.ts")).toContain('["Lead", "납기"]');
});

test("a plan that showed a guessed Korean label asks to be planned again, and changes nothing", async () => {
  const { use, snapshot } = await open();
  const before = snapshot();
  const report = await (await use("apply")).plan(".akan/workflows/plans/add-field-nursery-supplier-rating.json");
  expect(report.diagnostics).toMatchObject([{ code: "workflow-plan-stale" }]);
  expect(snapshot()).toEqual(before);
});

test.each(namesIn(".akan/workflows/plans"))("the plan %s opens whole", async (name) => {
  const path = `.akan/workflows/plans/${name}.json`;
  expect((await (await open()).use("reports")).loadRun(path).data).toEqual(JSON.parse(files[path]));
  expect(isWholeReport(JSON.parse(files[path]))).toBe(true);
});

test.each(namesIn(".akan/workflows/runs"))("the report %s opens whole", async (runId) => {
  const { use } = await open();
  expect((await use("reports")).loadRun(runId).data).toMatchObject(
    JSON.parse(files[`.akan/workflows/runs/${runId}.json`]),
  );
  expect(isWholeReport((await use("reports")).load(runId).data)).toBe(true);
});

test.each(namesIn(".akan/journal"))("the journal entry %s opens whole", async (runId) => {
  const { use } = await open();
  expect((await use("journal")).require(runId)).toMatchObject(JSON.parse(files[`.akan/journal/${runId}.json`]));
});

test("a run is validated and undone", async () => {
  const { use, read } = await open();
  expect((await (await use("validate")).execute(APPLIED)).workflowDiagnostics).toEqual([]);
  expect((await (await use("apply")).direct("undo", { runId: APPLIED })).status).toBe("passed");
  expect(read(`${PLANT}/plant.constant.ts`)).not.toContain("height");
});

test("a compacted conversation shows its past, goes on, and undoes its edit", async () => {
  const workspace = await open(["네."]);
  const run = await workspace.startAgent({ resume: FINISHED });
  expect(run.agent.state().info).toMatchObject({ name: "물-주는-법을-적어-줘", effort: "high", planMode: false });
  expect(run.agent.history().map((event) => event.text ?? event.tool.name)).toEqual([
    ...["물 주는 법을 적어 줘", "read", "write", "적었습니다."],
    ...["저녁으로 바꿔 줘", "bash", "edit", "고쳤습니다."],
  ]);
  expect(run.ofType("notice")).toEqual([]);
  expect(await run.agent.undo()).toMatchObject({ restored: ["notes/물.md"], notRestorable: ["by-shell.txt"] });
  expect(workspace.read("notes/물.md")).toBe("물은 아침에.\n");
  expect((await run.ask("고마워")).stopReason).toBe("done");
  expect(workspace.model.requests[0].messages[0].text).toContain("The user keeps notes on watering.");
});

test("a conversation that waits for an approval takes it, and checks what it had changed before", async () => {
  const workspace = await open(["Done."]);
  const run = await workspace.startAgent({ resume: WAITING });
  expect(run.agent.approve(run.ofType("approval")[0].request.approvalId, true)).toBe(true);
  await run.agent.idle();
  expect(workspace.read("notes/soil.md")).toBe("Loam.\n");
  expect(run.events.at(-1).run).toMatchObject({
    stopReason: "done",
    changedFiles: ["notes/light.md", "notes/soil.md"],
  });
});

test("a plan applies where its diff is the same, whatever the order in which it was worked out", async () => {
  const { use, read, write } = await open();
  const inputs = { app: "nursery", module: "plant", field: "price", to: "cost" };
  const { planPath } = await (await use("plan")).execute({ workflow: "rename-field", inputs });
  const plan = JSON.parse(read(planPath));
  const diff = plan.diff
    .split(/^(?=--- )/m)
    .reverse()
    .join("");
  expect(diff).not.toBe(plan.diff);
  write(planPath, JSON.stringify({ ...plan, diff, editsDigest: "0123456789abcdef" }));
  expect((await (await use("apply")).plan(planPath)).status).toBe("passed");
  expect(read("apps/nursery/lib/plant/plant.constant.ts")).toContain("cost: field(Int");
});
