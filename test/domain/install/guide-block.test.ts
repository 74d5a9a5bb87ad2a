import fc from "fast-check";
import { BLOCK_END, BLOCK_START } from "../../../src/domain/akan/guide";
import { findBlock, withBlock } from "../../../src/domain/install/guide-block";

const write = (text: string, content = "new") => withBlock("AGENTS.md", text, content);

test("text outside the markers never changes, and a second run changes nothing", () => {
  const line = fc.oneof(
    fc.stringMatching(/^[a-z0-9 #\t한$&;-]*$/),
    fc.constantFrom(
      `Keep ${BLOCK_START} in place.`,
      `\`${BLOCK_END}\``,
      `    ${BLOCK_START}`,
      `\`\`\`md\n${BLOCK_START}\n${BLOCK_END}\n\`\`\``,
      `~~~~\n\`\`\`\n${BLOCK_END}\n~~~~`,
      "😀",
    ),
  );
  const lines = fc.array(fc.tuple(line, fc.constantFrom("\n", "\r\n"))).map((all) => all.flat().join(""));
  const content = fc.constantFrom("new", "$$ $& $1 $` $'", "## 한\n\n- a");
  const edges = [fc.constantFrom("", "\uFEFF"), fc.constantFrom("", "no final newline")] as const;
  fc.assert(
    fc.property(lines, fc.option(lines), lines, content, ...edges, (above, old, below, text, bom, tail) => {
      const [head, foot] = [`${bom}${above}${BLOCK_START}`, `${BLOCK_END}\n${below}${tail}`];
      const before = old === null ? bom + above + tail : `${head}\n${old}${foot}`;
      const after = write(before, text);
      const { start, end } = findBlock("AGENTS.md", after);
      expect(after.slice(start, end).replaceAll("\r", "")).toBe(`\n${text}\n`);
      if (old === null) expect(after.slice(0, before.length)).toBe(before);
      else expect([after.slice(0, start), after.slice(end)]).toEqual([head, foot]);
      expect(write(after, text)).toBe(after);
    }),
    { seed: 20270102, numRuns: 500 },
  );
});

test("an appended block takes the file's line ends", () => {
  expect(write("a\r\nb")).toBe(`a\r\nb\r\n\r\n${BLOCK_START}\r\nnew\r\n${BLOCK_END}\r\n`);
});

test.each([
  [[BLOCK_START]],
  [[BLOCK_END]],
  [[BLOCK_END, BLOCK_START]],
  [[BLOCK_START, BLOCK_END, BLOCK_START, BLOCK_END]],
])("unbalanced markers are refused: %j", (markers) => {
  expect(() => write(markers.join("\n"))).toThrow(/AGENTS.md has \d start and \d end markers/);
});

test.each(["```\nopen", `\`\`\`\n${BLOCK_START}\nsample\n${BLOCK_END}\n`])("an unclosed fence is named: %j", (text) => {
  expect(() => write(text)).toThrow("code fence that never closes");
});
