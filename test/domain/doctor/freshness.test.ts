import { PLANT } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

async function synced() {
  const workspace = memoryWorkspace();
  for (const scope of ["garden", "nursery"]) await (await workspace.use("repairs")).generated(scope, {});
  return workspace;
}
type Synced = Awaited<ReturnType<typeof synced>>;
const measure = async ({ use }: Synced) => (await (await use("doctor")).execute()).generatedFilesFreshness;
const lib = (...names: string[]) => names.map((name) => `apps/nursery/lib/${name}.ts`);

test("a clone has none", async () => {
  expect(await measure(memoryWorkspace())).toMatchObject({
    status: "missing",
    refreshCommand: "akan repair generated",
  });
});

test.each<[string, (workspace: Synced) => void, string, string[]]>([
  ["an edit inside a module", ({ write }) => write(`${PLANT}/plant.store.ts`, ""), "fresh", []],
  ["a generated file deleted", ({ fs }) => fs.unlinkSync("/ws/apps/nursery/lib/db.ts"), "missing", lib("db")],
  ["a new module", ({ write }) => write("apps/nursery/lib/tray/tray.constant.ts", ""), "stale", lib("cnst")],
  [
    "a module deleted",
    ({ fs }) => fs.rmSync("/ws/apps/nursery/lib/_watering", { recursive: true }),
    "stale",
    lib("dict", "sig", "srv", "st"),
  ],
  [
    "a new component",
    ({ write }) => write("apps/nursery/lib/supplier/Supplier.Zone.tsx", ""),
    "stale",
    lib("supplier/index"),
  ],
  ["a generated file that does not parse", ({ write }) => write("apps/nursery/lib/st.ts", "{"), "stale", lib("st")],
])("%s", async (_, change, status, generatedFiles) => {
  const workspace = await synced();
  change(workspace);
  expect(await measure(workspace)).toMatchObject({
    status,
    targets: [
      { target: "nursery", status, generatedFiles },
      { target: "garden", status: "fresh" },
    ],
  });
});
