import { fsDisk } from "../../src/adapters/filesystem/fs-files";
import { openWorkspace } from "../../src/main/library";
import { bareModules } from "../support/findings";
import { memoryWorkspace } from "../support/memory-workspace";

test("a replaced reader neither fills the cache nor reads it", async () => {
  const { open, fs } = memoryWorkspace(bareModules(60));
  const memoFiles = () =>
    fs.readdirSync("/", { recursive: true }).filter((path) => String(path).includes("/projects/"));
  const real = await open()("parser");
  const parsed = new Set();
  const outline = (path, text) => parsed.add(path) && real.outline(path, text);
  const doctor = async (ports = {}) => (await open(ports)("doctor")).execute({});
  const host = { ...(await open()("host")), now: () => new Date(Date.now() + 60_000) };
  const parser = { outline, details: real.details.bind(real) };

  await doctor({ host, parser });
  expect(memoFiles()).toEqual([]);
  const all = parsed.size;
  await doctor({ host });
  expect(memoFiles()).not.toEqual([]);
  parsed.clear();
  await doctor({ host, parser });
  expect(parsed.size).toBe(all);
});

test("a replaced disk is changed and validated, and the compiler stays off the real one", async () => {
  const { fs, read } = memoryWorkspace();
  const workspace = await openWorkspace("/ws", { ports: { disk: fsDisk(fs) } });
  const plan = await workspace.plan("add-field", { module: "plant", field: "height", type: "Int" });
  const { runId } = await workspace.apply(plan.planPath);
  expect(read("apps/nursery/lib/plant/plant.constant.ts")).toContain("height: field(Int");
  expect((await workspace.validate(runId, { builtInOnly: true })).status).toBe("passed");
  await expect(workspace.doctor({ types: true })).rejects.toThrow("the compiler reads the real disk");
});
