import fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { jest } from "@jest/globals";
import { Program } from "typescript-native/async";
import { fsDisk } from "../../../src/adapters/filesystem/fs-files";
import { NativeTypeChecker } from "../../../src/adapters/types/native-type-checker";
import { PROJECT } from "../../support/example";
import { scratchFolder } from "../../support/scratch-workspace";

const POT = "libs/a/pot.ts";
const USE = "libs/a/use.ts";
const config = (options = {}) =>
  JSON.stringify({ compilerOptions: { lib: ["es5"], module: "esnext", moduleResolution: "bundler", ...options } });
const USES_SIZE = 'import { size } from "./pot";\nexport const n: number = size();\n';

let types: NativeTypeChecker;
afterEach(() => {
  types.stop();
  jest.restoreAllMocks();
});

function open(files) {
  const root = scratchFolder();
  const write = (texts) => {
    for (const [path, text] of Object.entries<string | undefined>(texts)) {
      fs.mkdirSync(dirname(join(root, path)), { recursive: true });
      if (text === undefined) fs.rmSync(join(root, path));
      else fs.writeFileSync(join(root, path), text);
    }
  };
  write({ "package.json": "{}", "tsconfig.json": config(), [USE]: USES_SIZE, ...files });
  types = new NativeTypeChecker(fsDisk(fs).at(root), PROJECT);
  const spy = jest.spyOn(Program.prototype, "getSemanticDiagnostics");
  const check = async (request = {}) => {
    spy.mockClear();
    const errors = await types.errors({ folders: ["libs/a"], ...request });
    return {
      errors: errors.flatMap(({ code, place }) => (place ? `${place.path} ${code}` : [])),
      checked: spy.mock.calls.flat(2).map((name) => String(name).slice(root.length + 1)),
    };
  };
  return { write, check };
}

test("an edit that other files cannot see checks its own file alone, and the others keep their errors", async () => {
  const { write, check } = open({ [POT]: 'export const size = () => "a" + 1;' });
  expect(await check()).toEqual({ errors: [`${USE} 2322`], checked: [POT, USE] });
  expect(await check()).toEqual({ errors: [`${USE} 2322`], checked: [] });
  write({ [POT]: 'export const size = () => { missing(); return "a" + 2; };' });
  expect(await check()).toEqual({ errors: [`${POT} 2304`, `${USE} 2322`], checked: [POT] });
});

const LOCAL = (
  type,
) => `function make() { class Inner { v!: ${type}; self!: Inner; protected p!: ${type} } return Inner; }
export class Pot extends make() {}`;
const PACKAGE = (entry) => JSON.stringify({ name: "p", types: entry });

test.each([
  ["an inferred type", { [POT]: "export const size = () => 1;" }, { [POT]: 'export const size = () => "";' }],
  [
    "a type that passes through another file",
    {
      "libs/a/soil.ts": "export const soil = 1 + 1;",
      [POT]: 'import { soil } from "./soil";\nexport const size = () => soil;',
    },
    { "libs/a/soil.ts": 'export const soil = "" + 1;' },
  ],
  [
    "a private member",
    {
      [POT]: "export class Pot { private size = 1; }",
      [USE]: 'import { Pot } from "./pot";\nexport const n: number = new Pot()["size"];',
    },
    { [POT]: 'export class Pot { private size = ""; }' },
  ],
  [
    "a class that cannot be declared",
    { [POT]: LOCAL("number"), [USE]: 'import { Pot } from "./pot";\nexport const n: number = new Pot()["p"];' },
    { [POT]: LOCAL("number").replace("p!: number", "p!: string") },
  ],
  [
    "an internal export",
    { "tsconfig.json": config({ stripInternal: true }), [POT]: "/** @internal */\nexport const size = () => 1;" },
    { [POT]: '/** @internal */\nexport const size = () => "";' },
  ],
  [
    "a global",
    { [POT]: "export {};\ndeclare global { const size: number }", [USE]: "export const n: number = size;" },
    { [POT]: "export {};\ndeclare global { const size: string }" },
  ],
  [
    "a new file that hides another",
    { "libs/a/pot/index.ts": "export const size = () => 1;" },
    { [POT]: 'export const size = () => "";' },
  ],
  [
    "an option",
    { [POT]: "export const size = (): number | null => 1;" },
    { "tsconfig.json": config({ strictNullChecks: true }) },
  ],
  [
    "an option of an extended configuration",
    { "libs/a/tsconfig.json": '{ "extends": "../../tsconfig.json" }', [POT]: "export const size = (): 1 | null => 1;" },
    { "tsconfig.json": config({ strictNullChecks: true }) },
  ],
  [
    "what is excluded",
    { "libs/a/tsconfig.json": '{ "exclude": ["use.ts"] }', [POT]: 'export const size = () => "";' },
    { "libs/a/tsconfig.json": "{}" },
  ],
  [
    "what an import leads to, from outside the folder",
    {
      "libs/a/tsconfig.json": '{ "extends": "../../tsconfig.json" }',
      "libs/b/pot/index.ts": "export const size = () => 1;",
      [POT]: 'export * from "../b/pot";',
    },
    { "libs/b/pot.ts": 'export const size = () => "";' },
  ],
  [
    "an import, which now leads to a file that was not compiled",
    { "libs/b/soil.ts": 'export const size = () => "";', [POT]: "export const size = () => 1;" },
    { [POT]: 'export * from "../b/soil";' },
  ],
  [
    "another lib's import that led nowhere",
    {
      "libs/a/tsconfig.json": '{ "extends": "../../tsconfig.json" }',
      "libs/b/index.ts": 'export { size } from "./env/size";',
      "libs/b/env/notes.md": "",
      [POT]: 'export * from "../b";',
    },
    { "libs/b/env/size.ts": 'export const size = () => "";' },
  ],
  [
    "a package's types",
    { "node_modules/p/index.d.ts": "export function size(): number;", [POT]: 'export * from "p";' },
    { "node_modules/p/index.d.ts": "export function size(): string;" },
  ],
  [
    "a manifest that leads to another of the same files",
    {
      "node_modules/p/package.json": PACKAGE("a.d.ts"),
      "node_modules/p/a.d.ts": "export function size(): number;",
      "node_modules/p/b.d.ts": "export function size(): string;",
      [POT]: 'import "p/a";\nimport "p/b";\nexport * from "p";',
    },
    { "node_modules/p/package.json": PACKAGE("b.d.ts") },
  ],
])("a change to %s is seen in a file that has not changed", async (_, before, after) => {
  const { write, check } = open(before);
  // Past a tick of the coarsest clock, a file whose time is the same is not read again.
  const { now } = Date;
  jest.spyOn(Date, "now").mockImplementation(() => now() + 3000);
  expect((await check()).errors).toEqual([]);
  await setTimeout(20);
  write(after);
  expect((await check()).errors).toEqual([`${USE} 2322`]);
});

test("the errors before a change are recalled only for the very texts that were checked", async () => {
  const [broken, mended] = ['\uFEFFexport const size = () => "";', "export const size = () => 1;"];
  const { write, check } = open({ [POT]: broken, "libs/b/other.ts": "" });
  const earlier = (texts) => check({ layer: new Map(Object.entries(texts)), only: [USE], isDiskUnchanged: true });
  await check();
  write({ [POT]: mended });
  await check();
  expect(await earlier({ [POT]: broken, "libs/b/other.ts": "//" })).toEqual({ errors: [`${USE} 2322`], checked: [] });
  expect(await earlier({ [POT]: "export {};" })).toEqual({ errors: [`${USE} 2305`], checked: [USE] });
  expect(await earlier({ [POT]: broken, [USE]: "export {};" })).toEqual({ errors: [], checked: [USE] });
  write({ [USE]: "export {};" });
  await check();
  expect(await earlier({ [POT]: broken })).toEqual({ errors: [], checked: [USE] });
});

test("a package that is installed or removed meanwhile is seen", async () => {
  const { write, check } = open({ [USE]: 'import { size } from "p";\nexport const n: number = size();' });
  expect((await check()).errors).toEqual([`${USE} 2307`]);
  write({ "node_modules/p/index.d.ts": "export function size(): string;" });
  expect((await check()).errors).toEqual([`${USE} 2322`]);
  write({ "node_modules/p/index.d.ts": undefined });
  expect((await check()).errors).toEqual([`${USE} 2307`]);
});
