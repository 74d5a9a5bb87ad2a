import { portableSchema } from "../../../src/domain/agent/tool-schema";

const text = { type: "string" };

test.each<[string, object, object]>([
  ["no properties", {}, { properties: {} }],
  [
    "a union",
    {
      oneOf: [
        { properties: { by: { const: "id" }, id: text, note: text }, required: ["by", "id"] },
        { properties: { by: { const: "name" }, name: text, note: text }, required: ["by", "name"] },
      ],
    },
    {
      properties: { by: { anyOf: [{ const: "id" }, { const: "name" }] }, id: text, note: text, name: text },
      required: ["by"],
    },
  ],
  [
    "an intersection through a reference",
    {
      $defs: { Pot: { properties: { size: text }, required: ["size"] } },
      allOf: [{ $ref: "#/$defs/Pot" }],
      not: { required: ["lid"] },
      properties: { name: text },
      required: ["name"],
    },
    {
      $defs: { Pot: { properties: { size: text }, required: ["size"] } },
      properties: { size: text, name: text },
      required: ["size", "name"],
    },
  ],
  [
    "arrays without items, beside data that only looks like one",
    { properties: { default: { anyOf: [{ type: ["array", "null"] }], default: { type: "array" } } } },
    { properties: { default: { anyOf: [{ type: ["array", "null"], items: {} }], default: { type: "array" } } } },
  ],
])("%s", (_, given, expected) => {
  expect(portableSchema({ type: "object", ...given })).toEqual({ type: "object", ...expected });
});

test("a plain schema stays as it is", () => {
  const plain = {
    type: "object",
    properties: { tags: { type: "array", items: text } },
    required: ["tags"],
    additionalProperties: false,
  };
  expect(portableSchema(plain)).toEqual(plain);
});
