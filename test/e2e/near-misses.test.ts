import { PLANT } from "../support/example";
import { scratchWorkspace } from "../support/scratch-workspace";

const HEIGHT = { app: "nursery", module: "plant", field: "height", type: "String" };

test("a plan is applied by its bare name, its Korean is composed, and the report holds the plan", async () => {
  const { json, read } = scratchWorkspace();
  const inputs = JSON.stringify({ ...HEIGHT, label: { ko: "키" }, default: "보통" }).normalize("NFD");
  const { diff, approval, ...plan } = await json(["workflow", "plan", "add-field", "--inputs", inputs]);
  expect((await json(["workflow", "apply", "add-field-nursery-plant-height"])).plan).toMatchObject(plan);
  expect(read(`${PLANT}/plant.dictionary.ts`)).toContain('["Height", "키"]');
  expect(read(`${PLANT}/plant.constant.ts`)).toContain('default: "보통"');
});

test("--since gives git's own reason for refusing a repository", async () => {
  const { commit, run } = scratchWorkspace();
  commit();
  const { code, stderr } = await run(["doctor", "--since", "HEAD"], { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } });
  expect([code, stderr]).toEqual([1, expect.stringContaining("safe.directory")]);
});

test("repair module-shape reports where nothing can be stored", async () => {
  const { json } = scratchWorkspace({ ".akan": "A file is in the way.", [`${PLANT}/plant.store.ts`]: null });
  const { diagnostics } = await json(["repair", "module-shape"]);
  expect(diagnostics.map(({ code }) => code)).toEqual(["module-shape-invalid", "workflow-report-not-stored"]);
});

test("a mistyped provider gets the nearest one", async () => {
  expect((await scratchWorkspace().run(["code", "-m", "deepsek", "Hello"])).stderr).toContain(
    'Did you mean "deepseek"?',
  );
});
