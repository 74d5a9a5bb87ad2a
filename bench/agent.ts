// The agent on the example workspace, beside codex and pi.
import { rmSync } from "node:fs";
import { startModelServer } from "../test/support/model-server";
import { BASH, type Call, CODEX_BASH, converse, REPLY } from "./conversation";
import { timeScreen } from "./first-paint";
import { CODEX, configurePeers, PI, PI_ENV } from "./peers";
import { AKAN, interleave, type Launch, median, run, SCRATCH, serve, WITH_PEAK } from "./programs";
import type { Row } from "./table";
import { makeWorkspace } from "./workspaces";

const ROUNDS = 11;
const READ: Call = { name: "read", args: { path: "apps/nursery/lib/plant/plant.constant.ts" }, expected: /PlantStage/ };

const repeated = (call: Call, times: number): Call[] => Array(times).fill(call);

export async function agentRows(): Promise<Row[]> {
  const cwd = makeWorkspace(`${SCRATCH}/example`, 0);
  const model = await startModelServer();
  configurePeers(model.url, cwd);
  const env = model.env("deepseek");
  const akan = { args: [AKAN, "code", "Hello"], cwd, env };
  const codex = { args: [CODEX, "exec", "Hello"], cwd };
  const pi = { args: [PI, "-p", "Hello"], cwd, env: PI_ENV };

  const oneReply = (launch: Launch) => async () => {
    const { first, whole } = await converse(model, launch);
    return { first, whole };
  };
  const meanStep = (launch: Launch, calls: Call[]) => async () => ({
    step: (await converse(model, launch, calls)).steps.reduce((sum, ms) => sum + ms) / calls.length,
  });

  const reply = await interleave(ROUNDS, { akan: oneReply(akan), codex: oneReply(codex), pi: oneReply(pi) });
  const reading = await interleave(ROUNDS, {
    akan: meanStep(akan, repeated(READ, 50)),
    pi: meanStep(pi, repeated(READ, 50)),
  });
  const shell = await interleave(5, {
    akan: meanStep(akan, repeated(BASH, 20)),
    codex: meanStep(codex, repeated(CODEX_BASH, 20)),
  });
  const paint = await interleave(ROUNDS, {
    akan: () => timeScreen({ args: [AKAN, "code"], cwd, env }, { editor: "›", ready: "% context" }),
    node: () => timeScreen({ args: ["-e", "process.stdout.write(`›`); setTimeout(Date, 5000)"], cwd }, { editor: "›" }),
    codex: () => timeScreen({ args: [CODEX, "--no-daemon"], cwd }, { editor: "›", ready: "mock-1" }),
  });
  const { keystrokeMs } = JSON.parse(
    (await run({ args: ["bench/keystroke.mjs"], cwd: ".", env: { PATH: process.env.PATH } }, /keystrokeMs/)).stdout,
  );
  const weighed = { ...akan, args: [...WITH_PEAK, ...akan.args] };
  const memory = await interleave(3, {
    reply: async () => ({ peak: (await converse(model, weighed)).peak }),
    reads: async () => ({ peak: (await converse(model, weighed, repeated(READ, 50))).peak }),
  });

  const long = await converse(model, { ...akan, args: [...akan.args, "--json"] }, repeated(READ, 2000));
  const { sessionId } = JSON.parse(long.stdout.slice(0, long.stdout.indexOf("\n"))).info;
  const resumed = await interleave(5, {
    async akan() {
      const host = serve({ args: [AKAN, "code", "--rpc", "--resume", sessionId], cwd, env });
      await host.until(({ event }) => event?.text === REPLY);
      const ms = host.elapsed();
      await host.close();
      return { ms };
    },
  });
  for (const guide of ["AGENTS.md", "CLAUDE.md"]) rmSync(`${cwd}/${guide}`);
  const { bytes } = await converse(model, akan);
  await model.close();
  const stepAt = (at: number): number => median(long.steps.slice(at - 50, at));
  const rows: Row[] = [
    ["spawn to first request", reply["akan first"], "ms", ["codex", reply["codex first"]]],
    ["a one-reply run", reply["akan whole"], "ms", ["codex", reply["codex whole"]]],
    ["a one-reply run", reply["akan whole"], "ms", ["pi", reply["pi whole"]]],
    ["a `read` step, over 50", reading["akan step"], "ms", ["pi", reading["pi step"]]],
    ["a `bash` step, over 20", shell["akan step"], "ms", ["codex", shell["codex step"]]],
    ["first paint, the empty editor", paint["akan editor"], "ms", ["codex", paint["codex editor"]]],
    [
      "first paint, the empty editor",
      paint["akan editor"],
      "ms",
      ["Node printing one character", paint["node editor"]],
    ],
    ["first paint that names the model", paint["akan ready"], "ms", ["codex", paint["codex ready"]]],
    ["a keystroke, 2,000 messages", keystrokeMs, "ms"],
    ["peak memory, one reply", memory["reply peak"], "MiB"],
    ["peak memory, 50 steps", memory["reads peak"], "MiB"],
    ["first request without a guide", bytes / 1000, "KB"],
    ["resuming 2,000 steps", resumed["akan ms"], "ms"],
    ["step 2,000", stepAt(2000), "ms", ["step 200", stepAt(200)]],
  ];
  return rows.map(([measure, ...figures]) => [`\`akan code\`: ${measure}`, ...figures]);
}
