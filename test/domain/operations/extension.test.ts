import { exampleFiles } from "../../support/example";
import { codesOf, workflowWorkspace } from "../../support/workflow-workspace";

const OWN = "apps/nursery/lib/member";
const LIB = "libs/garden/lib/member";
const example = exampleFiles();
const withoutExtension = Object.fromEntries(
  Object.keys(example).flatMap((path) => (path.startsWith(OWN) ? [[path, null]] : [])),
);
const guardedBy = (guards: string, imports = "Public") => ({
  ...withoutExtension,
  [`${LIB}/member.signal.ts`]: (text) =>
    text
      .replace(/guards: \{.*?\}/, `guards: { ${guards} }`)
      .replace("internal, slice }", `internal, ${imports}, slice }`),
});

test("a lib module's name in an app scaffolds the extension that the example has", async () => {
  const ws = workflowWorkspace(withoutExtension);
  const report = await ws.run("create-module", {
    module: "member",
    fields: [{ field: "favorites", type: "[LightPlant]", label: { ko: "관심 식물" } }],
  });
  for (const role of ["constant", "document", "service", "signal", "store"])
    expect(ws.read(`${OWN}/member.${role}.ts`)).toBe(example[`${OWN}/member.${role}.ts`]);
  expect(ws.read(`${OWN}/member.dictionary.ts`)).toContain(
    'modelDictionary(["en", "ko"], ...member.dictionaries)\n  .model<Member>',
  );
  expect(report.changedFiles).toHaveLength(7);
  expect(codesOf(report)).toEqual(["workflow-module-extends"]);
  expect(await ws.findings()).toEqual([]);
});

test.each([
  ["root: Staff, get: Anyone, cru: false", {}, "root: Staff, get: Public, cru: false"],
  ["root: Staff, cru: Staff, create: Anyone", {}, "root: Staff, get: None, cru: Staff, create: Public"],
  ["root: Staff, get: Anyone, cru: Staff", { readGuard: "Staff" }, "root: Staff, get: Staff, cru: Staff"],
  ["root: Anyone, get: Anyone, create: Anyone", { guard: "Staff" }, "root: Staff, get: Staff, cru: Staff"],
])("the lib's guards { %s } and the inputs %j give { %s }", async (guards, inputs, expected) => {
  const ws = workflowWorkspace(guardedBy(guards, "Public as Anyone"));
  await ws.run("create-module", { module: "member", ...inputs });
  expect(ws.read(`${OWN}/member.signal.ts`)).toContain(`{ guards: { ${expected} } }`);
});

test("a guard that cannot be imported is never dropped in silence", async () => {
  const ws = workflowWorkspace(guardedBy('root: roleOf("boss")'));
  expect(await ws.refusal("create-module", { module: "member" })).toMatch(/roleOf\("boss"\).*Give "guard"/);
});

test("a file that the lib lacks spreads nothing", async () => {
  const ws = workflowWorkspace({ ...withoutExtension, [`${LIB}/member.store.ts`]: null });
  await ws.run("create-module", { module: "member" });
  expect(ws.read(`${OWN}/member.store.ts`)).not.toContain("__lib");
});

test("a repair gives an extension's missing file its spread", async () => {
  const ws = workflowWorkspace({ [`${OWN}/member.store.ts`]: null });
  await (await ws.use("repairs")).moduleShape({ app: "nursery", module: "member", write: true });
  expect(ws.read(`${OWN}/member.store.ts`)).toBe(example[`${OWN}/member.store.ts`]);
});

test("an app that does not use the lib gets a module of its own", async () => {
  const ws = workflowWorkspace({ "apps/shop/akan.config.ts": "export default {};\n" });
  expect(codesOf(await ws.run("create-module", { app: "shop", module: "member" }))).toContain(
    "workflow-module-namesake",
  );
  expect(ws.read("apps/shop/lib/member/member.constant.ts")).not.toContain("__lib");
});
