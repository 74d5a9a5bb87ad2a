import fs from "node:fs";
import { dirname, join } from "node:path";
import { fsDisk } from "../../../src/adapters/filesystem/fs-files";
import { NativeTypeChecker } from "../../../src/adapters/types/native-type-checker";
import { PROJECT } from "../../support/example";
import { scratchFolder } from "../../support/scratch-workspace";

const started = [];
afterEach(() => {
  for (const types of started.splice(0)) types.stop();
});

const POT = "export class Pot {\n  size = 1;\n}\n";
const USE = 'import { Pot } from "@libs/a/pot";\nexport const size = new Pot().size;\n';
const folders = ["apps/b", "libs/a"];

function open(overrides = {}, packageRoot = PROJECT) {
  const root = scratchFolder();
  const write = (path, text) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), text);
  };
  const options = { lib: ["es5"], skipLibCheck: true, baseUrl: ".", paths: { "@libs/*": ["libs/*"] } };
  const files = {
    "package.json": "{}",
    "tsconfig.json": JSON.stringify({ compilerOptions: options }),
    "apps/b/tsconfig.json": '{ "extends": "../../tsconfig.json", "references": [{ "path": "./absent.json" }] }',
    "apps/b/use.ts": USE,
    "libs/a/pot.ts": POT,
    ...overrides,
  };
  for (const [path, text] of Object.entries(files)) write(path, text);
  const types = new NativeTypeChecker(fsDisk(fs).at(root), packageRoot);
  started.push(types);
  const errors = async (request = {}) =>
    (await types.errors({ folders, ...request })).flatMap(({ code, place }) =>
      place ? `${place.path}:${place.line}:${place.column} ${code}` : [],
    );
  return { root, write, types, errors };
}

test("each request sees the disk as it is then", async () => {
  const { root, write, errors } = open();
  expect(await errors()).toEqual([]);
  write("libs/a/pot.ts", POT.replace("size", "area"));
  write("libs/a/new.ts", 'export const 수: number = "하나";\n');
  expect(await errors()).toEqual(["apps/b/use.ts:2:31 2339", "libs/a/new.ts:1:14 2322"]);
  expect(await errors({ only: ["libs/a/new.ts"] })).toEqual(["libs/a/new.ts:1:14 2322"]);
  fs.rmSync(join(root, "libs/a/new.ts"));
  write("libs/a/pot.ts", POT);
  expect(await errors()).toEqual([]);
});

test("a layer changes, adds and removes files for one request, and writes nothing", async () => {
  const { root, errors } = open();
  const layer = (entries) => ({ layer: new Map(Object.entries(entries)) });
  expect(await errors(layer({ "libs/a/pot.ts": POT.replace("size", "area") }))).toEqual(["apps/b/use.ts:2:31 2339"]);
  expect(await errors(layer({ "libs/a/x/y.ts": "export const y: string = 1;" }))).toEqual(["libs/a/x/y.ts:1:14 2322"]);
  expect(await errors(layer({ "libs/a/pot.ts": undefined }))).toEqual(["apps/b/use.ts:1:21 2307"]);
  expect(await errors()).toEqual([]);
  expect(fs.readdirSync(join(root, "libs/a"))).toEqual(["pot.ts"]);
});

test("the defaults are those of the workspace's own TypeScript, and baseUrl still resolves", async () => {
  const { write, errors } = open({
    "apps/b/loose.ts": 'import "./style.css";\nexport { Pot } from "libs/a/pot";\nexport const f = (x) => x;\n',
  });
  expect(await errors()).toEqual([]);
  write("node_modules/typescript/package.json", '{ "version": "6.0.3" }');
  expect(await errors()).toEqual(["apps/b/loose.ts:1:8 2882", "apps/b/loose.ts:3:19 7006"]);
});

test("an abort ends the request, and the next one starts the compiler again", async () => {
  const { errors } = open({ "libs/a/bad.ts": "export const y: string = 1;" });
  const controller = new AbortController();
  const pending = errors({ signal: controller.signal });
  setImmediate(() => controller.abort());
  await expect(pending).rejects.toMatchObject({ code: "cancelled" });
  expect(await errors()).toEqual(["libs/a/bad.ts:1:14 2322"]);
});

test("a compiler that is absent, or that dies, is a failure that names the cause", async () => {
  const elsewhere = scratchFolder();
  await expect(open({}, elsewhere).errors()).rejects.toMatchObject({
    code: "types-unavailable",
    message: expect.stringContaining("is not installed"),
  });
  const broken = scratchFolder();
  const folder = join(broken, `node_modules/@typescript/typescript-${process.platform}-${process.arch}`);
  fs.mkdirSync(join(folder, "lib"), { recursive: true });
  fs.writeFileSync(join(folder, "package.json"), "{}");
  fs.writeFileSync(join(folder, "lib/tsc"), "#!/bin/sh\necho out of memory >&2\nexit 2\n", { mode: 0o755 });
  await expect(open({}, broken).errors()).rejects.toMatchObject({
    code: "types-unavailable",
    message: expect.stringContaining("out of memory"),
  });
});
