import { once } from "node:events";
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { LLMock } from "@copilotkit/aimock";
import { PLANT } from "../support/example";
import { call, scriptedModel } from "../support/memory-agent";
import { TEST_KEY } from "../support/model-server";
import { parseLines, scratchAgent } from "../support/scratch-agent";

const DICTIONARY = `${PLANT}/plant.dictionary.ts`;
const MODELS = ["deepseek/deepseek-flash", "openai/gpt-5.4", "anthropic/claude-fable-5-2"];
const KEYED = ["deepseek", "openai", "anthropic"];

describe("plan, apply, break a label, get the finding, fix it", () => {
  const inputs = { app: "nursery", module: "plant", field: "height", type: "Int", label: { ko: "키" } };
  const planPath = ".akan/workflows/plans/height.json";
  const relabel = (from: string, to: string) =>
    call("edit", { path: DICTIONARY, oldText: `${from}: t(`, newText: `${to}: t(` });
  const steps = [
    call("plan_workflow", { workflow: "add-field", inputs, out: planPath }),
    call("apply_workflow", { planPath }),
    relabel("height", "hight"),
    { text: "끝났습니다." },
    relabel("hight", "height"),
    { text: "고쳤습니다." },
  ];

  async function expectFixed(workspace, model: string) {
    const { code, stdout, stderr } = await workspace.code("--model", model, "height를 더해 줘");
    expect(stderr).toContain("dictionary-label-missing");
    expect(stdout).toMatch(
      /고쳤습니다\..*No new findings.*Changed 2 files:\n.*plant\.constant\.ts\n.*plant\.dictionary\.ts\nTokens: \d+ in/s,
    );
    expect(code).toBe(0);
    expect((await workspace.json(["doctor", "--strict"])).diagnostics).toEqual([]);
    expect(workspace.read(DICTIONARY)).toContain("height: t(");
  }

  test.each(MODELS)("%s, against a strict server", async (model) => {
    const workspace = await scratchAgent(
      steps.map((step) => ({ ...step, thinking: "Next." })),
      { keyed: KEYED },
    );
    await expectFixed(workspace, model);
    expect(workspace.model.requests[4].last).toMatch(/dictionary-label-missing.*height/);
  });

  test.each(MODELS)("%s, against aimock", async (model) => {
    const mock = new LLMock({ port: 0, host: "127.0.0.1" });
    await mock.start();
    for (const [sequenceIndex, step] of steps.entries()) {
      const toolCalls =
        "calls" in step && step.calls.map(({ name, args }) => ({ name, arguments: JSON.stringify(args) }));
      mock.on({ sequenceIndex }, toolCalls ? { toolCalls } : { content: step.text });
    }
    const env = { [`${model.split("/")[0].toUpperCase()}_BASE_URL`]: `${mock.url}/v1` };
    try {
      await expectFixed(await scratchAgent([], { keyed: KEYED, env }), model);
    } finally {
      await mock.stop();
    }
  });
});

test("a run that ends with new errors says so and exits 1, also when the shell made them", async () => {
  const { code } = await scratchAgent([call("bash", { command: `echo 'export class {' >> ${DICTIONARY}` })], {
    otherwise: "Done.",
  });
  const result = await code("Break it");
  expect(result).toMatchObject({ code: 1, stdout: expect.stringContaining("The run ends with 1 new error.") });
  expect(result.stderr).toContain("source-invalid");
});

test("the framework's checks run after a change, without the model's key", async () => {
  const workspace = await scratchAgent(
    [call("edit", { path: DICTIONARY, oldText: '["Pot"', newText: '["Jar"' }), "Done."],
    {
      files: {
        "node_modules/akanjs/package.json": '{"version":"3.0.0"}',
        "node_modules/@akanjs/cli/package.json": '{"bin":"cli.sh"}',
      },
    },
  );
  workspace.write(
    "node_modules/@akanjs/cli/cli.sh",
    '#!/bin/sh\necho "$1 key=$DEEPSEEK_API_KEY" >> .akan/ran\n',
    0o755,
  );
  expect((await workspace.code("Rename")).code).toBe(0);
  expect(workspace.read(".akan/ran")).toBe("sync key=\nlint key=\ntypecheck key=\n");
});

test.each([[[]], [["--json"]], [["-i", "Hello"]], [["--profile", "revew", "Hello"]], [["--max-steps", "0", "Hello"]]])(
  "code %j without a terminal is a usage error, whatever is piped in",
  async (args) => {
    const { run, modelEnv, model } = await scratchAgent([]);
    expect(await run(["code", ...args], { env: modelEnv, input: "Do it\n" })).toMatchObject({ code: 2, stdout: "" });
    expect(model.requests).toEqual([]);
  },
);

test("with no key, the error says what to set", async () => {
  const { code, stderr } = await (await scratchAgent([], { keyed: [] })).code("Hello");
  expect([code, stderr]).toEqual([1, expect.stringMatching(/DEEPSEEK_API_KEY.*ollama/is)]);
});

test("a final failure prints the provider's message", async () => {
  const { code, stderr } = await (await scratchAgent([{ status: 402, message: "Insufficient Balance" }])).code("Hello");
  expect([code, stderr]).toEqual([1, expect.stringContaining("Insufficient Balance")]);
});

test("the workspace's .env gives the key, and never the endpoint", async () => {
  const other = await scriptedModel();
  const workspace = await scratchAgent(["Hi."], {
    keyed: [],
    files: { ".env": `\uFEFFexport DEEPSEEK_API_KEY="${TEST_KEY}"\r\nDEEPSEEK_BASE_URL=${other.url}/deepseek\r\n` },
  });
  const { DEEPSEEK_BASE_URL: baseUrl, ...env } = workspace.modelEnv;
  workspace.write(`${workspace.home}/.akan/code/models.json`, JSON.stringify({ providers: { deepseek: { baseUrl } } }));
  expect((await workspace.run(["code", "Hello"], { env })).code).toBe(0);
  expect([workspace.model.requests[0].headers.authorization, other.requests]).toEqual([`Bearer ${TEST_KEY}`, []]);
});

describe("output", () => {
  const reply = { thinking: "Pondering.", text: "Hi \x1b]0;title\x07\x1b[2J\x9b1mthere." };

  test("is plain text that cannot drive a terminal, with reasoning on request", async () => {
    const { code } = await scratchAgent([reply, reply]);
    const [plain, thinking] = [(await code("Hello")).stdout, (await code("-t", "Hello")).stdout];
    expect([plain.includes("Pondering."), thinking.includes("Pondering.")]).toEqual([false, true]);
    expect([...plain].filter((character) => /\p{Cc}/u.test(character) && character !== "\n")).toEqual([]);
  });

  test("--json gives bare events in order", async () => {
    const events = parseLines((await (await scratchAgent([call("ls"), reply])).code("-j", "Hello")).stdout);
    expect(events.map(({ seq }) => seq)).toEqual(events.map((_, at) => at + 1));
    expect(events.map(({ type }) => type).filter((type, at, all) => type !== all[at - 1])).toEqual(
      "session turn_start message context tool_start tool_end context thinking_delta text_delta message context turn_end idle".split(
        " ",
      ),
    );
  });

  test("a slow reader gets every byte, and one that leaves early causes no stack trace", async () => {
    const long = "가나다 ".repeat(40_000);
    const { spawnCode } = await scratchAgent([long, long]);
    const slow = spawnCode("--json", "Hello");
    await setTimeout(500);
    expect(parseLines(await text(slow.stdout)).findLast(({ type }) => type === "message").text).toBe(long);
    const early = spawnCode("--json", "Hello");
    await once(early.stdout, "data");
    early.stdout.destroy();
    expect(await text(early.stderr)).toBe("");
  });
});

test("Ctrl+C ends the turn with 130 and the line that resumes it", async () => {
  const { spawnCode, sessions } = await scratchAgent([{ text: "Working on it", cut: "hang" }]);
  const child = spawnCode("Hello");
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await text(child.stderr)).toContain(`akan code --resume ${sessions()[0].id}`);
  expect((await child.closed)[0]).toBe(130);
});

test("web stops at a write with exit 3, and a yes in the next run completes it", async () => {
  const workspace = await scratchAgent([
    call("bash", { command: "touch ran" }),
    call("write", { path: "a.txt", content: "A\n" }),
    "Done.",
  ]);
  const first = await workspace.code("--profile", "web", "Write");
  expect([first.code, existsSync(`${workspace.root}/ran`), existsSync(`${workspace.root}/a.txt`)]).toEqual([
    3,
    true,
    false,
  ]);
  const [, ...resume] = /^akan code (--resume) (\S+)$/m.exec(first.stderr);
  expect((await workspace.code(...resume, "네")).code).toBe(0);
  expect(workspace.read("a.txt")).toBe("A\n");
});

test("web_search goes to the configured service", async () => {
  const { code, model } = await scratchAgent([call("web_search", { query: "repotting" }), "Done."]);
  await code("Search");
  expect(model.requests[1].last).toBe(`1. Repotting\n${model.url}/repotting\nIn spring.`);
});
