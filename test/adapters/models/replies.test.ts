import { getEventListeners } from "node:events";
import type { Effort } from "../../../src/domain/agent/model";
import { textOf, toolCallsOf } from "../../../src/domain/agent/transcript";
import { type ModelServer, startModelServer, TEST_KEY } from "../../support/model-server";
import { ChatSession, EVERY_PROVIDER, KEYED, ONE_PER_API, READ } from "./chat-session";

let server: ModelServer;
let session: ChatSession;

beforeEach(async () => {
  server = await startModelServer();
  session = new ChatSession(server.env(...KEYED)).say("How wide is the pot?");
});
afterEach(() => server.close());

test.each(EVERY_PROVIDER)("%s thinks, calls two tools and answers", async (name) => {
  const usage = { input: 70, output: 9, cacheRead: 30 };
  server.script({ thinking: "Look first.", text: "Reading.", calls: [READ, { name: "read" }], usage }, "12 cm wide.");

  const first = await session.step(name);
  expect(first).toMatchObject({ stopReason: "toolUse", usage: { ...usage, cacheWrite: 0, totalTokens: 109 } });
  expect(toolCallsOf(first).map((call) => call.arguments)).toEqual([READ.args, {}]);
  expect(session.deltas.text).toEqual(["Read", "ing."]);
  expect(session.deltas.thinking.join("")).toBe(name === "google" ? "" : "Look first.");

  const second = await session.step(name);
  expect([second.stopReason, textOf(second)]).toEqual(["stop", "12 cm wide."]);
  expect(server.requests[1]).toMatchObject({ system: "Tend the nursery.", tools: ["read"], last: "12 cm" });
  expect(server.requests[1]?.headers.authorization).toBe(KEYED.includes(name) ? `Bearer ${TEST_KEY}` : undefined);
});

describe.each(ONE_PER_API)("%s", (name) => {
  test("text stays well formed when bytes and events split its characters", async () => {
    server.script({ text: "한🌱글", trickle: true });
    expect(textOf(await session.step(name))).toBe("한🌱글");
    expect(session.deltas.text).toEqual(["한", "🌱글"]);
  });

  test("a reply cut by the output limit has no calls, and the conversation goes on", async () => {
    server.script({ thinking: "Hm.", calls: [READ, READ], cut: "length" }, "Again.");
    const cut = await session.step(name);
    expect([cut.stopReason, toolCallsOf(cut)]).toEqual(["length", []]);
    expect(textOf(await session.say("Go on.").step(name))).toBe("Again.");
  });

  test.each(['{"path": oops}', "[1]"])("the arguments %s are marked, and not sent back", async (args) => {
    server.script({ calls: [{ name: "read", args }] }, "Sorry.");
    expect(toolCallsOf(await session.step(name))).toMatchObject([{ arguments: {}, malformedArguments: args }]);
    expect(textOf(await session.step(name))).toBe("Sorry.");
  });

  test("calls that share an id, or have none, get their own", async () => {
    server.script({ calls: ["a", "a", ""].map((id) => ({ ...READ, id })) }, "Done.");
    const ids = toolCallsOf(await session.step(name)).map(({ id }) => id);
    expect(new Set(ids.filter(Boolean)).size).toBe(3);
    expect(textOf(await session.step(name))).toBe("Done.");
  });

  test("no listener is left on the caller's signal", async () => {
    const { signal } = new AbortController();
    server.script("Done.");
    await session.step(name, { signal, tools: [], system: "" });
    expect(getEventListeners(signal, "abort")).toEqual([]);
  });

  test("the SDK takes nothing from the process's environment", async () => {
    const before = { ...process.env };
    for (const sdk of ["OPENAI", "ANTHROPIC"]) {
      for (const suffix of ["API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"])
        process.env[`${sdk}_${suffix}`] = "ambient";
      Object.assign(process.env, {
        [`${sdk}_CUSTOM_HEADERS`]: "x-extra: ambient",
        [`${sdk}_BASE_URL`]: `${server.url}/ambient`,
      });
    }
    server.script("Done.");
    await session.step(name).finally(() => {
      for (const key of Object.keys(process.env)) if (!(key in before)) delete process.env[key];
    });
    expect(JSON.stringify(server.requests)).not.toContain("ambient");
  });
});

test.each<[string, Effort | undefined, object]>([
  ["deepseek", "medium", { thinking: { type: "enabled" }, reasoning_effort: "high", max_tokens: 64_000 }],
  ["deepseek", "off", { thinking: { type: "disabled" } }],
  [
    "openrouter/anthropic/claude-sonnet-5.6",
    "max",
    { reasoning: { effort: "max" }, cache_control: { type: "ephemeral" } },
  ],
  ["openrouter/anthropic/claude-sonnet-5.6", "off", { reasoning: { effort: "low" } }],
  ["openrouter/openai/gpt-6.2-sol", "off", { reasoning: { effort: "low" } }],
  ["openrouter/google/gemini-3.8-flash", "off", { reasoning: { effort: "low" } }],
  ["openrouter/anthropic/claude-haiku-5.5", "off", { reasoning: { effort: "none" } }],
  ["openrouter", "xhigh", { reasoning: { effort: "max" } }],
  ["groq", "low", { reasoning_effort: "low", max_completion_tokens: 32_768 }],
  ["openai/gpt-6-luna", "off", { reasoning: { effort: "none" }, store: false, prompt_cache_key: "conversation-1" }],
  ["openai/gpt-4o", "high", { max_output_tokens: 16_384 }],
  [
    "anthropic",
    undefined,
    { thinking: { type: "adaptive", display: "summarized" }, cache_control: { type: "ephemeral" } },
  ],
  ["anthropic", "minimal", { output_config: { effort: "low" } }],
  ["anthropic/claude-haiku-4-5", "medium", { thinking: { type: "enabled", budget_tokens: 8192 } }],
])("%s at effort %s is asked with %j", async (name, effort, fields) => {
  server.script("Done.");
  await session.step(name, { effort });
  expect(server.requests[0]?.body).toMatchObject(fields);
});

test("interleaved calls, comments and a count that leaves out thinking are read", async () => {
  const delta = (index: number, called: object, id?: string) => ({
    choices: [{ delta: { tool_calls: [{ index, id, function: called }] } }],
  });
  server.script({
    events: [
      ": OPENROUTER PROCESSING\n\n",
      delta(0, { name: "read", arguments: '{"path":' }, "a"),
      delta(1, { name: "read", arguments: '{"path":' }, "b"),
      delta(0, { name: "read", arguments: '"x"}' }, "a"),
      delta(1, { arguments: '"y"}' }),
      { choices: [{ finish_reason: "stop" }], usage: { prompt_tokens: 5, completion_tokens: 2, total_tokens: 20 } },
    ],
  });
  expect(await session.step("openrouter")).toMatchObject({
    content: [
      { id: "a", name: "read", arguments: { path: "x" } },
      { id: "b", arguments: { path: "y" } },
    ],
    usage: { input: 5, output: 15 },
  });
});
