import { type Overrides, PLANT } from "../../support/example";
import { diagnose, placesOf, swap } from "../../support/findings";
import { memoryWorkspace } from "../../support/memory-workspace";

const APP = "apps/nursery";
const LIB = "libs/garden";
const CONSTANT = `${PLANT}/plant.constant.ts`;
const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const MEMBER = "lib/member/member";

type Row = [name: string, overrides: Overrides, findings: string[]];
const table = (title: string, rows: Row[]) =>
  describe(title, () => {
    test.each(rows)("%s", async (_, overrides, findings) => {
      expect(placesOf(await diagnose(overrides))).toEqual(findings);
    });
  });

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

const withField = (source: string) => ({ [CONSTANT]: swap("  pot: field(Pot),", `  pot: field(Pot),\n  ${source},`) });
const withLabel = (source: string) => ({ [DICTIONARY]: swap("    pot: t(", `    ${source}\n    pot: t(`) });
const NO_LABEL = [`dictionary-label-missing ${DICTIONARY}:9:25`];

table("labels", [
  ...["field", "field.secret", "field.hidden", "field.visual", "field<[number, number]>"].map(
    (call): Row => [call, withField(`size: ${call}(Int).optional()`), NO_LABEL],
  ),
  ["a quoted field", withField('"size": field(Int)'), NO_LABEL],
  ["a quoted label", { ...withField("size: field(Int)"), ...withLabel('"size": t(["Size", "크기"]),') }, []],
  [
    "a computed field",
    { [CONSTANT]: swap("LightPlant, (resolve) => ({})", "LightPlant, (r) => ({ age: r(Int) })") },
    NO_LABEL,
  ],
  [
    "a label in a comment",
    { ...withField("size: field(Int)"), ...withLabel('// size: t(["Size", "크기"]),') },
    NO_LABEL,
  ],
  ["a field in a comment", withField("/* size: field(Int), */ ...{}"), []],
  ["the same key in other stages", withField("shopTitle: field(Int)"), NO_LABEL],
  ["the same key as an argument", { [DICTIONARY]: swap(/ {4}stage: t.*\n/, "") }, NO_LABEL],
  [
    "an insight field",
    {
      [CONSTANT]: swap(
        "via(Plant, (field) => ({})",
        "via(Plant, (field) => ({ price: field(Int), count: field(Int) })",
      ),
    },
    [`dictionary-label-missing ${DICTIONARY}:16:34`],
  ],
  [
    "an enum value",
    { [CONSTANT]: swap('"ready"] as const', '"ready", "sold"]') },
    [`dictionary-label-missing ${DICTIONARY}:23:43`],
  ],
  [
    "a spread enum value",
    {
      [CONSTANT]: (text) =>
        `${swap('["seedling",', '[...Base.values, "seedling",')(text)}class Base extends enumOf("base", ["seed"]) {}`,
    },
    [`dictionary-label-missing ${DICTIONARY}:23:43`],
  ],
  ["an enum with no stage", { [CONSTANT]: (text) => `${text}class Soil extends enumOf("soil", ["peat"]) {}` }, []],
  [
    "a class that implements a type",
    { [CONSTANT]: swap('"seedling" }),\n})) {}', '"seedling" }),\n  age: field(Int),\n}))\n  implements Aged {}') },
    NO_LABEL,
  ],
  [
    "a scalar's field",
    {
      [`${APP}/lib/__scalar/pot/pot.dictionary.ts`]:
        'export const dictionary = scalarDictionary(["en"]).model((t) => ({ diameter: t(["D"]) }));',
    },
    [`dictionary-label-missing ${APP}/lib/__scalar/pot/pot.dictionary.ts:1:66`],
  ],
  ["a dictionary with no chain", { [DICTIONARY]: "" }, [`dictionary-label-missing ${DICTIONARY}`]],
  [
    "a redeclared field inherits its label",
    { [`${APP}/${MEMBER}.constant.ts`]: swap("favorites:", "phone: field(String), favorites:") },
    [],
  ],
  [
    "an inherited field may be labelled again",
    { [`${APP}/${MEMBER}.dictionary.ts`]: swap("favorites:", 'phone: t(["Tel", "전화"]), favorites:') },
    [],
  ],
  [
    "a lib answers for its own label",
    { [`${LIB}/${MEMBER}.dictionary.ts`]: swap(/ {4}phone: .*\n/, "") },
    [`dictionary-label-missing ${LIB}/${MEMBER}.dictionary.ts:9:26`],
  ],
  [
    "labels that are not inherited",
    { [`${APP}/${MEMBER}.dictionary.ts`]: swap(", ...member.dictionaries", "") },
    Array(3).fill(`dictionary-label-missing ${APP}/${MEMBER}.dictionary.ts:7:26`),
  ],
  ["an orphan", withLabel('size: t(["Size", "크기"]),'), [`dictionary-label-orphan ${DICTIONARY}:13:5`]],
  ["an orphan enum label", { [CONSTANT]: swap(', "ready"]', "]") }, [`dictionary-label-orphan ${DICTIONARY}:25:5`]],
  ["a base field is no orphan", withLabel('createdAt: t(["Sown", "파종일"]),'), []],
  [
    "no orphan beside fields that cannot be read",
    { ...withField("...sized(field)"), ...withLabel('size: t(["Size", "크기"]),') },
    [],
  ],
  [
    "a short label",
    { [DICTIONARY]: swap('["Name", "이름"]', '["Name"]') },
    [`dictionary-language-missing ${DICTIONARY}:10:13`],
  ],
  [
    "a short text after Korean",
    { [DICTIONARY]: swap(', "매장에서 부르는 이름"', "") },
    [`dictionary-language-missing ${DICTIONARY}:10:34`],
  ],
  [
    "a short error",
    { [DICTIONARY]: swap(', "이미 판매 중인 식물입니다."', "") },
    [`dictionary-language-missing ${DICTIONARY}:38:19`],
  ],
  [
    "a BOM and CRLF",
    { [DICTIONARY]: (text) => `\uFEFF${swap(', "매장에서 부르는 이름"', "")(text).replaceAll("\n", "\r\n")}` },
    [`dictionary-language-missing ${DICTIONARY}:10:34`],
  ],
]);

test("positions hold once enough text has come for the parser's faster transfer", async () => {
  const padded = (text: string) => `\uFEFF/* ${"한😀".repeat(30_000)} */${swap(', "매장에서 부르는 이름"', "")(text)}`;
  expect(placesOf(await diagnose({ [DICTIONARY]: padded }))).toEqual([
    `dictionary-language-missing ${DICTIONARY}:10:34`,
  ]);
});

const CARD = `${APP}/ui/Card.tsx`;
const RECIPE = `${APP}/ui/Recipe/potCard.ts`;
const BASE = "flex items-center justify-between rounded-box border";
const card = (value: string) => ({ [CARD]: `export const Card = () => <p className=${value} />;` });
const base = (value: string) => ({ [RECIPE]: swap(`"${BASE}"`, value) });
const COPY = [`recipe-inline-duplicate ${CARD}:1:30`];

table("inline duplicates", [
  ["the whole base", card(`"${BASE}"`), COPY],
  ["four of five", card('"border flex mt-2 rounded-box items-center"'), COPY],
  ["three of five", card('"border flex rounded-box"'), []],
  ["split over cn", card('{cn("flex items-center", `rounded-box ${a}`, on && "border")}'), COPY],
  ["split over two branches", card('{on ? "flex items-center" : "rounded-box border"}'), []],
  ["an array base", { ...base('["flex border", "rounded-box"]'), ...card('"flex border rounded-box"') }, COPY],
  [
    "a joined array base",
    { ...base('["flex border", "rounded-box"].join(" ")'), ...card('"flex border rounded-box"') },
    COPY,
  ],
  ["generic layout classes", { ...base('"flex items-center gap-2 border"'), ...card('"flex items-center gap-2"') }, []],
  ["a dependency's recipe", card('"inline-block rounded-full px-2 text-xs"'), COPY],
  ["an app's recipe in a lib", { [`${LIB}/ui/Card.tsx`]: `<p className="${BASE}" />` }, []],
  [
    "the recipe of a lib that is not imported",
    {
      "apps/depot/akan.config.ts": "",
      "apps/depot/ui/A.tsx": '<p className="inline-block rounded-full px-2 text-xs" />',
    },
    [],
  ],
  [
    "a comment and a test",
    { [CARD]: `// <p className="${BASE}" />`, [`${APP}/ui/A.test.tsx`]: `<p className="${BASE}" />` },
    [],
  ],
  [
    "each place",
    { [CARD]: `<>\n<p className="${BASE}" />\n<p className="${BASE}" />\n</>` },
    [2, 3].map((line) => `recipe-inline-duplicate ${CARD}:${line}:4`),
  ],
]);

test("a duplicate names its recipe and where to import it from", async () => {
  const [found] = await diagnose(card('"inline-block rounded-full px-2 text-xs"'));
  expect(found.message).toBe("This className repeats the recipe stageBadge. Use it from @libs/garden/ui.");
});

const GUIDE = `${APP}/AGENTS.md`;
table("the recipe index", [
  [
    "an unlisted recipe",
    { [`${APP}/ui/Recipe.ts`]: "export const tag = recipe(tv({}));" },
    [`recipe-index-stale ${GUIDE}:8:1`],
  ],
  ["a recipe that is not exported", { [`${APP}/ui/Recipe.ts`]: "const tag = recipe(tv({}));" }, []],
  ["no guide", { [GUIDE]: null }, [`recipe-index-stale ${GUIDE}`]],
  ["a recipe that is gone", { [RECIPE]: null }, [`recipe-index-stale ${GUIDE}:11:1`]],
  [
    "a lib's recipe that is gone",
    { [`${LIB}/ui/Recipe/stageBadge.ts`]: null, [`${LIB}/AGENTS.md`]: null },
    [`recipe-index-stale ${GUIDE}:14:1`],
  ],
  ["a formatter's blank lines and bullets", { [GUIDE]: (text) => text.replaceAll(":\n- ", ":\r\n\r\n* ") }, []],
  ["no-break spaces", { [GUIDE]: (text) => text.replaceAll(" ", "\u00a0") }, []],
  [
    "the framework's own recipes",
    { "pkgs/akanjs/ui/recipe/a.ts": "export const tag = recipe(tv({}));" },
    ["recipe-index-stale AGENTS.md"],
  ],
]);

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

describe("--ios", () => {
  const native = (section: string) => `export default { native: ${section} };`;
  test.each([
    ["an id of one's own", native('{ appId: "kr.contest.shop" }'), []],
    ["no native section", "export default {};", []],
    ["a placeholder", native('{ appId: " com.Example.a" }'), ["placeholder 1:35"]],
    ["an empty id", native('{ appId: "" }'), ["placeholder 1:35"]],
    ["one platform's id", native('{ appId: { default: "kr.a.b", ios: "com.test.b" } }'), ["placeholder 1:61"]],
    [
      "a target that overrides it",
      native('{ appId: "com.todo.a", targets: { a: { appId: "kr.a.b" }, b: {} } }'),
      ["placeholder 1:35"],
    ],
    [
      "constants and a function",
      'const org = "myorg";\nexport default () => ({ native: { appId: `com.${org}.a` } });',
      ["placeholder 2:42"],
    ],
    ["an id from the environment", native("{ appId: process.env.ID }"), ["unreadable 1:35"]],
    ["a spread that may override it", native('{ appId: "kr.a.b", ...shared }'), ["unreadable 1:45"]],
    [
      "a placeholder after a spread",
      native('{ ...shared, appId: "com.test.a" }'),
      ["placeholder 1:46", "unreadable 1:26"],
    ],
    [
      "a named target after hidden ones",
      native('{ appId: "kr.a.b", targets: { ...more, a: { appId: "com.todo.a" } } }'),
      ["placeholder 1:77", "unreadable 1:54"],
    ],
    ["a config made by a call", "export default make();", ["unreadable 1:16"]],
    [
      "constants in a circle",
      'const a = { x: a, y: a, native: { appId: "com.test.a" } }; export default a;',
      ["placeholder 1:42"],
    ],
  ])("%s", async (_, config, findings) => {
    const { diagnostics } = await (
      await memoryWorkspace({ [`${APP}/akan.config.ts`]: config, [`${APP}/x`]: "" }).use("doctor")
    ).ios();
    expect(
      diagnostics.map(({ code, line, column }) => `${code.replace("mobile-appid-", "")} ${line}:${column}`),
    ).toEqual(findings);
  });

  test("the default id is judged without printing what .env holds", async () => {
    const { use } = memoryWorkspace({
      [`${APP}/akan.config.ts`]: native("{}"),
      ".env": 'export AKAN_PUBLIC_REPO_NAME="My-Company"',
    });
    const report = await (await use("doctor")).ios();
    expect(placesOf(report.diagnostics)).toEqual([`mobile-appid-placeholder ${APP}/akan.config.ts:1:26`]);
    expect(JSON.stringify(report)).not.toMatch(/company/i);
  });
});
