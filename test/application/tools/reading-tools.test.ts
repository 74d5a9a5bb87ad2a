import { setTimeout } from "node:timers/promises";
import { jest } from "@jest/globals";
import { OxcSourceParser } from "../../../src/adapters/syntax/oxc-source-parser";
import { outputText } from "../../../src/application/tools/tool";
import { LIMITS } from "../../../src/domain/limits";
import { allCommands } from "../../support/commands";
import { PLANT } from "../../support/example";
import { bareModules, placesOf } from "../../support/findings";
import { memoryWorkspace } from "../../support/memory-workspace";

function server(...given: Parameters<typeof memoryWorkspace>) {
  const workspace = memoryWorkspace(...given);
  const page = async (name: string, input = {}) => (await workspace.use("tools")).call("apply", name, input);
  const call = async (name: string, input = {}) => JSON.parse(JSON.stringify((await page(name, input)).value));
  return { ...workspace, page, call };
}
const shared = server();
const codes = (...list: string[]) => list.map((code) => ({ code }));

beforeAll(allCommands);
afterEach(() => jest.restoreAllMocks());

test.each([
  ["get_workspace_summary", {}, { schemaVersion: 1, apps: [{ name: "nursery" }], libs: [{ name: "garden" }] }],
  ["list_apps", { cursor: null }, [{ type: "app", name: "nursery", hasConfig: true }]],
  ["list_modules", {}, ["pot", "watering", "member", "plant", "supplier", "member"].map((name) => ({ name }))],
  [
    "get_module_context",
    { module: "_watering" },
    [{ kind: "service", abstract: { content: expect.stringContaining("# watering") } }],
  ],
  ["get_module_context", { module: "member", app: "garden" }, [{ path: "libs/garden/lib/member" }]],
  ["get_module_context", { module: "garden:member" }, [{ path: "libs/garden/lib/member" }]],
  [
    "get_module_context",
    { module: "member" },
    { diagnostics: codes("module-context-ambiguous"), candidates: [{ app: "nursery" }, { app: "garden" }] },
  ],
  [
    "get_graph",
    { module: "pot" },
    { version: 1, nodes: expect.arrayContaining([expect.objectContaining({ id: "scalar:apps/nursery:pot" })]) },
  ],
  ["get_guideline", { name: "cssRule" }, expect.stringMatching(/^# /)],
  ["explain_command", { command: "doctor" }, expect.stringContaining("conventions")],
  ["doctor_workspace", { strict: true }, { strict: true, status: "passed", diagnostics: [] }],
  ["doctor_workspace", {}, { baselineSummary: { total: 0, byCode: [] } }],
  ["get_validation_contract", {}, { modes: { readonly: expect.arrayContaining(["list_apps"]) } }],
])("%s %j", async (name, input, result) => {
  expect({ result: await shared.call(name, input) }).toMatchObject({ result });
  expect(shared.exists(".akan")).toBe(false);
});

test.each([
  [{ type: "workspaceOverview" }, "inspect", [], { apps: [{ name: "nursery", path: "apps/nursery", modules: 5 }] }],
  [
    { type: "moduleContext", module: "plant" },
    "inspect",
    [],
    { module: { app: "nursery", module: "plant", kind: "domain", path: PLANT } },
  ],
  [
    { type: "moduleContext", module: "member" },
    "clarify",
    ["inspect-module-ambiguous"],
    { candidates: [{ app: "nursery" }, { app: "garden" }] },
  ],
  [
    { type: "moduleContext", app: "garden", module: "plant" },
    "escape",
    ["inspect-module-not-found"],
    { candidates: [{ app: "nursery" }] },
  ],
  [
    { type: "fieldInsertionContext", module: "plant", field: "size", fieldType: "Int" },
    "plan_workflow",
    [],
    { target: { app: "nursery", field: "size" } },
  ],
  [
    { type: "fieldInsertionContext", module: "watering", field: "size" },
    "escape",
    ["field-insertion-unsupported-module-kind"],
    { target: { module: "watering" } },
  ],
  [
    { type: "fieldUsages", module: "plant", field: "price" },
    "answer",
    [],
    { usages: expect.arrayContaining([expect.objectContaining({ path: `${PLANT}/plant.dictionary.ts` })]) },
  ],
  [{ type: "escape", reason: "CSS", nextStep: "grep" }, "escape", [], { reason: "CSS", nextStep: "grep" }],
])("inspect_akan_context %j", async (request, action, diagnostics, data) => {
  expect(await shared.call("inspect_akan_context", { request })).toMatchObject({
    type: request.type,
    next: { action },
    diagnostics: codes(...diagnostics),
    data,
  });
});

test("a draft of another type is a warning", async () => {
  const input = {
    question: "Why?",
    draft: { reason: "r", type: "escape" },
    review: "ok",
    request: { type: "workspaceOverview" },
  };
  expect(await shared.call("inspect_akan_context", input)).toMatchObject({
    question: "Why?",
    diagnostics: codes("inspect-draft-request-mismatch"),
  });
});

test("the next step of an insertion runs as given, and its run tells old findings from new", async () => {
  const { call, write, read } = server({ "apps/nursery/old.txt": "" });
  const { next } = await call("inspect_akan_context", {
    request: { type: "fieldInsertionContext", module: "plant", field: "size", fieldType: "Int" },
  });
  const { planPath: runIdOrPlan } = await call(next.tool, next.args);
  await call("apply_workflow", { planPath: runIdOrPlan });
  write(`${PLANT}/plant.dictionary.ts`, read(`${PLANT}/plant.dictionary.ts`).replace('"Size"]', '"크기"]'));
  const inspect = () => call("inspect_akan_context", { request: { type: "workflowDiagnostics", runIdOrPlan } });
  expect(await inspect()).toMatchObject({
    next: { action: "answer" },
    data: { status: "failed", baselineSummary: { total: 1 }, workflowDiagnostics: 0 },
  });
  write(`${PLANT}/plant.dictionary.ts`, read(`${PLANT}/plant.dictionary.ts`).replace("size:", "siez:"));
  expect(await inspect()).toMatchObject({
    next: { action: "validate" },
    diagnostics: codes("dictionary-label-missing", "dictionary-label-orphan"),
  });
  expect(await call("doctor_workspace", { runIdOrPlan, includeBaselineDetails: true })).toMatchObject({
    baselineDiagnostics: [{ path: "apps/nursery/old.txt", scope: "baseline" }],
  });
});

test.each([
  ["list_app", {}, /no tool "list_app"/],
  ["plan_workflow", {}, /not available in readonly mode/],
  ["get_module_context", { modul: "plant" }, /"modul" is not an input. Did you mean "module"\? "module" is required/],
  ["get_module_context", { module: "plant", app: "nursry" }, /no app or lib "nursry"/],
  [
    "doctor_workspace",
    { strict: "yes", changedFiles: [1] },
    /"strict" must be a boolean. "changedFiles\[0\]" must be a string/,
  ],
  ["doctor_workspace", { changedFiles: ["../x"] }, /outside the workspace/],
  ["inspect_akan_context", { request: { type: "overview" } }, /Did you mean "workspaceOverview"/],
  ["inspect_akan_context", { request: { type: "moduleContext" } }, /needs "request.module"/],
])("%s %j is refused", async (name, input, message) => {
  await expect((await shared.use("tools")).call("readonly", name, input)).rejects.toThrow(message);
});

test("an unknown module is an empty list, with the near names beside it", async () => {
  expect(await shared.page("get_module_context", { module: "plnt" })).toEqual({
    value: [],
    more: 'There is no module "plnt".\nDid you mean "plant"?',
  });
});

test("every listed resource can be read, and so can an abstract", async () => {
  const resources = await (await shared.use("resources")).list();
  expect(resources).toHaveLength(33);
  for (const { uri, mimeType } of resources)
    expect(await (await shared.use("resources")).read(uri)).toMatchObject({ mimeType });
  expect((await (await shared.use("resources")).read("akan://workspace/modules/plant/abstract")).value).toBe(
    shared.read(`${PLANT}/plant.abstract.md`),
  );
  for (const uri of ["akan://nothing", "akan://workspace/modules/%E0/abstract"])
    await expect((await shared.use("resources")).read(uri)).rejects.toMatchObject({ code: "resource-unknown" });
});

test("a value from .env that was pasted into an abstract is masked", async () => {
  const { call } = server({
    ".env": "PAY_SECRET=made-up-9f8e7d6c5b4a",
    [`${PLANT}/plant.abstract.md`]: "Use made-up-9f8e7d6c5b4a.",
  });
  expect((await call("get_module_context", { module: "plant" }))[0].abstract.content).toMatch(/^Use (?!.*9f8e)/);
});

test("a result just under the limit is whole, and one at the limit or far past it is paged", async () => {
  const sizes = [LIMITS.mcpResultBytes - 600, LIMITS.mcpResultBytes, LIMITS.fileBytes];
  const notes: (string | undefined)[] = [];
  for (const size of sizes) {
    const { page } = server({ "node_modules/@akanjs/cli/guidelines/long/long.instruction.md": "a".repeat(size) });
    const output = await page("get_guideline", { name: "long" });
    expect(Buffer.byteLength(outputText(output) + output.more)).toBeLessThanOrEqual(LIMITS.mcpResultBytes);
    notes.push(output.more?.split(";")[0]);
  }
  expect(notes).toEqual([undefined, "Page 1 of 2", "Page 1 of 55"]);
});

test("700 modules come in pages under the limit, and a cursor dies with its result", async () => {
  const { page, write } = server(bareModules(700));
  const paths: string[] = [];
  const cursors: (string | undefined)[] = [];
  do {
    const output = await page("list_modules", { cursor: cursors.at(-1) });
    expect(Buffer.byteLength(outputText(output) + output.more)).toBeLessThanOrEqual(LIMITS.mcpResultBytes);
    paths.push(...JSON.parse(outputText(output)).map(({ path }: { path: string }) => path));
    cursors.push(/"cursor": "(.*)"/.exec(output.more ?? "")?.[1]);
  } while (cursors.at(-1));
  expect([paths.length, new Set(paths).size]).toEqual([706, 706]);
  write("apps/nursery/lib/aloe/aloe.constant.ts", "");
  await expect(page("list_modules", { cursor: cursors[0] })).rejects.toMatchObject({ code: "cursor-stale" });
});

test("a running server sees an edit of the same size and time, and parses only that file again", async () => {
  const parser = new OxcSourceParser();
  const parses = jest.spyOn(parser, "outline");
  const { call, fs, read, write } = server({}, { parser });
  const path = `${PLANT}/plant.dictionary.ts`;
  const findings = async () => placesOf((await call("doctor_workspace")).diagnostics);
  fs.utimesSync(`/ws/${path}`, 1000, 1000);
  // Files look old enough for the cache to trust their times.
  jest.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  expect([await findings(), await findings()]).toEqual([[], []]);
  parses.mockClear();
  await setTimeout(5);
  write(path, read(path).replace("price:", "prize:"));
  fs.utimesSync(`/ws/${path}`, 1000, 1000);
  write("apps/nursery/new.txt", "");
  fs.unlinkSync(`/ws/${PLANT}/plant.store.ts`);
  expect(await findings()).toEqual([
    `store-member-unknown ${PLANT}/Plant.Util.tsx:11:80`,
    "app-root-unknown-entry apps/nursery/new.txt",
    `module-shape-invalid ${PLANT}`,
    `dictionary-label-missing ${path}:9:25`,
    `dictionary-label-orphan ${path}:11:5`,
  ]);
  expect(parses.mock.calls.map(([parsed]) => parsed)).toEqual([path]);
});
