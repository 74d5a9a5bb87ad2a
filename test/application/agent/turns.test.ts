import { PLANT } from "../../support/example";
import { agentWorkspace, call, memoryAgent } from "../../support/memory-agent";

const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const rename = (from: string, to: string) => call("edit", { path: DICTIONARY, oldText: from, newText: to });
const writeA = call("write", { path: "a.txt", content: "A" });

describe("the check of its own work", () => {
  const files = { [`${PLANT}/plant.constant.ts`]: (text) => text.replace(/(\n +)name: field/, "$1old: field(Int),$&") };
  const breakLabel = call("edit", {
    path: `${PLANT}/plant.constant.ts`,
    oldText: "old: field(Int),",
    newText: "old: field(Int), fresh: field(Int),",
  });

  test("sends back only new findings, at most twice in a row", async () => {
    const run = await memoryAgent([breakLabel, "Done.", "No.", "Still no."], { files });
    expect(await run.ask()).toMatchObject({
      stopReason: "done",
      newErrors: 0,
      changedFiles: [`${PLANT}/plant.constant.ts`],
    });
    expect(run.model.requests).toHaveLength(4);
    expect(run.ofType("notice").filter(({ message }) => message.includes("@akanjs/cli"))).toHaveLength(1);
    for (const { last } of run.model.requests.slice(2)) {
      expect(last).toContain("fresh");
      expect(last).not.toMatch(/\bold\b/);
    }
    expect(run.events.filter(({ type }) => /^(turn_start|idle)$/.test(type)).map(({ turnId }) => turnId)).toEqual([
      "t1",
      "t2",
      "t3",
      undefined,
    ]);
  });

  test("does not run when nothing changed, by content", async () => {
    const run = await memoryAgent([
      rename("modelDictionary([", "modelDictionary( ["),
      rename("modelDictionary( [", "modelDictionary(["),
      "Done.",
    ]);
    expect((await run.ask()).changedFiles).toEqual([]);
    expect(run.results().map(([outcome]) => outcome)).toEqual(["ok", "ok"]);
    expect(run.ofType("notice")).toEqual([]);
  });

  test("says which checks could not run", async () => {
    const run = await memoryAgent([rename("modelDictionary([", "modelDictionary( ["), "Done."]);
    await run.ask();
    expect(run.ofType("notice").map(({ message }) => message)).toEqual([
      "Running the type check",
      expect.stringMatching(/@akanjs\/cli.*\nNot checked: The type check cannot run/),
      "No new findings in the checks that ran.",
    ]);
  });
});

describe("model failures", () => {
  test.each([
    ["429 with Retry-After: 1", [{ status: 429, headers: { "retry-after": "1" } }, "Hi."], [1000], "done"],
    ["429 with Retry-After: 86400", [{ status: 429, headers: { "retry-after": "86400" } }], [], "error"],
    ["401", [{ status: 401 }], [], "error"],
    ["503 for ever", Array(4).fill({ status: 503 }), [1000, 2000, 4000], "error"],
    ["a dropped stream", [{ text: "Hel", cut: "drop" }, "Hi."], [1000], "done"],
  ])("%s", async (_, steps, delays, stopReason) => {
    const run = await memoryAgent(steps);
    expect((await run.ask()).stopReason).toBe(stopReason);
    expect(run.ofType("retry").map(({ delayMs }) => delayMs)).toEqual(delays);
    expect(run.model.requests).toHaveLength(steps.length);
    expect(run.ofType("error").map(({ message }) => message)).toEqual(
      stopReason === "error" ? [expect.stringContaining("Scripted error.")] : [],
    );
  });

  test("abort ends the wait for a retry", async () => {
    const run = await memoryAgent([{ status: 503 }]);
    run.agent.subscribe(({ type }) => type === "retry" && run.agent.abort());
    expect((await run.ask()).stopReason).toBe("aborted");
    expect(run.model.requests).toHaveLength(1);
  });

  test.each([
    ["eof", "done"],
    ["length", "truncated"],
  ] as const)("a call cut by %s is never run", async (cut, stopReason) => {
    const run = await memoryAgent([{ ...writeA, cut }], { otherwise: "Hi." });
    expect((await run.ask()).stopReason).toBe(stopReason);
    expect((await run.ask("Again.")).stopReason).toBe("done");
    expect(run.exists("a.txt")).toBe(false);
  });

  test("Korean split across chunks stays whole", async () => {
    const run = await memoryAgent([{ text: "한글 🌱", trickle: true }]);
    await run.ask();
    expect(run.ofType("text_delta").every(({ text }) => text.isWellFormed())).toBe(true);
    expect(run.ofType("message").at(-1).text).toBe("한글 🌱");
  });
});

describe("stopping", () => {
  test("an abort during the second of three calls leaves one result for each", async () => {
    const calls = [
      writeA.calls[0],
      { name: "ask_user", args: { questions: [{ question: "Now?" }] } },
      { name: "write", args: { path: "c.txt", content: "C" } },
    ];
    const run = await memoryAgent([{ calls }, "Fine."], { isAttended: true });
    run.agent.subscribe(({ type }) => type === "question" && run.agent.abort());
    expect((await run.ask()).stopReason).toBe("aborted");
    expect((await run.ask("Next.")).stopReason).toBe("done");
    expect(run.model.requests[1].messages.filter(({ role }) => role === "tool").at(-1).text).toContain("not run");
    expect([run.exists("a.txt"), run.exists("c.txt")]).toEqual([true, false]);
  });

  test("what was shown of an aborted reply is kept", async () => {
    const run = await memoryAgent([{ text: "I will start with", cut: "hang" }, "Fine."]);
    run.agent.subscribe(({ type }) => type === "text_delta" && run.model.requests.length === 1 && run.agent.abort());
    await run.ask();
    await run.ask("Stop.");
    expect(run.model.requests[1].messages.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
  });

  test.each([
    [{ maxSteps: 2 }, "2 steps"],
    [{ maxTokens: 2000 }, "2000 tokens"],
  ])("%j ends a run so that it can go on", async (limits, named) => {
    const step = { ...call("ls"), usage: { input: 1000 } };
    const workspace = await agentWorkspace([step, step, "Done."]);
    const first = await workspace.startAgent(limits);
    expect((await first.ask()).stopReason).toBe("maxTurns");
    expect(first.ofType("notice")[0].message).toContain(named);
    await first.agent.close();
    expect((await (await workspace.startAgent({ resume: first.id() })).ask()).stopReason).toBe("done");
  });

  test("a model that repeats one failing call is stopped", async () => {
    const run = await memoryAgent([], { otherwise: call("read", { path: "nothing.txt" }) });
    expect((await run.ask()).stopReason).toBe("error");
    expect(run.model.requests).toHaveLength(4);
  });
});

describe("messages during a turn", () => {
  test("one steers the next step, and one waits for the end", async () => {
    const run = await memoryAgent([
      () => {
        run.agent.prompt("Later.");
        run.agent.prompt("Now.", { deliverAs: "steer" });
        return call("ls");
      },
      "Steered.",
      "Followed.",
    ]);
    await run.ask();
    expect(run.model.requests.slice(1).map(({ last }) => last)).toEqual(["Now.", "Later."]);
    expect(run.ofType("queue")[1]).toMatchObject({ steering: ["Now."], followUp: ["Later."] });
    expect(run.ofType("idle")).toHaveLength(1);
  });

  test("they can be taken back", async () => {
    let taken = [];
    const run = await memoryAgent([
      () => {
        run.agent.prompt("Later.");
        taken = run.agent.takeBack();
        return "Done.";
      },
    ]);
    await run.ask();
    expect(taken).toEqual(["Later."]);
    expect(run.model.requests).toHaveLength(1);
  });
});

describe("undo", () => {
  test("restores what the last prompt wrote, workflows included, and then the one before", async () => {
    const inputs = { app: "nursery", module: "plant", field: "height", type: "Int", label: { ko: "키" } };
    const run = await memoryAgent([
      writeA,
      "Done.",
      call("plan_workflow", { workflow: "add-field", inputs }),
      ({ last }) => call("apply_workflow", { planPath: /"planPath":"([^"]+)"/.exec(last)[1] }),
      call("write", { path: "new/b.txt", content: "B" }),
      "Done.",
    ]);
    const start = run.snapshot();
    await run.ask();
    const middle = run.snapshot();
    await run.ask();
    expect((await run.agent.undo()).restored.toSorted()).toEqual([
      `${PLANT}/plant.constant.ts`,
      DICTIONARY,
      "new/b.txt",
    ]);
    expect(run.snapshot()).toEqual(middle);
    await run.agent.undo();
    expect(run.snapshot()).toEqual(start);
    await expect(run.agent.undo()).rejects.toMatchObject({ code: "nothing-to-undo" });
  });

  test("refuses a file that was edited since", async () => {
    const run = await memoryAgent([writeA, call("write", { path: "b.txt", content: "B" }), "Done."]);
    await run.ask();
    run.write("a.txt", "Mine");
    expect(await run.agent.undo()).toMatchObject({ restored: ["b.txt"], refused: ["a.txt"], notRestorable: [] });
    expect(run.read("a.txt")).toBe("Mine");
  });
});

describe("task", () => {
  const task = (type?: string) => call("task", { description: "Look", prompt: "Look around.", type });

  test("explore only reads, and returns its last message", async () => {
    const run = await memoryAgent([task(), writeA, "Two apps.", "Done."]);
    await run.ask();
    expect(run.model.requests[1].tools).not.toContain("bash");
    expect(run.results()).toEqual([["ok", "Two apps."]]);
    expect(run.exists("a.txt")).toBe(false);
    expect(
      run
        .ofType("subagent")
        .map(({ agents }) => agents.length)
        .join(""),
    ).toMatch(/^1+0$/);
  });

  test("what code writes is checked and can be undone", async () => {
    const run = await memoryAgent([task("code"), writeA, "Wrote it.", "Done."]);
    expect((await run.ask()).changedFiles).toEqual(["a.txt"]);
    expect((await run.agent.undo()).restored).toEqual(["a.txt"]);
  });

  test.each([
    [{ profile: "web" }, "a.txt"],
    [{ app: "nursery" }, "../../a.txt"],
  ] as const)("it cannot get round %j", async (options, path) => {
    const run = await memoryAgent([task("code"), call("write", { path, content: "A" }), "Tried.", "Done."], options);
    await run.ask();
    expect(run.model.requests[2].last).toMatch(/approval|outside/);
    expect(run.exists("a.txt")).toBe(false);
  });

  test("depth, concurrency and tokens are bounded", async () => {
    const deep = await memoryAgent([task(), task(), "Leaf.", "Branch.", "Done."]);
    await deep.ask();
    expect(deep.model.requests.slice(0, 3).map(({ tools }) => tools.includes("task"))).toEqual([true, true, false]);

    const wide = await memoryAgent([{ calls: Array(4).fill(task().calls[0]) }], { otherwise: "Done." });
    await wide.ask();
    expect(
      wide
        .results()
        .map(([outcome]) => outcome)
        .toSorted(),
    ).toEqual(["blocked", "ok", "ok", "ok"]);

    const costly = await memoryAgent([task(), { ...call("ls"), usage: { input: 200_000 } }, "Done."]);
    await costly.ask();
    expect(costly.results()).toEqual([["error", expect.stringContaining("200000 tokens")]]);
  });
});
