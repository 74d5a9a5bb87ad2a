import { possibleKeyLines, privateKeyLines } from "../../src/domain/secrets/private-keys";
import { MASK, Redactor } from "../../src/domain/secrets/redactor";

const DATA = ["zq1A".repeat(16), `n${"zq2B/".repeat(12)}+zq`, `${"zq3C".repeat(5)}zq==`];
const pem = (data: string[], kind = "PRIVATE KEY") => [`-----BEGIN ${kind}-----`, ...data, `-----END ${kind}-----`];

const FORMS: Record<string, (lines: string[]) => string> = {
  "a file": (lines) => lines.join("\n"),
  CRLF: (lines) => lines.join("\r\n"),
  CR: (lines) => lines.join("\r"),
  YAML: (lines) => `key: |\n  ${lines.join("\n  ")}\nnext: 1`,
  "a diff that adds it": (lines) => lines.map((line) => `+${line}`).join("\n"),
  "a diff that removes it": (lines) => lines.map((line) => `-${line}`).join("\n"),
  "joined strings": (lines) => lines.map((line) => `  "${line}\\n"`).join(" +\n"),
  "a list": (lines) => JSON.stringify(lines, null, 2),
  "a comment": (lines) => lines.map((line) => `# ${line}`).join("\n"),
  "a search's output": (lines) => lines.map((line, at) => `docs/a.md:${at + 1}:${line}`).join("\n"),
};

describe.each(Object.entries(FORMS))("a private key in %s", (_, written) => {
  const text = written(pem(DATA));
  const masked = written(pem([MASK, MASK, MASK]));

  test("is masked line by line, so that line numbers hold", () => {
    expect(new Redactor([]).text(text)).toBe(masked);
    expect(new Redactor([]).text(masked)).toBe(masked);
  });

  test("is masked in a stream", () => {
    const stream = new Redactor([]).stream();
    expect([...text].map((character) => stream.push(character)).join("") + stream.end()).toBe(masked);
  });

  test("gives its lines", () => {
    expect(privateKeyLines(text).map(({ value }) => value)).toEqual(DATA);
  });
});

test("a key in a JSON string stays on its line", () => {
  const text = JSON.stringify({ key: pem(DATA).join("\n") });
  expect(new Redactor([]).text(text)).toBe(`{"key":"${pem([MASK]).join("")}"}`);
  expect(privateKeyLines(text).map(({ value }) => value)).toEqual(DATA);
});

test("a PGP key is masked past its comment", () => {
  const block = (data: string[]) => pem(["Comment: me", "", ...data], "PGP PRIVATE KEY BLOCK").join("\n");
  expect(new Redactor([]).text(block(DATA))).toBe(block([MASK, MASK, MASK]));
});

test.each([
  pem(DATA, "CERTIFICATE").join("\n"),
  `["-----BEGIN PRIVATE KEY-----", base64EncodedKeyMaterial, "-----END PRIVATE KEY-----"].join("\\n")`,
  `key.startsWith("-----BEGIN PRIVATE KEY-----");\n${"check(key);\n".repeat(20)}const hash = "${DATA[0]}";`,
])("what is no private key stays readable: %#", (text) => {
  expect(new Redactor([]).text(text)).toBe(text);
});

test("paths, names and commit ids start no search for keys", () => {
  const ordinary = `apps/nursery/lib/plant/plant.ts createPlantInGreenhouse ${"0a1b2c3d".repeat(5)} ${"=".repeat(40)}`;
  expect(possibleKeyLines(`${ordinary}\n3:${DATA[2]}`)).toEqual([DATA[2]]);
});
