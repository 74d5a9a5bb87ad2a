// 1,000 modules without components, beside the floor, and the start of the MCP server.
import assert from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { FILESYSTEM_SERVER } from "./peers";
import { AKAN, FLOOR, interleave, run, SCRATCH, serve, settle } from "./programs";
import type { Row } from "./table";
import { makeWorkspace } from "./workspaces";

const ROUNDS = 11;

export async function plainRows(): Promise<Row[]> {
  const cwd = makeWorkspace(`${SCRATCH}/plain`, 1000);
  await settle();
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
    context: command([AKAN, "context", "--format", "json"], /item999/),
    doctor: command([AKAN, "doctor", "--strict", "--format", "json"], /"diagnostics": \[\]/),
    async server() {
      const module = `item${++round}`;
      const inputs = { app: "nursery", module, field: "height", type: "Int", label: { ko: "키" } };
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
  const floor: Row[3] = ["floor", times["floor ms"]];
  return [
    ["`context`, no components", times["context ms"], "ms", floor],
    ["`doctor`, no components", times["doctor ms"], "ms", floor],
    ["The same in a running server", times["server doctor"], "ms", floor],
    ["Plan `add-field` in a server", times["server plan"], "ms"],
    ["Apply it", times["server apply"], "ms"],
    ["Plan `rename-field`", times["server rename"], "ms"],
    ["Plan `create-module`", times["server create"], "ms"],
    ["`akan mcp`: spawn to `initialize`", mcp["akan initialize"], "ms", ["filesystem server", mcp["peer initialize"]]],
    ["`akan mcp`: spawn to `tools/list`", mcp["akan list"], "ms", ["filesystem server", mcp["peer list"]]],
  ];
}
