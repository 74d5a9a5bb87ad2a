import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { jest } from "@jest/globals";
import { type Overrides, PLANT } from "../support/example";
import { FRAMEWORK_BIN, INSTALLED } from "../support/fake-framework";
import { scratchWorkspace } from "../support/scratch-workspace";

jest.setTimeout(60_000);

const CONSTANT = `${PLANT}/plant.constant.ts`;
const HEIGHT = "--app nursery --module plant --field height --type Int".split(" ");
const height = { app: "nursery", module: "plant", field: "height", type: "Int" };

/** Logs its arguments and prints noise. With HANG set, its sync records its process id and never ends. */
const FRAMEWORK = `#!/bin/sh
printf '[%s]' "$@" >> calls.log; echo >> calls.log
echo '{"noise": true'; echo noise >&2
[ -n "$HANG" ] && echo $$ > pid.tmp && mv pid.tmp hanging.pid && exec sleep 600
[ "$1" = typecheck ] && echo "${CONSTANT}(3,5): error TS2304: No name." && exit 2
exit 0
`;

function withFramework(overrides: Overrides = {}) {
  const workspace = scratchWorkspace({ ...INSTALLED, ...overrides });
  workspace.write(FRAMEWORK_BIN, FRAMEWORK, 0o755);
  return workspace;
}

async function until(condition: () => boolean): Promise<void> {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
}

type Workspace = ReturnType<typeof scratchWorkspace>;

/** A client that reads every line of the server's output as JSON-RPC. */
function connect({ start }: Workspace, mode = "apply", env: Record<string, string> = {}) {
  const server = start(["mcp", "--mode", mode], { env });
  const [lines, errors] = [[] as string[], [] as string[]];
  createInterface(server.stdout).on("line", (line) => line.trim() && lines.push(line));
  server.stderr.on("data", (text) => errors.push(String(text)));
  const messages = () => lines.map((line) => JSON.parse(line));
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let lastId = 0;
  const begin = (name: string, input: object): number => {
    send({ id: ++lastId, method: "tools/call", params: { name, arguments: input, _meta: { progressToken: lastId } } });
    return lastId;
  };
  const text = async (name: string, input: object): Promise<string> => {
    const id = begin(name, input);
    await until(() => messages().some((message) => message.id === id));
    return messages().find((message) => message.id === id).result.content[0].text;
  };
  const call = async (name: string, input: object) => JSON.parse(await text(name, input));
  const close = async () => {
    server.stdin.end();
    const [code] = await once(server, "close");
    return { code, stderr: errors.join("") };
  };
  return { messages, send, begin, text, call, close };
}

describe("the command line", () => {
  test("plans, applies, validates, reports and undoes", async () => {
    const { run, json, read, commit, git } = withFramework({ ".gitignore": (text) => `${text}calls.log\n` });
    commit();
    const planned = await run(["workflow", "plan", "add-field", ...HEIGHT], { env: { FORCE_COLOR: "1" } });
    expect(planned.stdout).toContain("\x1b[32m+  height: field(Int),");
    const { runId } = await json(["workflow", "apply", planned.stdout.trim().split(" ").at(-1) ?? ""]);
    expect(await run(["workflow", "validate", runId])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`${CONSTANT}\n  3:5 [error] TS2304: No name.`),
    });
    expect(read("calls.log")).toBe("[sync][nursery]\n[lint][nursery][--fix][false]\n[typecheck][nursery]\n");
    expect((await run(["workflow", "report", runId])).stdout).toContain("+  height: field(Int),");
    expect(await run(["workflow", "undo"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`${runId}  ${CONSTANT} and 1 more`),
    });
    expect((await run(["workflow", "undo", runId])).code).toBe(0);
    expect(git("status", "--porcelain")).toBe("");
  });

  test("takes inputs as one object, so that a workflow needs no flags of its own", async () => {
    const { json } = scratchWorkspace();
    const plan = await json(["workflow", "plan", "create-scalar", "-a", "nursery", "--inputs", '{"scalar":"tag"}']);
    expect(plan).toMatchObject({ status: "passed", inputs: { app: "nursery", scalar: "tag" } });
  });

  test("takes a path from a subfolder and a label with braces, and names a damaged report", async () => {
    const { run, read, write, root } = scratchWorkspace();
    const [path, cwd] = ["../.akan/workflows/mine.json", join(root, "apps")];
    await run(["workflow", "plan", "add-field", ...HEIGHT, "--label", "{cm} tall", "--out", path], { cwd });
    expect((await run(["workflow", "apply", path], { cwd })).code).toBe(0);
    expect(read(`${PLANT}/plant.dictionary.ts`)).toContain('height: t(["{cm} tall",');
    write(".akan/workflows/mine.json", '{ "schemaVersion": 1, "mode": "plan", "diagnostics": [null] }');
    expect(await run(["workflow", "report", path], { cwd })).toMatchObject({
      code: 1,
      stderr: ".akan/workflows/mine.json is not a whole plan or report.\nTo see what it holds, add --format json.\n",
    });
  });

  test("grows a feature with the one-step forms, and leaves the doctor only texts to translate", async () => {
    const { run, json, read } = scratchWorkspace();
    const order = "--app nursery --module order";
    for (const line of [
      "create-module order --guard Staff --read-guard Staff --label ko=주문",
      "create-scalar address nursery",
      "create-service billing nursery",
      "add-field -a nursery -m address -f floor -t Int -d -1 -s template",
      `add-field ${order} --field address --type Address --optional true --surfaces template,view`,
      `add-enum-field ${order} --field status --values placed,paid --default placed --into object`,
      `rename-field ${order} --field status --to stage`,
      `remove-field ${order} --field name`,
      `add-mutation ${order} --mutation pay --guard Staff`,
      `add-slice ${order} --slice unpaid --guard Staff`,
      "create-ui --app nursery --module supplier --surface zone",
      "create-view nursery:member",
      "repair imports --target nursery",
      "doctor --fix",
    ])
      expect([line, await run(line.split(" "))]).toMatchObject([line, { code: 0, stderr: "" }]);
    expect(read("apps/nursery/lib/order/order.constant.ts")).toContain(
      'stage: field(OrderStatus, { default: "placed" })',
    );
    const { diagnostics, generatedFilesFreshness } = await json(["doctor", "--strict"]);
    expect([...new Set(diagnostics.map(({ code }) => code))]).toEqual(["dictionary-text-untranslated"]);
    expect(generatedFilesFreshness.status).toBe("fresh");
  });
});

test("doctor --fix exits with 1 where it says that it failed", async () => {
  const { run } = scratchWorkspace({
    "apps/nursery/lib/plant/plant.store.ts": null,
    "apps/nursery/lib/plant/Plant.store.ts": "export {};\n",
  });
  expect(await run(["doctor", "--fix"])).toMatchObject({ code: 1, stdout: expect.stringContaining("--fix: failed") });
});

describe("the MCP server", () => {
  test("in plan mode writes a plan file and nothing else", async () => {
    const workspace = scratchWorkspace({ ".gitignore": null });
    workspace.commit();
    const client = connect(workspace, "plan");
    const { planPath } = await client.call("plan_workflow", { workflow: "add-field", inputs: height });
    expect(await client.text("apply_workflow", { planPath })).toContain("not available in plan mode");
    await client.close();
    expect(workspace.git("status", "--porcelain", "--ignored", "--untracked-files=all")).toBe(`?? ${planPath}\n`);
  });

  test.each([
    ["with", withFramework],
    ["without", scratchWorkspace],
  ])("plans, applies and validates a field on every surface in 8 KB, %s the framework", async (_, make) => {
    const client = connect(make());
    const inputs = { ...height, default: 0, label: { en: "Height", ko: "키" }, surfaces: ["template", "view", "unit"] };
    const plan = await client.call("plan_workflow", { workflow: "add-field", inputs });
    const applied = await client.call(plan.next.tool, plan.next.args);
    const validated = await client.call(applied.next.tool, applied.next.args);
    await client.close();
    expect(validated.builtInStatus).toBe("passed");
    expect(Buffer.byteLength(JSON.stringify([plan, applied, validated]))).toBeLessThanOrEqual(8192);
  });

  test("reports a validation's progress, and keeps its noise off the channel", async () => {
    const workspace = withFramework();
    const { runId } = await workspace.json(["add-field", ...HEIGHT, "--label", "ko=키"]);
    const client = connect(workspace);
    const report = await client.call("run_validation", { runIdOrPlan: runId });
    expect(await client.close()).toEqual({ code: 0, stderr: "" });
    expect(report.diagnostics).toMatchObject([{ path: CONSTANT, line: 3, message: "No name.", scope: "workflow" }]);
    expect([...new Set(client.messages().map(({ params, id }) => params?.message ?? id))]).toEqual([
      "akan sync nursery",
      "akan lint nursery --fix false",
      "the type check",
      "akan typecheck nursery",
      1,
    ]);
  });

  test.each(["cancels the call", "closes stdin"])("ends a long validation's child when the client %s", async (how) => {
    const workspace = withFramework();
    const { runId } = await workspace.json(["add-field", ...HEIGHT]);
    const client = connect(workspace, "apply", { HANG: "1" });
    const requestId = client.begin("run_validation", { runIdOrPlan: runId });
    await until(() => existsSync(join(workspace.root, "hanging.pid")));
    const childEnded = until(() => !isRunning(workspace.read("hanging.pid").trim()));
    if (how === "cancels the call") {
      client.send({ method: "notifications/cancelled", params: { requestId } });
      await childEnded;
      expect((await client.call("list_workflows", {})).workflows).toContainEqual(
        expect.objectContaining({ name: "undo" }),
      );
    }
    expect(await client.close()).toEqual({ code: 0, stderr: "" });
    await childEnded;
    expect(workspace.read("calls.log")).toBe("[sync][nursery]\n");
  });
});

/** A process that has ended may stay listed, where nothing collects orphans. */
function isRunning(pid: string): boolean {
  try {
    process.kill(Number(pid), 0);
    return !existsSync("/proc") || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}
