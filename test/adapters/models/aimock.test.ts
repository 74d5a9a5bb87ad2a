// The same adapters against a mock that this project did not write.
import { LLMock } from "@copilotkit/aimock";
import { textOf, toolCallsOf } from "../../../src/domain/agent/transcript";
import { ChatSession, ONE_PER_API, READ } from "./chat-session";

const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 3 });

beforeAll(() => mock.start());
afterAll(() => mock.stop());
beforeEach(() => void mock.reset());

function newSession(name: string): ChatSession {
  const prefix = name.toUpperCase();
  return new ChatSession({ [`${prefix}_BASE_URL`]: `${mock.url}/v1`, [`${prefix}_API_KEY`]: "made-up" }).say(
    "How wide is the pot?",
  );
}

describe.each(ONE_PER_API)("%s", (name) => {
  test("calls a tool, then thinks and answers", async () => {
    mock.on({ hasToolResult: true }, { content: "화분은 12 cm 🌱", reasoning: "The file says so." });
    mock.onMessage("How wide", { toolCalls: [{ name: "read", arguments: JSON.stringify(READ.args) }] });
    const session = newSession(name);
    expect(toolCallsOf(await session.step(name))).toMatchObject([{ name: "read", arguments: READ.args }]);
    expect(textOf(await session.step(name))).toBe("화분은 12 cm 🌱");
    expect(session.deltas.thinking.join("")).toBe("The file says so.");
  });

  test("a rate limit is retryable", async () => {
    mock.onMessage("How wide", { error: { message: "Slow down", type: "rate_limit_error" }, status: 429 });
    await expect(newSession(name).step(name)).rejects.toMatchObject({
      kind: "retryable",
      message: `${name} answered 429: Slow down`,
    });
  });

  test("a truncated stream is retryable", async () => {
    mock.onMessage("How wide", { content: "A long answer that never ends." }, { truncateAfterChunks: 3, latency: 5 });
    await expect(newSession(name).step(name)).rejects.toMatchObject({ kind: "retryable" });
  });
});
