import fc from "fast-check";
import { libsOf } from "../../../src/domain/akan/dependencies";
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
  return libsOf(workspace, workspace.requireScope("shop")).map(({ name }) => name);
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
    expect(libsOf(project, project.requireScope("kiosk"))).toEqual([]);
  });
});
