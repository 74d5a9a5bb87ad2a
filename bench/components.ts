// 1,000 modules with components, beside the linters.
import assert from "node:assert";
import { readFileSync, writeFileSync } from "node:fs";
import { startModelServer } from "../test/support/model-server";
import { BASH, keepAgent } from "./conversation";
import { BIOME, OXLINT } from "./peers";
import { AKAN, interleave, median, run, SCRATCH, serve, settle } from "./programs";
import type { Row } from "./table";
import { makeWorkspace } from "./workspaces";

const ROUNDS = 9;

function assertOnlyPlanted(report: string): void {
  const found = JSON.parse(report).diagnostics.map(({ code, path }) => `${code} ${path}`);
  assert.deepEqual(found.slice(0, 10), ["dictionary-label-missing apps/nursery/lib/item1/item1.dictionary.ts"]);
}

export async function componentRows(): Promise<Row[]> {
  const cwd = makeWorkspace(`${SCRATCH}/components`, 1000, true);
  await settle();
  let edits = 1;
  /** Makes a field optional, in another module each time. */
  function edit(): void {
    const module = `item${++edits}`;
    const path = `${cwd}/apps/nursery/lib/${module}/${module}.constant.ts`;
    writeFileSync(path, readFileSync(path, "utf8").replace("detail0: field(String)", "$&.optional()"));
  }
  const command = (args: string[], expected: RegExp) => async () => ({ ms: (await run({ args, cwd }, expected)).ms });
  async function doctor(env = {}) {
    const { ms, stdout } = await run({ args: [AKAN, "doctor", "--strict", "--format", "json"], cwd, env }, /^\{/);
    assertOnlyPlanted(stdout);
    return { ms };
  }

  const server = serve({ args: [AKAN, "mcp"], cwd });
  await server.initialize();
  const model = await startModelServer();
  const agent = keepAgent(model, { args: [AKAN], cwd });
  const times = await interleave(ROUNDS, {
    biome: command([BIOME, "lint", "--colors=off"], /Checked \d{5} files/),
    cold: () => doctor({ XDG_CACHE_HOME: `${SCRATCH}/empty-cache-${edits}` }),
    oxlint: command([OXLINT, "--format", "default"], /on \d{5} files/),
    // One edit a round, so that each of the five below meets one that it has not seen.
    doctor() {
      edit();
      return doctor();
    },
    async server() {
      const { ms, output } = await server.tool("doctor_workspace", { strict: true }, /^\{/);
      assertOnlyPlanted(output);
      return { ms };
    },
    graph: command([AKAN, "graph"], /item999/),
    api: command([AKAN, "api"], /item999/i),
    usages: command([AKAN, "usages", "item7.detail1"], /Item7\.View\.tsx/),
    bash: async () => ({ ms: median((await agent.prompt([BASH, BASH, BASH], 0)).steps) }),
  });
  await Promise.all([server.close(), agent.close()]);
  await model.close();
  const oxlint: Row[3] = ["`oxlint`", times["oxlint ms"]];
  return [
    ["`doctor`, no cache", times["cold ms"], "ms", ["`biome lint`", times["biome ms"]]],
    ["`doctor`, after one edit", times["doctor ms"], "ms", oxlint],
    ["The same in a running server", times["server ms"], "ms", oxlint],
    ["`graph`, after one edit", times["graph ms"], "ms", oxlint],
    ["`api`, after one edit", times["api ms"], "ms", oxlint],
    ["`usages`, after one edit", times["usages ms"], "ms", oxlint],
    ["`akan code`: a `bash` step, 1,000 modules", times["bash ms"], "ms", oxlint],
  ];
}
