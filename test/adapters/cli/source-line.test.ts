import { sourceLine, sourceText } from "../../../src/adapters/cli/views/source-line";

/** The two lines that mark `word` on the last line of a text. */
function marked(text: string, word: string, masked = text) {
  const lines = text.replace(/^\uFEFF/, "").split("\n");
  const column = lines.at(-1).indexOf(word) + 1;
  const place = { line: lines.length, column, endLine: lines.length, endColumn: column + word.length };
  const found = sourceLine(sourceText(text, masked), { severity: "error", code: "", message: "", ...place });
  return found && [found.text, found.marks];
}

test.each([
  ["plain text", "  a(bad);", "bad", ["a(bad);", "  ^^^"]],
  ["a BOM", "\uFEFFa(bad);", "bad", ["a(bad);", "  ^^^"]],
  ["tabs and CRLF", "x\r\n\t\ta(\tbad);", "bad", ["a(  bad);", "    ^^^"]],
  ["Korean", 'a("식물", "키");', "키", ['a("식물", "키");', "           ^^"]],
  ["decomposed Korean", 'a("식물", bad);'.normalize("NFD"), "bad", ['a("식물", bad);', "          ^^^"]],
  ["a control character", "\x1b]0;bad", "bad", ["␛]0;bad", "    ^^^"]],
])("the marks stand under the range with %s", (_, text, word, expected) => {
  expect(marked(text, word)).toEqual(expected);
});

test("the marks follow the range past a mask, and cover a mask that holds it", () => {
  expect(marked('a("made-up-token", bad);', "bad", 'a("***", bad);')).toEqual(['a("***", bad);', "         ^^^"]);
  expect(marked('a("made-up-token");', "up", 'a("***");')).toEqual(['a("***");', "   ^^^"]);
});

test("a line that a mask over several lines took away is not shown", () => {
  expect(marked("begin\nmiddle\nkey bad", "bad", "begin\n***")).toBeUndefined();
  expect(marked("begin\nmiddle\nend\nbad", "bad", "***\nbad")).toEqual(["bad", "^^^"]);
});

test("a long line is cut around the range", () => {
  const [text, marks] = marked(`${"a".repeat(500)} bad ${"z".repeat(500)}`, "bad");
  expect(text).toMatch(/^…a{59} bad z{45}…$/);
  expect(marks.indexOf("^")).toBe(text.indexOf("bad"));
});

test("a minified line is cut around the range", () => {
  const side = "식".normalize("NFD").repeat(50_000);
  expect(marked(`${side}bad${side}`, "bad")).toEqual([
    `…${"식".repeat(60)}bad${"식".repeat(46)}…`,
    `${" ".repeat(121)}^^^`,
  ]);
});
