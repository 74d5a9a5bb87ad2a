import { jest } from "@jest/globals";
import fc from "fast-check";
import { OxcSourceParser } from "../../../src/adapters/syntax/oxc-source-parser";
import { allFindings, folderFindings } from "../../../src/domain/doctor/findings";
import { Shelf } from "../../../src/domain/project/shelf";
import { shelve } from "../../../src/domain/project/shelf-writer";
import { systemHost } from "../../../src/main/host";
import { exampleFiles } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

const LIB = "apps/nursery/lib";
const FOLDER = "/home/user/.cache/akan-kit/projects";
const NO_STORE = { load: () => undefined, save: () => undefined };

/** Enough copies of a module for the cache to be worth writing. */
function largeWorkspace(extra = {}) {
  const supplier = Object.entries(exampleFiles()).filter(([path]) => path.startsWith(`${LIB}/supplier/`));
  const copies = Array.from({ length: 22 }, (_, at) =>
    supplier.map((pair) =>
      pair.map((text) => String(text).replaceAll("supplier", `item${at}`).replaceAll("Supplier", `Item${at}`)),
    ),
  );
  const ws = memoryWorkspace({ ...Object.fromEntries(copies.flat()), ...extra });
  const doctor = async (ports = {}) => (await (await ws.open(ports)("doctor")).execute()).diagnostics;
  const cacheFile = () => `${FOLDER}/${ws.fs.readdirSync(FOLDER)[0]}`;
  const parsedBy = async (ports = {}) => {
    // A replaced parser would turn the cache off.
    const parses = jest.spyOn(OxcSourceParser.prototype, "outline").mockClear();
    await doctor(ports);
    return parses.mock.calls.map(([path]) => path);
  };
  return { ...ws, doctor, cacheFile, parsedBy };
}

/** Files look this much older than they are. Past two seconds, their times are trusted. */
function age(ms: number) {
  jest.restoreAllMocks();
  const now = Date.now;
  jest.spyOn(Date, "now").mockImplementation(() => now() + ms);
}

afterEach(() => jest.restoreAllMocks());

test.each([0, 60_000])("a new process parses only what an edit concerns, with files %i ms old", async (ms) => {
  const ws = largeWorkspace();
  age(ms);
  await ws.doctor();
  expect(ws.fs.statSync(ws.cacheFile()).mode & 0o777).toBe(0o600);
  expect(await ws.parsedBy()).toEqual([]);
  ws.write(`${LIB}/item3/Item3.Unit.tsx`, `${ws.read(`${LIB}/item3/Item3.Unit.tsx`)}// note\n`);
  expect((await ws.parsedBy()).filter((path) => /lib\/item(?!3\/)/.test(path))).toEqual([]);
});

test.each([
  ["a generated barrel", `${LIB}/item3/index.ts`],
  ["a new shared component", "libs/garden/ui/Badge.tsx"],
])("%s has no module checked again", async (_, path) => {
  const ws = largeWorkspace();
  age(60_000);
  await ws.doctor();
  ws.write(path, "export const Badge = 1;\n");
  expect((await ws.parsedBy()).filter((parsed) => parsed.includes("/item"))).toEqual([]);
});

test("a changed recipe has every component checked again", async () => {
  const classes = "ring-2 ring-lime-300 shadow-xl tracking-widest";
  const ws = largeWorkspace({
    [`${LIB}/item3/Item3.View.tsx`]: `export const A = () => <p className="${classes}" />;\n`,
  });
  const codes = async () => (await ws.doctor()).map(({ code }) => code);
  expect(await codes()).not.toContain("recipe-inline-duplicate");
  const path = "libs/garden/ui/Recipe/stageBadge.ts";
  ws.write(path, ws.read(path).replace(/base: "[^"]*"/, `base: "${classes}"`));
  expect(await codes()).toContain("recipe-inline-duplicate");
});

test("hundreds of folders are checked in batches, with the findings of a check one by one", async () => {
  const folders = Array.from({ length: 900 }, (_, at) => [
    `apps/nursery/common/part${at}/a.ts`,
    `import "../part${at % 100 === 0 ? "Gone" : at - 1}/a";\n`,
  ]);
  const ws = largeWorkspace(Object.fromEntries(folders));
  const oneByOne = allFindings(await (await ws.open()("projects")).open(), false);
  expect(oneByOne).toHaveLength(9);
  expect(await ws.doctor()).toEqual(oneByOne);
  expect(await ws.parsedBy()).toEqual([]);
});

test("an edit is stored at once, and the cache does not grow without end", async () => {
  const ws = largeWorkspace();
  age(60_000);
  await ws.doctor();
  const sizes = [];
  for (let round = 0; round < 6; round++) {
    for (let at = round % 2; at < 22; at += 2) {
      const path = `${LIB}/item${at}/item${at}.constant.ts`;
      ws.write(path, `${ws.read(path)}// note\n`);
    }
    expect(await ws.parsedBy()).not.toEqual([]);
    expect(await ws.parsedBy()).toEqual([]);
    sizes.push(ws.fs.statSync(ws.cacheFile()).size);
  }
  expect(sizes.some((size, at) => size < sizes[at - 1])).toBe(true);
});

test("a file that was too new to have a version is read once more, and then no longer", async () => {
  const ws = largeWorkspace();
  const readBy = async () => {
    const opens = jest.spyOn(ws.fs, "openSync").mockClear();
    await ws.doctor();
    return opens.mock.calls.map(([path]) => String(path)).filter((path) => path.includes("/item3/"));
  };
  jest.spyOn(Date, "now").mockReturnValue(0);
  await ws.doctor();
  age(60_000);
  expect(await readBy()).toContain(`/ws/${LIB}/item3/item3.constant.ts`);
  expect(await readBy()).toEqual([]);
});

test("what another thread has computed is used, and stored with the rest", async () => {
  const ws = largeWorkspace({ [`${LIB}/item3/Item3.View.tsx`]: 'import "./gone";\n' });
  age(60_000);
  const fresh = await ws.doctor({ memoStore: NO_STORE });
  const other = await ws.open()("projects");
  const project = await other.open();
  for (let at = 0; at < 11; at++) folderFindings(project, `${LIB}/item${at}`);
  const use = ws.open();
  (await use("projects")).memo.addShelf(new Shelf(shelve(other.memo, other.memo.questions.keys()).data));
  const parses = jest.spyOn(OxcSourceParser.prototype, "outline");
  expect((await (await use("doctor")).execute()).diagnostics).toEqual(fresh);
  expect(parses.mock.calls.filter(([path]) => path.includes("/item3/"))).toEqual([]);
  expect(await ws.parsedBy()).toEqual([]);
});

test("a cache of another build, or a damaged one, is passed over", async () => {
  const ws = largeWorkspace();
  const all = await ws.parsedBy();
  const host = { ...systemHost(), cwd: "/ws", homeFolder: "/home/user", env: {}, build: "other" };
  expect(await ws.parsedBy({ host })).toEqual(all);
  const bytes = ws.fs.readFileSync(ws.cacheFile()) as Buffer;
  bytes[bytes.length >> 1] ^= 1;
  ws.write(ws.cacheFile(), bytes);
  expect(await ws.parsedBy({ host })).toEqual(all);
});

test("a finding that quotes a secret is not stored", async () => {
  const secret = "vq83Kd02mZx71Lpa";
  const ws = largeWorkspace({ ".env": `API_TOKEN=${secret}\n`, "apps/nursery/common/a.ts": `import "./${secret}";\n` });
  expect(JSON.stringify(await ws.doctor())).toContain(secret);
  expect(ws.fs.existsSync(FOLDER)).toBe(false);
});

test("after any edits, renames, checkouts and damage, a cache and a running server give what a fresh run gives", async () => {
  const words = ["name", "price", "Supplier", "onSale", "ripen", "Plant", "export", "garden", "General"];
  const step = fc.record({
    kind: fc.constantFrom("edit", "edit", "same-size", "remove", "move", "checkout", "damage", "drop-module"),
    file: fc.nat(),
    word: fc.constantFrom(...words),
    isOld: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 6 }), async (steps) => {
    const ws = largeWorkspace();
    const original = ws.snapshot();
    const paths = Object.keys(original).filter((path) => /\.tsx?$/.test(path) && !/item([2-9]|\d\d)/.test(path));
    const server = await ws.use("doctor");
    await ws.doctor();
    for (const { kind, file, word, isOld } of steps) {
      const holding = paths.filter((path) => ws.exists(path) && ws.read(path).includes(word));
      const path = holding[file % holding.length];
      // The clock of a test is too fine to give two writes one time, so the next must only differ from the last.
      await new Promise((resolve) => setTimeout(resolve, 2));
      if (kind === "checkout") for (const known of paths) ws.write(known, original[known] ?? "");
      else if (kind === "damage") ws.fs.truncateSync(ws.cacheFile(), file % 50_000);
      else if (kind === "drop-module") ws.fs.rmSync(`/ws/${LIB}/supplier`, { recursive: true, force: true });
      else if (!path) continue;
      else if (kind === "remove") ws.fs.unlinkSync(`/ws/${path}`);
      else if (kind === "move") ws.fs.renameSync(`/ws/${path}`, `/ws/${path.replace(/\.tsx?$/, "Old$&")}`);
      else ws.write(path, ws.read(path).replace(word, kind === "edit" ? `${word}s` : `${word.slice(0, -1)}z`));
      age(isOld ? 60_000 : 0);
      const [fresh, ...cached] = await Promise.all([ws.doctor({ memoStore: NO_STORE }), ws.doctor(), ws.doctor()]);
      expect([...cached, (await server.execute()).diagnostics]).toEqual([fresh, fresh, fresh]);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 8 });
});

test("two texts of one size and one time are told apart while that time is recent", async () => {
  const ws = largeWorkspace();
  const path = `${LIB}/item3/item3.dictionary.ts`;
  const { ino, size, mtimeMs, ctimeMs } = ws.fs.statSync(`/ws/${path}`);
  jest.spyOn(Date, "now").mockReturnValue(ctimeMs + 1000);
  expect(await ws.doctor()).toEqual([]);
  ws.write(path, ws.read(path).replace("name:", "nane:"));
  const { statSync } = ws.fs;
  ws.fs.statSync = (file, options) =>
    file === `/ws/${path}`
      ? Object.assign(statSync(file, options), { ino, size, mtimeMs, ctimeMs })
      : statSync(file, options);
  expect((await ws.doctor()).map(({ code }) => code)).toContain("dictionary-label-orphan");
});

test("a file that changes while a project is open is checked anew by the next project", async () => {
  const ws = largeWorkspace();
  age(60_000);
  await ws.doctor();
  const use = ws.open();
  const doctor = await use("doctor");
  await doctor.execute();
  const project = await (await use("cache")).open();
  const path = `${LIB}/item3/item3.constant.ts`;
  // This looks at the file, and leaves its text on the disk.
  expect(folderFindings(project, `${LIB}/item3`)).toEqual([]);
  ws.write(path, ws.read(path).replace("  name:", "  unlabelled: field(String),\n  name:"));
  project.text(path);
  expect((await doctor.execute()).diagnostics.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('"unlabelled"'),
  );
});
