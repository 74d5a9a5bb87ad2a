// Every interface on workspaces of real shape, at three sizes, and then ten times the libs and secrets.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { startModelServer } from "../test/support/model-server";
import { BASH, type Call, converse, keepAgent } from "./conversation";
import { AKAN, FLOOR, HOME, interleave, median, rounded, run, SCRATCH, serve, settle, WITH_PEAK } from "./programs";
import { printTable } from "./table";
import { addLibs, addSecrets, makeWorkspace } from "./workspaces";

const SIZES = (process.env.AKAN_BENCH_SIZES ?? "10,1000,10000").split(",").map(Number);
const ROUNDS = 3;
const PASSED = /"status": ?"passed"/;
const FINDING = /dictionary-label-missing/;
const TARGET = { app: "nursery", module: "item0" };
const FIELD = { ...TARGET, field: "height", type: "Int", label: { ko: "키" } };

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
  const time = async (name: string, args: string[], expected: RegExp) => {
    const { ms, peak, stdout } = await run({ args: [...WITH_PEAK, ...args], cwd }, expected);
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
  rmSync(`${HOME}/.cache/akan-kit/projects`, { recursive: true, force: true });
  await time("`doctor`, no cache", [AKAN, "doctor"], FINDING);
  await akan("doctor", FINDING);
  await akan("doctor --format sarif", FINDING);
  await json("doctor --since HEAD", /"diagnostics": \[\]/);
  await akan("graph", /item9/);
  await akan("api", /item9/i);
  await akan("usages item0.detail1", /Item0\.View\.tsx/);
  await akan("guideline show framework", /module/);
  for (const [name, input, expected] of READING_TOOLS)
    await akan(`mcp-call ${name}`, expected, "--mode", "apply", "--args", JSON.stringify(input));
  const { planPath } = await json(
    "workflow plan add-field",
    /height/,
    ...target,
    ..."--field height --type Int --label ko=키".split(" "),
  );
  const { runId } = await json("workflow apply", PASSED, planPath);
  await json("workflow validate", /"builtInStatus": "passed"/, runId);
  await json("workflow undo", PASSED, runId);
  await json("workflow plan rename-field", /renamed/, ...target, "--field", "detail1", "--to", "renamed");
  await json("create-module seed", PASSED, "--app", "nursery");
  await json("repair generated", PASSED);
  await time("`doctor`, with generated files", [AKAN, "doctor"], /Status: fresh/);
  await json("repair imports", PASSED, "--target", "nursery");
  await json("doctor --fix", /"diagnostics"/);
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
  const agent = keepAgent(model, { args: [AKAN], cwd });
  const turn = async (name: string, changed: number, ...calls: Call[]) =>
    record(`RPC: ${name}`, (await agent.prompt(calls, changed)).whole);
  await turn("start and first reply", 0);
  const path = "apps/nursery/lib/item2/item2.abstract.md";
  const write = (content: string): Call => ({ name: "write", args: { path, content }, expected: /item2/ });
  await turn("`read`", 0, { name: "read", args: { path }, expected: /item2 Abstract/ });
  await turn("the first `write`, and its check", 1, write("# Item\n"));
  await turn("a later `write`, and its check", 1, write("# Item 2\n"));
  await turn("`grep`", 0, { name: "grep", args: { pattern: "class Item9Input" }, expected: /item9\.constant/ });
  await turn("the first `bash`", 0, BASH);
  await turn("a later `bash`, changing nothing", 0, BASH);
  await turn("`bash`, and its check", 1, {
    name: "bash",
    args: { command: `echo More. | tee -a ${path}` },
    expected: /More/,
  });
  await agent.close();
  await model.close();
}

async function printByModules(): Promise<void> {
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
      await settle();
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

async function printByLibsAndSecrets(): Promise<void> {
  const model = await startModelServer();
  const grown = (add: typeof addLibs, count: number): string => {
    const cwd = makeWorkspace(`${SCRATCH}/${add.name}-${count}`, 0);
    add(cwd, count);
    return cwd;
  };
  let runs = 0;
  const doctor = (cwd: string) => async () => {
    const env = { XDG_CACHE_HOME: `${SCRATCH}/libs-cache-${runs++}` };
    return { ms: (await run({ args: [AKAN, "doctor", "--format", "json"], cwd, env }, /"diagnostics": \[\]/)).ms };
  };
  const grep: Call = { name: "grep", args: { pattern: "export" }, expected: /export/ };
  const agent = (cwd: string) => async () => {
    const launch = { args: [AKAN, "code", "Hello"], cwd, env: model.env("deepseek") };
    return { ms: (await converse(model, launch, Array(10).fill(grep))).whole };
  };
  const contenders = {
    libs: doctor(grown(addLibs, 40)),
    moreLibs: doctor(grown(addLibs, 400)),
    secrets: agent(grown(addSecrets, 1000)),
    moreSecrets: agent(grown(addSecrets, 10_000)),
  };
  await settle();
  const times = await interleave(ROUNDS, contenders);
  await model.close();
  printTable([
    ["`doctor`, no cache, 400 libs", times["moreLibs ms"], "ms", ["40 libs", times["libs ms"]]],
    [
      "`akan code`: ten searches, 10,000 secrets",
      times["moreSecrets ms"],
      "ms",
      ["1,000 secrets", times["secrets ms"]],
    ],
  ]);
}

export async function printGrowth(): Promise<void> {
  await printByLibsAndSecrets();
  await printByModules();
}
