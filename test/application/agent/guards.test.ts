import { MASK } from "../../../src/domain/secrets/redactor";
import { agentWorkspace, call, memoryAgent } from "../../support/memory-agent";

const SECRET = "whsec_9f8e7d6c5b4a39281706";
const writeA = call("write", { path: "a.txt", content: "A" });

test("an event is masked even where nothing else has masked its text", async () => {
  const run = await memoryAgent([{ status: 400, message: `Bad value ${SECRET}` }, "Done."], {
    files: { ".env": `HOOK_SECRET=${SECRET}\n` },
  });
  run.agent.prompt("First.");
  run.agent.prompt(`Use ${SECRET}`);
  await run.agent.idle();
  expect(run.ofType("queue")[0].followUp).toEqual([`Use ${MASK}`]);
  expect(run.ofType("error")[0].message).toContain(`Bad value ${MASK}`);
  expect(JSON.stringify(run.events)).not.toContain(SECRET);
});

describe("a call that waits for approval", () => {
  test("stays with the original, so a fork cannot approve it too", async () => {
    const run = await memoryAgent([writeA, "Done."], { profile: "web" });
    await run.ask();
    const original = run.id();
    const { approvalId } = run.ofType("approval")[0].request;
    await run.agent.fork();
    expect(run.agent.state().pending).toBeUndefined();
    expect(run.agent.approve(approvalId, true)).toBe(false);
    const resumed = await run.startAgent({ resume: original });
    expect(resumed.agent.approve(approvalId, true)).toBe(true);
    await resumed.agent.idle();
    expect(run.read("a.txt")).toBe("A");
  });

  test("is not offered again after a crash while it ran", async () => {
    const workspace = await agentWorkspace([writeA, "Done."], { profile: "web" });
    const first = await workspace.startAgent();
    await first.ask();
    const [file] = workspace.sessionFiles();
    let atCrash = "";
    first.agent.subscribe(({ type }) => {
      if (type === "tool_start") atCrash = workspace.read(file);
    });
    first.agent.approve(first.ofType("approval")[0].request.approvalId, true);
    await first.agent.idle();
    await first.agent.close();
    workspace.write(file, atCrash);
    const second = await workspace.startAgent({ resume: first.id() });
    expect(second.ofType("message").map(({ text }) => text)).toEqual(["Go."]);
    expect(second.agent.state().pending).toBeUndefined();
  });
});

test("a message that comes too late to steer opens a turn of its own", async () => {
  const run = await memoryAgent(["One.", "Two."]);
  const stop = run.agent.subscribe(({ type }) => {
    if (type !== "turn_end") return;
    stop();
    run.agent.prompt("And this.", { deliverAs: "steer" });
  });
  await run.ask();
  expect(run.model.requests.map(({ last }) => last)).toEqual(["Go.", "And this."]);
  expect(run.ofType("queue").map(({ steering }) => steering)).toEqual([["And this."], []]);
  expect(run.ofType("idle")).toHaveLength(1);
});

test("a message that comes during the last reply still steers that turn", async () => {
  const run = await memoryAgent([
    () => {
      run.agent.prompt("And this.", { deliverAs: "steer" });
      return "One.";
    },
    "Two.",
  ]);
  await run.ask();
  expect(run.model.requests.map(({ last }) => last)).toEqual(["Go.", "And this."]);
  expect(run.ofType("turn_end")).toHaveLength(1);
});

describe("the same failing call", () => {
  const misses = (times: number) => Array(times).fill(call("read", { path: "absent.txt" }));

  test("is counted from zero again after a change", async () => {
    const run = await memoryAgent([...misses(3), writeA, ...misses(3), "Done."]);
    expect((await run.ask()).stopReason).toBe("done");
  });

  test("is still counted after a call that only reads", async () => {
    const run = await memoryAgent([...misses(3), call("ls"), ...misses(1)]);
    expect((await run.ask()).stopReason).toBe("error");
    expect(run.ofType("error")[0].message).toContain("4 times");
  });
});
