import { memoryWorkspace } from "../support/memory-workspace";

test("the example workspace is clean under strict doctor, which writes nothing", async () => {
  const { use, exists } = memoryWorkspace();
  const report = await (await use("doctor")).execute({ strict: true });
  expect(report).toMatchObject({ status: "passed", diagnostics: [] });
  expect(exists(".akan")).toBe(false);
});
