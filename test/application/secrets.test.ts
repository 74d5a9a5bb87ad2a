import fc from "fast-check";
import { credentialsIn, credentialsInSettings } from "../../src/domain/secrets/credentials";
import { MASK, Redactor } from "../../src/domain/secrets/redactor";
import { memoryWorkspace } from "../support/memory-workspace";

const SECRET = "madeUp9f8e7d6c5b4a3210";
const PEM_LINE = "MIIEvMadeUpMadeUp0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKL";
const PEM = `-----BEGIN PRIVATE KEY-----\n${PEM_LINE}\n-----END PRIVATE KEY-----\n`;

async function masked(text: string, files = {}, env = {}) {
  return (await (await memoryWorkspace(files, { env }).use("secrets")).redactor()).text(text);
}

test.each([
  ["an exported, quoted line", ".env", `\uFEFFexport API_TOKEN="${SECRET}"\r\n`],
  ["a line that is commented out", ".env.local", `# API_TOKEN=${SECRET}`],
  ["a file with an EUC-KR comment", ".env", Buffer.from(`# \xc7\xd1\xb1\xdb\nAPI_TOKEN=${SECRET}\n`, "latin1")],
  ["a UTF-16 file", ".env", Buffer.from(`\uFEFFAPI_TOKEN=${SECRET}\r\n`, "utf16le")],
  ["a URL's password", "apps/nursery/.env", `DATABASE=mysql://me:${SECRET}@db/x`],
  ["a server environment", "apps/nursery/env/env.server.main.ts", `export const env = { a: { secret: "${SECRET}" } };`],
  ["one that does not parse", "apps/nursery/env/env.server.main.ts", `export const env = { secret: "${SECRET}"`],
  ["a lib that is named like a source folder", "libs/common/.env", `API_TOKEN=${SECRET}`],
  ["a file that is only the value", "secrets/deep/token", `${SECRET}\n`],
])("a credential is learned from %s", async (_, path, content) => {
  expect(await masked(`Use ${SECRET} here.`, { [path]: content })).toBe(`Use ${MASK} here.`);
});

test("a key's body is masked, with or without its frame", async () => {
  expect(await masked(`a ${PEM_LINE} b`, { "tls.pem": PEM })).toBe(`a ${MASK} b`);
  expect(await masked(PEM)).not.toContain("MadeUp");
});

test("ordinary values stay, and a plain-word password goes only in its assignment or URL", async () => {
  const files = {
    ".env":
      "NODE_ENV=development\nDB_PASSWORD=postgres\nKEY_PATH=/etc/app/signing\nPORT=8080\nTOKEN_ISSUER=nursery-app\n",
  };
  const plain = "nursery-app development postgres 8080 /etc/app/signing 0123456789abcdef0123456789abcdef01234567";
  expect(await masked(plain, files, { GIT_SHA: plain.slice(-40) })).toBe(plain);
  expect(await masked('DB_PASSWORD="postgres" pg://me:postgres@db', files)).toBe(
    `DB_PASSWORD="${MASK}" pg://me:${MASK}@db`,
  );
});

test("base64 is masked wherever the value lies in the encoded data", async () => {
  for (const before of ["", "a", "me:", "user:"])
    expect(await masked(`Basic ${btoa(`${before}${SECRET}!`)}`, {}, { MY_TOKEN: SECRET })).toBe(`Basic ${MASK}`);
});

test("a stream gives the same text as the whole, however it is cut", () => {
  const values = { A_TOKEN: SECRET, PASSWORD: "postgres", PASSPHRASE: "화분 두 개 있다!" };
  const redactor = new Redactor(Object.entries(values).flatMap(([name, value]) => credentialsIn(name, value, true)));
  const pieces = fc.constantFrom(
    ...Object.values(values),
    btoa(SECRET),
    PEM,
    "PASSWORD = ",
    " ",
    "\n",
    "한글",
    "x",
    "://a:",
    "@",
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 12 }), fc.integer({ min: 1, max: 9 }), (parts, size) => {
      const whole = parts.join("");
      const stream = redactor.stream();
      const chunks = whole.match(new RegExp(`.{1,${size}}`, "gs")) ?? [];
      expect(chunks.map((chunk) => stream.push(chunk)).join("") + stream.end()).toBe(redactor.text(whole));
    }),
    { seed: 5, numRuns: 2000 },
  );
});

test("a server's definition gives its credentials, also from its arguments", () => {
  const definition = {
    args: ["--api-key", "made-up-one", "--token=made-up-two", "--auth", "--read-only", "tools/plants.ts"],
    headers: { Authorization: "Basic made-up-three", "x-key": "$KEY" },
  };
  expect(credentialsInSettings(definition).map(({ value }) => value)).toEqual([
    "made-up-one",
    "made-up-two",
    "made-up-three",
  ]);
});

test.each(["NFC", "NFD"])("a Korean password that is stored in %s is masked in both forms", async (form) => {
  const password = "화분비밀번호입니다열";
  const files = { ".env": `DB_PASSWORD=${password.normalize(form)}` };
  expect(await masked(`${password} ${password.normalize("NFD")}`, files)).toBe(`${MASK} ${MASK}`);
});
