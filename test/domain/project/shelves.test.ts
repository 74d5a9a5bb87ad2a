import { jest } from "@jest/globals";
import { Memo } from "../../../src/domain/project/memo";
import { query, storedQuery } from "../../../src/domain/project/project";
import { Shelf } from "../../../src/domain/project/shelf";
import { shelve } from "../../../src/domain/project/shelf-writer";
import { memoryWorkspace } from "../../support/memory-workspace";

const computed: string[] = [];
const textOf = storedQuery("test-text", (project, path) => {
  computed.push(path);
  const { value, failures } = project.catchingFailures(() => project.text(path));
  return value ?? failures.get(path)?.code;
});
const kindsIn = storedQuery("test-kinds", (project, folder) => project.list(folder).map(({ kind }) => kind));
const textOrEmpty = query("test-text-or-empty", (project, path) => project.text(path) ?? "", JSON.stringify);
const isUnreadable = storedQuery(
  "test-is-unreadable",
  (project, path) => project.catchingFailures(() => textOrEmpty(project, path)).failures.size > 0,
);

beforeEach(() => jest.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000));
afterEach(() => jest.restoreAllMocks());

/** Does some work, and returns a way to open a project that has only the shelf which that work filled. */
async function shelved(ws, work) {
  const projects = await ws.open()("projects");
  work(await projects.open());
  const { data } = shelve(projects.memo, projects.memo.questions.keys());
  computed.length = 0;
  // Two writes must not share one time.
  await new Promise((resolve) => setTimeout(resolve, 2));
  return () => projects.openOn(new Memo([new Shelf(data)]));
}

test("a layer over a shelf has its own answers for a changed, a removed and a new file", async () => {
  const ws = memoryWorkspace({ "a.txt": "a", "b.txt": "b", "c.txt": "c" });
  const texts = (project) => ["a.txt", "b.txt", "c.txt", "new/d.txt"].map((path) => textOf(project, path));
  const disk = await (await shelved(ws, texts))();
  const layer = disk.fork();
  layer.set("a.txt", "changed");
  layer.set("b.txt", undefined);
  layer.set("new/d.txt", "d");
  expect(texts(layer)).toEqual(["changed", null, "c", "d"]);
  expect(texts(disk)).toEqual(["a", "b", "c", null]);
  expect(computed).toEqual(["a.txt", "b.txt", "new/d.txt"]);
});

test("a layer over a shelf may have a folder where the disk has a file", async () => {
  const ws = memoryWorkspace({ notes: "" });
  const layer = (await (await shelved(ws, (project) => kindsIn(project, "notes")))()).fork();
  layer.set("notes/a.txt", "a");
  expect(kindsIn(layer, "notes")).toEqual(["file"]);
});

test("a link's target may come and go while the link's folder stays the same", async () => {
  const ws = memoryWorkspace({ "links/plain.txt": "" });
  ws.fs.symlinkSync("/ws/a.txt", "/ws/links/a.txt");
  const read = (project) => [textOf(project, "links/a.txt"), kindsIn(project, "links")];
  const open = await shelved(ws, (project) => expect(read(project)).toEqual([null, ["other", "file"]]));
  ws.write("a.txt", "a");
  expect(read(await open())).toEqual(["a", ["file", "file"]]);
});

test("a file that was gone between its listing and its reading is not taken for absent once it is back", async () => {
  const ws = memoryWorkspace({ "notes/a.txt": "a" });
  const open = await shelved(ws, (project) => {
    project.list("notes");
    ws.fs.unlinkSync("/ws/notes/a.txt");
    expect(textOf(project, "notes/a.txt")).toBeNull();
  });
  ws.write("notes/a.txt", "back");
  expect(textOf(await open(), "notes/a.txt")).toBe("back");
});

test("a file that could not be read is tried again", async () => {
  const ws = memoryWorkspace({ "a.txt": Buffer.from([0xff]) });
  const open = await shelved(ws, (project) => expect(textOf(project, "a.txt")).toBe("file-not-text"));
  ws.write("a.txt", "a");
  expect(textOf(await open(), "a.txt")).toBe("a");
});

test("an equal digest does not hide that a file can no longer be read", async () => {
  const ws = memoryWorkspace({ "a.txt": "" });
  const open = await shelved(ws, (project) => expect(isUnreadable(project, "a.txt")).toBe(false));
  ws.write("a.txt", Buffer.from([0xff]));
  expect(isUnreadable(await open(), "a.txt")).toBe(true);
});

test("a file is found in a folder that was absent, then empty", async () => {
  const ws = memoryWorkspace();
  const projects = await ws.use("projects");
  const open = await shelved(ws, (project) => textOf(project, "notes/a.txt"));
  expect(textOf(await projects.open(), "notes/a.txt")).toBeNull();
  ws.fs.mkdirSync("/ws/notes");
  expect(textOf(await projects.open(), "notes/a.txt")).toBeNull();
  const { data } = shelve(projects.memo, projects.memo.questions.keys());
  await new Promise((resolve) => setTimeout(resolve, 2));
  ws.write("notes/a.txt", "a");
  for (const project of [open(), projects.open(), projects.openOn(new Memo([new Shelf(data)]))])
    expect(textOf(await project, "notes/a.txt")).toBe("a");
});

test("a file's earlier texts do not count towards the memory that is in use", async () => {
  const ws = memoryWorkspace();
  const projects = await ws.use("projects");
  for (let round = 1; round <= 5; round++) {
    ws.write("a.txt", "a".repeat(100_000 + round));
    (await projects.open()).text("a.txt");
  }
  const project = await projects.open();
  project.dropIfLarge();
  const opens = jest.spyOn(ws.fs, "openSync");
  expect(project.text("a.txt")).toHaveLength(100_005);
  expect(opens).not.toHaveBeenCalled();
});
