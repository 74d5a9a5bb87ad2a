// npm run bench -- [components] [plain] [agent] [types] [lsp] [growth]
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { agentRows } from "./agent";
import { componentRows } from "./components";
import { printGrowth } from "./growth";
import { lspRows } from "./lsp";
import { installPeers } from "./peers";
import { plainRows } from "./plain";
import { SCRATCH } from "./programs";
import { printTable, type Row } from "./table";
import { typeRows } from "./types";

/** The sections of the one table. `growth` has tables of its own, and runs only when it is named. */
const SECTIONS: Record<string, () => Promise<Row[]>> = {
  components: componentRows,
  plain: plainRows,
  agent: agentRows,
  types: typeRows,
  lsp: lspRows,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const known = [...Object.keys(SECTIONS), "growth"];
if (!chosen.every((name) => known.includes(name))) {
  console.error(`The sections are ${known.join(", ")}.`);
  process.exit(2);
}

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
const rows: Row[] = [];
try {
  for (const name of chosen.filter((section) => section in SECTIONS)) {
    console.error(`Measuring ${name}…`);
    rows.push(...(await SECTIONS[name]()));
  }
} finally {
  if (rows.length > 0) printTable(rows);
}
if (chosen.includes("growth")) await printGrowth();
