import { createFetch } from "../../../src/adapters/http/node-fetch";
import { SdkModelClient } from "../../../src/adapters/models/sdk-model-client";
import { type ModelServer, type Step, startModelServer } from "../../support/model-server";
import { ChatSession, KEYED, ONE_PER_API } from "./chat-session";

let server: ModelServer;
let session: ChatSession;

beforeEach(async () => {
  server = await startModelServer();
  session = new ChatSession(server.env(...KEYED)).say("How wide is the pot?");
});
afterEach(() => server.close());

const WRITE = { text: "Writing.", calls: [{ name: "write", args: { path: "a.ts", content: "export {};" } }] };

describe.each(ONE_PER_API)("%s", (name) => {
  test.each<[Step, string, number?]>([
    [{ status: 429, headers: { "retry-after": "1" } }, "retryable", 1000],
    [{ status: 429, headers: { "retry-after": "86400" } }, "retryable", 86_400_000],
    [{ status: 429, headers: { "retry-after": "1", "retry-after-ms": "250" } }, "retryable", 250],
    [{ status: 503, headers: { "retry-after": "Mon, 01 Jan 2001 00:00:00 GMT" } }, "retryable", 0],
    [{ status: 529 }, "retryable", undefined],
    [{ status: 500, headers: { "x-should-retry": "false" } }, "permanent", undefined],
    [{ status: 400, headers: { "x-should-retry": "true" } }, "retryable", undefined],
    [{ status: 401 }, "permanent", undefined],
    [{ status: 402 }, "permanent", undefined],
    [{ status: 413 }, "overflow", undefined],
  ])("%j is %s, and is sent once", async (step, kind, retryAfterMs) => {
    server.script({ ...step, message: "In its own words." });
    const message = expect.stringMatching(`^${name} answered ${step.status}: In its own words\\.(\n|$)`);
    await expect(session.step(name)).rejects.toMatchObject({ kind, retryAfterMs, message });
    expect(server.requests).toHaveLength(1);
  });

  test.each([
    ["eof", /ended before the reply did/],
    ["drop", /the connection was dropped/],
    ["error", /Overloaded/],
  ] as const)("a stream cut inside a call by %s is retryable", async (cut, message) => {
    server.script({ ...WRITE, cut });
    await expect(session.step(name)).rejects.toMatchObject({
      kind: "retryable",
      message: expect.stringMatching(message),
    });
  });

  test.each<Step>([{ ...WRITE, cut: "hang" }, { delayMs: 600_000 }])("silence is retryable: %j", async (step) => {
    server.script(step);
    const impatient = new ChatSession(server.env(name), new SdkModelClient(createFetch({}), 200)).say("Hello");
    await expect(impatient.step(name)).rejects.toMatchObject({
      kind: "retryable",
      message: expect.stringMatching(/nothing arrived/),
    });
  });

  test("a body over the server's limit is an overflow", async () => {
    const small = await startModelServer(["Never."], { maxBodyBytes: 40_000 });
    const reply = new ChatSession(small.env(name)).say("x".repeat(40_000)).step(name);
    await expect(reply.finally(small.close)).rejects.toMatchObject({ kind: "overflow" });
  });

  test("an abort ends the wait for the first byte, and the stream", async () => {
    const waiting = new AbortController();
    const streaming = new AbortController();
    server.script(
      () => {
        waiting.abort("stop waiting");
        return { delayMs: 600_000 };
      },
      { ...WRITE, cut: "hang" },
    );
    await expect(session.step(name, { signal: waiting.signal })).rejects.toBe("stop waiting");
    const onDelta = () => streaming.abort("stop reading");
    await expect(session.step(name, { signal: streaming.signal, onDelta })).rejects.toBe("stop reading");
  });

  test("a server that is not there is named", async () => {
    const gone = await startModelServer();
    await gone.close();
    const message = expect.stringMatching(/at 127\.0\.0\.1:\d+ failed: connect ECONNREFUSED/);
    await expect(new ChatSession(gone.env(name)).say("Hello").step(name)).rejects.toMatchObject({
      kind: "retryable",
      message,
    });
  });

  test("a proxy variable that makes no sense is permanent", async () => {
    const client = new SdkModelClient(createFetch({ HTTP_PROXY: "ftp://127.0.0.1" }));
    const reply = new ChatSession(server.env(name), client).say("Hello").step(name);
    await expect(reply).rejects.toMatchObject({ kind: "permanent", message: expect.stringMatching(/^HTTP_PROXY/) });
  });
});

const finish = (reason: string): Step => ({ events: [{ choices: [{ delta: {}, finish_reason: reason }] }] });
const stop = (delta: object): Step => ({ events: [{ type: "message_delta", delta }] });

test.each<[string, Step, string, RegExp]>([
  [
    "google",
    { status: 400, body: [{ error: { code: 400, message: "The input token count exceeds the maximum" } }] },
    "overflow",
    /token count/,
  ],
  [
    "mistral",
    { status: 400, body: { object: "error", message: "too large for model with 9 maximum context length" } },
    "overflow",
    /too large/,
  ],
  [
    "llama.cpp/m",
    { status: 500, message: "the request exceeds the available context size" },
    "overflow",
    /context size/,
  ],
  ["ollama/m", { status: 400, message: "Range of input length should be [1, 9]" }, "overflow", /Range/],
  ["ollama/m", { status: 400, message: "Prompt exceeds max length" }, "overflow", /max length/],
  ["ollama/m", { status: 400, message: "prompt token count of 10 exceeds the limit of 9" }, "overflow", /limit/],
  ["ollama/m", { status: 400, message: "decoded body exceeds 9 bytes" }, "overflow", /bytes/],
  ["groq", { status: 400, body: { error: { code: "tool_use_failed", message: "Bad call" } } }, "retryable", /Bad call/],
  [
    "openai",
    { status: 429, body: { error: { code: "insufficient_quota", message: "No credit" } } },
    "permanent",
    /No credit/,
  ],
  ["deepseek", { status: 502, body: "Bad Gateway" }, "retryable", /502: Bad Gateway$/],
  ["anthropic", { status: 502, body: "Bad Gateway" }, "retryable", /502: Bad Gateway$/],
  ["deepseek", finish("insufficient_system_resource"), "retryable", /insufficient/],
  ["deepseek", finish("content_filter"), "permanent", /content_filter/],
  ["deepseek", { events: ["data: {broken\n\n"] }, "retryable", /JSON/],
  [
    "openrouter",
    { events: [{ error: { code: 402, message: "Provider error", metadata: { raw: "Pay" } } }] },
    "permanent",
    /402: Provider error: Pay/,
  ],
  [
    "openai",
    {
      events: [{ type: "response.failed", response: { error: { code: "context_length_exceeded", message: "Long" } } }],
    },
    "overflow",
    /Long/,
  ],
  ["openai", { events: [{ type: "error", code: "server_error", message: "Oops" }] }, "retryable", /Oops/],
  ["anthropic", stop({ stop_reason: "refusal", stop_details: { explanation: "Not this." } }), "permanent", /Not this/],
  ["anthropic", stop({ stop_reason: "model_context_window_exceeded" }), "overflow", /context_window/],
])("%s: %j is %s", async (name, step, kind, message) => {
  server.script(step);
  await expect(session.step(name)).rejects.toMatchObject({ kind, message: expect.stringMatching(message) });
});

test("google: the wait comes from the body", async () => {
  const details = [{ violations: [] }, { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "37.5s" }];
  server.script({ status: 429, body: [{ error: { code: 429, message: "Quota", details } }] });
  await expect(session.step("google")).rejects.toMatchObject({ kind: "retryable", retryAfterMs: 37_500 });
});
