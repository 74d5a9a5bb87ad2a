// Run by scripts/check-install.mjs, which has a Bun at hand and names it in BUN.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { call, scriptedModel } from "../support/memory-agent";
import { TEST_KEY } from "../support/model-server";
import { SHELL_FLAGS } from "../support/sandbox";
import { scratchAgent } from "../support/scratch-agent";
import { BIN } from "../support/scratch-workspace";

test.each([".env", ".env.local"])("what Bun loads from %s stays the workspace's", async (file) => {
  const other = await scriptedModel();
  const key = `DEEPSEEK_API_KEY=${TEST_KEY}\n`;
  const loaded = `${key}WORD=sunflower\nBUILT=$WORD-seed\nDEEPSEEK_BASE_URL=${other.url}/deepseek\nHTTP_PROXY=${other.url}\n`;
  const workspace = await scratchAgent(
    [call("bash", { command: "printenv" }), call("grep", { pattern: "PlantStage" }), "Done."],
    { keyed: [], files: { ".env": key, [file]: loaded } },
  );
  const { DEEPSEEK_BASE_URL: baseUrl, ...endpoints } = workspace.modelEnv;
  workspace.write(`${workspace.home}/.akan/code/models.json`, JSON.stringify({ providers: { deepseek: { baseUrl } } }));
  const env = { ...workspace.env, ...endpoints };
  await promisify(execFile)(process.env.BUN, [BIN, "code", ...SHELL_FLAGS, "Hello"], { cwd: workspace.root, env });
  const [, printed, found] = workspace.model.requests.map(({ last }) => last);
  expect(printed).toContain("HOME=");
  expect(printed).not.toMatch(/sunflower|DEEPSEEK|PROXY/);
  expect([found.includes("plant.constant.ts"), other.requests]).toEqual([true, []]);
});

test("many commands run in a row, git among them", async () => {
  const steps = Array.from({ length: 12 }, (_, at) => call("bash", { command: `echo ${at} | git stripspace` }));
  const { root, env, modelEnv, model } = await scratchAgent([...steps, "Done."]);
  await promisify(execFile)(process.env.BUN, [BIN, "code", ...SHELL_FLAGS, "Hello"], {
    cwd: root,
    env: { ...env, ...modelEnv },
  });
  expect(model.requests.slice(1).map(({ last }) => last)).toEqual(steps.map((_, at) => String(at)));
});
