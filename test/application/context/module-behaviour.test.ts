import { PLANT } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

const contextOf = async (overrides, module: string) =>
  (await (await memoryWorkspace(overrides).use("inspect")).moduleContext({ app: "nursery", module }))[0];

test("a module's context has its filters, jobs, actions, error keys and pages", async () => {
  const page = (code: string) => `import { page } from "akanjs/client";\n${code}\n`;
  const overrides = {
    [`${PLANT}/plant.signal.ts`]: (text) =>
      text.replace(
        "internal(srv.plant, () => ({}))",
        'internal(srv.plant, ({ cron }) => ({ mist: cron("0 6 * * *").exec(() => {}) }))',
      ),
    "apps/nursery/page/(shop)/[plantId]/_index.tsx": page(
      'import { Plant } from "@apps/nursery/client";\nexport default page().render(() => <Plant.Unit.Card />);',
    ),
    "apps/nursery/page/about.tsx": page("export default page().render(() => <p>Plant a plant</p>);"),
  };
  expect(await contextOf(overrides, "plant")).toMatchObject({
    filters: [{ name: "byStage", args: [{ name: "stage", kind: "arg", optional: false }] }],
    jobs: [{ name: "mist", kind: "cron" }],
    actions: [{ name: "ripen" }],
    errorKeys: [{ name: "plant.error.alreadyReady" }],
    pages: ["apps/nursery/page/_index.tsx", "apps/nursery/page/(shop)/[plantId]/_index.tsx"],
  });
});

test("an extension lists what it inherits", async () => {
  const overrides = {
    "libs/garden/lib/member/member.dictionary.ts": (text) =>
      text.replace(".error({})", '.error({ gone: ["Gone", "없음"] })'),
  };
  expect((await contextOf(overrides, "member")).errorKeys).toEqual([
    { name: "member.error.gone", inheritedFrom: "garden:member" },
  ]);
});
