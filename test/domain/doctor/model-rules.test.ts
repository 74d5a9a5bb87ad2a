import { inFile, inPlant, onRelease, ruleExamples, withField } from "../../support/rule-examples";

ruleExamples("field-type-invalid", {
  valid: {
    "a Map with its values' type": withField("tags: field(Map, { of: String })"),
    "JSON before 3.0": { ...withField("extra: field(JSON)"), ...onRelease("2.1.0") },
    "the workspace's own Text": inPlant("constant", "{ Pot }", "{ Pot as Text }", "field(Pot)", "field(Text)"),
  },
  invalid: {
    Number: [withField("size: field([Number])"), { marks: "Number", says: "Use Int or Float." }],
    "TypeScript's name": [withField("note: field(string)"), { marks: "string", fixed: "note: field(String)" }],
    "a Map's values": [withField("sizes: field(Map, { of: Number })"), { marks: "Number" }],
    "a Map without them": [withField("sizes: field(Map)"), { marks: "Map" }],
    "a string": [withField('note: field("text")'), { marks: '"text"' }],
    "a class defined below": [withField("parent: field(LightPlant)"), { marks: "LightPlant", says: "before" }],
    "an argument": [inPlant("signal", '"plantId", ID', '"plantId", Number'), { marks: "Number" }],
  },
});

ruleExamples("field-default-invalid", {
  valid: {
    "code, null and empty lists": withField(
      "a: field(Date, { default: () => dayjs() }), b: field(Int, { default: null }), c: field([[Int]], { default: [] })",
    ),
    "signed and grouped numbers": withField("a: field(Int, { default: -1_000 }), b: field(Float, { default: 1e3 })"),
    "a list of values": withField("a: field([PlantStage], { default: ['ready', `seedling`] })"),
  },
  invalid: {
    "no value of the enum": [
      inPlant("constant", 'default: "seedling"', 'default: "seeding"'),
      { marks: "seeding", fixed: 'default: "seedling"' },
    ],
    "a string for a number": [inPlant("constant", "default: 0", 'default: "0"'), { marks: '"0"', level: "error" }],
    "a fraction": [inPlant("constant", "default: 0", "default: 0.5"), { marks: "0.5", level: "warning" }],
    "one value for a list": [withField('a: field([String], { default: "x" })'), { marks: '"x"' }],
  },
});

const MEMBER = "apps/nursery/lib/member/member.constant.ts";

ruleExamples("light-field-unknown", {
  valid: { "a lib's field": inFile(MEMBER, "[] as const", '["role"] as const') },
  invalid: {
    "a typo": [inPlant("constant", '["name", ', '["nmae", '), { marks: "nmae", fixed: '["name", "stage"]' }],
  },
});

ruleExamples("secret-in-light", {
  valid: { "a plain field": inPlant("constant", '["name", ', '["price", ') },
  invalid: {
    "a secret": [
      inFile("apps/nursery/lib/supplier/supplier.constant.ts", '["name"]', '["name", "iban"]'),
      { marks: "iban", level: "error", fixed: 'SupplierObject, ["name"] as const' },
    ],
    "a lib's secret": [inFile(MEMBER, "[] as const", '["phone"] as const'), { marks: "phone" }],
  },
});
