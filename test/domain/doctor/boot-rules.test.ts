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

const LIB = "apps/nursery/lib";
const SUPPLIER = `${LIB}/supplier/supplier`;
const GARDEN_MEMBER = "libs/garden/lib/member/member";
const STAFF = "{ guards: [Staff] }";

const withEndpoint = (code: string) => inPlant("signal", "  ripen: mutation", `  ${code},\n  ripen: mutation`);
const endpointIn = (path: string, code: string) =>
  inFile(`${path}.signal.ts`, /(?<=endpoint\(srv\.\w+, )\(\) => \(\{\}\)/, `({ mutation, pubsub }) => ({ ${code} })`);

ruleExamples("import-missing", {
  valid: {
    "the platform's fetch and classes": inService("fetch(new URL(plantId)); new File([], plantId);"),
    "a type variable": inService("type Of<T> = T extends Array<infer Model> ? Model : never;"),
    "a type that is exported again": inPlant("dictionary", "export const", "export { PlantStage };\nexport const"),
  },
  invalid: {
    "a base type, once": [
      withField("a: field(Float), b: field(Float)"),
      { marks: "Float", fixed: "{ enumOf, Float, Int }", isSafe: true },
    ],
    "another module's class": [
      inPlant("constant", /import \{ Pot.*\n/, ""),
      { marks: "Pot", fixed: 'import { Pot } from "../__scalar/pot/pot.constant";', isSafe: true },
    ],
    "a guard": [
      inPlant("signal", /import \{ Staff.*\n/, ""),
      { marks: "Staff", says: "@libs/garden/srvkit", fixed: "{ Staff }", isSafe: true },
    ],
    "a namespace": [
      inPlant("service", /import \* as db.*\n/, ""),
      { marks: "db", says: '"../db"', fixed: "* as db", isSafe: true },
    ],
    "a dictionary's type": [
      inPlant("dictionary", "PlantInsight, PlantStage", "PlantInsight"),
      { marks: "PlantStage", fixed: "import type { Plant, PlantInsight, PlantStage }", isSafe: true },
    ],
    "a module's components": [
      inUnit("<Supplier.Unit.Card />;"),
      { marks: "Supplier", fixed: "Supplier, usePage }", isSafe: true },
    ],
    "the scope's fetch": [inPlant("store", "fetch, sig", "sig"), { marks: "fetch", fixed: "{ fetch, sig }" }],
    l: [inPlant("Unit", "const { l } = usePage();", ""), { marks: "l", says: "usePage()" }],
    "a misspelt type": [withField("a: field(Strng)"), { marks: "Strng", fixed: "a: field(String)" }],
    "a type used as a value": [inUnit("cnst.PlantStage.values;"), { marks: "cnst", fixed: "{ cnst, usePage }" }],
  },
});

const supplierWith = (code: string) =>
  inFile(
    `${SUPPLIER}.constant.ts`,
    "\nexport",
    'import { LightPlant } from "../plant/plant.constant";\nexport',
    "  name:",
    `  ${code},\n  name:`,
  );

ruleExamples("constant-import-cycle", {
  valid: { "an import that only types need": supplierWith("best: field<LightPlant>(String)") },
  invalid: {
    "two constants": [
      supplierWith("plants: field([LightPlant])"),
      { marks: '"../plant/plant.constant"', says: "supplier.constant.ts → plant.constant.ts → supplier.constant.ts" },
    ],
  },
});

ruleExamples("secret-in-client", {
  valid: {
    "a form": inTemplate("st.use.supplierForm().iban;"),
    "server code": inFile(
      `${SUPPLIER}.service.ts`,
      /\{\}\n$/,
      "{ async pay(id) { (await this.getSupplier(id)).iban; } }",
    ),
  },
  invalid: {
    "a component": [inUnit("const show = ({ iban }: cnst.Supplier) => iban;"), { marks: "iban", level: "warning" }],
    "a store": [inStore("(await fetch.supplier(plantId)).iban;"), { marks: "iban" }],
  },
});

ruleExamples("guard-missing", {
  valid: {
    "options from elsewhere": inPlant("signal", STAFF, "{ ...STAFF_ONLY }", "{ root: Staff, get", "{ ...defaults, get"),
    "a helper": withEndpoint("sell: staffMutation(cnst.Plant)"),
  },
  invalid: {
    "an endpoint": [inPlant("signal", `, ${STAFF}`, ""), { marks: "ripen", level: "warning" }],
    "an empty list on 3.2": [
      { ...inPlant("signal", "[Public]", "[]"), ...onRelease("3.2.0") },
      { marks: "onSale", level: "error" },
    ],
    "no root": [inPlant("signal", "root: Staff, ", ""), { marks: "PlantSlice", level: "warning" }],
  },
});

ruleExamples("guard-too-open", {
  valid: {
    "Public beside another guard": inPlant("signal", "cru: Staff", "cru: [Public, Staff]"),
    "a cru that every verb overrides": inPlant(
      "signal",
      "cru: Staff",
      "cru: Public, create: Staff, update: Staff, remove: Staff",
    ),
  },
  invalid: {
    cru: [
      inPlant("signal", "cru: Staff", "cru: Public, create: Staff"),
      { marks: "Public", says: "can update any row, remove any row." },
    ],
    root: [inPlant("signal", "root: Staff", "root: [Public]"), { marks: "[Public]" }],
  },
});

ruleExamples("name-claimed-twice", {
  valid: {
    "a lib's endpoint that its extension replaces": {
      ...endpointIn(GARDEN_MEMBER, "join: mutation(String)"),
      ...endpointIn(`${LIB}/member/member`, "join: mutation(String)"),
    },
    "a pubsub and a mutation": endpointIn(SUPPLIER, "ripen: pubsub(String)"),
  },
  invalid: {
    "two modules of an app": [
      endpointIn(SUPPLIER, "ripen: mutation(String)"),
      { marks: ["ripen", "ripen"], level: "warning" },
    ],
    "an app and its lib, on 3.1.1": [
      { ...endpointIn(GARDEN_MEMBER, "ripen: mutation(String)"), ...onRelease("3.1.1") },
      { marks: "ripen", says: "garden:member also", level: "error" },
    ],
    "an action": [
      inFile(`${SUPPLIER}.store.ts`, /\{\}\n$/, "{ ripen() {} }"),
      { marks: ["ripen", "ripen"], says: "one store" },
    ],
  },
});

ruleExamples("name-reserved", {
  valid: {
    "a name that only resembles one": withEndpoint("createPlantBatch: mutation(String)"),
    "a verb that is not mounted": inPlant(
      "signal",
      "cru: Staff",
      "cru: false",
      "ripen: mutation",
      "removePlant: mutation",
    ),
  },
  invalid: {
    "a generated endpoint": [withEndpoint("editPlant: mutation(String)"), { marks: "editPlant", level: "error" }],
    "another module's": [
      endpointIn(SUPPLIER, "plantListOnSale: mutation(String)"),
      { marks: "plantListOnSale", says: "nursery:plant" },
    ],
    "the framework's": [withEndpoint("ping: mutation(String)"), { marks: "ping" }],
    "a filter": [inPlant("document", "byStage:", "plant:"), { marks: "plant", level: "error" }],
  },
});

const withEnum = (values: string) =>
  inPlant(
    "constant",
    "export class PlantInput",
    `export class Role extends enumOf("memberRole", ${values}) {}\nexport class PlantInput`,
  );

ruleExamples("model-redeclared", {
  valid: { "an extension": {}, "an enum with the same values": withEnum('["staff", "guest"]') },
  invalid: {
    "a lib's model": [
      { [`${LIB}/member/member.constant.ts`]: (text) => text.replace(/\.\.\.member\.\w+,?/g, "") },
      { marks: "MemberInput", says: "garden:member", level: "warning" },
    ],
    "a lib's enum, on 3.2": [
      { ...withEnum('["owner"]'), ...onRelease("3.2.0") },
      { marks: "Role", level: "error" },
    ],
  },
});

ruleExamples("signal-service-mismatch", {
  valid: {
    "a service that takes others along": inPlant(
      "signal",
      "endpoint(srv.plant,",
      "endpoint(srv.plant.with(srv.supplier),",
    ),
  },
  invalid: {
    "another module's": [
      inPlant("signal", "endpoint(srv.plant,", "endpoint(srv.supplier,"),
      { marks: "supplier", fixed: "PlantEndpoint extends endpoint(srv.plant," },
    ],
  },
});

ruleExamples("argument-order-invalid", {
  valid: {
    "a body after a nullable one": inPlant("signal", ".exec(async", '.search("a", ID).body("b", ID).exec(async'),
    "a nullable .with": inPlant("signal", ".param(", ".with(Self, { nullable: true }).param("),
  },
  invalid: {
    "a param": [inPlant("signal", ".param(", '.body("note", String, { nullable: true }).param('), { marks: "plantId" }],
    "a filter's argument": [inPlant("document", ".arg(", '.opt("name", String).arg('), { marks: "stage" }],
  },
});

const route = (path: string, chain: string) => ({
  [`apps/nursery/page/${path}.tsx`]: `import { layout, page } from "akanjs/client";\nexport default ${chain}.render(() => null);\n`,
});

ruleExamples("page-param-missing", {
  valid: {
    "every segment": route("(shop)/[shopId]/[plantId]", 'page().param("shopId", String).param("plantId", String)'),
    "a layout that declares none": route("[plantId]/_layout", "layout()"),
    "a computed name": route("[plantId]/_index", "page().param(NAME, String)"),
  },
  invalid: {
    "a segment": [route("[plantId]/_index", "page()"), { marks: "page", says: '.param("plantId"' }],
    "a misspelt one": [
      route("[plantId]/edit", 'page().param("plantID", String)'),
      { marks: "plantID", fixed: 'page().param("plantId"' },
    ],
  },
});
