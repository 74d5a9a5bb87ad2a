// Tries a change on an in-memory copy of a workspace, and leaves the disk alone.
// Usage: node examples/library/try-in-memory.mjs examples/nursery
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { openWorkspace } from "akan-kit";
import { memfs } from "memfs";

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => join(entry.parentPath, entry.name))
  .map((path) => [relative(folder, path), readFileSync(path)]);
const { fs } = memfs(Object.fromEntries(files), "/copy");

const workspace = await openWorkspace("/copy", { fs });
const hasHeight = () => fs.readFileSync("/copy/apps/nursery/lib/plant/plant.constant.ts", "utf8").includes("height:");

const plan = await workspace.plan("add-field", { app: "nursery", module: "plant", field: "height", type: "Int" });
console.log(plan.diff);

const { runId } = await workspace.apply(plan.planPath);
console.log("After apply, the field exists:", hasHeight());
console.log("Doctor:", (await workspace.doctor({ strict: true })).status);

await workspace.undo(runId);
console.log("After undo, the field exists:", hasHeight());
