import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { MASK } from "../../src/domain/secrets/redactor";
import { FRAMEWORK_BIN, INSTALLED } from "../support/fake-framework";
import { call } from "../support/memory-agent";
import { describeWithBubblewrap, markedSleep } from "../support/sandbox";
import { scratchAgent } from "../support/scratch-agent";
import { scratchFolder } from "../support/scratch-workspace";

const job = (command: string) => call("bash", { command, background: true });
const SERVER = `node -e 'require("http").createServer((_, reply) => reply.end("hello")).listen(0, "127.0.0.1", function () { require("fs").writeFileSync(".akan/port", String(this.address().port)) })'`;
const CLIENT = `until [ -s .akan/port ]; do sleep 0.05; done; node -e 'require("http").get({ host: "127.0.0.1", port: process.argv[1] }, (reply) => reply.pipe(process.stdout)).on("error", ({ code }) => console.log(code))' $(cat .akan/port)`;

function jobTests(flags: string[]) {
  async function start(steps, files = {}) {
    const workspace = await scratchAgent(steps, { flags, files, otherwise: "Done." });
    const results = () => workspace.model.requests.slice(1, steps.length + 1).map(({ last }) => last);
    return { ...workspace, host: workspace.rpc(), results };
  }

  test.each([
    ["as a job", job(SERVER), "[Job 1 is running]"],
    ["with &", call("bash", { command: `${SERVER} >/dev/null 2>&1 &` }), "[What it left running is job 1]"],
  ])("a server started %s answers later commands until it is stopped", async (_, server, said) => {
    const client = call("bash", { command: CLIENT });
    const { host, results } = await start([server, client, call("job", { id: 1, stop: true }), client]);
    await host.ask();
    expect(results()).toEqual([
      expect.stringContaining(said),
      "hello",
      "(no new output)\n[Job 1 was stopped]",
      "ECONNREFUSED",
    ]);
  });

  test("each read gives only new output, and never half a secret", async () => {
    const { host, results } = await start(
      [
        job(
          "printf 'one madeUp9f8e7d'; touch .akan/printed; until [ -e .akan/go ]; do sleep 0.05; done; echo 6c5b4a3210 two; exit 3",
        ),
        call("bash", { command: "until [ -e .akan/printed ]; do sleep 0.05; done" }),
        call("job", { id: 1 }),
        call("bash", { command: "touch .akan/go" }),
        call("job", { id: 1, wait: 60 }),
        call("job", { id: 7 }),
      ],
      { ".env": "PAYMENT_TOKEN=madeUp9f8e7d6c5b4a3210\n" },
    );
    await host.ask();
    const outputs = results();
    expect(
      outputs
        .slice(0, 5)
        .join()
        .match(/one|madeUp|a3210/g),
    ).toEqual(["one"]);
    expect(outputs[4]).toContain(`${MASK} two\n[Job 1 exited with 3]`);
    expect(outputs[5]).toMatch(/^There is no job 7\.\nJob 1 exited with 3/);
  });

  test("RPC lists jobs and stops one, with the framework's command that it runs", async () => {
    const sleep = markedSleep();
    const { host, write } = await start(
      [job("akan start nursery || node_modules/@akanjs/cli/index.js start")],
      INSTALLED,
    );
    write(FRAMEWORK_BIN, `#!/bin/sh\n${sleep.command}\n`, 0o755);
    await host.ask();
    await sleep.started();
    expect((await host.send({ type: "list_jobs" })).data.jobs).toMatchObject([{ id: 1, status: "running" }]);
    expect((await host.send({ type: "stop_job", jobId: 1 })).data.jobs).toMatchObject([{ status: "stopped" }]);
    await sleep.ended();
  });

  test("no command or job outlives kill -9 of the agent", async () => {
    const [inJob, left, running] = [markedSleep(), markedSleep(), markedSleep()];
    const { host } = await start([
      job(inJob.command),
      ...[`${left.command} &`, running.command].map((command) => call("bash", { command })),
    ]);
    await host.send({ type: "prompt", message: "Go." });
    await running.started();
    expect([inJob.isRunning(), left.isRunning()]).toEqual([true, true]);
    // An answer shows that the agent has got past starting the command, and has noted its process.
    await host.send({ type: "get_state" });
    host.child.kill("SIGKILL");
    for (const sleep of [inJob, left, running]) await sleep.ended();
  });
}

describeWithBubblewrap("jobs in the sandbox", () => jobTests([]));
describeWithBubblewrap("the sandbox's temporary folder", () => {
  test.each(["the end of the input", "SIGTERM", "SIGKILL"] as const)("is removed after %s", async (ending) => {
    const TMPDIR = scratchFolder();
    const writer = job("mkdir -p /tmp/a/b; chmod 555 /tmp/a; while :; do : > /tmp/$RANDOM; sleep 0.01; done");
    const host = (await scratchAgent([writer, "Done."], { env: { TMPDIR } })).rpc();
    await host.ask();
    expect(readdirSync(TMPDIR)).toEqual([expect.stringMatching(/^akan-sandbox-/)]);
    if (ending === "the end of the input") host.child.stdin.end();
    else host.child.kill(ending);
    // A test in which the folder stays times out.
    while (readdirSync(TMPDIR).length > 0) await setTimeout(20);
  });
});
describe("jobs without the sandbox", () => jobTests(["--no-sandbox"]));
