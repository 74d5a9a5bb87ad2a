import assert from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { FILESYSTEM_SERVER } from "./peers";
import { AKAN, FLOOR, interleave, rounded, run, SCRATCH, serve } from "./programs";
import { makeWorkspace } from "./workspaces";

/** The limit is a figure, or a share of what a peer took. */
export type Goal = [
  measure: string,
  ours: number,
  unit: string,
  limit: number | [peer: string, theirs: number, share?: number],
];

const ROUNDS = 15;

export function printGoals(goals: Goal[]): void {
  console.log("\n| Measure | akan-kit | Against | Ratio | Goal | |\n|---|--:|--:|--:|--:|---|");
  for (const [measure, ours, unit, limit] of goals) {
    const [peer, theirs, share] = typeof limit === "number" ? ["", limit, 1] : limit;
    const against = peer ? [`${peer}, ${rounded(theirs)} ${unit}`, (ours / theirs).toFixed(2)] : ["", ""];
    const goal = share
      ? [peer ? share.toFixed(2) : `${theirs} ${unit}`, ours <= theirs * share ? "met" : "**missed**"]
      : ["", ""];
    console.log(`| ${[measure, `${rounded(ours)} ${unit}`, ...against, ...goal].join(" | ")} |`);
  }
}

export async function workspaceGoals(): Promise<Goal[]> {
  const cwd = makeWorkspace(`${SCRATCH}/thousand`, 1000);
  // A running server reads a file again until it is older than a tick of the coarsest file clock.
  await setTimeout(2100);
  const start = (args: string[]) => async () => {
    const server = serve({ args, cwd });
    await server.initialize();
    const initialize = server.elapsed();
    assert((await server.request("tools/list")).tools.length > 10);
    const list = server.elapsed();
    await server.close();
    return { initialize, list };
  };
  const mcp = await interleave(ROUNDS, {
    akan: start([AKAN, "mcp", "--mode", "apply"]),
    peer: start([FILESYSTEM_SERVER, cwd]),
  });

  const command = (args: string[], expected: RegExp) => async () => ({ ms: (await run({ args, cwd }, expected)).ms });
  const server = serve({ args: [AKAN, "mcp", "--mode", "apply"], cwd });
  await server.initialize();
  let round = 0;
  const times = await interleave(ROUNDS, {
    floor: command([FLOOR], /^1004\n/),
    parsing: command([FLOOR, "--parse"], /^1004\n/),
    context: command([AKAN, "context", "--format", "json"], /item999/),
    doctor: command([AKAN, "doctor", "--strict", "--format", "json"], /"diagnostics": \[\]/),
    async server() {
      const module = `item${++round}`;
      const inputs = { app: "nursery", module, field: "height", type: "Int" };
      const plan = await server.tool("plan_workflow", { workflow: "add-field", inputs }, /height: field\(Int/);
      const apply = await server.tool(
        "apply_workflow",
        { planPath: JSON.parse(plan.output).planPath },
        /"status":"passed"/,
      );
      const path = `${cwd}/apps/nursery/lib/${module}/${module}.constant.ts`;
      const text = readFileSync(path, "utf8");
      writeFileSync(path, text.replace("height:", "width:"));
      const doctor = await server.tool("doctor_workspace", {}, /dictionary-label-missing/);
      writeFileSync(path, text);
      const renaming = { app: "nursery", module, field: "detail1", to: "renamed" };
      const rename = await server.tool(
        "plan_workflow",
        { workflow: "rename-field", inputs: renaming },
        /renamed: field/,
      );
      const seed = { app: "nursery", module: "seed" };
      const create = await server.tool("plan_workflow", { workflow: "create-module", inputs: seed }, /SeedInput/);
      return { rename: rename.ms, create: create.ms, plan: plan.ms, apply: apply.ms, doctor: doctor.ms };
    },
  });
  await server.close();
  const floor = (share: number): Goal[3] => ["floor", times["floor ms"], share];
  return [
    [
      "`akan mcp`: spawn to `initialize`",
      mcp["akan initialize"],
      "ms",
      ["filesystem server", mcp["peer initialize"], 1 / 3],
    ],
    ["`akan mcp`: spawn to `tools/list`", mcp["akan list"], "ms", ["filesystem server", mcp["peer list"], 1 / 3]],
    ["`context`, 1,000 modules", times["context ms"], "ms", floor(2)],
    ["`doctor`, 1,000 modules, a new process", times["doctor ms"], "ms", floor(4)],
    [
      "`doctor`, 1,000 modules, a new process",
      times["doctor ms"],
      "ms",
      ["floor that also parses", times["parsing ms"]],
    ],
    ["`doctor_workspace` after one edit, 1,000 modules", times["server doctor"], "ms", floor(1)],
    ["Plan `add-field` in a server, 1,000 modules", times["server plan"], "ms", 50],
    ["Apply it", times["server apply"], "ms", 50],
    ["Plan `rename-field`", times["server rename"], "ms", 50],
    ["Plan `create-module`", times["server create"], "ms", 50],
  ];
}
