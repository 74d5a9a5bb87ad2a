import fc from "fast-check";
import { sortedByName } from "../../src/domain/text/name-order";

test("names and paths sort as localeCompare sorts them", () => {
  const names = fc.uniqueArray(fc.string({ unit: fc.constantFrom(..."abzABZ019_-./가나힣"), maxLength: 5 }));
  fc.assert(
    fc.property(names, (all) => {
      expect(sortedByName(all, (name) => name)).toEqual(all.toSorted((a, b) => a.localeCompare(b, "en")));
    }),
    { seed: 2, numRuns: 2000 },
  );
});
