import { join } from "node:path";
import { jest } from "@jest/globals";
import { PLANT } from "../support/example";
import { scratchWorkspace } from "../support/scratch-workspace";

jest.setTimeout(120_000);

const CONSTANT = `${PLANT}/plant.constant.ts`;
const addField = (field: string) => `add-field --app nursery --module plant --field ${field} --type Int`.split(" ");

/** Kills its process just before the second of the user's files would be put in place. */
const KILLER = `const fs = require("node:fs");
const { renameSync } = fs;
let placed = 0;
fs.renameSync = (from, to) => {
  if (to.startsWith(process.cwd()) && !to.includes("/.akan/") && ++placed === 2) process.kill(process.pid, "SIGKILL");
  renameSync(from, to);
};`;

async function killedDuring(args: string[]) {
  const workspace = scratchWorkspace({ ".gitignore": ".akan\n", "AGENTS.md": "# Mine\n" });
  const killer = join(workspace.home, "killer.cjs");
  workspace.write(killer, KILLER);
  workspace.commit();
  expect((await workspace.run(args, { env: { NODE_OPTIONS: `--require "${killer}"` } })).code).toBeNull();
  const codes = async (line: string) =>
    (await workspace.json(line.split(" "))).diagnostics.map(({ code }: { code: string }) => code);
  // A dry run of clean also names empty folders.
  return { ...workspace, codes, changes: () => workspace.git("diff", "--name-only") + workspace.git("clean", "-nd") };
}

test.each([addField("height").join(" "), "create-module order", "repair generated", "agent install", "mcp-install"])(
  "after a kill between two files of `%s`, doctor says so until a writer has rolled it back",
  async (line) => {
    const { codes, changes } = await killedDuring(line.split(" "));
    expect(changes()).not.toBe("");
    expect(await codes("doctor")).toContain("change-interrupted");
    expect(await codes("repair dictionary")).toEqual(["change-recovered"]);
    expect(changes()).toBe("");
    expect(await codes("doctor")).not.toContain("change-interrupted");
  },
);

test("recovery leaves a file that was edited since the crash, and names it", async () => {
  const { json, read, write } = await killedDuring(addField("height"));
  const edited = `${read(CONSTANT)}// mine\n`;
  write(CONSTANT, edited);
  const { diagnostics } = await json(["repair", "imports", "--target", "garden"]);
  expect(diagnostics[1].message).toContain(`Edited since, and left alone: ${CONSTANT}.`);
  expect(read(CONSTANT)).toBe(edited);
});

test("eight processes that apply plans to one module at once all land, and a plan given twice lands once", async () => {
  const { json, read } = scratchWorkspace();
  const fields = ["a", "b", "c", "d", "e", "f", "g"];
  const plans = await Promise.all(
    fields.map((field) => json(["workflow", "plan", ...addField(field), "--surfaces", "template,unit"])),
  );
  const reports = await Promise.all([...plans, plans[0]].map(({ planPath }) => json(["workflow", "apply", planPath])));
  expect(reports.map(({ status, changedFiles }) => `${status} ${changedFiles.length}`).sort()).toEqual([
    "passed 0",
    ...fields.map(() => "passed 4"),
  ]);
  const found = (path: string, pattern: RegExp) => read(path).match(pattern)?.sort();
  expect(found(CONSTANT, /\b\w(?=: field\(Int\))/g)).toEqual(fields);
  expect(found(`${PLANT}/Plant.Template.tsx`, /(?<=plantForm\.)\w\b/g)).toEqual(fields);
  expect((await json(["doctor", "--strict"])).diagnostics).toEqual([]);
});
