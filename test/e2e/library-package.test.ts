import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "../support/example";
import { scratchWorkspace } from "../support/scratch-workspace";

test("the example plans, applies and undoes through the built entry, and leaves the disk alone", () => {
  const { root } = scratchWorkspace();
  const before = readdirSync(root, { recursive: true });
  const example = join(PROJECT, "examples/library/try-in-memory.mjs");
  const output = execFileSync(process.execPath, [example, root], { encoding: "utf8" });
  expect(output).toMatch(/^\+ +height: field\(Int/m);
  expect(output).toContain(
    "After apply, the field exists: true\nDoctor: passed\nAfter undo, the field exists: false\n",
  );
  expect(readdirSync(root, { recursive: true })).toEqual(before);
}, 30_000);

test("bundled packages' licences ship, and those of build tools do not", () => {
  const notices = readFileSync(join(PROJECT, "dist/THIRD-PARTY-LICENSES.txt"), "utf8").split(/\n=+\n/);
  const notice = (name: string) => notices.find((text) => text.startsWith(`${name} `));
  for (const name of ["inversify", "jsonc-parser", "@modelcontextprotocol/sdk"])
    expect(notice(name)).toMatch(/Copyright/);
  expect(notice("esbuild")).toBeUndefined();
});
