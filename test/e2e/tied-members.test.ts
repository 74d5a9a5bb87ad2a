import { PLANT } from "../support/example";
import { listed, typedWorkspace } from "../support/typed-workspace";

const RENAME = "--field price --to cost";
const PRICED = "interface Priced { price?: number }\nconst priced: Priced = plant;\n";
const PACKAGES = {
  "node_modules/net/index.d.ts": `export declare function get<T = any>(url: string): Promise<{ data: T }>;
export declare function post<D>(url: string, body: D): void;
export declare function hold<S>(initial: S | null): [S];
export interface Offer { price?: number }
`,
};
const NET = 'import { get, post, hold, type Offer } from "net";\n';

/** `§` marks each word that must follow, and `¶` one that must also keep its variable. */
const before = (code: string) => code.replace(/[§¶]/g, "");
const after = (code: string) => code.replaceAll("§price", "cost").replaceAll("¶price", "cost: price");
const messages = ({ diagnostics }) => diagnostics.map(({ message }) => message).join("\n");

test("members follow through each kind of flow, also where the compiler would stay silent", async () => {
  const code = `${NET}
interface Argument { §price?: number } ((item: Argument) => item.§price)(plant);
type Listed = { readonly "§price"?: number }; const list: Listed[] = [plant]; list[0]["§price"];
interface Nested { §price?: number } const box = { plant }; const outer: { plant: Nested } = box;
interface Later { §price?: number } async function load(): Promise<Later> { return Promise.resolve(plant); }
interface Told { §price?: number } const tell: (plant: Plant) => void = ({ ¶price }: Told) => {};
interface Cast { §price: number } (plant as unknown as Cast).§price;
interface Base { §price?: number } interface Sub extends Base { §price?: number } const base: Base = plant;
type Part = Omit<Argument, "§price"> & { value: Argument["§price"] };
function draft(price: number) { if (price) return { ¶price }; return { §price: 0 }; }
const patch: Partial<Plant> = { ...draft(1) };
const copy = { §price: 1, ...plant }; console.log(copy);
hold<Argument>(null); const blank = {} as Argument; "§price" in blank;
interface Sink { §price?: number } const sink: (item: Sink) => unknown = (item) => item.§price; sink(plant);
interface Source { §price?: number } const source: Source = {}; source.§price = 1; const more: Partial<Plant> = source;
interface Bill { price: number } const bill: Bill = { price: 1 }; bill.price;`;
  const ws = typedWorkspace(before(code), PACKAGES);
  const report = await ws.change("rename-field", RENAME);
  expect(ws.code()).toBe(after(code));
  expect(listed(report)).toEqual([3, 4, 5, 6, 7, 8, 9, 9, 11, 11, 13, 15, 16].map((line) => `${line} followed`));
});

test.each([
  "type Priced = { id?: string, §price?: number };",
  "interface Priced { /** In won. */ §price ?: number }",
  'interface Priced { "§price"?: number }',
])("a member follows where nothing but its declaration names it: %s", async (declaration) => {
  const code = `${declaration}\nconst priced: Priced = plant;\n`;
  const ws = typedWorkspace(before(code));
  await ws.change("rename-field", RENAME);
  expect(ws.code()).toBe(after(code));
});

test("a member is followed into the files that never meet the model", async () => {
  const files = {
    "libs/garden/ui/Tag.tsx": "\uFEFF// 가격 🌱\r\nexport const Tag = ({ ¶price }: { §price?: number }) => price;\r\n",
    "libs/garden/ui/Sale.tsx": 'import { Tag } from "./Tag";\nexport const Sale = () => <Tag §price={1} />;\n',
    "apps/nursery/ui/Card.tsx": `import type { Plant } from "../lib/plant/plant.constant";
import { Tag } from "../../../libs/garden/ui/Tag";
interface Own { price: string }
export const Card = (plant: Plant) => <Tag {...plant} />;
`,
  };
  const ws = typedWorkspace("", Object.fromEntries(Object.entries(files).map(([path, text]) => [path, before(text)])));
  await ws.change("rename-field", RENAME);
  for (const [path, text] of Object.entries(files)) expect(ws.read(path)).toBe(after(text));
});

describe("an interface of the workspace's package that the model implements", () => {
  const PROTO = "pkgs/proto/index.ts";
  const implemented = (more: string) =>
    typedWorkspace("", {
      ...PACKAGES,
      "pkgs/proto/package.json": "{}",
      [PROTO]:
        "export interface Proto { price: number }\nexport const of = (state: any) => (state as Proto).price + state.price;\n",
      "pkgs/proto/remote.ts": `${NET}import type { Proto } from ".";\n${more}\n`,
      [`${PLANT}/plant.constant.ts`]: (text) =>
        `import type { Proto } from "../../../../pkgs/proto";\n${text.replace(/(class PlantInput[\s\S]*?\}\)\)) \{/, "$1 implements Proto {")}`,
    });

  test("follows, though it is cast to, or fetched without that member being read", async () => {
    const ws = implemented('export const ping = async () => void (await get<Proto>("/"));');
    const report = await ws.change("rename-field", RENAME);
    expect(ws.read(PROTO)).toBe(
      "export interface Proto { cost: number }\nexport const of = (state: any) => (state as Proto).cost + state.price;\n",
    );
    const notes = report.diagnostics.filter(({ path }) => path === PROTO).map(({ line, code }) => `${line} ${code}`);
    expect(notes).toEqual(["1 workflow-member-followed", "2 workflow-usage-unproven"]);
  });

  test.each([
    'export const quote = async () => (await get<Proto>("/")).data.price;',
    'export const quote = async (take: (proto: Proto) => void) => take((await get<Proto>("/")).data);',
  ])("stays where it is read from outside data: %s", async (code) => {
    const ws = implemented(code);
    expect(messages(await ws.change("rename-field", RENAME))).toContain(
      "describes outside data in pkgs/proto/remote.ts",
    );
    expect(ws.read(PROTO)).not.toContain("cost");
  });
});

test.each([
  ["describes outside data", "const parsed = JSON.parse('') as { items: Priced[] };"],
  ["describes outside data", "get<Priced>('/');"],
  ["is handed to a package", "JSON.stringify(priced);"],
  ["is handed to a package", "post('/', priced);"],
  ["meets an untyped value", "const body: Priced = loose;"],
  ["meets an untyped value", "const keys: Record<string, unknown> = { priced };"],
  ["is tied to a package's type", "const offer: Offer = priced;"],
  ["is tied to a class", "class Dto implements Priced { price = 1 }"],
  ["could not be renamed with all of its uses", "const key: keyof Priced = `${'pri'}ce` as const;"],
])("a member stays if it %s: %s", async (reason, line) => {
  const code = `${NET}${PRICED}${line}`;
  const ws = typedWorkspace(code, PACKAGES);
  const report = await ws.change("rename-field", RENAME);
  expect(ws.code()).toBe(code);
  expect(listed(report)).toContain("3 manual");
  expect(messages(report)).toContain(`as it ${reason}`);
});

test.each([
  ["read", "declare const api: { send(body: { price?: number }): void }; api.send(plant);"],
  ["filled", "export default ({ params }: { params: { price?: number } }): Partial<Plant> => params;"],
])("a member stays if it is %s by unseen code", async (verb, code) => {
  const ws = typedWorkspace(code);
  expect(messages(await ws.change("rename-field", RENAME))).toContain(`${verb} by unseen code`);
  expect(ws.code()).toBe(code);
});

test("a member stays if it is tied to another model's field, and one that is not still follows", async () => {
  const supplier = "apps/nursery/lib/supplier/supplier.constant.ts";
  const code = `import type { SupplierInput } from "../lib/supplier/supplier.constant";
${PRICED}const other: Priced = same<SupplierInput>(loose);
const own: { §price?: number } = plant;`;
  const ws = typedWorkspace(before(code), {
    [supplier]: (text) => text.replace("  name:", "  price: field(Number),\n  name:"),
  });
  const report = await ws.change("rename-field", RENAME);
  expect(ws.code()).toBe(after(code));
  expect(ws.read(supplier)).toContain("price: field(Number)");
  expect(messages(report)).toContain(`is tied to the field that ${supplier} declares`);
});

test.each([
  ["apps/nursery/env/env.server.example.ts", ""],
  ["apps/nursery/common/secrets/shop.ts", ""],
  ["apps/nursery/common/client.ts", "// @generated\n"],
])("a member stays if %s uses it", async (path, head) => {
  const text = `${head}export const shop: import("${"../".repeat(path.split("/").length - 3)}common/uses").Priced = { price: 1 };\n`;
  const uses = path.includes("secrets") ? 'import "./secrets/shop";' : "";
  const ws = typedWorkspace(`export ${PRICED}${uses}`, { [path]: text });
  expect(messages(await ws.change("rename-field", RENAME))).toContain(`${path}, which is not edited`);
  expect([ws.code(), ws.read(path)]).toEqual([`export ${PRICED}${uses}`, text]);
});

test.each([
  ["apps/nursery/common/uses.test.ts", "declare function expect(value: any): void;\nexpect({} as Priced);"],
  ["apps/nursery/common/uses.dictionary.ts", "declare function label<T>(texts: string[]): void;\nlabel<Priced>([]);"],
  ["apps/nursery/lib/dict.ts", "declare function wire<T>(parts: string[]): void;\nwire<Priced>([]);"],
])("%s keeps no member from following", async (path, code) => {
  const ws = typedWorkspace(`export ${PRICED}`, { [path]: `import type { Priced } from "../common/uses";\n${code}\n` });
  await ws.change("rename-field", RENAME);
  expect(ws.code()).toContain("cost?");
});
