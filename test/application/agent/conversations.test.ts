import fc from "fast-check";
import { agentWorkspace, call, memoryAgent } from "../../support/memory-agent";

const writeA = call("write", { path: "a.txt", content: "A" });
const question = call("ask_user", {
  questions: [{ question: "Unit?", options: [{ label: "cm" }, { label: "litres" }] }],
});
const texts = (request) => request.messages.map(({ text }) => text);

async function stored(steps, setup?) {
  const workspace = await agentWorkspace(steps, setup);
  const first = await workspace.startAgent();
  await first.ask("First.");
  await first.agent.close();
  return { ...workspace, first, id: first.id(), file: workspace.sessionFiles()[0] };
}

describe("the store", () => {
  test("has the framework's format, and is private and ignored by git", async () => {
    const { read, file, id, fs } = await stored([call("ls"), "Done."]);
    const [header, ...entries] = read(file)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(file).toMatch(new RegExp(`/\\d{4}-\\d\\d-\\d\\dT\\d\\d-\\d\\d-\\d\\d-\\d{3}Z_${id}\\.jsonl$`));
    expect(header).toEqual({ type: "session", version: 3, id, timestamp: expect.any(String), cwd: "/ws" });
    expect(entries.map(({ parentId }) => parentId)).toEqual([null, ...entries.slice(0, -1).map((entry) => entry.id)]);
    expect(entries.flatMap(({ message }) => message?.role ?? [])).toEqual([
      "user",
      "assistant",
      "toolResult",
      "assistant",
    ]);
    expect(Number(fs.statSync(`/ws/${file}`).mode) & 0o777).toBe(0o600);
    expect(read(".akan/code/sessions/.gitignore")).toContain("*");
  });

  test("opens the framework's own file, along its newest branch", async () => {
    const workspace = await agentWorkspace(["Done."]);
    const entry = (id, parentId, body) => ({ id, parentId, timestamp: "2026-01-01T00:00:00.000Z", ...body });
    const said = (role, content, more = {}) => ({ type: "message", message: { role, content, timestamp: 1, ...more } });
    const records = [
      {
        type: "session",
        version: 3,
        id: "0190-theirs",
        timestamp: "2026-01-01T00:00:00.000Z",
        cwd: "/elsewhere/apps/nursery",
      },
      entry("a", null, said("system", "Their prompt")),
      entry("b", "a", said("user", "Hello.")),
      entry("c", "b", said("assistant", [{ type: "text", text: "Dropped." }])),
      entry("d", "b", { type: "label", label: "x" }),
      entry(
        "e",
        "d",
        said("assistant", [{ type: "toolCall", id: "c1", name: "bash", arguments: { command: "touch x" } }], {
          api: "openai-completions",
          provider: "deepseek",
          model: "deepseek-flash",
          stopReason: "toolUse",
        }),
      ),
    ];
    workspace.write(
      ".akan/code/sessions/2026-01-01T00-00-00-000Z_0190-theirs.jsonl",
      records.map((record) => `${JSON.stringify(record)}\r\n`).join(""),
    );
    const run = await workspace.startAgent({ resume: "0190" });
    await run.ask("Go on.");
    expect(run.agent.state().info.app).toBe("nursery");
    expect(texts(workspace.model.requests[0])).toEqual([
      "Hello.",
      "",
      expect.stringContaining("interrupted"),
      "Go on.",
    ]);
    expect(run.ofType("tool_start")).toEqual([]);
  });

  test("a torn end costs a warning, and later turns are kept", async () => {
    const { read, write, file, id, startAgent, model } = await stored(["One.", "Two.", "Three."]);
    write(file, read(file).slice(0, -10));
    const second = await startAgent({ resume: id });
    expect(second.ofType("notice")[0].message).toContain("1 damaged record");
    await second.ask("Second.");
    await second.agent.close();
    const third = await startAgent({ resume: id });
    await third.ask("Third.");
    expect(third.ofType("notice")).toEqual([]);
    expect(texts(model.requests[2]).join(" ")).toMatch(/^First\.\s+Second\. Two\. Third\.$/);
  });

  test("any damage gives a conversation that a strict provider accepts, or a named refusal", async () => {
    const calls = [{ name: "ls" }, { name: "read", args: { path: "package.json" } }];
    const { read, write, file, id, startAgent } = await stored([{ calls, thinking: "Hm." }, { calls }], {
      otherwise: "Done.",
    });
    const whole = read(file).trimEnd().split("\n");
    const spoil = (line: string, key: string, value: unknown) =>
      JSON.stringify(JSON.parse(line), (name, kept) => (name === key ? value : kept));
    const keys = fc.constantFrom(
      "id",
      "parentId",
      "type",
      "message",
      "role",
      "content",
      "toolCallId",
      "usage",
      "arguments",
      "data",
      "name",
      "text",
      "provider",
      "api",
      "stopReason",
      "details",
    );
    const damage = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.option(keys), fc.jsonValue({ maxDepth: 1 })), {
      maxLength: 3,
    });
    await fc.assert(
      fc.asyncProperty(damage, async (damages) => {
        const lines = [...whole];
        for (const [at, key, value] of damages) lines[at] = key ? spoil(whole[at], key, value) : whole[at].slice(0, 20);
        write(file, `${lines.join("\n")}\n`);
        const run = await startAgent({ resume: id, model: "deepseek/deepseek-flash" }).catch((failure) => failure);
        if (run.code) return void expect(run.code).toBe("conversation-invalid");
        expect([(await run.ask()).stopReason, run.ofType("error")]).toEqual(["done", []]);
        await run.agent.close();
      }),
      { seed: 7, numRuns: 150 },
    );
  });

  test("a pod host supplies its own", async () => {
    const records = new Map<string, unknown[]>();
    const store = {
      ids: async () => [...records.keys()],
      load: async (id) => ({ records: records.get(id), warnings: [] }),
      claim: async () => () => undefined,
      append: async (id, record) =>
        void records.set(id, [...(records.get(id) ?? []), JSON.parse(JSON.stringify(record))]),
    };
    const { id, startAgent, model, exists } = await stored(["One.", "Two."], { profile: "pod", store });
    await (await startAgent({ resume: id })).ask("Second.");
    expect(texts(model.requests[1])).toEqual(["First.", "One.", "Second."]);
    expect(exists(".akan")).toBe(false);
  });
});

describe("resume", () => {
  test("restores the profile, app and model unless told otherwise", async () => {
    const workspace = await agentWorkspace([], { otherwise: "Done.", keyed: ["deepseek", "openai"] });
    const first = await workspace.startAgent({ profile: "web", app: "nursery", model: "openai/gpt-x" });
    await first.ask();
    await first.agent.close();
    const second = await workspace.startAgent({ resume: first.id().slice(0, 13) });
    expect(second.agent.state().info).toMatchObject({ profile: "web", app: "nursery", model: { id: "gpt-x" } });
    expect(second.ofType("message").map(({ turnId }) => turnId)).toEqual(Array(2).fill(`restored:${first.id()}`));
    await second.agent.close();
    const third = await workspace.startAgent({ resume: first.id(), profile: "local" });
    expect(third.agent.state().info).toMatchObject({ profile: "local", app: "nursery" });
  });

  test("an unknown id lists the recent ones", async () => {
    const { id, startAgent } = await stored(["Done."]);
    await expect(startAgent({ resume: "zzz" })).rejects.toMatchObject({
      next: expect.stringContaining(`${id}  first`),
    });
  });

  test.each(["deepseek/deepseek-flash", "openai/gpt-5.4", "anthropic/claude-fable-5-2"])(
    "%s gets its state back, also after a resume, a compaction and a switch",
    async (model) => {
      const step = { ...call("ls"), thinking: "Let me look." };
      const done = { text: "Done.", thinking: "Enough." };
      const workspace = await stored([step, done], { model, keyed: ["deepseek", "openai", "anthropic"] });
      workspace.write("AGENTS.md", "The system prompt has changed.");
      const run = await workspace.startAgent({ resume: workspace.id });
      const turn = async () => {
        workspace.model.script(step, done);
        expect((await run.ask()).stopReason).toBe("done");
      };
      await turn();
      workspace.model.script("A summary.");
      await run.agent.compact();
      await turn();
      for (const other of ["anthropic/claude-opus-5-6", "deepseek/deepseek-v4-pro", "openai/gpt-5.4", model]) {
        run.agent.setModel(other);
        await turn();
      }
    },
  );

  test("fork and new leave the original as it was", async () => {
    const run = await memoryAgent([], { otherwise: "Done." });
    await run.ask("One.");
    await run.ask("Two.");
    const [original] = run.sessionFiles();
    const before = run.read(original);
    await run.agent.fork(run.ofType("message")[2].entryId);
    await run.ask("Other.");
    await run.agent.newSession();
    await run.ask("Fresh.");
    expect(run.model.requests.slice(2).map(texts)).toEqual([["One.", "Done.", "Other."], ["Fresh."]]);
    expect([run.read(original), run.sessionFiles().length]).toEqual([before, 3]);
  });
});

describe("questions and approvals", () => {
  test("under await the turn stays open for the answer", async () => {
    const run = await memoryAgent([question, "Done."], { isAttended: true });
    const asking = run.ask();
    const { questionId } = (await run.next("question")).question;
    expect([run.agent.answer("stale", {}), run.agent.answer(questionId, { keys: ["1"], text: "big" })]).toEqual([
      false,
      true,
    ]);
    await asking;
    expect(run.model.requests[1].last).toBe("Unit?\nAnswer: litres — big");
    expect(run.ofType("turn_end")).toHaveLength(1);
  });

  test("with nobody there, ask_user is not offered", async () => {
    const { model } = await stored(["Done."]);
    expect(model.requests[0].tools).not.toContain("ask_user");
  });

  test("a parked question is answered in a new process", async () => {
    const { first, id, startAgent, model } = await stored([question, "Done."], { profile: "web" });
    expect(first.ofType("turn_end")[0].stopReason).toBe("awaiting");
    const { agent, ofType } = await startAgent({ resume: id });
    agent.answer(ofType("question")[0].question.questionId, { keys: ["0"] });
    await agent.idle();
    expect(model.requests[1].last).toBe("Unit?\nAnswer: cm");
    expect(ofType("message").find(({ synthetic }) => synthetic).text).toBe("Answer: cm");
  });

  test("each write of a reply is approved by itself, and runs once", async () => {
    const calls = [...writeA.calls, { name: "write", args: { path: "b.txt", content: "B" } }];
    const run = await memoryAgent([{ calls }, "Done."], { profile: "web" });
    await run.ask();
    for (const written of [
      [false, false],
      [true, false],
    ]) {
      expect([run.exists("a.txt"), run.exists("b.txt")]).toEqual(written);
      const { approvalId } = run.ofType("approval").at(-1).request;
      expect([run.agent.approve(approvalId, true), run.agent.approve(approvalId, true)]).toEqual([true, false]);
      await run.agent.idle();
    }
    expect(run.ofType("approval").map(({ request }) => [request.summary, request.diff.match(/^\+\w/m)[0]])).toEqual([
      ["write a.txt", "+A"],
      ["write b.txt", "+B"],
    ]);
    expect(run.events.at(-1).run).toMatchObject({ stopReason: "done", changedFiles: ["a.txt", "b.txt"] });
  });

  test("a yes for a file that has changed asks again", async () => {
    const { id, startAgent, write, read } = await stored([writeA], { profile: "web" });
    write("a.txt", "Mine");
    const { agent, ofType } = await startAgent({ resume: id });
    agent.approve(ofType("approval")[0].request.approvalId, true);
    await agent.idle();
    expect(ofType("approval")[1].request.diff).toContain("-Mine");
    expect(read("a.txt")).toBe("Mine");
  });

  test.each(["no", "prompt", "abort"])("after a %s the call is not run, and the conversation goes on", async (way) => {
    const run = await memoryAgent([writeA, "Done."], { profile: "web" });
    await run.ask();
    if (way === "no") run.agent.approve(run.ofType("approval")[0].request.approvalId, false);
    if (way === "abort") run.agent.abort();
    await run.agent.idle();
    expect(run.model.requests).toHaveLength(1);
    expect((await run.ask("Else.")).stopReason).toBe("done");
    expect([run.exists("a.txt"), run.ofType("approval_resolved")[0].approved]).toEqual([false, false]);
  });
});

describe("compaction", () => {
  const isSummary = ({ tools }) => tools.length === 0;

  test("keeps the requests, the open plan and the changed files word for word", async () => {
    const inputs = { app: "nursery", module: "plant", field: "height", type: "Int" };
    const request = "화분에 `height`를 더해 줘. $& 그대로!";
    const run = await memoryAgent([
      { ...writeA, text: "- [x] write\n- [ ] apply" },
      call("plan_workflow", { workflow: "add-field", inputs }),
      "Planned.",
      "A summary.",
      "Done.",
    ]);
    await run.ask(request);
    await run.agent.compact("Keep names.");
    await run.ask("Go on.");
    expect(run.model.requests[3].last).toMatch(/Keep names\.$/);
    const [summary] = texts(run.model.requests[4]);
    for (const kept of [
      request,
      "- [x] write\n- [ ] apply",
      "- a.txt",
      "Planned and not applied: .akan/workflows/",
      "A summary.",
    ])
      expect(summary).toContain(kept);
  });

  test("cuts the longest earlier requests where all of them no longer fit together", async () => {
    const otherwise = (request) => (isSummary(request) ? "Saw logs." : "Done.");
    const run = await memoryAgent([], { otherwise, maxBodyBytes: 90_000 });
    const pasted = (at: number) => `Log ${at}:\n${"오류가 났습니다\n".repeat(900)}End of ${at}.`;
    await run.ask("Answer in Korean.");
    for (let at = 1; at <= 8; at++) expect((await run.ask(pasted(at))).stopReason).toBe("done");
    const sent = texts(run.model.requests.at(-1)).join("\n");
    for (const kept of ["1. Answer in Korean.", "2. Log 1:", pasted(8)]) expect(sent).toContain(kept);
    expect(sent).not.toContain("End of 1.");
  });

  test("starts near the window's end, or at a chosen share of it", async () => {
    for (const [input, percent] of [
      [980_000, undefined],
      [150_000, 10],
    ]) {
      const run = await memoryAgent([{ ...call("ls"), usage: { input } }], { otherwise: "Done." });
      run.agent.setAutoCompact(percent);
      await run.ask();
      expect(run.ofType("compaction").map(({ phase, reason }) => `${phase} ${reason}`)).toEqual([
        "start threshold",
        "end threshold",
      ]);
    }
  });

  test.each([false, true])(
    "recovers from an overflow with a request that fits (side by side: %s)",
    async (isOneReply) => {
      const names = Array.from({ length: 10 }, (_, at) => `f${at}.txt`);
      const files = Object.fromEntries(names.map((name) => [name, `${name} line of text here\n`.repeat(300)]));
      const reads = names.map((path) => ({ name: "read", args: { path } }));
      const otherwise = (request) =>
        isSummary(request)
          ? "Read some."
          : reads.length > 0
            ? { calls: reads.splice(0, isOneReply ? 10 : 1) }
            : "Done.";
      const run = await memoryAgent([], { files, otherwise, maxBodyBytes: 40_000 });
      expect((await run.ask("Read them all.")).stopReason).toBe("done");
      expect(run.ofType("compaction")[0].reason).toBe("overflow");
      expect(run.model.requests.at(-1).raw).toContain("Read them all.");
    },
  );
});

describe("what --resume allows", () => {
  test.each(["resumed", "forked"])(
    "is no more than a narrowed conversation had, when %s without a prompt",
    async (way) => {
      const workspace = await agentWorkspace(["Hi."]);
      const first = await workspace.startAgent();
      await first.ask();
      await first.agent.close();
      const narrowed = await workspace.startAgent({ resume: first.id(), profile: "web", app: "nursery" });
      if (way === "forked") await narrowed.agent.fork(first.ofType("message").at(-1).entryId);
      await narrowed.agent.close();
      const { agent } = await workspace.startAgent({ resume: narrowed.id() });
      expect(agent.state().info).toMatchObject({ profile: "web", app: "nursery" });
    },
  );
});

describe("a disk that takes no more", () => {
  test.each(["ENOSPC", "EROFS"])("%s costs one warning, and nothing is lost once it has passed", async (code) => {
    const workspace = await agentWorkspace([call("write", { path: "a.txt", content: "A" }), "Sorry.", "Again."]);
    const run = await workspace.startAgent();
    const { openSync } = workspace.fs;
    workspace.fs.openSync = (path, flags, mode) => {
      if (flags === "r") return openSync(path, flags, mode);
      throw Object.assign(new Error(code), { code });
    };
    expect(await run.ask("First")).toMatchObject({ stopReason: "done", changedFiles: [] });
    expect(run.results().map(([outcome]) => outcome)).toEqual(["error"]);
    expect(run.ofType("notice").map(({ message }) => message)).toEqual([expect.stringContaining("not being stored")]);
    expect(run.agent.isStored).toBe(false);
    workspace.fs.openSync = openSync;
    await run.ask("Second");
    await run.agent.close();
    const resumed = await workspace.startAgent({ resume: run.id() });
    expect(resumed.ofType("message").map(({ text }) => text)).toEqual(["First", "Sorry.", "Second", "Again."]);
  });
});

describe("commands that cross", () => {
  const steps = [call("write", { path: "a.txt", content: "A" })];

  test("a yes runs its call ahead of a prompt that waits", async () => {
    const run = await memoryAgent(steps, { profile: "web", otherwise: "Done." });
    run.agent.subscribe((event) => event.type === "approval" && run.agent.approve(event.request.approvalId, true));
    run.agent.prompt("Write it.");
    await run.ask("And then?");
    expect(run.read("a.txt")).toBe("A");
  });

  test("an abort stops a yes that has not begun", async () => {
    const run = await memoryAgent(steps, { profile: "web" });
    run.agent.subscribe(
      (event) => event.type === "approval" && run.agent.approve(event.request.approvalId, true) && run.agent.abort(),
    );
    expect((await run.ask()).stopReason).toBe("aborted");
    expect(run.exists("a.txt")).toBe(false);
  });

  test("closing starts no compaction that waits", async () => {
    const run = await memoryAgent(["Hi."]);
    await run.ask();
    run.agent.prompt("More.");
    const compacting = expect(run.agent.compact()).rejects.toThrow();
    await run.agent.close();
    await compacting;
    expect(run.model.requests).toHaveLength(1);
  });
});

test("a secret in the framework's own file is not sent on", async () => {
  const secret = "madeUp9f8e7d6c5b4a3210";
  const records = [
    { type: "session", version: 3, id: "0190" },
    { type: "message", id: "a", parentId: null, message: { role: "user", content: `Use ${secret}` } },
    { type: "compaction", id: "b", parentId: "a", summary: `It is ${secret}`, firstKeptEntryId: "a" },
  ];
  const files = {
    ".akan/code/sessions/2027_0190.jsonl": records.map((record) => `${JSON.stringify(record)}\n`).join(""),
  };
  const workspace = await agentWorkspace(["Hi.", "Again."], { files, env: { A_TOKEN: secret }, resume: "0190" });
  for (const at of [0, 1]) {
    const run = await workspace.startAgent();
    await run.ask();
    await run.agent.close();
    expect(workspace.model.requests[at].raw).toMatch(/It is \[akan:masked\].*Use \[akan:masked\]/);
  }
});

test("a yes writes the text that the model gave, though it is stored masked", async () => {
  const content = "DB_PASSWORD: postgres\n";
  const run = await memoryAgent([call("write", { path: "compose.yml", content }), "Done."], {
    profile: "web",
    files: { ".env": "DB_PASSWORD=postgres" },
  });
  await run.ask();
  run.agent.approve(run.ofType("approval")[0].request.approvalId, true);
  await run.agent.idle();
  expect(run.read("compose.yml")).toBe(content);
  expect(run.read(run.sessionFiles()[0])).not.toContain("postgres");
});

test("a message that cannot fit the window is refused, and the conversation goes on", async () => {
  const run = await memoryAgent(["Hi."]);
  expect(() => run.agent.prompt("word ".repeat(2_000_000))).toThrow("window");
  expect((await run.ask()).stopReason).toBe("done");
});
