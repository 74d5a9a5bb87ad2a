import assert from "node:assert";
import { rmSync } from "node:fs";
import { startModelServer } from "../test/support/model-server";
import { timeScreen } from "./first-paint";
import type { Goal } from "./goals";
import { CODEX, configurePeers, PI, PI_ENV } from "./peers";
import { AKAN, interleave, type Launch, median, run, SCRATCH, serve, WITH_PEAK } from "./programs";
import { makeWorkspace } from "./workspaces";

const ROUNDS = 11;
const REPLY = "Finished.";
const READ = { calls: [{ name: "read", args: { path: "apps/nursery/lib/plant/plant.constant.ts" } }] };

export async function agentGoals(): Promise<Goal[]> {
  const cwd = makeWorkspace(`${SCRATCH}/example`, 0);
  const model = await startModelServer();
  configurePeers(model.url, cwd);
  const env = model.env("deepseek");
  const akan = { args: [AKAN, "code", "Hello"], cwd, env };
  const codex = { args: [CODEX, "exec", "Hello"], cwd };
  const pi = { args: [PI, "-p", "Hello"], cwd, env: PI_ENV };

  /** A step lasts from the server's answer to the arrival of the next request. */
  async function converse(launch: Launch, reads: number) {
    const arrived: number[] = [];
    const answered: number[] = [];
    let bytes = 0;
    const step = ({ receivedAt, last, raw }) => {
      assert(arrived.length === 0 || last.includes("PlantStage"), "The file was not read.");
      bytes ||= Buffer.byteLength(raw);
      model.requests.length = 0;
      arrived.push(receivedAt);
      return answered.push(performance.now()) > reads ? REPLY : READ;
    };
    model.script(...Array(reads + 1).fill(step));
    const { ms, startedAt, peak, stdout } = await run(launch, /Finished\./);
    const steps = arrived.slice(1).map((at, index) => at - answered[index]);
    return { first: arrived[0] - startedAt, whole: ms, steps, bytes, peak, stdout };
  }
  const oneReply = (launch: Launch) => async () => {
    const { first, whole } = await converse(launch, 0);
    return { first, whole };
  };
  const fiftyReads = (launch: Launch) => async () => ({
    step: (await converse(launch, 50)).steps.reduce((sum, ms) => sum + ms) / 50,
  });

  const reply = await interleave(ROUNDS, { akan: oneReply(akan), codex: oneReply(codex), pi: oneReply(pi) });
  const reading = await interleave(ROUNDS, { akan: fiftyReads(akan), pi: fiftyReads(pi) });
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
    reply: async () => ({ peak: (await converse(weighed, 0)).peak }),
    reads: async () => ({ peak: (await converse(weighed, 50)).peak }),
  });

  const long = await converse({ ...akan, args: [...akan.args, "--json"] }, 2000);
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
  const { bytes } = await converse(akan, 0);
  await model.close();
  const stepAt = (at: number): number => median(long.steps.slice(at - 50, at));
  return [
    ["`akan code`: spawn to first request", reply["akan first"], "ms", ["codex", reply["codex first"], 1 / 2]],
    ["`akan code`: a one-reply run", reply["akan whole"], "ms", ["codex", reply["codex whole"], 1 / 2]],
    ["`akan code`: a one-reply run", reply["akan whole"], "ms", ["pi", reply["pi whole"], 1 / 2]],
    ["`akan code`: one `read` step, over 50", reading["akan step"], "ms", ["pi", reading["pi step"], 3 / 4]],
    ["`akan code`: first paint, the empty editor", paint["akan editor"], "ms", ["codex", paint["codex editor"], 1 / 3]],
    [
      "`akan code`: first paint, the empty editor",
      paint["akan editor"],
      "ms",
      ["Node printing one character", paint["node editor"]],
    ],
    [
      "`akan code`: first paint that names the model",
      paint["akan ready"],
      "ms",
      ["codex", paint["codex ready"], 1 / 3],
    ],
    ["`akan code`: a keystroke, 2,000 messages", keystrokeMs, "ms", 16],
    ["`akan code`: peak memory, one reply", memory["reply peak"], "MiB", 70],
    ["`akan code`: peak memory, 50 steps", memory["reads peak"], "MiB", 70],
    ["`akan code`: first request without a guide", bytes / 1000, "KB", 15],
    ["`akan code`: resuming 2,000 steps", resumed["akan ms"], "ms", 500],
    ["`akan code`: step 2,000", stepAt(2000), "ms", ["step 200", stepAt(200), 10]],
  ];
}
