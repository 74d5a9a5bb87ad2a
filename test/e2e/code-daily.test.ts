import { existsSync, statSync } from "node:fs";
import { commandLine } from "../../src/domain/text/words";
import { png } from "../support/images";
import { call } from "../support/memory-agent";
import { pseudoTerminal } from "../support/pseudo-terminal";
import { scratchAgent } from "../support/scratch-agent";
import { BIN } from "../support/scratch-workspace";

const write = (content: string) => call("write", { path: "a.txt", content });

describe("--stdin", () => {
  async function piping(input: string | Buffer, ...args: string[]) {
    const agent = await scratchAgent([], {
      otherwise: "Seen.",
      files: { ".env": "HOOK_SECRET=whsec_9f8e7d6c5b4a3928\n" },
    });
    const result = await agent.run(["code", ...args], { env: agent.modelEnv, input: input as string });
    return { ...result, requests: agent.model.requests };
  }

  test("attaches the text, clean and masked, and takes nothing in it for a mention", async () => {
    const { code, requests } = await piping(
      "\uFEFF\x1b[31m오류\x1b[0m\r\n@plant whsec_9f8e7d6c5b4a3928\r\n",
      "--stdin",
      "왜?",
    );
    expect(code).toBe(0);
    expect(requests[0].last).toBe('왜?\n<attachment name="standard input">\n오류\n@plant [akan:masked]\n</attachment>');
  });

  test("masks what a piped diff shows of a secret file", async () => {
    const diff = "diff --git a/.env b/.env\n--- a/.env\n+++ b/.env\n@@ -1 +0,0 @@\n-OLD=sunflower\n";
    expect((await piping(diff, "--stdin", "Review")).requests[0].raw).not.toContain("sunflower");
  });

  test.each([
    ["empty", " \n"],
    ["not UTF-8", Buffer.from("\uFEFF오류", "utf16le")],
    ["limit of 2 MiB", "x".repeat(3 << 20)],
  ])("refuses input, saying %s", async (cause, input) => {
    expect(await piping(input, "--stdin", "Why?")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
      requests: [],
    });
  });

  test.each([[["--stdin"]], [["--stdin", "--rpc", "Why?"]], [["--continue", "--resume", "x", "Why?"]]])(
    "%j is a mistake",
    async (args) => {
      expect((await piping("text", ...args)).code).toBe(2);
    },
  );

  test("without it the input is left unread, and only a person at a terminal is told", async () => {
    expect((await piping("text", "Why?")).stderr).not.toContain("--stdin");
    const { root, env, modelEnv, model } = await scratchAgent(["Seen."]);
    const script = `echo unread-text | { ${commandLine(process.execPath, BIN, "code", "Why?")}; cat; }; read _`;
    const terminal = pseudoTerminal(script, { cwd: root, env: { ...env, ...modelEnv } });
    try {
      expect(await terminal.sees("unread-text")).toContain("Add --stdin");
      expect(model.requests[0].last).toBe("Why?");
    } finally {
      await terminal.close();
    }
  });
});

test("--plan changes nothing, --continue stays in it, and --no-plan goes ahead", async () => {
  const agent = await scratchAgent([
    write("A"),
    "계획입니다.",
    write("A"),
    "아직 계획입니다.",
    write("A"),
    "했습니다.",
  ]);
  expect(await agent.code("--continue", "Go")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no conversation"),
  });
  expect(await agent.code("--plan", "적어 줘")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("--no-plan"),
  });
  await agent.code("-c", "더 자세히");
  expect(existsSync(`${agent.root}/a.txt`)).toBe(false);
  expect((await agent.code("--continue", "--no-plan", "진행해")).code).toBe(0);
  expect(agent.read("a.txt")).toBe("A");
  expect(agent.sessions()).toHaveLength(1);
});

test("the model is told the branch and whether work is uncommitted, and sees a named screenshot", async () => {
  const agent = await scratchAgent([], { otherwise: "Seen." });
  agent.commit();
  agent.git("checkout", "--quiet", "-b", "fix/물");
  agent.write(`${agent.home}/Desktop/스크린샷 1.png`, png());
  await agent.code("~/Desktop/스크린샷 1.png처럼");
  agent.write("new.txt", "");
  agent.git("checkout", "--quiet", "--detach");
  await agent.code("Again");
  const [clean, dirty] = agent.model.requests;
  expect(clean.raw).toContain('Git: branch \\"fix/물\\", no uncommitted work.');
  expect(clean.raw).toContain(`data:image/png;base64,${png().toString("base64")}`);
  expect(dirty.raw).toContain("Git: no branch, with uncommitted work.");
  expect(dirty.system).toBe(clean.system);
});

describe("over RPC", () => {
  test("a host logs in, has its pick remembered, plans and accepts", async () => {
    const agent = await scratchAgent(["The plan.", write("A"), "Done.", "Hi."], { keyed: [] });
    const { send, ask, next, frames } = agent.rpc();
    const key = "gsk_made-up-5f4e3d2c1b0a9988";
    expect((await send({ type: "login", provider: "groq", key })).data.info.model.provider).toBe("groq");
    expect((await send({ type: "list_providers" })).data.providers).toContainEqual(
      expect.objectContaining({ id: "groq", keySource: "auth.json" }),
    );
    await send({ type: "set_model", provider: "groq", modelId: "other-model", remember: true });
    expect((await send({ type: "set_plan_mode", enabled: true })).data.info.planMode).toBe(true);
    expect((await send({ type: "accept_plan" })).ok).toBe(false);
    await ask();
    await send({ type: "accept_plan" });
    await next("idle");
    expect(agent.read("a.txt")).toBe("A");
    expect(statSync(`${agent.home}/.akan/code/auth.json`).mode & 0o777).toBe(0o600);
    expect(JSON.stringify([frames, agent.sessions()])).not.toContain(key);
    await agent.code("Hello");
    expect(agent.model.requests[3]).toMatchObject({
      body: { model: "other-model" },
      headers: { authorization: `Bearer ${key}` },
    });
  });

  test("a host attaches, watches the meter and rewinds", async () => {
    const cached = { text: "Two.", usage: { input: 100, cacheRead: 300 } };
    const agent = await scratchAgent([write("1"), "One.", write("2"), cached]);
    const { send, ask, next, events, child } = agent.rpc();
    await send({
      type: "prompt",
      message: "@plant",
      attachments: [{ path: "package.json" }, { name: "log", text: "Boom" }],
    });
    await next("idle");
    await ask("Second");
    expect(agent.model.requests[0].last).toMatch(/"log">\nBoom.*"package.json">.*"plant">.*"name":"price"/s);
    expect(events("context").at(-1)).toMatchObject({ cached: 300, cachedPercent: 75 });
    const { points } = (await send({ type: "list_rewind_points" })).data;
    expect((await send({ type: "rewind", entryId: points[1].entryId })).data).toMatchObject({
      text: "Second",
      restored: ["a.txt"],
    });
    expect(agent.read("a.txt")).toBe("1");
    await send({ type: "shutdown" });
    await child.closed;
    agent.model.script("Three.");
    await agent.code("--continue", "Instead");
    expect(
      agent.model.requests
        .at(-1)
        .messages.slice(-2)
        .map(({ text }) => text),
    ).toEqual(["One.", "Instead"]);
  });
});
