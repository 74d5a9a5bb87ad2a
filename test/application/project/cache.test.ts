import { jest } from "@jest/globals";
import fc from "fast-check";
import { OxcSourceParser } from "../../../src/adapters/syntax/oxc-source-parser";
import { allFindings, checkedFolders, folderFindings } from "../../../src/domain/doctor/findings";
import { storedQuery } from "../../../src/domain/project/project";
import { Shelf } from "../../../src/domain/project/shelf";
import { shelve } from "../../../src/domain/project/shelf-writer";
import { systemHost } from "../../../src/main/host";
import { exampleFiles } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";
import { diskStep, enforcePermissions, linkTo, move, stepper } from "./disk-steps";

const LIB = "apps/nursery/lib";
const FOLDER = "/home/user/.cache/akan-kit/projects";
const NO_STORE = { load: () => undefined, save: () => undefined, remove: () => undefined };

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

const length = storedQuery("test-length", (project, path) => project.text(path)?.length);
const doubleLength = storedQuery("test-double-length", (project, path) => 2 * length(project, path));
const repeated = storedQuery("test-repeated", (project, path) => project.text(path).repeat(20_000));

/** The next save takes place however little has been computed. */
async function makeWorthSaving(use) {
  (await use("projects")).memo.revision += 1000;
}

async function saveNow(use, project) {
  await makeWorthSaving(use);
  await (await use("cache")).save("findings", project);
}

async function storedLength(use, path: string) {
  const project = await (await use("cache")).open("findings");
  checkedFolders(project);
  const value = length(project, path);
  await saveNow(use, project);
  return value;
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

test("an edit is stored at once", async () => {
  const ws = largeWorkspace();
  age(60_000);
  await ws.doctor();
  for (const path of [`${LIB}/item3/item3.constant.ts`, `${LIB}/item4/item4.constant.ts`]) {
    ws.write(path, `${ws.read(path)}// note\n`);
    expect(await ws.parsedBy()).not.toEqual([]);
    expect(await ws.parsedBy()).toEqual([]);
  }
});

test("a cache that has grown is written from nothing, and still spares every parse", async () => {
  const ws = memoryWorkspace();
  age(60_000);
  const paths = Object.keys(ws.snapshot()).filter((path) => /\.tsx?$/.test(path));
  const sizes = [];
  do {
    for (const path of paths) ws.write(path, `${ws.read(path)}// note\n`);
    await resultOf(ws.open(), "doctor");
    sizes.push(ws.fs.statSync(`${FOLDER}/${ws.fs.readdirSync(FOLDER)[0]}`).size);
  } while (sizes.length < 8 && !(sizes.at(-1) < sizes.at(-2)));
  expect(sizes.at(-1)).toBeLessThan(sizes.at(-2));
  const parses = jest.spyOn(OxcSourceParser.prototype, "outline");
  await resultOf(ws.open(), "doctor");
  expect(parses).not.toHaveBeenCalled();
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

test("a value that becomes a secret leaves the cache with the next save", async () => {
  const secret = "vq83Kd02mZx71Lpa";
  const ws = largeWorkspace({ ".env": "", "apps/nursery/common/a.ts": `import "./${secret}";\n` });
  age(60_000);
  await ws.doctor();
  expect(ws.fs.readFileSync(ws.cacheFile()).includes(secret)).toBe(true);
  ws.write(".env", `API_TOKEN=${secret}\n`);
  ws.write(`${LIB}/item3/Item3.View.tsx`, "");
  await ws.doctor();
  expect(ws.fs.readdirSync(FOLDER)).toEqual([]);
});

test("a server stores again once no finding quotes a secret, and its shelves do not pile up", async () => {
  const secret = "vq83Kd02mZx71Lpa";
  const parts = Array.from({ length: 200 }, (_, at) => `apps/nursery/common/part${at}/a.ts`);
  const ws = memoryWorkspace({ ".env": `API_TOKEN=${secret}\n` });
  const { memo } = await ws.use("projects");
  age(60_000);
  for (const text of [`import "./${secret}";`, `import "./${secret}/b";`, "export {};"]) {
    expect(ws.fs.existsSync(FOLDER)).toBe(false);
    for (const path of parts) ws.write(path, text);
    await resultOf(ws.use, "doctor");
    expect(memo.shelves).toHaveLength(1);
  }
  expect(ws.fs.readFileSync(`${FOLDER}/${ws.fs.readdirSync(FOLDER)[0]}`).includes(secret)).toBe(false);
});

test("the cache holds no text of git's own ignore list", async () => {
  const ws = largeWorkspace({ ".git/info/exclude": "private-notes\n" });
  await ws.doctor();
  expect(ws.fs.readFileSync(ws.cacheFile()).includes("private-notes")).toBe(false);
});

test("no trace of a server keeps a replaced shelf in memory", async () => {
  const ws = memoryWorkspace();
  age(60_000);
  await resultOf(ws.open(), "doctor");
  for (const name of ["supplier/Supplier", "plant/Plant"]) {
    ws.write(`${LIB}/${name}.View.tsx`, `${ws.read(`${LIB}/${name}.View.tsx`)}\n`);
    await resultOf(ws.use, "doctor");
  }
  await (await ws.use("cache")).open("findings");
  const { memo } = await ws.use("projects");
  const questions = [...memo.questions.values()].flatMap((byKey) => [...byKey.values()]);
  const held = new Set(questions.flatMap(({ trace }) => trace?.shelved?.shelf ?? []));
  expect([...held].map((shelf) => memo.shelves.indexOf(shelf))).toEqual([0]);
});

describe.each([
  ["a new process", (ws) => ws.open()],
  ["a server", (ws) => ws.use],
])("%s does not go by the unchanged version of a file", (_, processOf) => {
  const FILE = "apps/nursery/common/tools/inner/a.ts";
  const TOOLS = "apps/nursery/common/tools";
  const ignoreCase = ({ fs }) => {
    const { statSync } = fs;
    fs.statSync = (path, options) => statSync(path.replace("/tools", "/Tools"), options);
  };
  const relink = (ws, link: string, target: string) => {
    move(ws, "vendor", "secrets");
    ws.fs.unlinkSync(`/ws/${link}`);
    ws.fs.symlinkSync(`/ws/secrets/${target}`, `/ws/${link}`);
  };
  test.each([
    ["below a folder that can no longer be listed", undefined, (ws) => ws.fs.chmodSync(`/ws/${TOOLS}`, 0o311)],
    ["whose folder has moved among the secrets", undefined, (ws) => linkTo(ws, TOOLS, "secrets/a")],
    ["whose linked folder now leads among the secrets", TOOLS, (ws) => relink(ws, TOOLS, "a.ts")],
    ["that is a link and now leads among the secrets", FILE, (ws) => relink(ws, FILE, "a.ts")],
    [
      "whose folder has changed only its letter case",
      undefined,
      (ws) => [move(ws, TOOLS, "apps/nursery/common/Tools"), ignoreCase(ws)],
    ],
  ])("%s", async (_, linked, change) => {
    const ws = memoryWorkspace({ [FILE]: "text" });
    enforcePermissions(ws);
    if (linked) linkTo(ws, linked, "vendor/a.ts");
    age(60_000);
    expect(await storedLength(ws.use, FILE)).toBe(4);
    change(ws);
    expect(await storedLength(processOf(ws), FILE)).toBeNull();
  });
});

test("an answer to a text that changed during the run does not hold once the edit is taken back", async () => {
  const first = "1".repeat(500_000);
  const ws = memoryWorkspace({ "a.txt": first });
  const project = await (await ws.use("cache")).open("findings");
  project.text("a.txt");
  project.dropIfLarge();
  ws.write("a.txt", "22");
  expect(doubleLength(project, "a.txt")).toBe(4);
  await saveNow(ws.use, project);
  ws.write("a.txt", first);
  expect(doubleLength(await (await ws.open()("cache")).open("findings"), "a.txt")).toBe(1_000_000);
});

test("the cache does not grow without end where only values change", async () => {
  const ws = memoryWorkspace();
  const sizes = [];
  for (let round = 0; round < 8; round++) {
    ws.write("a.txt", String(round));
    const use = ws.open();
    const project = await (await use("cache")).open("findings");
    checkedFolders(project);
    repeated(project, "a.txt");
    await saveNow(use, project);
    sizes.push(ws.fs.statSync(`${FOLDER}/${ws.fs.readdirSync(FOLDER)[0]}`).size);
  }
  expect(Math.max(...sizes)).toBeLessThan(3 * sizes[0]);
});

/** What each kind of work gives, or how it fails. */
const WORK = {
  doctor: async (use) => (await use("doctor")).execute(),
  since: async (use, earlier) => (await use("doctor")).execute({ earlier, includeBaselineDetails: true }),
  // An editor's layer is checked after each edit, and the fresh one only after the last.
  typing: async (use, earlier, isFresh) => {
    const layer = (await (await use("doctor")).open()).fork();
    for (const [path, text] of [...earlier].slice(0, 3)) {
      if (!isFresh) allFindings(layer, false);
      layer.set(path, text);
    }
    const found = allFindings(layer, false);
    await (await use("cache")).save("findings", layer);
    return found;
  },
  graph: async (use) => (await use("graph")).graph(),
  usages: async (use) => (await use("graph")).usages({ name: "plant.price" }),
  api: async (use) => (await use("api")).table(),
  "api since": async (use, earlier) => (await use("api")).changesSince({ commit: "0123456789ab", earlier }),
};

async function resultOf(use, work: string, earlier = new Map(), isFresh = false) {
  await makeWorthSaving(use);
  return JSON.stringify(
    await WORK[work](use, earlier, isFresh).catch(({ code, message, stack }) => (code ? message : stack)),
  );
}

// For a longer search, set CACHE_SEED and CACHE_RUNS, and pass --testTimeout.
test("after any changes and damage, a cache and a running server give what a fresh run gives", async () => {
  const step = fc.record({
    changes: fc.array(diskStep, { minLength: 1, maxLength: 2 }),
    works: fc.shuffledSubarray(Object.keys(WORK), { minLength: 1, maxLength: 3 }),
    isOld: fc.constantFrom(true, true, false),
    damage: fc.option(fc.nat(50_000), { freq: 2 }),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 8 }), async (steps) => {
    const ws = memoryWorkspace();
    enforcePermissions(ws);
    const disk = stepper(ws);
    age(60_000);
    for (const work of ["doctor", "graph", "api"]) await resultOf(ws.use, work);
    for (const { changes, works, isOld, damage } of steps) {
      // The clock of a test is too fine to give two writes one time, so the next must only differ from the last.
      await new Promise((resolve) => setTimeout(resolve, 2));
      for (const change of changes) disk.take(change);
      if (damage !== null && damage % 5 === 0)
        ws.fs.truncateSync(`${FOLDER}/${ws.fs.readdirSync(FOLDER)[damage % 3]}`, damage);
      age(isOld ? 60_000 : 0);
      const earlier = disk.earlierTexts();
      for (const work of works) {
        const processes = [ws.open({ memoStore: NO_STORE }), ws.open(), ws.open(), ws.use];
        const [fresh, ...cached] = await Promise.all(
          processes.map((use, at) => resultOf(use, work, earlier, at === 0)),
        );
        expect(fresh).not.toMatch(/^"\w*Error/);
        for (const result of cached) if (result !== fresh) expect(JSON.parse(result)).toEqual(JSON.parse(fresh));
        expect(cached).toEqual([fresh, fresh, fresh]);
      }
    }
  });
  const { CACHE_SEED = 7, CACHE_RUNS = 6 } = process.env;
  await fc.assert(property, { seed: Number(CACHE_SEED), numRuns: Number(CACHE_RUNS), endOnFailure: true });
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
  const project = await (await use("cache")).open("findings");
  const path = `${LIB}/item3/item3.constant.ts`;
  // This looks at the file, and leaves its text on the disk.
  expect(folderFindings(project, `${LIB}/item3`)).toEqual([]);
  ws.write(path, ws.read(path).replace("  name:", "  unlabelled: field(String),\n  name:"));
  project.text(path);
  expect((await doctor.execute()).diagnostics.map(({ message }) => message)).toContainEqual(
    expect.stringContaining('"unlabelled"'),
  );
});
