import { diagnose, swap, table } from "../../support/findings";

const APP = "apps/nursery";
const LIB = "libs/garden";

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
  ["a page kept from an earlier version", { [`${APP}/page/v1/a.tsx`]: `<p className="${BASE}" />` }, []],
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
