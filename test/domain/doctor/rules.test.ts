import { type Overrides, PLANT } from "../../support/example";
import { diagnose, swap, table } from "../../support/findings";

const APP = "apps/nursery";
const LIB = "libs/garden";
const CONSTANT = `${PLANT}/plant.constant.ts`;
const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const RECIPE = `${APP}/ui/Recipe/potCard.ts`;

table("root entries", [
  [
    "a file and a folder",
    { [`${APP}/notes.txt`]: "", [`${LIB}/tmp/a`]: "" },
    [`app-root-unknown-entry ${APP}/notes.txt`, `lib-root-unknown-entry ${LIB}/tmp`],
  ],
  [
    "the other type's entries",
    { [`${APP}/README.md`]: "", [`${LIB}/main.ts`]: "" },
    [`app-root-unknown-entry ${APP}/README.md`, `lib-root-unknown-entry ${LIB}/main.ts`],
  ],
  ["a file with a folder's name", { [`${APP}/public`]: "" }, [`app-root-unknown-entry ${APP}/public`]],
  ["entries of later releases", { [`${APP}/akan.budget.json`]: "", [`${LIB}/akan.baseline.json`]: "" }, []],
  ["node_modules and dot files", { ".gitignore": null, [`${APP}/node_modules/a`]: "", [`${APP}/.DS_Store`]: "" }, []],
  [
    "ignored, with a BOM and CRLF",
    { ".gitignore": "\uFEFFout/\r\n*.log\r\n", [`${APP}/out/a`]: "", [`${LIB}/a.log`]: "" },
    [],
  ],
  ["ignored in the other Unicode form", { ".gitignore": "메모".normalize("NFD"), [`${APP}/메모`]: "" }, []],
  ["ignored by the clone", { ".git/info/exclude": "out", [`${APP}/out`]: "" }, []],
  ["a folder rule and a file", { ".gitignore": "out/", [`${APP}/out`]: "" }, [`app-root-unknown-entry ${APP}/out`]],
  [
    "kept by a nearer rule",
    { ".gitignore": "*.log", [`${APP}/.gitignore`]: "!a.log", [`${APP}/a.log`]: "" },
    [`app-root-unknown-entry ${APP}/a.log`],
  ],
  ["ignored above the workspace", { "/.git/HEAD": "", "/.gitignore": "/ws/apps/*/out", [`${APP}/out`]: "" }, []],
  [
    "rules above, but no repository",
    { "/.gitignore": "out", [`${APP}/out`]: "" },
    [`app-root-unknown-entry ${APP}/out`],
  ],
  [
    "the whole workspace ignored",
    { "/.git/HEAD": "", "/.gitignore": "*", [`${APP}/out`]: "" },
    [`app-root-unknown-entry ${APP}/out`],
  ],
]);

test.each([
  ["jest.config.ts", "Move it into"],
  ["tsconfig.build.json", "Move it into"],
  ["akan.config.js", 'Did you mean "akan.config.ts"?'],
  ["Readme.md", 'Did you mean "README.md"?'],
  ["pages/a.tsx", 'Did you mean "page"?'],
  ["android/a", "Capacitor leftover"],
])("the hint for %s", async (path, hint) => {
  expect(await diagnose({ [`${LIB}/${path}`]: "" })).toMatchObject([
    { message: expect.stringContaining(hint), repairActions: undefined },
  ]);
});

const declared = (version: string) => ({ "package.json": swap("3.0.0", version) });
const installed = (version: string) => ({ "node_modules/akanjs/package.json": JSON.stringify({ version }) });
const stamped = (version: string) => ({ "AGENTS.md": swap("3.0.0", version) });
const STALE = ["agent-guide-stale AGENTS.md:11:1"];

table("the guide's stamp", [
  ["no guide", { "AGENTS.md": null }, []],
  ["no stamp", { "AGENTS.md": "# Rules\n" }, ["agent-guide-unstamped AGENTS.md"]],
  ["a stamp that is no version", stamped("unknown"), ["agent-guide-unstamped AGENTS.md:11:1"]],
  ["older than the declared range", declared("^3.1.0"), STALE],
  ["older than the installed version", installed("3.0.1"), STALE],
  ["installed wins over declared", { ...declared("3.2.0"), ...installed("3.0.0") }, []],
  ["newer", stamped("3.2.0"), []],
  ["compared as numbers", { ...stamped("3.9.0"), ...installed("3.10.0") }, STALE],
  ["a prerelease of the release", stamped("3.0.0-rc.1"), STALE],
  ["a path with digits", declared("file:../akan-9"), []],
  [
    "a manifest with a BOM, a comment and a trailing comma",
    { "package.json": '\uFEFF{ // x\r\n"dependencies": {"akanjs": "3.1.0",},}' },
    STALE,
  ],
]);

table("module shape", [
  ["no constant", { [CONSTANT]: null }, [`module-shape-invalid ${PLANT}`]],
  [
    "no service in a service",
    { [`${APP}/lib/_watering/watering.service.ts`]: null },
    [`module-shape-invalid ${APP}/lib/_watering`],
  ],
  [
    "no dictionary in a scalar",
    { [`${APP}/lib/__scalar/pot/pot.dictionary.ts`]: null },
    [`module-shape-invalid ${APP}/lib/__scalar/pot`],
  ],
  [
    "two files, one finding",
    { [`${PLANT}/plant.store.ts`]: null, [`${PLANT}/plant.signal.ts`]: null },
    [`module-shape-invalid ${PLANT}`],
  ],
  ["optional files", { [`${PLANT}/plant.document.ts`]: null, [`${APP}/lib/_watering/watering.store.ts`]: null }, []],
  [
    "generated leftovers",
    { [`${APP}/lib/gone/index.ts`]: "", [`${APP}/lib/gone/.DS_Store`]: "", [`${APP}/lib/__lib/lib.store.ts`]: "" },
    [],
  ],
  ["no abstract", { [`${PLANT}/plant.abstract.md`]: null }, [`module-abstract-missing ${PLANT}/plant.abstract.md`]],
  [
    "a helper and a subfolder",
    { [`${PLANT}/helper.ts`]: "", [`${PLANT}/parts/a.ts`]: "" },
    [`module-entry-unknown ${PLANT}/helper.ts`, `module-entry-unknown ${PLANT}/parts`],
  ],
  [
    "another kind's component",
    { [`${APP}/lib/_watering/Watering.Unit.tsx`]: "" },
    [`module-entry-unknown ${APP}/lib/_watering/Watering.Unit.tsx`],
  ],
  [
    "a file directly in lib/",
    { [`${APP}/lib/util.ts`]: "", [`${APP}/lib/cnst.ts`]: "" },
    [`module-entry-unknown ${APP}/lib/util.ts`],
  ],
  ["tests and barrels", { [`${PLANT}/plant.signal.test.ts`]: "", [`${PLANT}/index.tsx`]: "" }, []],
]);

test("--strict raises a missing abstract, and nothing else", async () => {
  const overrides = { [`${PLANT}/plant.abstract.md`]: null, [`${PLANT}/helper.ts`]: "" };
  const levels = async (strict: boolean) => (await diagnose(overrides, strict)).map(({ severity }) => severity);
  expect([await levels(false), await levels(true)]).toEqual([
    ["warning", "warning"],
    ["error", "warning"],
  ]);
});

const REPAIR = "akan repair module-shape --app nursery --module plant --write";
test.each<[string, Overrides, string[]]>([
  ["a missing file", { [`${PLANT}/plant.store.ts`]: null }, [REPAIR]],
  [
    "a file in the wrong case",
    { [`${PLANT}/plant.store.ts`]: null, [`${PLANT}/Plant.store.ts`]: "", [`${PLANT}/plant.abstract.md`]: null },
    [],
  ],
  ["a folder in the file's place", { [`${PLANT}/plant.store.ts`]: null, [`${PLANT}/plant.store.ts/a`]: "" }, []],
  ["a name that cannot be a class", { [`${APP}/lib/seed-tray/seed-tray.constant.ts`]: "" }, []],
])("a repair is offered only where it can work: %s", async (_, overrides, commands) => {
  const diagnostics = await diagnose(overrides);
  expect(diagnostics.map(({ code }) => code)).toContain("module-shape-invalid");
  expect(diagnostics.flatMap(({ repairActions = [] }) => repairActions.map(({ command }) => command))).toEqual(
    commands,
  );
});

table("sources that cannot be read", [
  [
    "a syntax error, and the other checks go on",
    { [CONSTANT]: "const a = 1;\nconst = 2;", [`${APP}/x`]: "" },
    [`source-invalid ${CONSTANT}:2:7`, `app-root-unknown-entry ${APP}/x`],
  ],
  [
    "a constant file that was emptied",
    { [`${APP}/lib/__scalar/pot/pot.constant.ts`]: "" },
    [8, 9].map((line) => `dictionary-label-orphan ${APP}/lib/__scalar/pot/pot.dictionary.ts:${line}:5`),
  ],
  ["a constant file that only re-exports", { [CONSTANT]: 'export * from "@libs/garden/plant";' }, []],
  ["a PNG", { [CONSTANT]: Buffer.from("89504e470d0a1a0a", "hex") }, [`source-invalid ${CONSTANT}`]],
  ["EUC-KR in a comment", { [DICTIONARY]: Buffer.from("2f2f20c7d1b1db", "hex") }, [`source-invalid ${DICTIONARY}`]],
  ["a recipe that does not parse is not gone", { [RECIPE]: "const = 2;" }, [`source-invalid ${RECIPE}:1:7`]],
  ["a manifest that does not parse", { "package.json": "{" }, ["source-invalid package.json"]],
  ["an interrupted change", { ".akan/journal/pending.json": "{}" }, ["change-interrupted .akan/journal/pending.json"]],
]);
