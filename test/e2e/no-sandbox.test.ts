import { existsSync } from "node:fs";
import { call } from "../support/memory-agent";
import { pathWithoutBubblewrap } from "../support/sandbox";
import { scratchAgent } from "../support/scratch-agent";
import { scratchFolder } from "../support/scratch-workspace";

const PATH = pathWithoutBubblewrap();
const shell = (command: string) => call("bash", { command });
const agentWithout = (steps, path = PATH) =>
  scratchAgent(steps, { env: { PATH: path }, flags: [], otherwise: "Done." });

describe("where no sandbox starts", () => {
  test("harmless commands run, and with nobody to ask the rest are refused with the remedies", async () => {
    const commands = ["cat package.json | head -1", "touch made", "cat ~/.aws/credentials", "cat /etc/passwd"];
    const { code, model, root } = await agentWithout(commands.map(shell));
    await code("Go");
    const refusal = expect.stringMatching(/install bubblewrap, or pass --no-sandbox/);
    expect(model.requests.slice(1).map(({ last }) => last)).toEqual(["{", refusal, refusal, refusal]);
    expect(existsSync(`${root}/made`)).toBe(false);
  });

  test.each([[["--profile", "pod"]], [["--no-sandbox"]]])("%j runs any command unasked", async (args) => {
    const { code, read } = await agentWithout([shell("echo .env >> .gitignore")]);
    await code(...args, "Go");
    expect(read(".gitignore")).toMatch(/\n\.env\n$/);
  });

  test.each([
    ["fails", 'echo "No permissions to create a new namespace" >&2; exit 1', "No permissions to create"],
    ["confines nothing", 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"', "did not confine"],
  ])("a bubblewrap that %s is not trusted", async (_, script, reason) => {
    const folder = scratchFolder();
    const { code, model, write } = await agentWithout([shell("touch made")], `${folder}:${PATH}`);
    write(`${folder}/bwrap`, `#!/bin/sh\n${script}\n`, 0o755);
    await code("Go");
    expect(model.requests[1].last).toContain(reason);
  });

  test("always over RPC holds for this workspace's later runs, but not for git clean -x", async () => {
    const steps = [
      shell("echo 1 >> log"),
      shell("echo 2 >> log"),
      "Done.",
      shell("echo 3 >> log"),
      shell("git clean -fdx"),
    ];
    const { rpc, code, read, model } = await agentWithout(steps);
    const host = rpc();
    await host.send({ type: "prompt", message: "Go." });
    for (const always of [false, true]) {
      const { request } = await host.next("approval");
      expect(request).toMatchObject({ offersAlways: true, summary: expect.stringContaining(">> log") });
      await host.send({ type: "approve", approvalId: request.approvalId, approved: true, always });
    }
    await host.next("idle");
    await code("Go");
    expect([read("log"), model.requests[5].last]).toEqual(["1\n2\n3\n", expect.stringContaining("needs an approval")]);
  });

  test("always answers a resumed run", async () => {
    const { code, read, sessions } = await agentWithout([shell("echo 1 >> log"), shell("echo 2 >> log")]);
    expect((await code("--profile", "web", "Go")).code).toBe(3);
    expect((await code("--resume", sessions()[0].id, "항상")).code).toBe(0);
    expect(read("log")).toBe("1\n2\n");
  });
});
