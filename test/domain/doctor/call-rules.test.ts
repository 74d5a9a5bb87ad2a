import {
  inFile,
  inPlant,
  inService,
  inStore,
  inTemplate,
  inUnit,
  onRelease,
  ruleExamples,
  withField,
} from "../../support/rule-examples";

const WATERING = "apps/nursery/lib/_watering/watering.service.ts";
const HOME_PAGE = "apps/nursery/page/_index.tsx";

const withArgument = (code: string) => inPlant("signal", '.param("plantId", ID)', `.param("plantId", ID)${code}`);
const withMethod = (method: string, call: string) =>
  inPlant("service", "  async ripen(plantId: string) {", `  ${method}\n  async ripen(plantId: string) {\n    ${call}`);
const inSlice = (code: string) => inPlant("signal", 'return this.plantService.queryByStage("ready");', code);
const injecting = (code: string) => inFile(WATERING, "  plantService: service", `  ${code},\n  plantService: service`);
const DRY = inPlant(
  "dictionary",
  ".error({",
  '.error({ dry: ["{name} is dry", "{name}: 건조"], odd: ["{name} is odd", "{이름}"],',
  ".translate({",
  '.translate({ left: ["{count} of {total}", "{total} 중 {count}"],',
);
const throwing = (code: string) => ({ ...DRY, ...inPlant("document", '"plant.error.alreadyReady"', code) });

ruleExamples("argument-missing", {
  valid: {
    "optional arguments, and those that the server gives": withArgument(
      '.search("a", ID).body("b", ID, { nullable: true }).with(Self)',
    ),
    "an argument whose options cannot be read": withArgument('.body("a", ID, options).body("b", ID, { nullable })'),
    "a spread": inStore("await fetch.ripen(...ids);"),
    "a function that is passed on": inStore("ids.map(fetch.ripen); fetch.ripen.call(fetch); wrap(fetch.ripen)();"),
    "defaults, a rest and a typed this": withMethod(
      "mist(this: PlantService, a = 1, ...b: string[]) {}",
      "this.mist();",
    ),
    "an overload": withMethod("mist(a: string): void; mist(): void; mist(a?: string) {}", "this.mist();"),
  },
  invalid: {
    "an endpoint's new argument": [withArgument('.body("note", String)'), { marks: "ripen", says: 'lacks "note"' }],
    "a slice's": [
      inPlant("signal", "[Public] }).exec", '[Public] }).param("bedId", ID).exec'),
      { marks: "initPlantOnSale", says: '"bedId"' },
    ],
    "a filter's": [inService("await this.listByStage();"), { marks: "listByStage", says: '"stage"' }],
    "a service's": [inPlant("signal", ".ripen(plantId)", ".ripen()"), { marks: "ripen", says: '"plantId"' }],
    "a document's": [inPlant("document", "ripen()", "ripen({ by }: Who)"), { marks: "ripen", says: "argument 1" }],
    "an action's": [inTemplate("void st.do.ripen();"), { marks: "ripen", says: '"plantId"' }],
  },
});

ruleExamples("await-missing", {
  valid: {
    "a promise that is awaited later": inService(
      "const p = this.getPlant(plantId); const q = await p; q.name; (await p).name;",
    ),
    "several at once": inService("const [p] = await Promise.all([this.getPlant(plantId)]); p.name;"),
    "one of two": inService("(await (plantId ? this.getPlant(plantId) : this.loadPlant(plantId))).name;"),
    "a promise's own members": inService("this.getPlant(plantId).then((p) => p.name).catch(() => null);"),
    "a bundle": inStore(
      "const { plantInitOnSale } = fetch.initPlantOnSale(); const { plantView } = fetch.viewPlant(plantId);",
    ),
    "a query and a plain method": withMethod(
      "size() { return [1]; }",
      'this.size().length; this.queryByStage("ready").stage;',
    ),
    "an async generator": withMethod("async *each() {}", "this.each().next();"),
    "variables that are defined by each other": inService("var a = b, b = a; a.name;"),
  },
  invalid: {
    "a generated method, once": [
      inPlant("service", "await this.getPlant(plantId);", "this.getPlant(plantId); plant.name;"),
      { marks: "getPlant", says: 'no "name"' },
    ],
    "a filter's rows": [inService('this.listByStage("ready").map(String);'), { marks: "listByStage" }],
    "an async method": [withMethod("async mist() { return [1]; }", "this.mist().length;"), { marks: "mist" }],
    "an endpoint that is taken apart": [inStore("const { name } = fetch.ripen(plantId);"), { marks: "ripen" }],
  },
});

ruleExamples("slice-returns-rows", {
  valid: {
    "rows that only help to build the query": inPlant(
      "signal",
      "exec(function () {",
      'exec(async function () { const rows = await this.plantService.listByStage("ready");',
    ),
    "an endpoint that returns rows": inPlant("signal", ".ripen(plantId)", '.listByStage("ready")'),
  },
  invalid: {
    "a list": [
      inPlant("signal", "queryByStage", "listByStage"),
      { marks: "listByStage", fixed: '.queryByStage("ready")' },
    ],
    "one branch, through a variable": [
      inSlice('const row = this.plantService.findByStage("ready"); return all ? {} : row;'),
      { marks: "findByStage", says: "Call queryByStage" },
    ],
  },
});

ruleExamples("name-undefined", {
  valid: {
    "this in an arrow inside a function": inSlice('return (() => this.plantService.queryByStage("ready"))();'),
    "this in a class's fields and static block": withMethod("a = () => this.b; static { this.name; }", ""),
    "the platform's process": inSlice("return { name: process.env.NAME };"),
  },
  invalid: {
    "this in an arrow": [inPlant("signal", "async function (plantId) {", "async (plantId) => {"), { marks: "this" }],
    "a key that the builder does not take": [
      inPlant("signal", "  ripen: mutation", "  a: query(ID), b: query(ID),\n  ripen: mutation"),
      { marks: "query", fixed: "({ mutation, query })" },
    ],
    "an injector": [injecting("mailer: use<Mailer>()"), { marks: "use", fixed: "({ service, use })" }],
    "a builder without its parameter": [inPlant("signal", "(init) =>", "() =>"), { marks: "init", says: "(init) =>" }],
    "the field of a constant": [inPlant("constant", "PlantInput, (field)", "PlantInput, ()"), { marks: "field" }],
  },
});

ruleExamples("placeholder-missing", {
  valid: {
    "every value, and more": throwing('"plant.error.dry", { name: this.name, id: this.id }'),
    "values that cannot be read": throwing('"plant.error.dry", { ...this }'),
    "values in a variable": throwing('"plant.error.dry", values'),
    "a text whose languages differ": throwing('"plant.error.odd"'),
    "a text that the code fills in": { ...DRY, ...inUnit('l("plant.left").split("{count}");') },
  },
  invalid: {
    "another key": [throwing('"plant.error.dry", { plantName }'), { marks: "plant.error.dry", says: "{name}" }],
    "no values": [throwing('"plant.error.dry"'), { marks: "plant.error.dry" }],
    "one of two in a text": [
      { ...DRY, ...inUnit('l("plant.left", { count: 1 });') },
      { marks: "plant.left", says: "has {total}, with" },
    ],
  },
});

ruleExamples("secret-field-plain", {
  valid: {
    "secret and hidden fields": withField("password: field.secret(String), apiKey: field.hidden(String)"),
    "facts about a credential": withField(
      "hasPassword: field(Boolean), passwordHint: field(String), token: field(String)",
    ),
    "a scalar": inFile("apps/nursery/lib/__scalar/pot/pot.constant.ts", "material:", "accessToken:"),
  },
  invalid: {
    "a password": [
      withField("portalPassword: field(String).optional()"),
      { marks: "portalPassword", fixed: "portalPassword: field.secret(String)" },
    ],
    "a hash and a key": [
      withField("passwordHash: field(String), apiKey: field(String)"),
      { marks: ["passwordHash", "apiKey"] },
    ],
  },
});

ruleExamples("injection-invalid", {
  valid: {
    "a lib's service, the framework's, and a signal": inFile(
      WATERING,
      "({ service }) => ({",
      "({ service, signal, use }) => ({ memberService: service(), baseService: service(), plantSignal: signal(), mailer: use(),",
    ),
    "an injection that is made elsewhere": injecting("mailer: mailerInjection, other: inject()"),
    "a release before 3.0": { ...onRelease("2.0.0"), ...injecting("plants: service()") },
  },
  invalid: {
    "a key without its ending": [
      injecting("supplier: service()"),
      { marks: "supplier", level: "error", fixed: "supplierService:" },
    ],
    "a key of no module": [
      injecting("suplierService: service()"),
      { marks: "suplierService", level: "warning", fixed: "supplierService:" },
    ],
    "a signal's key, through the whole parameter": [
      inFile(
        WATERING,
        "({ service }) => ({",
        "(inject) => ({ plants: inject.signal(),",
        ": service<",
        ": inject.service<",
      ),
      { marks: "plants", says: "<module>Signal" },
    ],
    "a service that is made by hand": [
      injecting("supplierService: new SupplierService()"),
      { marks: "supplierService" },
    ],
  },
});

ruleExamples("route-export-invalid", {
  valid: {
    "a type beside the chain": inFile(HOME_PAGE, "export default", "export interface Props {}\nexport default"),
    "a page in the form before chains": {
      [HOME_PAGE]: "export const head = null;\nexport default function Page() { return null; }\n",
    },
    "a layout": {
      "apps/nursery/page/_layout.tsx":
        'import { rootLayout } from "akanjs/client";\nexport default rootLayout().render(() => null);\n',
    },
  },
  invalid: {
    "a value beside the chain": [
      inFile(HOME_PAGE, "export default", "export const metadata = {};\nexport default"),
      { marks: "metadata" },
    ],
    "a layout's chain in a page": [
      inFile(HOME_PAGE, "{ page }", "{ layout }", "page()", "layout()"),
      { marks: "layout" },
    ],
    "a page's chain in a layout": [
      {
        "apps/nursery/page/_layout.tsx":
          'import { page } from "akanjs/client";\nexport default page().render(() => null);\n',
      },
      { marks: "page", says: "is a layout" },
    ],
  },
});
