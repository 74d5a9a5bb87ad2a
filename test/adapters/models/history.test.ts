import { type AssistantMessage, type ImageBlock, NO_USAGE, textOf } from "../../../src/domain/agent/transcript";
import { type ModelServer, startModelServer } from "../../support/model-server";
import { ChatSession, EVERY_PROVIDER, KEYED, ONE_PER_API, READ } from "./chat-session";

let server: ModelServer;
let session: ChatSession;

beforeEach(async () => {
  server = await startModelServer();
  session = new ChatSession(server.env(...KEYED)).say("How wide is the pot?");
});
afterEach(() => server.close());

const WORK = { thinking: "Look first.", text: "Reading.", calls: [READ, READ] };
const PNG: ImageBlock = { type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" };
const lastRequest = () => server.requests.at(-1) ?? expect.anything();

function storedReply(fields: Partial<AssistantMessage>): AssistantMessage {
  const origin = { api: "openai-completions", provider: "elsewhere", model: "m" };
  return { role: "assistant", content: [], ...origin, usage: NO_USAGE, stopReason: "stop", timestamp: 0, ...fields };
}

test.each([
  ["deepseek", '"reasoning_content":"Look first."'],
  ["llama.cpp/qwen3", '"reasoning_content":"Look first."'],
  ["groq", '"reasoning":"Look first."'],
  ["mistral", '{"type":"thinking","thinking":[{"type":"text","text":"Look first."}]}'],
  ["openrouter", /"reasoning_details":\[\{[^}]*"text":"Look first.","signature":"[^}]*\}\]/],
  ["google", /"thought_signature":"(?!skip)/],
  ["openai", /"encrypted_content":".*"id":"msg_.*"phase":"commentary".*"id":"fc_/],
  ["anthropic", /"thinking":"Look first.","signature":"/],
])("%s gets its own state back after a resume", async (name, state) => {
  server.script(WORK, "Done.");
  await session.step(name);
  session.reload();
  await session.step(name);
  expect(lastRequest().raw).toMatch(state);
});

describe.each(EVERY_PROVIDER)("%s", (name) => {
  test("takes over from every other provider, and gets none of their state", async () => {
    for (const other of [...EVERY_PROVIDER.filter((each) => each !== name), name]) {
      server.script(WORK);
      await session.step(other);
    }
    expect(server.rejections).toEqual([]);
    expect(lastRequest().raw).not.toMatch(/Look first|"signature"|"encrypted_content"|"phase"/);
  });

  test("goes on with a new system prompt once the signatures are stripped", async () => {
    server.script(WORK, { thinking: "So.", text: "12 cm." }, WORK, "Done.");
    await session.step(name);
    await session.step(name);
    await session.say("And the other?").step(name);
    session.reload(/Signature$/);
    expect(textOf(await session.say("Be brief.").step(name, { system: "A summary." }))).toBe("Done.");
  });

  test("accepts empty, aborted and unanswered replies, odd ids and broken text", async () => {
    const call = (id: string) => ({ type: "toolCall" as const, id, name: "read", arguments: { path: "\ud83c" } });
    server.script(WORK, "Done.");
    const own = await session.step(name);
    session.messages.push(
      storedReply({}),
      storedReply({ content: [{ type: "text", text: " \n" }] }),
      {
        ...own,
        stopReason: "aborted",
        content: [
          { type: "thinking", thinking: "Ha", thinkingSignature: "half" },
          { type: "text", text: "Ha" },
        ],
      },
      storedReply({ content: [call("functions.read:0"), call("x".repeat(200))] }),
      storedReply({ content: [call("functions.read:0")] }),
      { role: "toolResult", toolCallId: "orphan", toolName: "read", content: [], isError: false, timestamp: 0 },
    );
    expect(textOf(await session.say("").say("cut \ud83c").step(name))).toBe("Done.");
    expect(lastRequest().raw.match(/The call was interrupted/g)).toHaveLength(3);
  });

  test("sees images in prompts and results, or a note", async () => {
    server.script(WORK, "Done.");
    await session.say([PNG, { ...PNG, mimeType: "image/tiff" }]).step(name, {}, [PNG]);
    await session.step(name);
    const sees = !/groq|qwen3/.test(name);
    expect(lastRequest().raw.split(PNG.data).length - 1).toBe(sees ? 3 : 0);
    expect(lastRequest().raw.match(/is left out/g)).toHaveLength(sees ? 1 : 4);
  });
});

test.each(ONE_PER_API)("each request to %s begins with the bytes of the last", async (name) => {
  server.script(WORK, WORK, WORK, "Done.");
  await session.step("google");
  await session.step(name);
  await session.step(name);
  session.reload();
  await session.step(name);
  const [, second = "", third = "", fourth = ""] = server.requests.map(({ raw }) => raw.slice(0, -"]}".length));
  expect([third.startsWith(second), fourth.startsWith(third)]).toEqual([true, true]);
});

test("a result that is replaced is encoded anew", async () => {
  server.script(WORK, "One.", "Two.");
  await session.step("deepseek");
  await session.step("deepseek");
  session.messages = session.messages
    .slice(0, -1)
    .map((message) =>
      message.role === "toolResult" ? { ...message, content: [{ type: "text", text: "(cleared)" }] } : message,
    );
  await session.step("deepseek");
  expect(lastRequest().last).toBe("(cleared)");
});

test("the server refuses signed thinking under another system prompt", async () => {
  server.script(WORK, "Done.");
  await session.step("anthropic");
  await expect(session.step("anthropic", { system: "Changed." })).rejects.toThrow(/400.*Invalid signature/);
});

test("a model with a thinking budget finishes another model's run of calls without thinking", async () => {
  const step = () => session.step("anthropic/claude-haiku-4-5", { effort: "high" });
  server.script(WORK, "Done.", WORK, "Done.");
  await session.step("deepseek");
  await step();
  session.say("Next.");
  await step();
  await step();
  expect(server.requests.slice(1).map(({ body }) => body.thinking?.type)).toEqual([undefined, "enabled", "enabled"]);
});

test("redacted thinking goes back to Anthropic unchanged", async () => {
  const start = (index: number, block: object) => ({ type: "content_block_start", index, content_block: block });
  const events = [
    start(0, { type: "redacted_thinking", data: "opaque" }),
    start(1, { type: "tool_use", id: "toolu_1", name: "read", input: READ.args }),
    { type: "message_delta", delta: { stop_reason: "tool_use" } },
  ];
  server.script({ events }, "Done.");
  await session.step("anthropic");
  await session.step("anthropic");
  expect(lastRequest().body.messages[1].content).toMatchObject([
    { type: "redacted_thinking", data: "opaque" },
    { input: READ.args },
  ]);
});

test("after many calls, the end of the last request is marked for Anthropic's cache", async () => {
  server.script(WORK, { ...WORK, calls: Array(12).fill(READ) }, "Done.");
  await session.step("anthropic");
  await session.step("anthropic");
  await session.say("Also this.").step("anthropic");
  expect(lastRequest().body.messages[2].content.at(-1)).toMatchObject({
    type: "tool_result",
    cache_control: { type: "ephemeral" },
  });
});

test("a Responses call stored by pi keeps both of its ids", async () => {
  server.script({ thinking: "Look first.", calls: [{ ...READ, id: "call_1" }] }, "Done.");
  await session.step("openai");
  session.reload(/thoughtSignature/);
  session.messages = JSON.parse(JSON.stringify(session.messages).replaceAll('"call_1"', '"call_1|fc_1"'));
  await session.step("openai");
  expect(lastRequest().body.input.slice(-2)).toMatchObject([{ id: "fc_1", call_id: "call_1" }, { call_id: "call_1" }]);
});
