// Shows the product at work on a scratch copy of the example workspace.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const project = join(import.meta.dirname, "..");
const scratch = mkdtempSync(join(tmpdir(), "akan-demo-"));
const workspace = join(scratch, "nursery");
const plan = ".akan/workflows/plans/add-field-nursery-plant-height.json";
const field =
  "--app nursery --module plant --field height --type Int --default 10 --label ko=키 --surfaces template,view";

function show(title, command) {
  console.log(`\n━━ ${title}\n$ akan ${command.replace(/\{.*\}/, "'$&'")}\n`);
  const { status } = spawnSync(process.execPath, [join(project, "bin", "akan.cjs"), ...command.split(" ")], {
    cwd: workspace,
    stdio: "inherit",
  });
  if (status !== 0) throw new Error(`akan ${command} exited with ${status}.`);
}

try {
  cpSync(join(project, "examples", "nursery"), workspace, { recursive: true });
  show("Read one module", "context --module plant");
  show("Write the generated files that a clone lacks", "repair generated");
  show("Check the conventions", "doctor --strict");
  const template = join(workspace, "apps/nursery/lib/plant/Plant.Template.tsx");
  const sound = readFileSync(template, "utf8");
  writeFileSync(
    template,
    sound.replace('l("plant.price")', 'l("plant.prcie")').replace("setNameOnPlant", "setNameOfPlant"),
  );
  show("Misspell a label's key and a setter, and check again", "doctor");
  writeFileSync(template, sound);
  show("Plan a change, and see its diff", `workflow plan add-field ${field}`);
  show("Apply it", `workflow apply ${plan}`);
  show("Validate it, without the framework's CLI", `workflow validate ${plan} --built-in-only`);
  show(
    "Ask as an editor's agent would",
    'mcp-call inspect_akan_context --args {"request":{"type":"workspaceOverview"}}',
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
