import { jest } from "@jest/globals";
import { OxcSourceParser } from "../../../src/adapters/syntax/oxc-source-parser";
import { query, storedQuery } from "../../../src/domain/project/project";
import { walk } from "../../../src/domain/project/walk";
import { PLANT } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

const computed: string[] = [];
const lineCount = storedQuery("test-lines", (project, path) => {
  computed.push(`lines ${path}`);
  return project.text(path)?.split("\n").length ?? 0;
});
const total = query("test-total", (project) => {
  computed.push("total");
  return lineCount(project, "a.txt") + lineCount(project, "b.txt");
});

async function opened() {
  const ws = memoryWorkspace({ "a.txt": "1", "b.txt": "1\n2" });
  const projects = await ws.use("projects");
  expect(total(await projects.open())).toBe(3);
  computed.length = 0;
  return { ws, projects };
}

test("a change computes again only what read it", async () => {
  const { ws, projects } = await opened();
  ws.write("a.txt", "1\n2\n3");
  expect(total(await projects.open())).toBe(5);
  expect(computed).toEqual(["lines a.txt", "total"]);
});

test("an equal new value leaves alone what rests on it", async () => {
  const { ws, projects } = await opened();
  ws.write("a.txt", "other");
  expect(total(await projects.open())).toBe(3);
  expect(computed).toEqual(["lines a.txt"]);
});

test("a text that was let go, and has changed when it is read again, leaves no stale answer", async () => {
  const ws = memoryWorkspace({ "a.txt": "1".repeat(500_000) });
  const now = jest.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  const projects = await ws.use("projects");
  const first = await projects.open();
  expect(lineCount(first, "a.txt")).toBe(1);
  first.dropIfLarge();
  ws.write("a.txt", "1\n2");
  expect(first.text("a.txt")).toBe("1\n2");
  expect(lineCount(await projects.open(), "a.txt")).toBe(2);
  now.mockRestore();
});

test("a layer has its own answers, and leaves the disk's in place", async () => {
  const { projects } = await opened();
  const layer = (await projects.open()).fork();
  layer.set("b.txt", undefined);
  expect([total(layer), layer.entry("b.txt")]).toEqual([1, undefined]);
  computed.length = 0;
  expect(total(await projects.open())).toBe(3);
  expect(computed).toEqual([]);
});

test("a file that cannot be read is reported also by a remembered answer", async () => {
  const ws = memoryWorkspace({ "a.txt": Buffer.from([0xff]) });
  const text = query("test-text", (project, path) => project.text(path));
  const project = await (await ws.use("projects")).open();
  expect(text(project, "a.txt")).toBeUndefined();
  expect(() => project.strictly(() => text(project, "a.txt"))).toThrow("a.txt is not UTF-8 text");
});

test("one add-field parses each text once", async () => {
  const parser = new OxcSourceParser();
  const parses = jest.spyOn(parser, "parse");
  const inputs = { module: "plant", field: "height", type: "Int", surfaces: "template,view,unit" };
  await (await memoryWorkspace({}, { parser }).use("apply")).direct("add-field", inputs);
  const texts = parses.mock.calls.map((call) => call.join());
  expect(texts.length).toBeGreaterThan(5);
  expect(new Set(texts).size).toBe(texts.length);
});

test("the walk enters a linked module, and no loop, package or build output", async () => {
  const ws = memoryWorkspace({
    "vendor/care/a.ts": "",
    "apps/nursery/ui/dist/a.ts": "",
    "apps/nursery/lib/dist/a.ts": "",
  });
  ws.fs.symlinkSync("/ws/vendor/care", "/ws/apps/nursery/lib/care");
  ws.fs.symlinkSync("/ws/vendor/care", "/ws/vendor/care/again");
  ws.fs.symlinkSync("/ws/apps", `/ws/${PLANT}/loop`);
  const folders = walk((await ws.use("projects")).layout(), "apps/nursery").map(({ path }) => path);
  expect(folders.filter((path) => /care|dist|loop/.test(path))).toEqual([
    "apps/nursery/lib/care",
    "apps/nursery/lib/dist",
  ]);
});
