import { jest } from "@jest/globals";
import { contextView } from "../../../src/adapters/cli/views/context";
import type { ContextRequest } from "../../../src/application/context/read-context";
import { openWorkspace } from "../../../src/main/library";
import { type Overrides, PLANT } from "../../support/example";
import { placesOf, swap } from "../../support/findings";
import { memoryWorkspace } from "../../support/memory-workspace";

const ABSTRACT = `${PLANT}/plant.abstract.md`;
const read = async (request: ContextRequest, overrides?: Overrides) =>
  (await memoryWorkspace(overrides).use("context")).execute(request);
const moduleOf = async (module: string, overrides?: Overrides) =>
  (await read({ module }, overrides)).apps[0].modules[0];

test("lists scopes, modules and packages, with headings but no bodies", async () => {
  const context = await read(
    {},
    {
      "pkgs/@org/kit/package.json": '{"version":"1.2.0"}',
      [ABSTRACT]: "\uFEFF# 식물\r\n```\r\n# no\r\n```\r\n## Rules",
    },
  );
  expect(context).toMatchObject({
    repoName: "ws",
    root: "/ws",
    packageVersion: "3.0.0",
    pkgs: [{ name: "@org/kit", path: "pkgs/@org/kit", version: "1.2.0" }],
  });
  expect(context.generatedFiles).toHaveLength(15);
  const modules = [...context.apps, ...context.libs].flatMap((scope) => scope.modules);
  expect(modules.map(({ sysName, kind, name, folderName }) => `${sysName} ${kind} ${name} ${folderName}`)).toEqual([
    "nursery scalar pot pot",
    "nursery service watering _watering",
    "nursery domain member member",
    "nursery domain plant plant",
    "nursery domain supplier supplier",
    "garden domain member member",
  ]);
  expect(modules[3].abstract).toEqual({ path: ABSTRACT, exists: true, title: "식물", headings: ["식물", "Rules"] });
  expect(modules[3].fields).toBeUndefined();
});

test("--app keeps the libs and packages", async () => {
  const { apps, libs, pkgs } = await read(
    { app: "depot" },
    { "apps/depot/akan.config.ts": "", "pkgs/kit/package.json": "{}" },
  );
  expect([...apps, ...libs, ...pkgs].map(({ name }) => name)).toEqual(["depot", "garden", "kit"]);
});

test.each([
  [{ app: "nursry" }, "scope-not-found", 'Did you mean "nursery"?'],
  [{ module: "plnat" }, "module-not-found", 'Did you mean "plant"?'],
  [{ app: "garden", module: "plant" }, "module-not-found", "Did you mean nursery:plant?"],
])("%j is refused with the near matches", async (request, code, next) => {
  await expect(read(request)).rejects.toMatchObject({ code, next });
});

test("--module gives the abstract before the files, then the details", async () => {
  const text = contextView(await read({ module: "plant" }));
  expect(text.indexOf("A plant starts as a seedling")).toBeGreaterThan(0);
  expect(text.indexOf("- Files:")).toBeGreaterThan(text.indexOf("A plant starts as a seedling"));
  expect(text.slice(text.indexOf("- Fields:"), text.indexOf("\n\n## Validation")).split("\n")).toEqual([
    "- Fields:",
    "  - name: String (PlantInput, light)",
    "  - price: Int (PlantInput, default: 0)",
    "  - supplier: LightSupplier (PlantInput, optional)",
    "  - pot: Pot (PlantInput)",
    '  - stage: PlantStage (PlantObject, light, default: "seedling")',
    "- Enums:",
    "  - PlantStage: seedling, ready",
    "- Relations out:",
    "  - supplier → nursery:supplier (one)",
    "  - pot → nursery:pot (embedded, one)",
    "- Relations in:",
    "  - nursery:member.favorites (many)",
    "- Guards of the generated endpoints:",
    "  - root: Staff",
    "  - get: Public",
    "  - cru: Staff",
    "- Slices:",
    "  - onSale(); guards: Public",
    "- Endpoints:",
    "  - mutation ripen(param plantId: ID): cnst.Plant; guards: Staff",
    "- Filters:",
    "  - byStage(arg stage: cnst.PlantStage)",
    "- Store actions:",
    "  - ripen",
    "- Error keys:",
    "  - plant.error.alreadyReady",
    "- Pages:",
    "  - apps/nursery/page/_index.tsx",
  ]);
});

test("a module shows what it inherits from a lib", async () => {
  const signal = "lib/member/member.signal.ts";
  const { fields, enums, endpoints } = await moduleOf("member", {
    [`libs/garden/${signal}`]:
      "class E extends endpoint(srv.member, ({ query }) => ({ me: query(Int), ping: query(Int) })) {}",
    [`apps/nursery/${signal}`]:
      "class E extends endpoint(srv.member, ({ query }) => ({ me: query(ID) }), ...member.endpoints) {}",
  });
  const from = "garden:member";
  expect(fields?.map(({ name, flags, inheritedFrom }) => [name, flags.join(), inheritedFrom])).toEqual([
    ["favorites", "", undefined],
    ["nickname", "light", from],
    ["phone", "secret,optional", from],
    ["role", "light", from],
  ]);
  expect(enums).toEqual([
    { name: "MemberRole", refName: "memberRole", values: ["guest", "staff"], inheritedFrom: from },
  ]);
  expect(endpoints?.map(({ name, returns, inheritedFrom }) => [name, returns, inheritedFrom])).toEqual([
    ["me", "ID", undefined],
    ["ping", "Int", from],
  ]);
});

test("an enum that fields take from another module is shown once, with its values", async () => {
  const context = await read(
    { module: "supplier" },
    {
      "apps/nursery/lib/supplier/supplier.constant.ts": `import { PlantStage } from "../plant/plant.constant";
        export class SupplierInput extends via((field) => ({ sells: field(PlantStage), buys: field([PlantStage]) })) {}`,
    },
  );
  const importedFrom = `${PLANT}/plant.constant.ts`;
  expect(context.apps[0].modules[0].enums).toEqual([
    { name: "PlantStage", refName: "plantStage", values: ["seedling", "ready"], importedFrom },
  ]);
  expect(contextView(context)).toContain(`  - PlantStage: seedling, ready (from ${importedFrom})\n`);
});

test("reads type arguments, references and every kind of argument, and hides a secret's default", async () => {
  const module = await moduleOf("plant", {
    [`${PLANT}/plant.constant.ts`]: swap(
      "pot: field(Pot),",
      'grid: field<[number][]>([[Int]]), pin: field.secret<{ a?: 1 }>(Any, { default: "4711" }), sellers: field([ID], { ref: "supplier" }),',
    ),
    [`${PLANT}/plant.signal.ts`]: `class E extends endpoint(srv.plant.with(srv.pot), ({ mutation: m }) => ({
      // Takes photos.
      add: m([cnst.Plant], { fileUpload: true }).body<"a", {}>("a", [Upload]).body("b", ID, { nullable: true }).search("c", Int).with(Self).exec(run),
      ...more(m),
    })) {}`,
  });
  expect(module.fields?.slice(3, 5)).toMatchObject([
    { name: "grid", type: "[[Int]]" },
    { name: "pin", flags: ["secret"], options: { default: "…" } },
  ]);
  expect(module.relations?.out[1]).toEqual({
    module: "nursery:supplier",
    field: "sellers",
    kind: "relation",
    many: true,
  });
  expect(module.endpoints).toEqual([
    {
      name: "add",
      kind: "mutation",
      returns: "[cnst.Plant]",
      args: [
        { kind: "body", name: "a", type: "[Upload]", optional: false },
        { kind: "body", name: "b", type: "ID", optional: true },
        { kind: "search", name: "c", type: "Int", optional: true },
        { kind: "with", name: "Self", optional: false },
      ],
    },
  ]);
  expect(module.problems).toEqual([
    `${PLANT}/plant.signal.ts may declare endpoints that cannot be read without running it.`,
  ]);
});

test("a constant that does not parse is named, and the rest is still read", async () => {
  expect(await moduleOf("plant", { [`${PLANT}/plant.constant.ts`]: "{" })).toMatchObject({
    fields: [],
    endpoints: [{ name: "ripen" }],
    problems: [expect.stringContaining("plant.constant.ts does not parse")],
  });
});

test.each(["/ws/.env", "/ws/.ENV.local", "/ws/apps/nursery/secrets/a.md", "/ws/tls.pem", "/home/user/.ssh/id"])(
  "an abstract linked to %s is not opened",
  async (target) => {
    const { fs, use } = memoryWorkspace({ [ABSTRACT]: null, [target]: "# hush-hush" });
    fs.symlinkSync(target, "/ws/hop.md");
    fs.symlinkSync("/ws/hop.md", `/ws/${ABSTRACT}`);
    for (const request of [{}, { module: "plant" }]) {
      const text = JSON.stringify(await (await use("context")).execute(request));
      expect(text).toContain("may hold secrets");
      expect(text).not.toContain("hush");
    }
  },
);

test("a module folder linked into secrets/ is not opened", async () => {
  const { fs, use } = memoryWorkspace({ "apps/nursery/secrets/vault/vault.abstract.md": "# hush-hush" });
  fs.symlinkSync("/ws/apps/nursery/secrets/vault", "/ws/apps/nursery/lib/vault");
  const { apps } = await (await use("context")).execute({ module: "vault" });
  expect(apps[0].modules[0].abstract).toMatchObject({
    headings: [],
    error: expect.stringContaining("may hold secrets"),
  });
});

test("files that vanish between the listing and the read count as absent", async () => {
  const { fs, use } = memoryWorkspace();
  const open = fs.openSync;
  jest.spyOn(fs, "openSync").mockImplementation((path, ...rest) => {
    if (/plant\.(abstract|constant)/.test(String(path))) fs.rmSync(path, { force: true });
    return open(path, ...rest);
  });
  const { apps } = await (await use("context")).execute({ module: "plant" });
  expect(apps[0].modules[0]).toMatchObject({ abstract: { exists: false }, fields: [] });
  const { diagnostics } = await (await use("doctor")).execute();
  expect(placesOf(diagnostics.filter(({ code }) => code !== "export-unknown"))).toEqual([
    "import-unresolved apps/nursery/lib/member/member.constant.ts:4:28",
    `import-unresolved ${PLANT}/plant.dictionary.ts:3:54`,
    `module-abstract-missing ${ABSTRACT}`,
    `module-shape-invalid ${PLANT}`,
  ]);
});

describe("the root", () => {
  const { fs } = memoryWorkspace({
    "pkgs/kit/package.json": '{"dependencies":{"akanjs":"3.0.0"}}',
    "/new/package.json": '{"dependencies":{"akanjs":"3.0.0"}}',
    "/new/docs/a.md": "",
    "/other/package.json": "{}",
    "/other/apps/web/package.json": "{}",
  });
  test.each([
    ["/ws", "/ws"],
    ["/ws/apps/nursery", "/ws"],
    [`/ws/${PLANT}`, "/ws"],
    ["/ws/pkgs/kit", "/ws"],
    ["/new/docs", "/new"],
  ])("of %s is %s", async (folder, root) => {
    expect((await openWorkspace(folder, { fs })).root).toBe(root);
  });
  test("of another kind of monorepo is not found", async () => {
    await expect(openWorkspace("/other/apps/web", { fs })).rejects.toMatchObject({
      code: "workspace-not-found",
      message: "/other/apps/web is not inside an Akan workspace.",
    });
  });
});
