import { inFile, inPlant, inService, inStore, inTemplate, inUnit, ruleExamples } from "../../support/rule-examples";

const PAGE = "apps/nursery/page/_index.tsx";

ruleExamples("import-unresolved", {
  valid: {
    "a generated file that is not there yet": inPlant("service", "import * as db", 'import "../srv";\nimport * as db'),
  },
  invalid: {
    "a misspelt folder": [
      inPlant("constant", "../supplier/", "../suplier/"),
      { marks: '"../suplier/supplier.constant"', fixed: '"../supplier/supplier.constant"' },
    ],
    "a misspelt name": [
      inPlant("constant", "{ LightSupplier }", "{ LigthSupplier as LightSupplier }"),
      { marks: "LigthSupplier as LightSupplier", fixed: "{ LightSupplier as LightSupplier }" },
    ],
  },
});

ruleExamples("export-unknown", {
  valid: { "a lib's class through cnst": inUnit("const role = {} as cnst.MemberRole;") },
  invalid: {
    "a class": [inPlant("signal", "cnst.Plant,", "cnst.Plnat,"), { marks: "Plnat", fixed: "mutation(cnst.Plant," }],
    "a component": [inFile(PAGE, "Zone.Card", "Zone.Cards"), { marks: "Cards", fixed: "<Plant.Zone.Card " }],
  },
});

ruleExamples("label-key-unknown", {
  valid: {
    "the framework's keys": inUnit('l("base.save"); l("plant.createdAt"); l("plant.signal.createPlant.arg.data");'),
    "a slice's, a filter's and a lib's keys": inUnit(
      'l("plant.signal.plantListOnSale.desc"); l("plant.query.byStage.arg.stage"); l("member.nickname");',
    ),
    "a template over any string": inUnit(`l(\`plant.$\{plant.name}\`);`),
    "any key where texts are spread in": {
      ...inUnit('l("plant.spread");'),
      ...inPlant("dictionary", "    shopTitle:", "    ...more,\n    shopTitle:"),
    },
    "what the compiler is told to accept": inUnit('// @ts-expect-error\n  l("plant.nmae");'),
  },
  invalid: {
    "a typo": [inUnit('l("plant.nmae");'), { marks: "plant.nmae", level: "error", fixed: 'l("plant.name");' }],
    "an enum's key, which compiles": [inUnit('l("plantStage.sold");'), { marks: "plantStage.sold", level: "warning" }],
    "a template over an enum": [
      inUnit(`l(\`plant.$\{plant.stage}\`);`),
      { marks: `plant.$\{plant.stage}`, says: '"plant.seedling", "plant.ready"' },
    ],
    "free text": [inUnit('l("판매 중인 식물");'), { marks: "판매 중인 식물", says: "This text is no dictionary key" }],
  },
});

ruleExamples("error-key-unknown", {
  valid: { "the framework's error": inPlant("document", "plant.error.alreadyReady", "base.error.forbidden") },
  invalid: {
    "a plain text's key": [inPlant("document", "error.alreadyReady", "shopTitle"), { marks: "plant.shopTitle" }],
    "a key without its stage": [
      inPlant("document", "plant.error.alreadyReady", "plant.alreadyReady"),
      { marks: "plant.alreadyReady", fixed: '"plant.error.alreadyReady"' },
    ],
  },
});

ruleExamples("property-unknown", {
  valid: {
    "base fields and methods": inUnit("plant.id; plant.createdAt; plant.set({});"),
    "an app's field on what a lib's endpoint returns": {
      ...inFile(
        "libs/garden/lib/member/member.signal.ts",
        /(?<=endpoint\(srv\.member, )\(\) => \(\{\}\)/,
        "({ query }) => ({ me: query(cnst.Member) })",
        "import * as srv",
        'import * as cnst from "../cnst";\nimport * as srv',
      ),
      ...inStore("(await fetch.me()).favorites;"),
    },
    "a document with a mixin": {
      ...inPlant("document", "by(cnst.Plant)", "by(cnst.Plant, Sellable)"),
      ...inService("plant.sell();"),
    },
    "a file that the compiler skips": inPlant("Unit", "import", "// @ts-nocheck\nimport", "plant.name", "plant.nmae"),
    "a value that was narrowed": inUnit('if ("price" in plant) plant.price;'),
    "any name where fields are spread in": {
      ...inUnit("plant.height;"),
      ...inPlant("constant", "  pot: field(Pot),", "  ...shared(field),"),
    },
    "a query on base fields and scalars": inPlant(
      "document",
      "({ stage })",
      '({ stage, createdAt: 1, "pot.diameter": 1 })',
    ),
  },
  invalid: {
    "a typo": [inUnit("plant.nmae;"), { marks: "nmae", fixed: "plant.name;" }],
    "a shorthand": [inUnit("const { nmae } = plant;"), { marks: "nmae", fixed: "{ name: nmae }" }],
    "a field that the Light class leaves out": [
      inUnit("plant.price;"),
      { marks: "price", says: "LightPlant", fixed: '["name", "stage", "price"]' },
    ],
    "a document's method": [inService("plant.rippen();"), { marks: "rippen", fixed: "plant.ripen();" }],
    "a query's key": [
      inPlant("document", "({ stage })", "({ stgae: stage })"),
      { marks: "stgae", level: "warning", fixed: "({ stage: stage })" },
    ],
  },
});

ruleExamples("enum-value-unknown", {
  valid: { "a fallback that is no value": inUnit('const shown = plant.stage ?? "none"; shown === "none";') },
  invalid: {
    "a comparison": [inUnit('plant.stage === "redy";'), { marks: "redy", fixed: 'plant.stage === "ready";' }],
    "a filter's argument": [inService('this.listByStage("sold");'), { marks: "sold" }],
  },
});

ruleExamples("fetch-unknown", {
  valid: {
    "generated and built-in names": inStore(
      "fetch.lightPlant(); fetch.plantListOnSale(); fetch.getPlantInitOnSale(); fetch.ping(); fetch.ws; fetch.setTimeout();",
    ),
    "any name where endpoints are spread in": {
      ...inStore("fetch.sell();"),
      ...inPlant("signal", "  ripen: mutation", "  ...more,\n  ripen: mutation"),
    },
  },
  invalid: {
    "an endpoint": [inStore("fetch.rippen();"), { marks: "rippen", fixed: "fetch.ripen();" }],
    "a slice": [inStore("fetch.initPlantOnSales();"), { marks: "initPlantOnSales", fixed: "initPlantOnSale();" }],
  },
});

ruleExamples("store-member-unknown", {
  valid: {
    "written and derived state": {
      ...inPlant("store", "() => ({})", "() => ({ picked: 0 }), ({ computed }) => ({ total: computed() })"),
      ...inTemplate("st.use.picked(); st.use.total();"),
    },
    "generated and built-in names": inTemplate(
      "st.use.plantFormUploading(); st.use.tryGuards(); st.do.loadMoreOfPlantOnSale(); st.do.setPlantModal(); st.do.ripen();",
    ),
  },
  invalid: {
    "a setter": [inTemplate("st.do.setPirceOnPlant(1);"), { marks: "setPirceOnPlant", fixed: "setPriceOnPlant(1)" }],
    "a state key": [inTemplate("st.use.plantLists();"), { marks: "plantLists", fixed: "st.use.plantList();" }],
    "a key given to set": [inStore("this.set({ picked: 1 });"), { marks: "picked" }],
  },
});

ruleExamples("method-unknown", {
  valid: {
    "generated methods": inService("this.countByStage(); this.plantModel.clone(); this.transaction(); this.logger;"),
    "a service with a mixin": inPlant("service", "({}))", "({}), Audited)", "this.getPlant", "this.audited"),
    "the framework's service": inPlant("signal", "this.plantService.ripen", "this.baseService.ripen"),
  },
  invalid: {
    "a filter's method": [
      inPlant("signal", "queryByStage", "queryInStage"),
      { marks: "queryInStage", fixed: "queryByStage(" },
    ],
    "a service": [
      inPlant("signal", "this.plantService.ripen", "this.plantsService.ripen"),
      { marks: "plantsService", fixed: "this.plantService.ripen" },
    ],
  },
});

const WRONG = 'l("plant.nmae")';

describe("akan-ignore", () => {
  ruleExamples("label-key-unknown", {
    valid: {
      "a comment above": inUnit(`// akan-ignore label-key-unknown: added at run time\n  ${WRONG};`),
      "CRLF, several codes and stacked comments": inUnit(
        `// akan-ignore fetch-unknown, label-key-unknown: 실행 중에 추가\r\n  // Another note.\r\n  ${WRONG};`,
      ),
      "lines that end in CR alone": inUnit(`\r  // akan-ignore label-key-unknown: later\r  // A note.\r  ${WRONG};`),
      "a JSX comment": inPlant(
        "Unit",
        "      <span",
        `      {/* akan-ignore label-key-unknown: later */}\n      {${WRONG}}\n<span`,
      ),
    },
    invalid: {
      "one without a reason": [inUnit(`// akan-ignore label-key-unknown:\n  ${WRONG};`), { marks: "plant.nmae" }],
      "one for another code": [inUnit(`// akan-ignore fetch-unknown: why\n  ${WRONG};`), { marks: "plant.nmae" }],
      "the line after the next": [
        inUnit(`// akan-ignore label-key-unknown: why\n  1;\n  ${WRONG};`),
        { marks: "plant.nmae" },
      ],
      "a string that only looks like one": [
        inUnit(`"// akan-ignore label-key-unknown: why";\n  ${WRONG};`),
        { marks: "plant.nmae" },
      ],
    },
  });
});

ruleExamples("ignore-invalid", {
  valid: { "a comment that only mentions it": inUnit("// See akan-ignore in the manual.") },
  invalid: {
    "no reason": [inUnit("// akan-ignore fetch-unknown"), { marks: "// akan-ignore fetch-unknown" }],
    "an unknown code": [
      inUnit("// akan-ignore fetch-unknwon: why"),
      { marks: "// akan-ignore fetch-unknwon: why", says: '"fetch-unknown"' },
    ],
  },
});
