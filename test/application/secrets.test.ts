import fc from "fast-check";
import { encode } from "iconv-lite";
import { LIMITS } from "../../src/domain/limits";
import { credentialsIn, credentialsInSettings } from "../../src/domain/secrets/credentials";
import { Matcher } from "../../src/domain/secrets/matcher";
import { MASK, Redactor } from "../../src/domain/secrets/redactor";
import { call, memoryAgent } from "../support/memory-agent";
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
  ["a module's folder", "apps/nursery/lib/plant/a/b/c/.env", `API_TOKEN=${SECRET}`],
  ["a folder of assets", "apps/nursery/public/secrets/token", SECRET],
  ["a file of 2.4 MB", "secrets/dump.txt", `${"a line of no interest\n".repeat(110_000)}${SECRET}\n`],
  ["a table without a header", "secrets/users.csv", `kim,${SECRET}\n`],
  ["a note", "secrets/README.md", `Log in with\n\n${SECRET}\n`],
  ["a file that is only the value", "secrets/deep/token", `${SECRET}\n`],
])("a credential is learned from %s", async (_, path, content) => {
  expect(await masked(`Use ${SECRET} here.`, { [path]: content })).toBe(`Use ${MASK} here.`);
});

describe.each([
  ["CP949", (text) => encode(text, "cp949")],
  ["UTF-16", (text) => encode(text, "utf-16le", { addBOM: true })],
  ["big-endian UTF-16", (text) => encode(text, "utf-16be", { addBOM: true })],
])("a secret file saved as %s", (_, saved) => {
  test.each([
    ["a Korean value", ".env", "DB_PASSWORD=똠얌꿍한그릇주세요7!\r\n", "똠얌꿍한그릇주세요7!"],
    ["a Korean column name", "secrets/users.csv", "이름,비밀번호\r\n김,spring-garden\r\n", "spring-garden"],
    ["a bare Korean value", "secrets/password", "화분두개있다2024\r\n", "화분두개있다2024"],
  ])("gives %s, as in UTF-8", async (_, path, text, secret) => {
    for (const content of [text, saved(text)])
      expect(await masked(`Use ${secret} here.`, { [path]: content })).toBe(`Use ${MASK} here.`);
  });
});

test("a CP949 value is learned anew when only its Korean letters change", async () => {
  const saved = (value) => encode(`DB_PASSWORD=${value}`, "cp949");
  const ws = memoryWorkspace({ ".env": saved("가가가가가가가7!") });
  const secrets = await ws.use("secrets");
  await secrets.redactor();
  ws.fs.writeFileSync("/ws/.env", saved("개개개개개개개7!"));
  expect((await secrets.redactor()).text("개개개개개개개7!")).toBe(MASK);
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
  const values = { A_TOKEN: SECRET, PASSWORD: "postgres", PIN: "x7!Kp", PASSPHRASE: "화분 두 개 있다!" };
  const redactor = new Redactor(Object.entries(values).flatMap(([name, value]) => credentialsIn(name, value, true)));
  const pieces = fc.constantFrom(
    ...Object.values(values),
    btoa(SECRET),
    Buffer.from(SECRET).toString("hex").replace(/../g, "$& "),
    "48 ",
    "x7!Kp",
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

test("the matcher finds what a plain search finds", () => {
  const word = (maxLength: number) => fc.string({ unit: fc.constantFrom("a", "b", "한"), minLength: 1, maxLength });
  fc.assert(
    fc.property(fc.uniqueArray(word(5)), word(40), (words, text) => {
      const found: string[] = [];
      new Matcher(words).findAll(text, (start, end) => found.push(`${start} ${text.slice(start, end)}`));
      const expected = [...text].flatMap((_, at) =>
        words.filter((w) => text.startsWith(w, at)).map((w) => `${at} ${w}`),
      );
      expect(found.sort()).toEqual(expected.sort());
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("secrets that overlap leave no part of either", async () => {
  const env = { A_TOKEN: "made-up-first-half", B_TOKEN: "first-half-and-rest" };
  expect(await masked("a made-up-first-half-and-rest b", {}, env)).toBe(`a ${MASK} b`);
});

test("a value of 33,000 characters is masked whole, clipped and in a stream", async () => {
  const long = `${"a".repeat(32_999)}b`;
  const redactor = await (await memoryWorkspace({ ".env": `BIG_TOKEN=${long}` }).use("secrets")).redactor();
  expect(redactor.text(`1 ${long} 2 ${long.slice(0, 200)}…`)).toBe(`1 ${MASK} 2 ${MASK}…`);
  const stream = redactor.stream();
  const pieces = `1 ${long} 2`.match(/.{1,7}/g) ?? [];
  expect(pieces.map((piece) => stream.push(piece)).join("") + stream.end()).toBe(`1 ${MASK} 2`);
});

test("each of 30,000 tokens in a table is masked, as is a password known by its column", async () => {
  const tokenOf = (at: number) => `madeUp${at}Token0123456789x`;
  const rows = Array.from({ length: 30_000 }, (_, at) => `user${at}@example.com,${tokenOf(at)},`);
  const files = { "secrets/users.csv": ["email,token,password", ...rows, 'kim@example.com,,"made, up!"'].join("\r\n") };
  expect(await masked(`email,token,password user7@example.com ${tokenOf(29_999)} made, up!`, files)).toBe(
    `email,token,password user7@example.com ${MASK} ${MASK}`,
  );
});

test("a certificate is no secret, and a key beside it is", async () => {
  const line = PEM_LINE.replace("MIIEv", "MIIDc");
  const files = { "ca.pem": `SecureRoot\n-----BEGIN CERTIFICATE-----\n${line}\n-----END CERTIFICATE-----\n${PEM}` };
  expect(await masked(`SecureRoot ${line} ${PEM_LINE}`, files)).toBe(`SecureRoot ${line} ${MASK}`);
});

test.each([
  [".env", "TOKEN_STORAGE=localStorage", 'TOKEN_STORAGE = "localStorage"; localStorage.getItem(key)'],
  [".env", "AUTH_TRANSPORT=http-cookie\nTOKEN_LIFE=15m\nKEY_CURVE=ed25519", "http-cookie TOKEN_LIFE=15m ed25519"],
  [".env", "STORAGE_KEY=plantFilter", "const plantFilter = 1;"],
  [".env", "DB_PASSWORD=password", 'password: "password"'],
  ["secrets/README.md", "# Keys\napps/nursery\nakan.config.ts\n**Important**\nlocalStorage\n", ""],
  ["secrets/used-by.txt", "apps/nursery\nlibs/garden/lib/member\n", ""],
  ["secrets/apps.json", '[\n  "apps/nursery",\n  "plantFilter"\n]\n', ""],
])("a setting in %s stays readable: %j", async (path, content, source) => {
  expect(await masked(source || content, { [path]: content })).toBe(source || content);
});

test.each([
  ["SECRET_KEY_BASE=madeUpWords", "a madeUpWords"],
  ["PASSWORD_ADMIN=madeUpWords", "a madeUpWords"],
  ["KEY_PAYMENTS=m4de-up-77", "a m4de-up-77"],
  ["DB_PASSWORD=x7Kp2q", "a x7Kp2q"],
  ["DOOR_PIN=482913", "a 482913"],
  ["DB_PASSWORD=postgres", "POSTGRES_PASSWORD: postgres"],
  ["DB_PASSWORD=postgres", "psql --password postgres"],
])("%s is masked in %j", async (line, text) => {
  expect(await masked(text, { ".env": line })).toBe(text.replace(/\S+$/, MASK));
});

test("a short password is not masked inside a longer word", async () => {
  expect(await masked("1482913 x7Kp2qs", { ".env": "PIN=482913\nPW=x7Kp2q" })).toBe("1482913 x7Kp2qs");
});

test.each<[string, (value: string) => string]>([
  ["hex", (value) => Buffer.from(value).toString("hex").toUpperCase()],
  [
    "spaced hex",
    (value) =>
      Buffer.from(value)
        .toString("hex")
        .replace(/\B(?=(..)+$)/g, " "),
  ],
  ["base64url", (value) => Buffer.from(value).toString("base64url")],
  ["a form", (value) => String(new URLSearchParams({ a: value })).slice(2)],
  ["lower-case escapes", (value) => encodeURIComponent(value).replace(/%../g, (code) => code.toLowerCase())],
  ["ASCII-only JSON", (value) => value.replace(/[가-힣]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`)],
])("a password is masked in %s", async (_, encode) => {
  const value = "화분 made/up?~ 12!";
  expect(await masked(`is ${encode(value)} now`, {}, { DB_PASSWORD: value })).toBe(`is ${MASK} now`);
});

test.each([
  [".npmrc", "//registry.example/:_authToken=made-up-word\n"],
  [".netrc", "machine example login kim password made-up-word\n"],
  [".git-credentials", "https://kim:made-up-word@example\n"],
])("a token is learned from %s", async (path, content) => {
  const secrets = await memoryWorkspace({ [path]: content }).use("secrets");
  await secrets.learnFiles([path]);
  expect(secrets.known.text("kim made-up-word")).toBe(`kim ${MASK}`);
});

test("a secret file in a linked module, or one that appears later, is found", async () => {
  const ws = memoryWorkspace();
  const secrets = await ws.use("secrets");
  await secrets.redactor();
  ws.write("/elsewhere/order/.env", `API_TOKEN=${SECRET}`);
  ws.fs.symlinkSync("/elsewhere/order", "/ws/apps/nursery/lib/order");
  ws.fs.symlinkSync("/ws", "/ws/apps/loop");
  expect((await secrets.redactor()).text(SECRET)).toBe(MASK);
});

test("a secret file past the limit is named", async () => {
  const ws = memoryWorkspace({ "secrets/dump.sql": Buffer.alloc(LIMITS.secretFileBytes + 1) });
  const secrets = await ws.use("secrets");
  await secrets.redactor();
  expect(secrets.warnings).toEqual([expect.stringContaining("secrets/dump.sql is 32 MiB, past the limit")]);
});

test("a token from a file of 2.4 MB is masked in a log that the model reads", async () => {
  const dump = `${"a line of no interest\n".repeat(110_000)}${SECRET}\n`;
  const files = { "secrets/dump.txt": dump, "app.log": `sent ${SECRET}\n` };
  const run = await memoryAgent([call("read", { path: "app.log" }), "Done."], { files });
  await run.ask();
  expect(run.model.requests[1].last.trim()).toBe(`sent ${MASK}`);
});

test("MCP and the agent each tell of a secret file past the limit, once", async () => {
  const files = { "secrets/dump.sql": Buffer.alloc(LIMITS.secretFileBytes + 1) };
  const told = expect.stringContaining("secrets/dump.sql is 32 MiB");
  const tools = await memoryWorkspace(files).use("tools");
  const listApps = async () => (await tools.call("readonly", "list_apps", {})).more;
  expect([await listApps(), await listApps()]).toEqual([told, undefined]);
  const run = await memoryAgent([call("ls", {}), call("ls", {}), "Done."], { files });
  await run.ask();
  expect(run.ofType("notice").map(({ message }) => message)).toEqual([told]);
});

test("a stream passes a finished line on at once, and masks a hex dump across its lines", () => {
  const stream = new Redactor(credentialsIn("A_TOKEN", SECRET, true)).stream();
  expect(stream.push("port 80\n")).toBe("port 80\n");
  const lines =
    Buffer.from(SECRET)
      .toString("hex")
      .replace(/../g, " $&")
      .match(/.{1,48}/g) ?? [];
  expect(lines.map((line) => stream.push(`${line}\n`)).join("") + stream.end()).toBe(` ${MASK}\n`);
});

test("a stream passes a long address on at once, and masks base64 across its lines", () => {
  const stream = new Redactor(credentialsIn("A_TOKEN", SECRET, true)).stream();
  const line = "Open https://example.com/device/activate?user_code=ABCD-1234\n";
  expect(stream.push(line)).toBe(line);
  const data = btoa(`${"-".repeat(24)}${SECRET}`);
  expect(stream.push(`${data.slice(0, 40)}\n`) + stream.push(`${data.slice(40)}\n`) + stream.end()).toBe(`${MASK}\n`);
});

test.each([
  ["a title above its header", "Access tokens,,\n\nname,비밀번호,memo\nkim,made up!1,\n"],
  ["semicolons and a sep line", "sep=;\r\nname;password\r\nkim;made up!1\r\n"],
  ["bare carriage returns", "name,password\rkim,made up!1\r"],
])("a password's column is found in a table with %s", async (_, table) => {
  expect(await masked("kim made up!1", { "secrets/users.csv": table })).toBe(`kim ${MASK}`);
});

test("every string of a value is masked, and no mask spans two of them", () => {
  const redactor = new Redactor(credentialsIn("A_TOKEN", SECRET, true));
  const parts = [SECRET.slice(0, 9), SECRET.slice(9)];
  expect(redactor.value({ a: [{ b: btoa(SECRET) }], parts, n: 1 })).toEqual({ a: [{ b: MASK }], parts, n: 1 });
});
