import fc from "fast-check";
import { libsOf } from "../../../src/domain/akan/dependencies";
import { memoryWorkspace } from "../../support/memory-workspace";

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
