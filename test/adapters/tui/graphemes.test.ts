import { Graphemes } from "../../../src/adapters/tui/graphemes";

const real = new Intl.Segmenter();
const pieces = (segmenter: Graphemes | Intl.Segmenter, text: string) =>
  Array.from(segmenter.segment(text), ({ segment, index }) => `${index}:${segment}`).join("|");

test("each character beside itself, a letter and a syllable is cut as Intl.Segmenter cuts it", () => {
  const graphemes = new Graphemes();
  const texts = Array.from({ length: 0xd800 }, (_, code) => String.fromCharCode(code)).map((c) => `a${c}${c}가${c}\n`);
  expect(texts.filter((text) => pieces(graphemes, text) !== pieces(real, text))).toEqual([]);
});

test.each([
  ["", ""],
  ["화분 ─›", "0:화|1:분|2: |3:─|4:›"],
  ["화분".normalize("NFD"), "0:화|2:분".normalize("NFD")],
  ["☀️👩‍🌾", "0:☀️|2:👩‍🌾"],
])("%s is cut into graphemes", (text, expected) => {
  expect(pieces(new Graphemes(), text)).toBe(expected);
});
