import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { OutsideChanges } from "../../../src/application/project/outside-changes";
import { openEditorWorkspace } from "../../../src/main/editor-workspaces";
import { exampleFiles, PLANT } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

const [CONSTANT, DICTIONARY, TEMPLATE] = ["plant.constant.ts", "plant.dictionary.ts", "Plant.Template.tsx"].map(
  (name) => `${PLANT}/${name}`,
);

async function editorOn(ws = memoryWorkspace()) {
  const workspace = await openEditorWorkspace(ws.use);
  const shown = new Map();
  const failures = [];
  let turns = 0;
  workspace.start({
    show: (path, findings) => shown.set(path, findings),
    turn: () => setImmediate(void turns++),
    failed: (error) => failures.push(error),
    watchesFiles: () => true,
  });
  /** The findings once the check has asked for no more turns. */
  async function settled(): Promise<string[]> {
    for (let seen = -1; seen !== turns; ) {
      seen = turns;
      await workspace.lookups.hover({ path: "", offset: 0 });
      for (let wait = 0; wait < 3; wait++) await setImmediate();
    }
    expect(failures).toEqual([]);
    return [...shown.values()].flatMap((findings) => findings.map(({ code, message }) => `${code}: ${message}`)).sort();
  }
  return { ws, workspace, settled };
}

test("after any edits, saves and closes, the findings are those of doctor on the same texts", async () => {
  const swaps = [
    [CONSTANT, "price:", "cost:"],
    [CONSTANT, '"ready"', '"grown"'],
    [CONSTANT, '["name", ', '["price", '],
    [DICTIONARY, "shopTitle", "title"],
    [DICTIONARY, "price:", "cost:"],
    [TEMPLATE, "setPriceOn", "setCostOn"],
    [`${PLANT}/plant.signal.ts`, "onSale", "inShop"],
    ["apps/nursery/lib/supplier/supplier.constant.ts", "class LightSupplier", "class Slim"],
    ["libs/garden/srvkit/guards.ts", "class Staff", "class Crew"],
  ];
  const step = fc.tuple(
    fc.constantFrom(...swaps),
    fc.constantFrom("type", "type", "save", "close", "outside"),
    fc.boolean(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), async (steps) => {
      const { ws, workspace, settled } = await editorOn();
      const open = new Map<string, string>();
      for (const [[path, one, other], action, waits] of steps) {
        const swapped = (text: string) => (text.includes(one) ? text.replace(one, other) : text.replace(other, one));
        if (action === "type") {
          open.set(path, swapped(open.get(path) ?? ws.read(path)));
          workspace.edit(path, open.get(path));
        } else if (action === "close") {
          open.delete(path);
          workspace.close(path);
        } else {
          ws.write(path, action === "save" ? (open.get(path) ?? ws.read(path)) : swapped(ws.read(path)));
          workspace.diskChanged([{ path, isNewOrGone: false }]);
        }
        if (waits) await settled();
      }
      const found = await settled();
      workspace.stop();
      const texts = Object.fromEntries(swaps.map(([path]) => [path, open.get(path) ?? ws.read(path)]));
      const { diagnostics } = await (await memoryWorkspace(texts).use("doctor")).execute();
      expect(found).toEqual(diagnostics.map(({ code, message }) => `${code}: ${message}`).sort());
    }),
    { numRuns: 12 },
  );
});

test("a file that is cut off anywhere gives no other file a finding, and every request an answer", async () => {
  const { workspace, settled } = await editorOn();
  const text = String(exampleFiles()[CONSTANT]);
  const from = text.indexOf("via((field)");
  for (let offset = from + 4; offset < text.indexOf("})) {}", from); offset += 5) {
    const cursor = { path: CONSTANT, offset };
    workspace.edit(CONSTANT, text.slice(0, offset));
    await Promise.all([
      workspace.lookups.complete(cursor),
      workspace.lookups.hover(cursor),
      workspace.changes.renameTarget(cursor),
    ]);
    expect(await settled()).toEqual([expect.stringMatching(/^source-invalid/)]);
  }
  workspace.edit(CONSTANT, `${text}//${"x".repeat(3_000_000)}`);
  expect(await settled()).toEqual([expect.stringContaining("past the limit")]);
  workspace.stop();
});

test("a secret that is written while the editor is open is masked from then on", async () => {
  const { ws, workspace, settled } = await editorOn(memoryWorkspace({ ".env": "A=1\n" }));
  await settled();
  ws.write(".env", "API_TOKEN=q7Vd2mXk9Lp4Rt8Zw3Nb6Hs1\n");
  workspace.diskChanged([{ path: ".env", isNewOrGone: false }]);
  await settled();
  expect(workspace.redactor.text("q7Vd2mXk9Lp4Rt8Zw3Nb6Hs1")).toBe("[akan:masked]");
  workspace.stop();
});

test("a rename sees a change on the disk of which nobody has told", async () => {
  const { ws, workspace, settled } = await editorOn();
  await settled();
  ws.write(TEMPLATE, `// moved\n${ws.read(TEMPLATE)}`);
  const { files } = await workspace.changes.rename(
    { path: CONSTANT, offset: ws.read(CONSTANT).indexOf("price") },
    "cost",
  );
  const { edits } = files.find(({ path }) => path === TEMPLATE);
  expect(ws.read(TEMPLATE).slice(edits[0].start, edits[0].end)).toBe("price");
  workspace.stop();
});

test("build output and packages are no reason to read again, and without watches the disk is polled", async () => {
  const { use } = memoryWorkspace();
  await (await use("doctor")).execute();
  const [projects, slept] = [await use("projects"), []];
  const watcher = { watch: () => ({ hasNew: false, isComplete: false }) };
  const outside = new OutsideChanges(projects, watcher, { sleep: async (ms) => void slept.push(ms) });
  const paths = [
    "node_modules/a/b.ts",
    ".git/index",
    "apps/nursery/dist/a.js",
    "apps/nursery/lib/dist/a.ts",
    "libs/new/a.ts",
  ];
  expect(paths.filter((path) => outside.matters({ path, isNewOrGone: true }))).toEqual(paths.slice(3));
  expect(outside.matters({ path: "local/apps/nursery/runtime/dev.log", isNewOrGone: false })).toBe(false);
  const project = await projects.open();
  await new Promise<void>((resolve) => outside.follow(project, false, resolve));
  expect(slept).toEqual([5000]);
});

test("the watches are renewed after more has been read, and not after each check", async () => {
  const projects = await memoryWorkspace().use("projects");
  const watched = [];
  const watch = (folders) => ({ hasNew: false, isComplete: watched.push(folders) > 0 });
  const outside = new OutsideChanges(projects, { watch }, { sleep: async () => undefined });
  const project = await projects.open();
  for (const folder of ["apps", "apps", PLANT]) {
    project.list(folder);
    outside.follow(project, false, () => undefined);
  }
  expect(watched.map((folders) => folders.includes(PLANT))).toEqual([false, true]);
});
