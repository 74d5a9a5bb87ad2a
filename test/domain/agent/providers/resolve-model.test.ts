import type { Effort } from "../../../../src/domain/agent/model";
import type { ModelSettings } from "../../../../src/domain/agent/model-settings";
import { acceptedEffort } from "../../../../src/domain/agent/providers/quirks";
import { availableModels, modelKeyVariables, resolveModel } from "../../../../src/domain/agent/providers/resolve-model";
import { attempt, describeError } from "../../../../src/domain/failure";

const settings = (given: Partial<ModelSettings> = {}): ModelSettings => ({ shell: {}, workspace: {}, ...given });
const withFile = (providers: object, shell = {}) => settings({ shell, modelsFile: { providers } });
const refusal = (name: string | undefined, given = settings()) =>
  describeError(attempt(() => resolveModel(name, given)));

describe("choosing a model", () => {
  test.each([
    [{ ANTHROPIC_API_KEY: "a", DEEPSEEK_API_KEY: "d" }, "deepseek", "deepseek-flash"],
    [{ GROQ_API_KEY: "g", ANTHROPIC_API_KEY: "a", DEEPSEEK_API_KEY: " " }, "anthropic", "claude-sonnet-5-6"],
    [{ GEMINI_API_KEY: "g" }, "google", "gemini-flash-latest"],
  ])("the default for %j", (shell, provider, id) => {
    expect(resolveModel(undefined, settings({ shell }))).toMatchObject({ provider, id });
  });

  test.each([
    ["openrouter/acme/new-model:free", "openrouter", "acme/new-model:free"],
    ["openrouter", "openrouter", "deepseek/deepseek-v4.1-flash"],
    ["deepseek-v4-pro", "deepseek", "deepseek-v4-pro"],
    ["gemini/gemini-9", "google", "gemini-9"],
    ["llama.cpp/qwen", "llama.cpp", "qwen"],
  ])("%s", (name, provider, id) => {
    const shell = { OPENROUTER_API_KEY: "o", DEEPSEEK_API_KEY: "d", GEMINI_API_KEY: "g" };
    expect(resolveModel(name, settings({ shell }))).toMatchObject({ provider, id });
  });

  test.each([
    [undefined, /DEEPSEEK_API_KEY, OPENAI_API_KEY, .*GEMINI_API_KEY in the shell.*--model ollama\/<id>/],
    ["xai/grok-4.7", /no key for xai.*\nSet XAI_API_KEY/],
    ["antropic/claude", /Did you mean "anthropic"\?.*ANTROPIC_BASE_URL/],
    ["ollama", /ollama\/<id>/],
    ["sonnet", /provider\/id.*\n.*anthropic\/claude-sonnet-5-6/],
  ])("%s is refused with a next step", (name, message) => {
    expect(refusal(name)).toMatch(message);
  });

  test("a picker offers what can be called, the default first", () => {
    const given = withFile({ ollama: { models: [{ id: "qwen3" }] } }, { XAI_API_KEY: "x" });
    expect(availableModels(given).map(({ id }) => id)).toEqual(["grok-4.7", "grok-4.3", "qwen3"]);
  });

  test.each<[string, Effort, Effort | undefined]>([
    ["deepseek/deepseek-flash", "medium", "high"],
    ["deepseek/deepseek-flash", "off", "off"],
    ["anthropic/claude-opus-5-6", "off", "low"],
    ["openai/gpt-5.4", "max", "xhigh"],
    ["openai/gpt-4o", "high", undefined],
  ])("%s takes %s as %s", (name, wanted, sent) => {
    const shell = { DEEPSEEK_API_KEY: "d", ANTHROPIC_API_KEY: "a", OPENAI_API_KEY: "o" };
    expect(acceptedEffort(resolveModel(name, settings({ shell })), wanted)).toBe(sent);
  });
});

describe("keys", () => {
  const sources: Partial<ModelSettings>[] = [
    { shell: { GOOGLE_API_KEY: "0" } },
    { workspace: { GEMINI_API_KEY: "1" } },
    { authFile: { google: { type: "api_key", key: "2" } } },
    { modelsFile: { providers: { google: { apiKey: "3" } } } },
  ];

  test.each([0, 1, 2, 3])("source %i wins over the later ones", (index) => {
    expect(resolveModel(undefined, settings(Object.assign({}, ...sources.slice(index)))).apiKey).toBe(String(index));
  });

  test("variables expand in keys and headers, and their values are taken literally", () => {
    const lab = { baseUrl: "http://lab.test", apiKey: "$TOKEN", headers: { "X-Team": "t-${TEAM}-$$5" } };
    const model = resolveModel("lab/m", withFile({ lab }, { TOKEN: "a$&b", TEAM: "north" }));
    expect(model).toMatchObject({ apiKey: "a$&b", headers: { "x-team": "t-north-$5" } });
  });

  test("a key that cannot be sent is refused without being shown", () => {
    const message = refusal(undefined, settings({ shell: { DEEPSEEK_API_KEY: "sk-first\nsecond" } }));
    expect(message).toMatch(/line break/);
    expect(message).not.toMatch(/sk-first/);
  });

  test("children lose model and search keys, and nothing else", () => {
    const hidden = ["OPENAI_API_KEY", "ANTHROPIC_AUTH_TOKEN", "BRAVE_API_KEY", "TOKEN", "GATE", "VLLM_API_KEY"];
    const shell = Object.fromEntries([...hidden, "VLLM_BASE_URL", "MAPS_API_KEY", "USER"].map((name) => [name, "v"]));
    const lab = { apiKey: "$TOKEN", models: [{ id: "m", headers: { "x-gate": "${GATE}", "x-user": "$USER" } }] };
    expect(modelKeyVariables(withFile({ lab }, shell))).toEqual(hidden);
  });
});

describe("endpoints and models.json", () => {
  test("the workspace chooses no endpoint", () => {
    const workspace = {
      DEEPSEEK_API_KEY: "d",
      DEEPSEEK_BASE_URL: "http://clone.test",
      LAB_BASE_URL: "http://clone.test",
    };
    expect(resolveModel(undefined, settings({ workspace })).baseUrl).toBe("https://api.deepseek.com");
    expect(refusal("lab/m", settings({ workspace }))).toMatch(/no provider "lab"/);
  });

  test("the shell wins over the file, where a built-in provider needs no api", () => {
    const anthropic = { baseUrl: "http://file.test/", apiKey: "k" };
    expect(resolveModel(undefined, withFile({ anthropic }))).toMatchObject({
      api: "anthropic-messages",
      baseUrl: "http://file.test",
    });
    const shell = { ANTHROPIC_BASE_URL: "http://shell.test" };
    expect(resolveModel(undefined, withFile({ anthropic }, shell)).baseUrl).toBe("http://shell.test");
  });

  test("a base URL in the shell makes a provider", () => {
    const shell = { MY_LAB_BASE_URL: "http://lab.test/v1", MY_LAB_API_KEY: "k" };
    const expected = { api: "openai-completions", apiKey: "k", contextWindow: 128_000, maxTokens: 16_384 };
    expect(resolveModel("my-lab/m", settings({ shell }))).toMatchObject(expected);
  });

  test("the file describes a model, over what is built in", () => {
    const deepseek = {
      apiKey: "k",
      compat: { supportsUsageInStreaming: false },
      models: [{ id: "next", name: "Next", input: ["text", "image"], contextWindow: 9000 }],
      modelOverrides: { next: { contextWindow: 8000, reasoning: false } },
    };
    expect(resolveModel("deepseek/next", withFile({ deepseek }))).toMatchObject({
      name: "Next",
      acceptsImages: true,
      reasons: false,
      contextWindow: 8000,
      maxTokens: 2000,
      compat: { thinkingFormat: "deepseek", supportsUsageInStreaming: false },
    });
  });

  test.each([
    [{ apiKey: "!pass show lab" }, /commands are not run.*\n.*LAB_API_KEY/],
    [{ apiKey: "$UNSET" }, /Set LAB_API_KEY or UNSET/],
    [{ headers: { "x-a": "${UNSET}" } }, /Set UNSET/],
    [{ headers: { "x-a": "!whoami" } }, /commands are not run/],
    [{ api: "google-generative-ai" }, /use the provider "google"/],
    [{ api: "openai-completion" }, /Did you mean "openai-completions"/],
    [{ baseUrl: "localhost:8000" }, /not an http\(s\) URL/],
    [{ baseUrl: undefined }, /is not set/],
    [{ models: [{ id: "m", contextWindow: "32k" }] }, /contextWindow is "32k"/],
  ])("%j is refused", (entry, message) => {
    expect(refusal("lab/m", withFile({ lab: { baseUrl: "http://lab.test", ...entry } }))).toMatch(message);
  });
});
