import { Buffers } from "../../../src/application/project/buffers";
import { PLANT } from "../../support/example";
import { memoryWorkspace } from "../../support/memory-workspace";

const CONSTANT = `${PLANT}/plant.constant.ts`;

test("an edit is forgotten when its file is reverted and closed at once", async () => {
  const { use, read } = memoryWorkspace();
  const buffers = new Buffers(
    await use("cache"),
    await use("secrets"),
    await use("parser"),
    await use("json"),
    await use("differ"),
  );
  const saved = read(CONSTANT);
  buffers.set(CONSTANT, `${saved}// unsaved\n`);
  expect((await buffers.current()).text(CONSTANT)).toBe(`${saved}// unsaved\n`);
  buffers.set(CONSTANT, saved);
  buffers.close(CONSTANT);
  expect((await buffers.current()).text(CONSTANT)).toBe(saved);
});
