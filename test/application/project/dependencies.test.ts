import fc from "fast-check";
import { libsOf } from "../../../src/domain/akan/dependencies";
import { requireScope } from "../../../src/domain/project/name-lookup";
import { typeReachOf } from "../../../src/domain/types/type-reach";
import { memoryWorkspace } from "../../support/memory-workspace";
import { workflowWorkspace } from "../../support/workflow-workspace";

type Imports = Record<string, string[]>;

async function libsOfShop(imports: Imports): Promise<string[]> {
  const files = Object.entries(imports).flatMap(([name, libs]) => {
    const folder = name === "shop" ? "apps/shop" : `libs/${name}`;
    return [
      [`${folder}/akan.config.ts`, ""],
      [`${folder}/common/uses.ts`, libs.map((lib) => `import "@libs/${lib}/common";`).join("\n")],
    ];
  });
  const workspace = await (await memoryWorkspace(Object.fromEntries(files)).use("projects")).open();
  return libsOf(workspace, requireScope(workspace, "shop")).map(({ name }) => name);
}

test("a lib behind another is found, also where an unrelated lib sorts before both", async () => {
  expect(await libsOfShop({ shop: ["shared"], shared: ["util"], util: [], billing: [] })).toEqual(["shared", "util"]);
});

test("a scope's libs are all that its imports reach, circles included", async () => {
  const names = ["a", "b", "c", "d"];
  const libs = fc.subarray(names, { maxLength: 2 });
  const property = fc.asyncProperty(
    fc.record({ shop: libs, a: libs, b: libs, c: libs, d: libs }),
    async (imports: Imports) => {
      const reached = new Set(imports.shop);
      for (const name of reached) for (const next of imports[name]) reached.add(next);
      expect(await libsOfShop(imports)).toEqual([...reached].sort());
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

describe.each([
  ["a relative path", "apps/kiosk", "../../../libs/garden/lib/member/member.constant", {}],
  ["a relative path from a lib", "libs/kiosk", "../../garden/lib/member/member.constant", {}],
  ["an alias into it", "apps/kiosk", "#models/member/member.constant", { "#models/*": ["./libs/garden/lib/*"] }],
  ["an alias above it", "apps/kiosk", "~/garden/lib/member/member.constant", { "~/*": ["./libs/*"] }],
  ["an alias of one file", "apps/kiosk", "member", { member: ["./libs/garden/lib/member/member.constant.ts"] }],
])("a lib that is imported only through %s", (_, scope, source, paths) => {
  const greeting = `${scope}/common/greeting.ts`;
  const files = {
    "tsconfig.json": JSON.stringify({ compilerOptions: { paths: { "@libs/*": ["./libs/*"], ...paths } } }),
    [`${scope}/akan.config.ts`]: "",
    [greeting]: `import type { Member } from "${source}";\nexport const greet = (member: Member) => member.nickname;\n`,
  };

  test("has its renames followed there", async () => {
    const ws = workflowWorkspace(files);
    await ws.run("rename-field", { app: "garden", module: "member", field: "nickname", to: "handle" });
    expect(ws.read(greeting)).toContain("=> member.handle;");
  });

  test("has its changes type-checked there, and is not mounted", async () => {
    const project = await (await memoryWorkspace(files).use("projects")).open();
    expect(typeReachOf(project, ["libs/garden/lib/member/member.constant.ts"]).folders).toContain(scope);
    expect(libsOf(project, requireScope(project, "kiosk"))).toEqual([]);
  });
});

describe.each([
  ["its name", "apps/kiosk", "@apps/nursery/lib/supplier/supplier.constant"],
  ["a relative path", "apps/kiosk", "../../nursery/lib/supplier/supplier.constant"],
  ["its name, from a lib", "libs/kiosk", "@apps/nursery/lib/supplier/supplier.constant"],
])("an app that is imported through %s", (_, scope, source) => {
  const label = `${scope}/common/label.ts`;
  const files = {
    [`${scope}/akan.config.ts`]: "",
    [label]: `import type { Supplier } from "${source}";\nexport const label = (supplier: Supplier) => supplier.name;\n`,
    "apps/apart/akan.config.ts": "",
  };

  test("has its renames followed there", async () => {
    const ws = workflowWorkspace(files);
    await ws.run("rename-field", { app: "nursery", module: "supplier", field: "name", to: "title" });
    expect(ws.read(label)).toContain("=> supplier.title;");
  });

  test("has its changes type-checked there, and in no other app", async () => {
    const project = await (await memoryWorkspace(files).use("projects")).open();
    const { folders } = typeReachOf(project, ["apps/nursery/lib/supplier/supplier.constant.ts"]);
    expect(folders.toSorted()).toEqual(["apps/nursery", scope].sort());
  });
});

test.each([
  ["an app", { app: "nursery", module: "supplier", field: "name" }],
  ["a lib", { app: "garden", module: "member", field: "nickname" }],
])("a rename in %s names an unreadable file that may hold another app's only import", async (_, field) => {
  const path = "apps/kiosk/common/label.ts";
  const ws = workflowWorkspace({ "apps/kiosk/akan.config.ts": "", [path]: Buffer.from([0x2f, 0x2f, 0xb0, 0xa1]) });
  const { diagnostics } = await ws.run("rename-field", { ...field, to: "title" });
  expect(diagnostics).toContainEqual(expect.objectContaining({ code: "workflow-usage-unchecked", path }));
});

test("a key may take a name of an app that imports from its app, since that app does not mount it", async () => {
  const ws = workflowWorkspace({
    "apps/kiosk/akan.config.ts": "",
    "apps/kiosk/common/ripen.ts": [
      'import { fetch } from "@apps/nursery/client";',
      "export const ripen = (id: string) => fetch.ripen(id);",
    ].join("\n"),
    "apps/kiosk/lib/_till/till.signal.ts": [
      'import { endpoint } from "akanjs/signal";',
      'import * as srv from "../srv";',
      "export class TillEndpoint extends endpoint(srv.till, ({ mutation }) => ({",
      "  mature: mutation(Boolean).exec(() => true),",
      "})) {}",
    ].join("\n"),
  });
  await ws.run("rename-key", { app: "nursery", module: "plant", endpoint: "ripen", to: "mature" });
  expect(ws.read("apps/kiosk/common/ripen.ts")).toContain("fetch.mature(id)");
});
