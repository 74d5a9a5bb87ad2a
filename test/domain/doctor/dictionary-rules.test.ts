import { memoryWorkspace } from "../../support/memory-workspace";
import { inFile, inPlant, plantFile, ruleExamples } from "../../support/rule-examples";

const labelled = (texts: string) => inPlant("dictionary", /name: t\(.*/, `name: t(${texts}),`);
const withEnum = inPlant(
  "constant",
  "export class PlantInput",
  'export class Size extends enumOf("size", ["s"]) {}\nexport class PlantInput',
);

ruleExamples("dictionary-label-missing", {
  valid: {
    "a value given by .with": inPlant("signal", ".exec(async", ".with(Self).exec(async"),
    "arguments labelled elsewhere": inPlant("dictionary", /\.arg\(\(t\) => \(\{\n.*\n *\}\)\)/, ".arg(stageLabels)"),
    "an enum that another dictionary labels": {
      ...withEnum,
      ...inFile(
        "apps/nursery/lib/supplier/supplier.dictionary.ts",
        "  .error(",
        '  .enum("size", (t) => ({ s: t(["S", "소"]) }))\n  .error(',
      ),
    },
  },
  invalid: {
    "an endpoint": [
      inPlant("signal", "  ripen:", "  sell: mutation(String),\n  ripen:"),
      { marks: "{", says: '"sell" (endpoint)' },
    ],
    "a sort": [
      inPlant("document", "sort: {}", "sort: { cheap: { price: 1 } }"),
      { marks: "{", says: '"cheap" (sort)' },
    ],
    "an argument": [
      inPlant("signal", "] }).exec(", '] }).search("text", String).exec('),
      { marks: "onSale", says: '"text" (argument of onSale)' },
    ],
    "an enum": [withEnum, { marks: "m", says: '"size" (enum)' }],
  },
});

test("--fix labels entries, their arguments, sorts and enums, and lists what it could not translate", async () => {
  const { use, open, read } = memoryWorkspace({
    ...withEnum,
    ...inPlant("document", "sort: {}", "sort: { cheap: { price: 1 } }", ".query(", '.opt("name", String).query('),
    ...inPlant(
      "signal",
      "] }).exec(",
      '] }).search("text", String).exec(',
      "  ripen:",
      '  sell: mutation(String, { guards: [Staff] }).body("note", String),\n  ripen:',
    ),
  });
  expect((await (await use("repairs")).fixAll()).status).toBe("passed");
  const { diagnostics } = await (await open()("doctor")).execute();
  expect(diagnostics.map(({ code, message }) => `${code} ${message.split('"')[1]}`)).toEqual(
    [
      "query.byStage.arg.name",
      "sort.cheap",
      "signal.plantListOnSale.arg.text",
      "signal.sell",
      "signal.sell.arg.note",
    ].map((key) => `dictionary-text-untranslated plant.${key}`),
  );
  expect(read(plantFile("dictionary"))).toContain('.enum<Size>("size"');
});

ruleExamples("dictionary-label-orphan", {
  valid: {
    "a label where endpoints are spread in": inPlant("signal", /ripen: mutation[^;]*;\n *\}\),/, "...more,"),
  },
  invalid: {
    "a renamed slice": [inPlant("signal", "onSale:", "onSales:"), { marks: "onSale", fixed: 'onSales: fn(["On Sale"' }],
    "a renamed argument": [inPlant("signal", '"plantId"', '"plantsId"'), { marks: "plantId", fixed: "plantsId: t(" }],
    "a renamed enum": [
      inPlant("constant", '"plantStage"', '"plantStages"'),
      { marks: "plantStage", fixed: '<PlantStage>("plantStages"' },
    ],
  },
});

ruleExamples("dictionary-text-untranslated", {
  valid: {
    acronyms: labelled('["SKU", "SKU"]).desc(["API URL (iOS)", "API URL (iOS)"]'),
    names: labelled('["Google", "Google"]).desc(["한국어", "한국어"]'),
    "a name that the description keeps": labelled('["Monstera", "Monstera"]).desc(["A Monstera", "Monstera 품종"]'),
    "placeholders and addresses": labelled(
      '["{from} ~ {to}", "{from} ~ {to}"]).desc(["me@example.com", "me@example.com"]',
    ),
    "a short word of two Latin languages": inFile(
      "apps/nursery/lib/member/member.dictionary.ts",
      '"ko"',
      '"fr"',
      /favorites: t.*/,
      'favorites: t(["Menu", "Menu"]),',
    ),
  },
  invalid: {
    English: [labelled('["Name", "Name"]'), { marks: '"Name"', says: '"plant.name" has no ko text: en stands in' }],
    "a description": [
      labelled('["Name", "이름"]).desc(["Its name", "The name on the tag"]'),
      { marks: '"The name on the tag"', says: '"plant.name.desc"' },
    ],
    "decomposed Korean": [
      labelled(`["${"이름".normalize("NFD")}", "이름"]`),
      { marks: `"${"이름".normalize("NFD")}"`, says: "no en text" },
    ],
    "an error": [
      inPlant("dictionary", "이미 판매 중인 식물입니다.", "This plant is already on sale."),
      { marks: '"This plant is already on sale."', says: '"plant.error.alreadyReady"' },
    ],
  },
});

const error = (texts: string) => inPlant("dictionary", /alreadyReady: .*/, `alreadyReady: ${texts},`);

ruleExamples("dictionary-placeholder-mismatch", {
  valid: { "another order": error('["{a} of {b}", "{b} 중 {a}, {a}"]') },
  invalid: {
    "a translated placeholder": [
      error('["{name} is sold", "{이름} 판매됨"]'),
      { marks: '"{이름} 판매됨"', says: "en has {name}, and ko has {이름}" },
    ],
    "a lost one": [error('["{name} is sold", "판매됨"]'), { marks: '"판매됨"', says: "ko has none" }],
  },
});
