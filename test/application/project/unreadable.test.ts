import { jest } from "@jest/globals";
import { LIMITS } from "../../../src/domain/limits";
import { symbolsIn } from "../../../src/domain/symbols/declarations";
import { UseFinder } from "../../../src/domain/symbols/find-uses";
import { type Overrides, PLANT } from "../../support/example";
import { placesOf, swap } from "../../support/findings";
import { memoryWorkspace } from "../../support/memory-workspace";

const APP = "apps/nursery";
const EUC_KR_COMMENT = Buffer.from("2320c7d1b1db0a", "hex");

/** Permissions do not bind root, so the refusal comes from a spy. */
function denying(path: string, overrides: Overrides = {}) {
  const workspace = memoryWorkspace(overrides);
  for (const method of ["openSync", "readdirSync"] as const) {
    const original = workspace.fs[method];
    jest.spyOn(workspace.fs, method).mockImplementation((target, ...rest) => {
      if (target === `/ws/${path}`) throw Object.assign(new Error("denied"), { code: "EACCES" });
      return original(target, ...rest);
    });
  }
  const call = async (name: string, input = {}) => (await workspace.use("tools")).call("readonly", name, input);
  return { ...workspace, call, refusal: `Cannot read ${path}: permission is denied.` };
}

test.each([
  `${PLANT}/plant.constant.ts`,
  `${PLANT}/plant.dictionary.ts`,
  `${APP}/ui/Recipe/potCard.ts`,
  `${APP}/AGENTS.md`,
  "AGENTS.md",
  "package.json",
  ".gitignore",
  PLANT,
  `${APP}/lib`,
  `${APP}/ui`,
  `${APP}/ui/Recipe`,
  "libs/garden",
  "libs",
])("doctor names the unreadable %s, invents nothing from it, and goes on", async (path) => {
  const abstract = `${path.startsWith("libs") ? APP : "libs/garden"}/lib/member/member.abstract.md`;
  const { use, refusal } = denying(path, { [abstract]: null, ".gitignore": "out", [`${APP}/out`]: "" });
  const { diagnostics } = await (await use("doctor")).execute();
  expect(placesOf(diagnostics)).toEqual([`source-invalid ${path}`, `module-abstract-missing ${abstract}`]);
  expect(diagnostics[0].message).toBe(refusal);
});

test("an unreadable ignore file hides no entry outside its folder", async () => {
  const { use } = denying(`${APP}/.gitignore`, { [`${APP}/.gitignore`]: "", [`${APP}/a`]: "", "libs/garden/a": "" });
  expect(placesOf((await (await use("doctor")).execute()).diagnostics)).toEqual([
    `source-invalid ${APP}/.gitignore`,
    "lib-root-unknown-entry libs/garden/a",
  ]);
});

test.each([
  [PLANT, 5],
  [`${APP}/lib`, 1],
  ["libs", 5],
  ["pkgs/data", 6],
])("context names the unreadable %s, and lists the other modules", async (path, total) => {
  const { use, call, refusal } = denying(path, { "pkgs/data/a": "" });
  const { apps, libs, problems } = await (await use("context")).execute();
  expect([[...apps, ...libs].flatMap(({ modules }) => modules).length, problems]).toEqual([total, [refusal]]);
  expect((await call("inspect_akan_context", { request: { type: "workspaceOverview" } })).value).toMatchObject({
    diagnostics: [{ code: "source-invalid", message: refusal }],
  });
});

test("a module in an unreadable folder is neither called absent nor left off a list in silence", async () => {
  const { use, call, refusal } = denying(PLANT);
  await expect((await use("context")).execute({ module: "plant" })).rejects.toThrow(refusal);
  for (const [name, input] of [
    ["list_apps"],
    ["list_modules"],
    ["get_module_context", { module: "plant" }],
    ["inspect_akan_context", { request: { type: "moduleContext", module: "plant" } }],
  ] as const)
    await expect(call(name, input)).rejects.toThrow(refusal);
});

test.each([PLANT, `${APP}/lib`, APP, "libs/garden", "libs"])(
  "the access table is not given without the unreadable %s",
  async (path) => {
    const { use, refusal } = denying(path);
    await expect((await use("api")).table()).rejects.toThrow(refusal);
  },
);

test.each([APP, "libs"])("the graph and usages are not given without the unreadable %s", async (path) => {
  const { use, refusal } = denying(path);
  await expect((await use("graph")).graph()).rejects.toThrow(refusal);
  await expect((await use("graph")).usages({ name: "member" })).rejects.toThrow(refusal);
});

test.each([PLANT, APP])("a language is not added around the unreadable %s", async (path) => {
  const { use, refusal } = denying(path);
  expect(await (await use("plan")).execute({ workflow: "add-language", inputs: { language: "ja" } })).toMatchObject({
    status: "failed",
    diagnostics: [{ message: expect.stringContaining(refusal) }],
  });
});

describe("a search for the uses of a lib's field", () => {
  const unreadIn = async ({ use }) => {
    const project = await (await use("projects")).open();
    const [field] = symbolsIn(project, "libs/garden/lib/member/member.constant.ts").filter(
      ({ kind }) => kind === "field",
    );
    return [...new UseFinder(project, [field]).all().unread.keys()];
  };

  test("names an app that cannot be listed", async () => {
    expect(await unreadIn(denying(APP))).toEqual([APP]);
  });

  test("names an app's only file that imports the lib, where it does not parse", async () => {
    const broken = "apps/kiosk/ui/Name.tsx";
    const workspace = memoryWorkspace({
      "apps/kiosk/akan.config.ts": "export default {};\n",
      [broken]:
        'import { cnst } from "@libs/garden/client";\nconst name = (member: cnst.Member) => member.nickname(;\n',
    });
    expect(await unreadIn(workspace)).toEqual([broken]);
  });
});

test("--ios names a .env that is not UTF-8, and still checks the ids", async () => {
  const config = `${APP}/akan.config.ts`;
  const { use } = memoryWorkspace({ ".env": EUC_KR_COMMENT, [config]: swap("greenleaf.", "example.") });
  expect(placesOf((await (await use("doctor")).ios()).diagnostics)).toEqual([
    "source-invalid .env",
    `mobile-appid-placeholder ${config}:6:12`,
  ]);
});

test("a folder that vanishes during the scan is no module", async () => {
  const { fs, use } = memoryWorkspace();
  const list = fs.readdirSync;
  jest.spyOn(fs, "readdirSync").mockImplementation((path, ...rest) => {
    const entries = list(path, ...rest);
    if (path === `/ws/${APP}/lib`) fs.renameSync(`/ws/${APP}/lib/_watering`, "/gone");
    return entries;
  });
  const { apps, problems } = await (await use("context")).execute();
  expect([apps[0].modules.map(({ name }) => name), problems]).toEqual([
    ["pot", "member", "plant", "supplier"],
    undefined,
  ]);
});

test.each([`${PLANT}/plant.dictionary.ts`, `${APP}/AGENTS.md`, "package.json", ".gitignore"])(
  "%s is read at 2 MiB, and refused one byte above",
  async (path) => {
    const { use, read, write } = memoryWorkspace({ ".gitignore": "out", [`${APP}/out`]: "" });
    const findings = async () => (await (await use("doctor")).execute()).diagnostics;
    write(path, read(path) + "\n".repeat(LIMITS.fileBytes - Buffer.byteLength(read(path))));
    expect(await findings()).toEqual([]);
    write(path, `${read(path)}\n`);
    expect(await findings()).toMatchObject([
      { code: "source-invalid", path, message: expect.stringContaining("past the limit of 2 MiB") },
    ]);
  },
);
