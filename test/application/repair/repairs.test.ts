import { type Overrides, PLANT } from "../../support/example";
import { fakeFramework, INSTALLED } from "../../support/fake-framework";
import { codesOf, linesOf, plant, workflowWorkspace } from "../../support/workflow-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;
const HELPER = "apps/nursery/common/helper.ts";
const UNLABELLED: Overrides = {
  [CONSTANT]: (text) =>
    text.replace("  pot:", "  weight: field(Int),\n  pot:").replace('"ready"', '"ready", "sold-out"'),
};

async function repairing(overrides: Overrides = {}, replies?: Parameters<typeof fakeFramework>[0]) {
  const framework = fakeFramework(replies);
  const ws = workflowWorkspace(overrides, { processes: framework.processes });
  const freshness = async () => (await (await ws.use("doctor")).execute()).generatedFilesFreshness.status;
  return { ...ws, ...framework, repairs: await ws.use("repairs"), before: ws.snapshot(), freshness };
}

describe("without the framework", () => {
  test("generated makes a bare clone fresh, once, and can be undone", async () => {
    const { repairs, freshness, undo, snapshot, before } = await repairing();
    expect(await freshness()).toBe("missing");
    const { runId } = await repairs.generated();
    expect(await freshness()).toBe("fresh");
    expect(await repairs.generated()).toMatchObject({ status: "passed", generatedFiles: [], nextActions: [] });
    await undo(runId);
    expect(snapshot()).toEqual(before);
  });

  test("generated follows a new module", async () => {
    const { repairs, freshness, run, read } = await repairing();
    await repairs.generated();
    await run("create-module", { app: "nursery", module: "order" });
    expect(await freshness()).toBe("stale");
    await repairs.generated("nursery");
    expect(await freshness()).toBe("fresh");
    expect(read("apps/nursery/client.ts")).toContain('export { Order } from "./lib/order";');
  });

  test.each([
    ['import { b } from "b";\nimport { z, a } from "a";\n', 'import { a } from "a";\nimport { b } from "b";\n'],
    ['import { b } from "x";\nimport { a } from "x";\n', 'import { a, b } from "x";\n'],
    ['import { a } from "x";\nimport { a as b } from "x";\n', 'import { a, a as b } from "x";\n'],
    ['import z, { b, a } from "x";\n', 'import { a, b } from "x";\n'],
    ['"use client";\nimport { b } from "b";\nimport "./first";\nimport { a } from "a";\n'],
    ['// Licence\nimport { b } from "b";\nimport { a } from "a";\n'],
    ['import { b } from "b";\nimport { a } from "a"; // last\n'],
    ['import { b } from "x";\nimport { a } from "x" with { type: "macro" };\n'],
    ['import { a, b } from "a";\nimport type { T } from "t";\nlet t: T;\n'],
    ['import { a, b } from "a";\nimport { c } from "c";\nexport { c };\n'],
  ])("imports: %j", async (code, expected = code) => {
    const { repairs, read } = await repairing({ [HELPER]: `${code}a(b);\n` });
    await repairs.imports("nursery");
    expect(read(HELPER)).toBe(`${expected}a(b);\n`);
  });

  test("imports names a file that does not parse, and mends the rest", async () => {
    const broken = "apps/nursery/common/broken.ts";
    const { repairs, read } = await repairing({
      [HELPER]: 'import { a } from "a";\nexport {};\n',
      [broken]: "import {",
    });
    expect(await repairs.imports("nursery")).toMatchObject({ status: "failed", diagnostics: [{ path: broken }] });
    expect(read(HELPER)).toBe("export {};\n");
  });

  test("format names what it needs", async () => {
    const { repairs } = await repairing();
    await expect(repairs.format("nursery")).rejects.toMatchObject({ code: "framework-cli-missing" });
  });

  test("dictionary inserts the labels of fields and enum values", async () => {
    const { repairs, findings } = await repairing(UNLABELLED);
    const report = await repairs.dictionary(plant);
    expect(linesOf(report.diff)).toEqual({
      "plant.dictionary.ts": ['+    weight: t(["Weight", "Weight"]),', '+    "sold-out": t(["Sold Out", "Sold Out"]),'],
    });
    expect(codesOf(report)).toEqual(["workflow-label-untranslated"]);
    expect(await findings()).toEqual([]);
  });

  test.each(["abstract.md", "dictionary.ts", "service.ts", "signal.ts", "store.ts"])(
    "module-shape reports a missing %s, and with write creates just that",
    async (ending) => {
      const path = `apps/nursery/lib/supplier/supplier.${ending}`;
      const { repairs, snapshot, before, findings } = await repairing({ [path]: null });
      const supplier = { app: "nursery", module: "supplier" };
      expect((await repairs.moduleShape(supplier)).diagnostics).toMatchObject([
        { message: expect.stringContaining(ending) },
      ]);
      expect(snapshot()).toEqual(before);
      await repairs.moduleShape({ ...supplier, write: true });
      expect(snapshot()).toEqual({ ...before, [path]: expect.any(String) });
      expect(await findings()).toEqual([]);
    },
  );

  test("doctor --fix only adds and regenerates, as one change", async () => {
    const kept = { [HELPER]: 'import { unused } from "a";\n', "apps/nursery/stray.txt": "mine" };
    const ws = await repairing({ ...UNLABELLED, ...kept, [`${PLANT}/plant.abstract.md`]: null });
    const { runId } = await ws.repairs.fixAll();
    expect(codesOf({ diagnostics: await ws.findings() })).toEqual(["app-root-unknown-entry"]);
    expect(await ws.freshness()).toBe("fresh");
    expect(ws.snapshot()).toMatchObject(kept);
    await ws.undo(runId);
    expect(ws.snapshot()).toEqual(ws.before);
  });

  test("a mistyped target gets its near match", async () => {
    const { repairs } = await repairing();
    for (const repair of [
      repairs.generated("nursey"),
      repairs.imports("nursey"),
      repairs.dictionary({ app: "nursey" }),
    ])
      await expect(repair).rejects.toMatchObject({ next: 'Did you mean "nursery"?' });
  });
});

describe("with the framework", () => {
  test.each([
    ["generated", "sync nursery", {}, "passed"],
    ["imports", "lint nursery", {}, "passed"],
    ["format", "lint nursery", { exitCode: 1 }, "failed"],
    ["format", "lint nursery", { ended: "aborted" }, "failed"],
  ] as const)("%s runs %s; what that rewrites is reported and undone (%j)", async (kind, line, ending, status) => {
    const rewrite = () => {
      ws.write(CONSTANT, `// formatted\n${ws.read(CONSTANT)}`);
      ws.write("apps/nursery/lib/cnst.ts", "export {};\n");
      ws.write("apps/nursery/lib/__lib/lib.store.ts", "export {};\n");
      ws.fs.unlinkSync("/ws/apps/nursery/main.ts");
      return ending;
    };
    const ws = await repairing(INSTALLED, { sync: rewrite, lint: rewrite });
    const report = await ws.repairs[kind]("nursery");
    expect(ws.lines()).toEqual([line]);
    expect(report).toMatchObject({
      status,
      changedFiles: [
        { path: CONSTANT, action: "modify" },
        { path: "apps/nursery/main.ts", action: "remove" },
      ],
      generatedFiles: [{ action: "create" }, { path: "apps/nursery/lib/cnst.ts" }],
    });
    await ws.undo(report.runId);
    expect(ws.snapshot()).toEqual(ws.before);
  });

  test("doctor --fix syncs libs first, and its edits and the sync's are one change", async () => {
    const dictionary = `${PLANT}/plant.dictionary.ts`;
    const sync = () => {
      ws.write(dictionary, `${ws.read(dictionary)}// synced\n`);
      return {};
    };
    const ws = await repairing({ ...INSTALLED, ...UNLABELLED }, { sync });
    const { runId } = await ws.repairs.fixAll();
    expect(ws.lines()).toEqual(["sync garden", "sync nursery"]);
    expect(ws.read(dictionary)).toMatch(/weight.*synced/s);
    await ws.undo(runId);
    expect(ws.snapshot()).toEqual(ws.before);
  });
});

describe("undoing what the framework's formatter wrote", () => {
  async function formatAndUndo(path: string, content: string | Buffer) {
    const ws = await repairing(
      { ...INSTALLED, [path]: content },
      {
        lint: () => {
          ws.write(path, "formatted\n");
          return {};
        },
      },
    );
    const { runId, diagnostics } = await ws.repairs.format("nursery");
    const warnings = diagnostics.length > 0 ? diagnostics.map(({ message }) => message) : undefined;
    const undone = (await ws.use("journal")).find(runId) && (await ws.undo(runId));
    return { status: undone?.status, text: ws.exists(path) && ws.read(path), warnings };
  }

  test.each(["page/public/a.tsx", "ui/local/a.ts"])("restores %s", async (path) => {
    expect(await formatAndUndo(`apps/nursery/${path}`, "earlier")).toEqual({ status: "passed", text: "earlier" });
  });

  test.each([
    ["is not UTF-8", Buffer.from("2f2f20c7d1b1db", "hex")],
    ["is too large to read", Buffer.alloc(3 * 2 ** 20, "/")],
  ])("restores a file that %s", async (_, bytes) => {
    const { status, text } = await formatAndUndo(HELPER, bytes);
    expect([status, text === bytes.toString()]).toEqual(["passed", true]);
  });

  test("names a secret file that it rewrote, of which no copy is kept", async () => {
    const path = "apps/nursery/env/env.server.local.ts";
    expect(await formatAndUndo(path, "export {}")).toEqual({
      text: "formatted\n",
      warnings: [expect.stringContaining(`changed ${path}. No copy`)],
    });
  });
});
