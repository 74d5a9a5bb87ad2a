import fc from "fast-check";
import { paginate } from "../../src/domain/paging";

const BUDGET = 48_000;
const size = (value: unknown) => Buffer.byteLength(JSON.stringify(value));

/** What a client does with the next page: lists and long texts go on, and a row with the same id is the same row. */
// biome-ignore lint/suspicious/noExplicitAny: pages have any shape
function join(whole: any, page: any): unknown {
  if (whole === undefined) return page;
  if (typeof page === "string") return whole === page && page.length <= 1000 ? page : whole + page;
  if (Array.isArray(page)) {
    const rows = [...whole];
    for (const row of page)
      rows.push(row?.id !== undefined && rows.at(-1)?.id === row.id ? join(rows.pop(), row) : row);
    return rows;
  }
  if (typeof page !== "object" || page === null) return page;
  return { ...whole, ...Object.fromEntries(Object.keys(page).map((key) => [key, join(whole[key], page[key])])) };
}

const text = fc
  .tuple(fc.constantFrom("a", "한", "😀", '"\n', "\u0001"), fc.constantFrom(0, 9, 400, 30_000))
  .map(([unit, times]) => unit.repeat(times));
const wide = fc
  .constantFrom(0, 3, 90, 400)
  .map((keys) => Object.fromEntries(Array.from({ length: keys }, (_, at) => [`k${at}`, "값".repeat(150)])));
const names = fc
  .constantFrom(0, 4, 700)
  .map((length) => Array.from({ length }, (_, at) => `${"file".repeat(20)}${at}`));
const rows = (row: fc.Arbitrary<object>) =>
  fc.array(row, { maxLength: 3 }).map((list) => list.map((item, id) => ({ id, ...item })));
const modules = rows(fc.record({ abstract: fc.record({ content: text }), files: names, options: wide }));
const result = fc.oneof(
  text,
  wide,
  modules,
  fc.record({ note: text, apps: rows(fc.record({ modules })), libs: names }),
);

test("pages are under the limit and join up to the whole", () => {
  fc.assert(
    fc.property(result, (value) => {
      const pages = paginate(value, BUDGET);
      expect(Math.max(...pages.map(size))).toBeLessThanOrEqual(BUDGET);
      expect(JSON.stringify(pages)).not.toMatch(/\\ud[89a-f]/);
      expect(pages.reduce(join)).toEqual(value);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test("a value that just fits is one page", () => {
  expect([BUDGET - 4, BUDGET - 3].map((length) => paginate("a".repeat(length), BUDGET).length)).toEqual([1, 2]);
});
