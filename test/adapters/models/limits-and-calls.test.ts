import { toolCallsOf } from "../../../src/domain/agent/transcript";
import { type ModelServer, type SeenRequest, type Step, startModelServer } from "../../support/model-server";
import { ChatSession, KEYED, READ } from "./chat-session";

let server: ModelServer;
let session: ChatSession;

beforeEach(async () => {
  server = await startModelServer();
  session = new ChatSession(server.env(...KEYED)).say("How wide is the pot?");
});
afterEach(() => server.close());

const askedFor = ({ body }: SeenRequest): number =>
  body.max_completion_tokens ?? body.max_output_tokens ?? body.max_tokens;

function tooLarge(status: number, requested: number, unit = "tokens per minute (TPM)"): Step {
  const message = `Request too large for model \`m\` in organization \`o\` on ${unit}: Limit 8000, Requested ${requested}, please reduce your message size and try again.`;
  return { status, body: { error: { message, type: "tokens", code: "rate_limit_exceeded" } } };
}

/** A plan of 8,000 tokens a minute, which counts the prompt and the output that is asked for. */
const plan = (status: number, reply: Step) => (request: SeenRequest) => {
  const requested = Math.ceil(request.raw.length / 4) + askedFor(request);
  return requested > 8000 ? tooLarge(status, requested) : reply;
};

describe("a plan's limit", () => {
  test.each([
    ["groq", 413],
    ["openai", 429],
  ])("%s (%i) is asked for fewer tokens, and the next step is not refused", async (name, status) => {
    server.script(...Array(3).fill(plan(status, { calls: [READ] })));
    await session.step(name, {}, [{ type: "text", text: "pot ".repeat(1000) }]);
    expect((await session.step(name)).stopReason).toBe("toolUse");
    const [first, second, third] = server.requests.map(askedFor);
    expect([first > 30_000, second > 7500, third > 6000 && third < second]).toEqual([true, true, true]);
  });

  test("OpenRouter is asked for what the credit covers", async () => {
    const message = "This request requires more credits. You requested up to 64000 tokens, but can only afford 4064.";
    server.script({ status: 402, message }, "Done.");
    await session.step("openrouter");
    expect(askedFor(server.requests[1])).toBe(4000);
  });

  test("a limit on output alone is kept to", async () => {
    server.script(tooLarge(429, 32_768, "output tokens per minute (OTPM)"), "Done.");
    await session.step("groq");
    expect(askedFor(server.requests[1])).toBe(7936);
  });

  test.each<[string, Step, string]>([
    ["a prompt that leaves no room", tooLarge(413, 32_768 + 7900), "overflow"],
    ["a count without the output", tooLarge(429, 9000), "overflow"],
    ["a limit on input", tooLarge(413, 33_000, "input tokens per minute (ITPM)"), "overflow"],
    ["spent credit", { status: 402, message: "You requested up to 9 tokens, but can only afford 40." }, "permanent"],
  ])("%s is not sent again", async (_, step, kind) => {
    server.script(step);
    await expect(session.step("groq")).rejects.toMatchObject({ kind });
    expect(server.requests).toHaveLength(1);
  });

  test("a second refusal is the last", async () => {
    server.script(tooLarge(413, 33_000), tooLarge(413, 8100));
    await expect(session.step("groq")).rejects.toMatchObject({ kind: "overflow" });
    expect(server.requests).toHaveLength(2);
  });
});

describe("a wait that is stated in words", () => {
  const error = (message: string) => ({ code: "rate_limit_exceeded", type: "invalid_request_error", message });
  const words = "Limit 30000, Used 22999, Requested 12528. Please try again in 11.054s. Visit the docs.";

  test.each<[string, Step]>([
    ["openai", { events: [{ type: "response.failed", response: { error: error(words) } }] }],
    ["openai", { events: [{ type: "error", error: error(words) }] }],
    ["openai", { events: [{ ...error(words), type: "error" }] }],
    ["groq", { events: [{ error: error(words) }] }],
    ["anthropic", { events: [{ type: "error", error: { type: "rate_limit_error", message: words } }] }],
    ["deepseek", { status: 429, message: words }],
  ])("is kept from %s, case %#", async (name, step) => {
    server.script(step);
    await expect(session.step(name)).rejects.toMatchObject({ kind: "retryable", retryAfterMs: 11_054 });
  });

  test.each([
    ["Please try again in 28ms.", 28],
    ["Please try again in 1m26.4s.", 86_400],
    ["Please try again in 2h3m.", 7_380_000],
    ["Please retry after 45 seconds.", 45_000],
    ["Try again in 2 minutes", 120_000],
    ["Try again in 3 months, or in a moment.", undefined],
  ])("%s", async (message, retryAfterMs) => {
    server.script({ status: 429, message });
    await expect(session.step("groq")).rejects.toMatchObject({ retryAfterMs });
  });
});

describe("calls that share an index", () => {
  const piece = (name: string | undefined, args: unknown, id?: string) => ({
    index: 0,
    id,
    function: { name, arguments: args },
  });
  const [A, B] = ['{"path":"a"}', '{"path":"b"}'];
  const callsOf = async (name: string) => {
    const calls = toolCallsOf(await session.step(name));
    expect(new Set(calls.map(({ id }) => id)).size).toBe(calls.length);
    return calls.map((call) => `${call.name} ${call.malformedArguments ?? call.arguments.path ?? ""}`.trim()).join();
  };

  test.each([
    ["two whole calls", [piece("read", A), piece("read", B)], "read a,read b"],
    ["the same call twice", [piece("read", A), piece("read", A)], "read a,read a"],
    ["arguments as objects", [piece("read", { path: "a" }), piece("read", { path: "b" })], "read a,read b"],
    ["two names", [piece("ls", ""), piece("read", B)], "ls,read b"],
    ["each in pieces", [A, B].flatMap((args) => [piece("read", ""), piece(undefined, args)]), "read a,read b"],
    ["one id for both", [piece("read", A, "x"), piece("read", B, "x")], "read a,read b"],
    ["one call, named in each piece", ['{"path":"}', '"}', ""].map((args) => piece("read", args)), "read }"],
    ["one call, sent twice under its id", [piece("read", A, "x"), piece("read", A, "x")], "read a"],
  ])("%s", async (_, pieces, expected) => {
    const deltas = pieces.map((call) => ({ choices: [{ delta: { tool_calls: [call] } }] }));
    server.script({ events: [...deltas, { choices: [{ finish_reason: "tool_calls" }] }] });
    expect(await callsOf("ollama/m")).toBe(expected);
  });

  test.each([[["added", "done"]], [["done"]]])("in Responses, with the events %j", async (stages) => {
    const items = [A, B].map((args) => ({ type: "function_call", name: "read", arguments: args }));
    const events = items.flatMap((item) =>
      stages.map((stage) => ({ type: `response.output_item.${stage}`, output_index: 0, item })),
    );
    server.script({ events: [...events, { type: "response.completed", response: { status: "completed" } }] });
    expect(await callsOf("openai")).toBe("read a,read b");
  });
});
