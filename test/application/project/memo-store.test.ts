import { jest } from "@jest/globals";
import { memfs } from "memfs";
import { FsMemoStore } from "../../../src/adapters/filesystem/fs-memo-store";
import { LIMITS } from "../../../src/domain/limits";

const shelfOf = (bytes: number) => ({ text: "a".repeat(bytes) });

afterEach(() => jest.restoreAllMocks());

test("the shelves that were written longest ago make room, and one past the limit is not written", () => {
  jest.replaceProperty(LIMITS, "cacheBytes", 2500);
  const { fs } = memfs();
  const store = new FsMemoStore(fs, "/cache", "/ws", "build");
  store.save("old", shelfOf(1000));
  fs.utimesSync(`/cache/${fs.readdirSync("/cache")[0]}`, 1, 1);
  for (const name of ["kept", "new", "new"]) store.save(name, shelfOf(1000));
  store.save("huge", shelfOf(2500));
  expect(["old", "kept", "new", "huge"].filter((name) => store.load(name))).toEqual(["kept", "new"]);
  expect(fs.statSync("/cache").mode & 0o777).toBe(0o700);
});

test("a write that fails leaves the earlier shelf, and no draft", () => {
  const { fs } = memfs();
  const store = new FsMemoStore(fs, "/cache", "/ws", "build");
  store.save("findings", shelfOf(1));
  jest.spyOn(fs, "renameSync").mockImplementation(() => {
    throw new Error("The disk is full.");
  });
  store.save("findings", shelfOf(2));
  expect([store.load("findings"), fs.readdirSync("/cache").length]).toEqual([shelfOf(1), 1]);
});
