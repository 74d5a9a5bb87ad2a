import { readFileSync, renameSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BIN, scratchFolder, scratchWorkspace } from "../support/scratch-workspace";

const COMMON = "apps/nursery/common";
/** Each gives the cache some ten rows, so that a server looks at files on a second thread too. */
const FOLDERS = 1200;

/** The product goes on without a thread that fails, so only this shows that the threads ran. */
const THREAD_LOG = `
const note = (event) => require("node:fs").appendFileSync(__dirname + "/threads.log", event + "\\n");
process.on("worker", (worker) => {
  for (const event of ["online", "message", "error"]) worker.on(event, () => note(event));
});`;

test("with both threads at work, a command and a running server find what a run without a cache finds", async () => {
  const files = Array.from({ length: FOLDERS }, (_, at) =>
    ["a", "b", "c"].map((name) => [
      `${COMMON}/part${at}/${name}.ts`,
      `import "../part${Math.max(at - 1, 0)}/${name}";\n`,
    ]),
  );
  const ws = scratchWorkspace(Object.fromEntries(files.flat()));
  const preload = join(ws.home, "threads.cjs");
  ws.write(preload, THREAD_LOG);
  // The cache trusts the times of a file only after two seconds.
  await setTimeout(2100);

  const client = new Client({ name: "test", version: "1" });
  const args = ["--require", preload, BIN, "mcp"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: ws.root, env: ws.env }));
  const places = ({ diagnostics }) => diagnostics.map(({ path }) => path.slice(COMMON.length + 1));
  const ofServer = async () => {
    const { content } = await client.callTool({ name: "doctor_workspace", arguments: {} });
    return JSON.parse(content[0].text);
  };
  try {
    expect(places(await ofServer())).toEqual([]);
    // The threads begin at opposite ends. The last edit keeps the file's size.
    rmSync(join(ws.root, COMMON, "part1/a.ts"));
    renameSync(join(ws.root, COMMON, "part600"), join(ws.root, COMMON, "화분"));
    ws.write(`${COMMON}/part999/c.ts`, 'import "../part998/x";\n');
    const fresh = await ws.json(["doctor"], { env: { XDG_CACHE_HOME: scratchFolder() } });
    expect(places(fresh)).toEqual(["part2/a.ts", "part601/a.ts", "part601/b.ts", "part601/c.ts", "part999/c.ts"]);
    expect((await ofServer()).diagnostics).toEqual(fresh.diagnostics);
    expect((await ws.json(["doctor"])).diagnostics).toEqual(fresh.diagnostics);

    ws.write(`${COMMON}/part1/a.ts`, "export {};\n");
    renameSync(join(ws.root, COMMON, "화분"), join(ws.root, COMMON, "part600"));
    expect(places(await ofServer())).toEqual(["part999/c.ts"]);
    // Two processes write the cache at once, and a third reads what is left.
    for (const name of ["a", "b", "c"])
      for (let at = 100; at < 150; at++) ws.write(`${COMMON}/part${at}/${name}.ts`, "export {};\n");
    const together = await Promise.all([ws.json(["doctor"]), ws.json(["doctor"])]);
    for (const report of [...together, await ws.json(["doctor"])]) expect(places(report)).toEqual(["part999/c.ts"]);
  } finally {
    await client.close();
  }
  if (availableParallelism() < 2) return;
  const events = readFileSync(join(ws.home, "threads.log"), "utf8").trim().split("\n");
  expect(events.sort()).toEqual(["message", "online", "online"]);
});
