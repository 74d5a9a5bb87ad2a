import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { WATCHING } from "../support/lsp-client";
import { CONSTANT, DICTIONARY, editorOn, PAGE, startLsp, TEMPLATE, UNIT } from "../support/lsp-editor";
import { scratchFolder, scratchWorkspace } from "../support/scratch-workspace";

const codes = (findings) => findings.map(({ code }) => code);
const misspelt = (text: string) => text.replace("plant.shopTitle", "plant.shopTitel");
const actionsFor = (editor, path: string, { range }, only?: string[]) =>
  editor.request("textDocument/codeAction", {
    textDocument: { uri: editor.uriOf(path) },
    range,
    context: { diagnostics: [], only },
  });

test("a typo is found after Korean and emoji, and its fix mends it, with nothing written", async () => {
  const { ws, editor } = await editorOn();
  ws.commit();
  editor.replace(PAGE, '{l("plant.shopTitle")}', '화분 🌱 {l("plant.shopTitel")}');
  const findings = await editor.findings(PAGE);
  expect(findings).toMatchObject([{ code: "label-key-unknown", severity: 1, source: "akan", text: "plant.shopTitel" }]);
  const [fix, other] = await actionsFor(editor, PAGE, findings[0]);
  expect([fix.kind, other]).toEqual(["quickfix", undefined]);
  expect(editor.apply(fix.edit)[PAGE]).toContain('화분 🌱 {l("plant.shopTitle")}');
  expect(await editor.findings(PAGE)).toEqual([]);
  expect(await editor.stop()).toBe(0);
  expect(ws.git("status", "--porcelain", "--ignored")).toBe("");
});

test("a fix may edit another file, which is closed and has a BOM and CRLF", async () => {
  const { editor } = await editorOn({ [CONSTANT]: (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}` });
  editor.replace(UNIT, "{plant.name}", "{plant.price}");
  const [fix] = await actionsFor(editor, UNIT, (await editor.findings(UNIT))[0]);
  const before = editor.text(CONSTANT);
  expect(editor.apply(fix.edit)).toEqual({ [CONSTANT]: before.replace('"stage"]', '"stage", "price"]') });
  await editor.until(() => editor.findingsOf(UNIT).length === 0);
});

test("repairs are offered too: labels, missing files and a stale guide", async () => {
  const abstract = "apps/nursery/lib/plant/plant.abstract.md";
  const { editor } = await editorOn({ [abstract]: null, "package.json": (text) => text.replace("3.0.0", "3.2.0") });
  const mend = async (path: string, code: string, only?: string[]) => {
    const finding = await editor.until(() => editor.findingsOf(path).find((each) => each.code === code));
    const [action, other] = await actionsFor(editor, path, finding, only);
    expect(other).toBeUndefined();
    const edited = editor.apply(action.edit);
    await editor.until(() => !codes(editor.findingsOf(path)).includes(code));
    return edited;
  };
  editor.replace(CONSTANT, "  pot:", "  width: field(Int),\n  depth: field(Int),\n  pot:");
  await editor.findings(CONSTANT);
  expect((await mend(DICTIONARY, "dictionary-label-missing"))[DICTIONARY]).toMatch(/width: t\(.*depth: t\(/s);
  expect(Object.keys(await mend(CONSTANT, "module-abstract-missing", ["source.fixAll"]))).toEqual([abstract]);
  expect((await mend("AGENTS.md", "agent-guide-stale"))["AGENTS.md"]).toContain("3.2.0");
});

test("an unsaved edit gives findings in closed files, and closing it takes them back", async () => {
  const { editor } = await editorOn();
  editor.replace(DICTIONARY, "shopTitle:", "title:");
  await editor.until(() => editor.findingsOf(PAGE).length > 0);
  expect(editor.findingsOf(PAGE)).toMatchObject([{ code: "label-key-unknown", text: "plant.shopTitle" }]);
  editor.close(DICTIONARY);
  await editor.until(() => editor.findingsOf(PAGE).length === 0);
});

test("a half-typed file keeps its last good picture, also once it is saved", async () => {
  const { ws, editor } = await editorOn({ [PAGE]: misspelt });
  editor.replace(CONSTANT, "  pot:", "  height: field(Int),\n  pot:");
  editor.replace(TEMPLATE, "{plantForm.price}", "{plantForm.height + plantForm.prize}");
  await editor.until(() => editor.findingsOf(DICTIONARY).length > 0 && editor.findingsOf(PAGE).length > 0);
  expect(await editor.findings(TEMPLATE)).toMatchObject([{ text: "prize" }]);
  editor.replace(CONSTANT, "  name:", "  width: field(\n  name: [");
  editor.replace(TEMPLATE, "  return (", "  if (\n\n  return (");
  expect(codes(await editor.findings(CONSTANT))).toEqual(["source-invalid"]);
  expect(await editor.findings(TEMPLATE)).toMatchObject([{ code: "source-invalid" }, { text: "prize" }]);
  ws.write(CONSTANT, editor.text(CONSTANT));
  ws.write(PAGE, ws.read(PAGE).replace("shopTitel", "shopTitle"));
  await editor.until(() => editor.findingsOf(PAGE).length === 0);
  expect(codes(editor.findingsOf(DICTIONARY))).toEqual(["dictionary-label-missing"]);
  expect(editor.shown(await editor.ask("definition", TEMPLATE, "plantForm.hei‸ght"))).toEqual([`${CONSTANT}: height`]);
  const everShown = editor.sent.filter(({ params }) => params.diagnostics?.length).map(({ params }) => params.uri);
  expect(new Set(everShown)).toEqual(new Set([PAGE, DICTIONARY, TEMPLATE, CONSTANT].map(editor.uriOf)));
});

test("it follows checkouts by itself where the editor watches no files", async () => {
  const ws = scratchWorkspace({ [PAGE]: misspelt });
  ws.commit();
  ws.git("branch", "first");
  ws.git("checkout", "--quiet", "-b", "second");
  const extra = "apps/nursery/ui/Extra/Extra.tsx";
  ws.write(extra, 'import "./absent";\n');
  ws.write(PAGE, ws.read(PAGE).replace("shopTitel", "shopTitle"));
  ws.commit();
  const editor = await startLsp(ws);
  for (let round = 0; round < 2; round++) {
    await editor.until(() => editor.findingsOf(extra).length === 1 && editor.findingsOf(PAGE).length === 0);
    // Its tab stays open while the file is gone.
    editor.type(extra);
    await editor.findings(extra);
    ws.git("checkout", "--quiet", "first");
    await editor.until(() => editor.findingsOf(extra).length === 0 && editor.findingsOf(PAGE).length === 1);
    editor.close(extra);
    ws.git("checkout", "--quiet", "second");
  }
  await editor.until(() => editor.findingsOf(extra).length === 1);
  ws.write(extra, "export {};\n");
  await editor.until(() => editor.findingsOf(extra).length === 0);
});

test("it takes the file events of an editor that offers them", async () => {
  const { ws, editor } = await editorOn({ [PAGE]: misspelt }, { capabilities: WATCHING });
  await editor.until(() => editor.findingsOf(PAGE).length === 1);
  expect(editor.sent.filter(({ method }) => method === "register")).toMatchObject([
    { params: { registrations: [{ method: "workspace/didChangeWatchedFiles" }] } },
  ]);
  const folder = "apps/nursery/lib/supplier";
  rmSync(join(ws.root, folder), { recursive: true });
  editor.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: editor.uriOf(folder), type: 3 }] });
  await editor.until(() => codes(editor.findingsOf(CONSTANT)).includes("import-unresolved"));
});

test("a finding about a missing file shows in its module", async () => {
  const { editor } = await editorOn({ "apps/nursery/lib/plant/plant.abstract.md": null });
  await editor.until(() => editor.findingsOf(CONSTANT).length > 0);
  expect(editor.findingsOf(CONSTANT)).toMatchObject([
    { code: "module-abstract-missing", message: expect.stringMatching(/abstract\.md/) },
  ]);
});

test("several folders are served, each until it is removed", async () => {
  const ws = scratchWorkspace({ [PAGE]: misspelt });
  const second = join(scratchFolder(), "second");
  cpSync(ws.root, second, { recursive: true });
  const editor = await startLsp(ws, ws.root, { folders: [join(ws.root, "apps"), scratchFolder()] });
  const shownIn = (root: string) =>
    editor.sent.findLast(({ params }) => params.uri === editor.uriOf(join(root, PAGE)))?.params.diagnostics.length;
  await editor.until(() => shownIn(ws.root) === 1);
  const folder = { uri: editor.uriOf(second), name: "second" };
  editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: [folder], removed: [] } });
  await editor.until(() => shownIn(second) === 1);
  editor.notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed: [folder] } });
  await editor.until(() => shownIn(second) === 0);
  expect(shownIn(ws.root)).toBe(1);
});

test("files keep the names by which the editor reached them, through links and composed Hangul", async () => {
  const page = "apps/nursery/page/화분.tsx";
  const ws = scratchWorkspace({ [page.normalize("NFD")]: 'import "./absent";\n' });
  const [link, lib] = [join(scratchFolder(), "link"), join(scratchFolder(), "garden")];
  symlinkSync(ws.root, link);
  renameSync(join(ws.root, "libs/garden"), lib);
  symlinkSync(lib, join(ws.root, "libs/garden"));
  const editor = await startLsp(ws, link);
  editor.type(page, 'import "./other";\n');
  expect(await editor.findings(page)).toMatchObject([
    { code: "import-unresolved", message: expect.stringMatching(/other/) },
  ]);
  const guards = "libs/garden/srvkit/guards.ts";
  editor.replace(guards, "class Staff", "class Crew");
  await editor.until(() => editor.findingsOf("apps/nursery/lib/plant/plant.signal.ts").length > 0);
});

test("it is quiet outside a workspace", async () => {
  const [ws, folder] = [scratchWorkspace(), scratchFolder()];
  mkdirSync(join(folder, "src"));
  ws.write(join(folder, "package.json"), "{}");
  const editor = await startLsp(ws, folder, { capabilities: WATCHING });
  editor.type("src/a.ts", 'l("plant.price"); if (');
  for (const method of ["hover", "definition", "completion", "prepareRename"])
    expect(await editor.ask(method, "src/a.ts", "plant.‸price")).toBeNull();
  const untitled = { uri: "untitled:Untitled-1", languageId: "typescript", version: 1, text: "(" };
  editor.notify("textDocument/didOpen", { textDocument: untitled });
  expect(
    await editor.request("textDocument/hover", { textDocument: untitled, position: { line: 0, character: 0 } }),
  ).toBeNull();
  expect(await editor.stop()).toBe(0);
  expect(editor.sent).toEqual([]);
});

test("no secret reaches the editor", async () => {
  const secret = "q7Vd2mXk9Lp4Rt8Zw3Nb6Hs1";
  const { editor } = await editorOn({
    ".env": `API_TOKEN=${secret}\n`,
    [DICTIONARY]: (text) => text.replace('"Price"', `"${secret}"`).replace("markReady:", `${secret}:`),
  });
  editor.type("apps/nursery/env/env.server.local.ts", `export const env = { token: "${secret}" ${secret}`);
  editor.replace(PAGE, "plant.shopTitle", `plant.${secret}x`);
  const findings = await editor.findings(PAGE);
  const answers = [
    await actionsFor(editor, PAGE, findings[0]),
    await editor.ask("hover", TEMPLATE, "plant.‸price"),
    await editor.ask("completion", TEMPLATE, "plant.‸price"),
    await editor.ask("rename", TEMPLATE, "plant.‸price", { newName: secret }).catch(({ message }) => message),
  ];
  expect(findings[0].message).toContain("[akan:masked]");
  expect(answers).toMatchObject([
    [],
    { contents: { value: expect.stringMatching(/akan:masked/) } },
    {},
    expect.stringContaining("secret"),
  ]);
  expect(answers[2].items.filter(({ label }) => label.includes("masked"))).toEqual([]);
  expect(JSON.stringify([answers, editor.sent])).not.toContain(secret);
});
