import { transformSync } from "esbuild";
import { workflowWorkspace } from "../../support/workflow-workspace";

test("the hook commits what the logic makes of the state and an input", async () => {
  const ws = workflowWorkspace();
  const { changedFiles, nextActions } = await ws.run("create-interaction", { interaction: "useTrayDrag" });
  const [logic, , hook] = changedFiles.map(({ path }) => path);
  expect(changedFiles.map(({ path }) => path.replace("apps/nursery/", ""))).toEqual([
    "common/trayDrag.ts",
    "common/trayDrag.test.ts",
    "webkit/useTrayDrag.tsx",
  ]);
  const load = (path: string, imports = {}) => {
    const module = { exports: {} };
    new Function("module", "require", transformSync(ws.read(path), { loader: "tsx", format: "cjs" }).code)(
      module,
      (source) => imports[source],
    );
    return module.exports;
  };
  const committed = [];
  load(hook, { "@apps/nursery/common": load(logic) })
    .useTrayDrag({ x: 1, y: 2 }, (state) => committed.push(state))
    .change({ y: 3 });
  expect(committed).toEqual([{ x: 1, y: 3 }]);
  expect(nextActions[0].command).toBe("akan repair generated --app nursery");
  expect(await ws.findings()).toEqual([]);
});

test.each(["tray-drag", "끌기", "index", "usePartial"])("%s cannot name one", async (interaction) => {
  expect(await workflowWorkspace().refusal("create-interaction", { interaction })).toMatch(
    /^create-interaction-name-invalid/,
  );
});

test.each(["common/trayDrag.tsx", "webkit/useTrayDrag.ts"])("%s keeps its name", async (file) => {
  const ws = workflowWorkspace({ [`apps/nursery/${file}`]: "export {};\n" });
  expect(await ws.refusal("create-interaction", { interaction: "trayDrag" })).toMatch(/^create-interaction-exists/);
});
