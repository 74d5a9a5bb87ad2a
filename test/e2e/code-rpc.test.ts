import { execFile } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import fc from "fast-check";
import { PROJECT } from "../support/example";
import { call } from "../support/memory-agent";
import { markedSleep } from "../support/sandbox";
import { scratchAgent } from "../support/scratch-agent";
import { BIN } from "../support/scratch-workspace";

const HANG = { text: "Working on it", cut: "hang" } as const;
const writeA = call("write", { path: "a.txt", content: "A\n" });

test("a prompt, a question and its answer, in the wire's order", async () => {
  const questions = [{ question: "Which unit?", options: [{ label: "cm" }, { label: "litres" }] }];
  const host = (
    await scratchAgent([call("ask_user", { questions }), { text: "Done.", usage: { input: 7, output: 3 } }])
  ).rpc("--json", "ignored");
  expect((await host.next("session")).info).toMatchObject({
    wireVersion: 1,
    profile: "local",
    interaction: { question: "await" },
  });
  expect(await host.send({ type: "prompt", message: "Add potSize" })).toEqual({
    type: "reply",
    id: "1",
    ok: true,
    data: { accepted: true },
  });
  const { question } = await host.next("question");
  expect(question).toMatchObject({
    prompt: "Which unit?",
    kind: "select",
    options: [{ key: "0" }, { key: "1" }],
    freeText: true,
  });
  const state = (await host.send({ type: "get_state", sinceSeq: 2 })).data;
  expect(state).toMatchObject({
    streaming: true,
    replayFrom: 0,
    frames: host.events().slice(2),
    info: { name: "add-potsize" },
  });
  expect((await host.send({ type: "answer", questionId: question.questionId, answer: { keys: ["1"] } })).data).toEqual({
    handled: true,
  });
  const idle = await host.next("idle");
  expect(
    host
      .events()
      .map(({ type }) => type)
      .filter((type, at, all) => type !== all[at - 1]),
  ).toEqual(
    "session turn_start message context tool_start question question_resolved tool_end context text_delta message context turn_end idle".split(
      " ",
    ),
  );
  expect(host.events("turn_end")[0]).toMatchObject({ turnId: "t1", stopReason: "done", usage: { output: 13 } });
  expect((await host.send({ type: "get_state", sinceSeq: 0 })).data).toMatchObject({
    streaming: false,
    replayFrom: idle.seq,
    frames: [],
  });
  expect((await host.send({ type: "shutdown" })).data).toEqual({ shutdown: true });
  expect((await host.child.closed)[0]).toBe(0);
});

test("abort and get_state are answered in the middle of a turn and of a compaction", async () => {
  const host = (await scratchAgent([HANG, HANG])).rpc();
  await host.send({ type: "prompt", message: "Go." });
  await host.next("text_delta");
  expect((await host.send({ type: "abort" })).data.aborted).toBe(true);
  expect((await host.next("turn_end")).stopReason).toBe("aborted");
  const compacting = host.send({ type: "compact" });
  await host.next("compaction");
  expect((await host.send({ type: "get_state" })).data.streaming).toBe(true);
  await host.send({ type: "abort" });
  expect([(await compacting).ok, (await host.next("compaction")).aborted]).toEqual([false, true]);
});

test("steer, set_model, set_auto_compact, compact, fork and new_session work", async () => {
  const steer = async () => {
    await host.send({ type: "prompt", message: "Shorter.", deliverAs: "steer" });
    return call("task", { description: "Look", prompt: "Look." });
  };
  const { rpc, model, sessions } = await scratchAgent([steer], {
    otherwise: "Done.",
    keyed: ["deepseek", "openrouter"],
  });
  const host = rpc();
  await host.ask("One.");
  expect(model.requests.map(({ last }) => last)).toEqual(["One.", "Look.", "Shorter."]);
  expect((await host.send({ type: "set_model", provider: "openrouter", modelId: "a/b" })).data.info.model.id).toBe(
    "a/b",
  );
  expect((await host.send({ type: "set_model", provider: "groq", modelId: "x" })).error).toContain("GROQ_API_KEY");
  expect((await host.send({ type: "set_auto_compact", percent: 50 })).data.info.autoCompactAt).toBe(50);
  expect((await host.send({ type: "compact" })).data).toEqual({ compacted: true });
  const ids = [];
  for (const type of ["get_state", "fork", "new_session"]) ids.push((await host.send({ type })).data.info.sessionId);
  expect(new Set(ids).size).toBe(3);
  expect(sessions().map(({ id }) => id)).toEqual(ids.slice(0, 2));
});

test("a bad frame gets an error, and the server goes on", async () => {
  const host = (
    await scratchAgent([], { otherwise: "Done.", env: { NODE_OPTIONS: "--max-old-space-size=256" } })
  ).rpc();
  const padded = (megabytes: number) =>
    `{"id":"big","command":{"type":"get_state","later":"${"x".repeat(megabytes * 2 ** 20)}"}}\n`;
  host.child.stdin.write(
    `not json\n[]\n\n${padded(300)}${padded(31.9)}\uFEFF{"id":"bom","command":{"type":"get_state"}}\r\n`,
  );
  expect((await host.send({ type: "promt" })).error).toContain("prompt");
  expect(host.events("error")).toMatchObject([
    { seq: -1, fatal: false },
    { seq: -1 },
    { message: expect.stringContaining("32 MiB") },
  ]);
  expect(host.frames.filter(({ ok }) => ok).map(({ id }) => id)).toEqual(["big", "bom"]);

  const types = fc.constantFrom(
    "prompt",
    "steer",
    "answer",
    "approve",
    "abort",
    "compact",
    "set_model",
    "set_effort",
    "set_auto_compact",
    "get_state",
    "fork",
    "new_session",
    "undo",
    "constructor",
  );
  const keys = fc.constantFrom(
    "message",
    "images",
    "deliverAs",
    "questionId",
    "answer",
    "approvalId",
    "approved",
    "provider",
    "modelId",
    "sinceSeq",
    "entryId",
    "percent",
    "effort",
  );
  const commands = fc.sample(fc.tuple(types, fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 }))), {
    seed: 11,
    numRuns: 400,
  });
  for (const [type, fields] of commands)
    expect((await host.send({ ...fields, type })).error ?? "").not.toMatch(
      /undefined|is not a function|is not iterable/,
    );
  expect((await host.send({ type: "get_state" })).ok).toBe(true);
});

test("closing stdin ends the server and its children", async () => {
  const sleep = markedSleep();
  const host = (await scratchAgent([call("bash", { command: sleep.command })])).rpc();
  await host.send({ type: "prompt", message: "Go." });
  await sleep.started();
  host.child.stdin.end();
  expect([(await host.child.closed)[0], await sleep.ended(), host.events("turn_end")[0].stopReason]).toEqual([
    0,
    true,
    "aborted",
  ]);
});

test("a conversation is refused while it is open, and after kill -9 a yes runs its call once", async () => {
  const workspace = await scratchAgent([writeA, "Done."]);
  const first = workspace.rpc("--profile", "web");
  expect((await first.ask()).stopReason).toBe("awaiting");
  const [{ id }] = workspace.sessions();
  expect(await workspace.code("--resume", id, "yes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("open in another process"),
  });
  first.child.kill("SIGKILL");
  await first.child.closed;

  const second = workspace.rpc("--resume", id);
  const { request } = await second.next("approval");
  expect(request).toEqual((await first.next("approval")).request);
  expect([request.diff.includes("+A"), existsSync(`${workspace.root}/a.txt`)]).toEqual([true, false]);
  await second.send({ type: "approve", approvalId: request.approvalId, approved: true });
  expect((await second.next("idle")).run.stopReason).toBe("done");
  expect([workspace.read("a.txt"), second.events("tool_end").length]).toEqual(["A\n", 1]);
});

test("100 kills at seeded moments each leave a conversation that resumes, with no call run twice", async () => {
  let step = 0;
  const otherwise = ({ last }) => {
    if (last === "Enough.") return "Done.";
    const calls = [
      { name: "read", args: { path: "package.json" } },
      { name: "write", args: { path: "a.txt", content: `${++step}\n` } },
      { name: "bash", args: { command: `echo ${step} >> ran.txt` } },
    ];
    return { thinking: "Next.", text: "한글", calls };
  };
  const workspace = await scratchAgent(["Hello."], { otherwise });
  await workspace.code("Start.");
  const [{ id }] = workspace.sessions();
  for (const [events, ms] of fc.sample(fc.tuple(fc.integer({ min: 1, max: 8 }), fc.nat(6)), {
    seed: 3,
    numRuns: 100,
  })) {
    const host = workspace.rpc("--resume", id);
    await host.send({ type: "prompt", message: "Go." });
    for (const type of [
      "turn_start",
      "tool_start",
      "tool_end",
      "tool_start",
      "tool_end",
      "tool_start",
      "tool_end",
      "tool_start",
    ].slice(0, events))
      await host.next(type);
    await setTimeout(ms);
    host.child.kill("SIGKILL");
    await host.child.closed;
    expect(host.events("error")).toEqual([]);
  }
  expect((await workspace.code("--resume", id, "Enough.")).code).toBe(0);
  const ran = workspace.read("ran.txt").trim().split("\n");
  expect(ran).toEqual([...new Set(ran)]);
  expect(workspace.read("a.txt")).toMatch(/^\d+\n$/);
}, 300_000);

test("the example host completes an approved write", async () => {
  const workspace = await scratchAgent([writeA, "Written."]);
  symlinkSync(BIN, `${workspace.home}/akan-kit`);
  const env = { ...workspace.env, ...workspace.modelEnv, PATH: `${workspace.home}:${workspace.env.PATH}` };
  const running = promisify(execFile)(process.execPath, [`${PROJECT}/examples/host/host.mjs`, "Write it"], {
    cwd: workspace.root,
    env,
  });
  running.child.stdin.end("y\n");
  expect((await running).stdout).toMatch(/\+A\nApply\? \(y\/n\)\nWritten\.$/);
  expect(workspace.read("a.txt")).toBe("A\n");
});
