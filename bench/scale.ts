// Every interface on workspaces of real shape, at three sizes.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { startModelServer } from "../test/support/model-server";
import { AKAN, FLOOR, median, rounded, run, SCRATCH, serve, WITH_PEAK } from "./programs";
import { makeWorkspace } from "./workspaces";

const SIZES = (process.env.AKAN_BENCH_SIZES ?? "10,1000,10000").split(",").map(Number);
const ROUNDS = 3;
const PASSED = /"status": ?"passed"/;
const FINDING = /dictionary-label-missing/;
const TARGET = { app: "nursery", module: "item0" };
const FIELD = { ...TARGET, field: "height", type: "Int" };

type Recorder = (name: string, ms: number, peak?: number) => void;

const READING_TOOLS: [string, object, RegExp][] = [
  ["get_workspace_summary", {}, /nursery/],
  ["list_apps", {}, /nursery/],
  ["list_modules", {}, /item0/],
  ["get_module_context", TARGET, /detail9/],
  ["inspect_akan_context", { request: { type: "fieldUsages", ...TARGET, field: "detail1" } }, /Item0\.View\.tsx/],
  ["doctor_workspace", {}, FINDING],
  ["get_guideline", { name: "framework" }, /module/],
  ["explain_command", { command: "doctor" }, /strict/],
  ["get_validation_contract", {}, /typecheck/],
  ["list_workflows", {}, /add-field/],
  ["explain_workflow", { workflow: "add-field" }, /inputs/],
];

async function timeCommands(cwd: string, record: Recorder): Promise<void> {
  const time = async (name: string, args: string[], expected: RegExp, env = {}) => {
    const { ms, peak, stdout } = await run({ args: [...WITH_PEAK, ...args], cwd, env }, expected);
    record(name, ms, peak);
    return stdout;
  };
  const akan = (line: string, expected: RegExp, ...more: string[]) =>
    time(`\`${line}\``, [AKAN, ...line.split(" "), ...more], expected);
  const json = async (line: string, expected: RegExp, ...more: string[]) =>
    JSON.parse(await akan(line, expected, ...more, "--format", "json"));
  const target = ["--app", "nursery", "--module", "item0"];
  await time("The floor", [FLOOR], /^\d+/);
  await akan("context", /item9/);
  await akan("context --module item0", /detail9/);
  await akan("doctor", FINDING);
  await time("`doctor`, with no code cache", [AKAN, "doctor"], FINDING, { HOME: "" });
  await akan("doctor --format sarif", FINDING);
  await json("doctor --since HEAD", /"diagnostics": \[\]/);
  await akan("guideline show framework", /module/);
  for (const [name, input, expected] of READING_TOOLS)
    await akan(`mcp-call ${name}`, expected, "--mode", "apply", "--args", JSON.stringify(input));
  const { planPath } = await json("workflow plan add-field", /height/, ...target, "--field", "height", "--type", "Int");
  const { runId } = await json("workflow apply", PASSED, planPath);
  await json("workflow validate", /"builtInStatus": "passed"/, runId);
  await json("workflow undo", PASSED, runId);
  await json("workflow plan rename-field", /renamed/, ...target, "--field", "detail1", "--to", "renamed");
  await json("create-module seed", PASSED, "--app", "nursery");
  await json("repair generated", PASSED);
  await time("`doctor`, with generated files", [AKAN, "doctor"], /Status: fresh/);
  await json("repair imports", PASSED, "--target", "nursery");
  await json("doctor --fix", /recipe-inline-duplicate/);
  await akan("agent install", /akan\.mdc/);
  await akan("mcp-install", /mcp\.json/);
  const script = `const { openWorkspace } = await import("${resolve("dist/lib/library.js")}"); console.log((await (await openWorkspace(".")).doctor()).diagnostics[0]);`;
  await time("Library: `doctor()`", ["--input-type=module", "--eval", script], /severity/);
}

async function timeServer(cwd: string, record: Recorder): Promise<void> {
  const server = serve({ args: [AKAN, "mcp", "--mode", "apply"], cwd });
  await server.initialize();
  await server.tool("doctor_workspace", {}, FINDING);
  const tool = async (name: string, input: object, expected: RegExp, detail = "") => {
    const { ms, output } = await server.tool(name, input, expected);
    record(`MCP: \`${name}\`${detail}`, ms);
    return output;
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, input, expected] of READING_TOOLS) await tool(name, input, expected);
    const { planPath } = JSON.parse(
      await tool("plan_workflow", { workflow: "add-field", inputs: { ...FIELD, field: `height${round}` } }, /height/),
    );
    const { runId } = JSON.parse(await tool("apply_workflow", { planPath }, PASSED));
    await tool("run_validation", { runIdOrPlan: runId }, /"builtInStatus":"passed"/);
    await tool(
      "plan_workflow",
      { workflow: "rename-field", inputs: { ...TARGET, field: "detail1", to: "renamed" } },
      /renamed/,
      ", a rename",
    );
    await tool("repair_module_shape", TARGET, PASSED);
    await tool("repair_generated", { app: "nursery" }, PASSED);
    await tool("repair_imports", { target: "nursery" }, PASSED);
  }
  await server.close();
}

async function timeAgent(cwd: string, record: Recorder): Promise<void> {
  const model = await startModelServer();
  const host = serve({ args: [AKAN, "code", "--rpc"], cwd, env: model.env("deepseek") });
  const turn = async (name: string, changed: number, ...calls: object[]) => {
    model.script(...calls.map((call) => ({ calls: [call] })), "Done.");
    const before = performance.now();
    host.send({ id: name, command: { type: "prompt", message: "Go." } });
    const { event } = await host.until((frame) => frame.event?.type === "idle");
    record(`RPC: ${name}`, performance.now() - before);
    assert.deepEqual([event.run.stopReason, event.run.changedFiles.length], ["done", changed]);
  };
  await turn("start and first reply", 0);
  const path = "apps/nursery/lib/item2/item2.abstract.md";
  await turn("the first `write`, and its check", 1, { name: "write", args: { path, content: "# Item\n" } });
  await turn("a later `write`, and its check", 1, { name: "write", args: { path, content: "# Item 2\n" } });
  await turn("`grep`", 0, { name: "grep", args: { pattern: "class Item9Input" } });
  await turn("`bash`, changing nothing", 0, { name: "bash", args: { command: "true" } });
  await turn("`bash`, and its check", 1, { name: "bash", args: { command: `echo More. >> ${path}` } });
  await host.close();
  await model.close();
}

export async function printScale(): Promise<void> {
  const rows = new Map<string, { ms: number[]; peak?: number }[]>();
  for (const [column, size] of SIZES.entries()) {
    const cwd = makeWorkspace(`${SCRATCH}/real`, size, true);
    const record: Recorder = (name, ms, peak) => {
      const cells = rows.get(name) ?? [];
      cells[column] = { ms: [...(cells[column]?.ms ?? []), ms], peak };
      rows.set(name, cells);
    };
    const repeated = (time: typeof timeCommands) => Array(size > 1000 ? 1 : ROUNDS).fill(time);
    for (const time of [...repeated(timeCommands), timeServer, ...repeated(timeAgent)]) {
      await setTimeout(2100);
      // Reads every file once, so that no row pays for the disk.
      execFileSync("git", ["grep", "--count", "-e", "export"], { cwd, stdio: "ignore" });
      await time(cwd, record);
      execFileSync("sh", ["-c", "git checkout --quiet . && git clean -qfdx -e node_modules"], { cwd });
    }
    rmSync(cwd, { recursive: true });
  }
  console.log(
    `\n| Modules: | ${SIZES.map(rounded).join(" | ")} | Growth | Peak MiB | Growth |\n|---|${"--:|".repeat(SIZES.length + 3)}`,
  );
  for (const [name, cells] of rows) {
    const [times, peaks] = [cells.map(({ ms }) => median(ms)), cells.map(({ peak }) => peak)];
    const growth = (values: number[]): string => {
      const factor = values.at(-1) / values.at(-2);
      return factor > 12 ? `**${factor.toFixed(1)}**` : factor.toFixed(1);
    };
    const memory = peaks[0] ? [rounded(peaks.at(-1)), growth(peaks)] : ["", ""];
    console.log(`| ${[name, ...times.map(rounded), growth(times), ...memory].join(" | ")} |`);
  }
}
