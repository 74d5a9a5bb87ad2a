import { PLANT } from "../../support/example";
import { diagnose, placesOf, type Row, swap, table } from "../../support/findings";

const APP = "apps/nursery";
const LIB = "libs/garden";
const CONSTANT = `${PLANT}/plant.constant.ts`;
const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const MEMBER = "lib/member/member";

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
