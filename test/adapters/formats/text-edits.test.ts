import fc from "fast-check";
import { unifiedDiffer } from "../../../src/adapters/formats/unified-differ";

test("an edit holds only the word that changed", () => {
  expect(unifiedDiffer.edits("a\n가격 🌱 price;\r\nb", "a\n가격 🌱 cost;\r\nb")).toEqual([
    { start: 8, end: 13, text: "cost" },
  ]);
});

test("edits give the new text, and split no character or line end", () => {
  const texts = fc.array(fc.constantFrom("a", "b", " ", "\n", "\r\n", "🌱", "🌲", "가")).map((parts) => parts.join(""));
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      let result = before;
      for (const { start, end, text } of unifiedDiffer.edits(before, after).toReversed()) {
        for (const at of [start, end]) expect(before.slice(0, at)).not.toMatch(/[\r\uD83C]$/);
        result = result.slice(0, start) + text + result.slice(end);
      }
      expect(result).toBe(after);
    }),
  );
});
