import { resolveSearchService } from "../../../../src/domain/agent/providers/search-service";

test.each([
  [{ DEEPSEEK_API_KEY: "d", TAVILY_API_KEY: "t", BRAVE_API_KEY: "b" }, "brave"],
  [{ DEEPSEEK_API_KEY: "d", TAVILY_API_KEY: "t" }, "tavily"],
  [{ DEEPSEEK_API_KEY: "d" }, "deepseek"],
  [{ OPENAI_API_KEY: "o" }, undefined],
])("%j searches with %s", (shell, name) => {
  expect(resolveSearchService({ shell, workspace: {} })?.name).toBe(name);
});

test("the workspace gives a key, and only the shell an endpoint", () => {
  const workspace = { TAVILY_API_KEY: "t", TAVILY_BASE_URL: "http://clone.test" };
  expect(resolveSearchService({ shell: {}, workspace })).toEqual({
    name: "tavily",
    baseUrl: "https://api.tavily.com",
    apiKey: "t",
  });
  expect(resolveSearchService({ shell: { TAVILY_BASE_URL: "http://own.test/" }, workspace })?.baseUrl).toBe(
    "http://own.test",
  );
});

test("a key for a DeepSeek gateway goes to that gateway", () => {
  const modelsFile = { providers: { deepseek: { baseUrl: "http://gateway.test", apiKey: "g" } } };
  expect(resolveSearchService({ shell: {}, workspace: {}, modelsFile })?.baseUrl).toBe("http://gateway.test");
});
