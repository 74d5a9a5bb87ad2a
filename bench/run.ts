// npm run bench -- [workspace] [agent] [scale]
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { agentGoals } from "./agent-goals";
import { printGoals, workspaceGoals } from "./goals";
import { installPeers } from "./peers";
import { SCRATCH } from "./programs";
import { printScale } from "./scale";

const SECTIONS = {
  workspace: async () => printGoals(await workspaceGoals()),
  agent: async () => printGoals(await agentGoals()),
  scale: printScale,
};

if (!process.env.AKAN_BENCH_OFFLINE) {
  installPeers();
  // Codex calls home even with its update check off, so everything runs where only loopback exists.
  const args = ["--map-root-user", "--net", process.execPath, ...process.argv.slice(1)];
  const { status, error } = spawnSync("unshare", args, {
    stdio: "inherit",
    env: { ...process.env, AKAN_BENCH_OFFLINE: "1" },
  });
  if (error) console.error("The benchmark needs Linux, with unshare, ip and script.");
  process.exit(status ?? 1);
}
execFileSync("ip", ["link", "set", "lo", "up"]);
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS)) await SECTIONS[name]();
