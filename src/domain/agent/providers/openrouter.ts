import type { Provider } from "./provider";

export const openrouter: Provider = {
  id: "openrouter",
  api: "openai-completions",
  baseUrl: "https://openrouter.ai/api/v1",
  variablePrefixes: ["OPENROUTER"],
  models: ["deepseek/deepseek-v4.1-flash", "anthropic/claude-sonnet-5.6", "openrouter/auto"],
  traits: {
    reasons: true,
    efforts: ["off", "minimal", "low", "medium", "high", "xhigh"],
    compat: { thinkingFormat: "openrouter" },
  },
  families: [
    { ids: /^~?(anthropic\/claude|google\/gemini|openai\/gpt-[4-9]|x-ai\/grok-[4-9])/, acceptsImages: true },
    { ids: /^~?anthropic\//, contextWindow: 200_000, compat: { cacheControlFormat: "anthropic" } },
    { ids: /^anthropic\/claude-\w+-5|^deepseek\/deepseek-v4/, contextWindow: 1_000_000, maxTokens: 64_000 },
    { ids: /^~?deepseek\//, compat: { requiresReasoningContentOnAssistantMessages: true } },
    { ids: /^deepseek\/deepseek-v4\.1-flash/, acceptsImages: true },
    // OpenRouter answers 400 where a model that always reasons is asked not to.
    {
      ids: /^~?(google\/gemini|x-ai\/grok|deepseek\/deepseek-r1|openai\/(o\d|gpt-(oss|5($|-)|5\.[12]-codex|.*-pro)))/,
      efforts: ["low", "medium", "high"],
    },
    {
      ids: /^~?(x-ai\/grok-(4\.[6-9]|latest)|openai\/gpt-5\.(2-codex|\d-pro))/,
      efforts: ["low", "medium", "high", "xhigh"],
    },
    {
      ids: /^~?(anthropic\/claude-\w+-([5-9]|4\.[78]|latest)|openai\/gpt-(5\.6|[6-9]|(astra|sol|terra|luna)-))/,
      efforts: ["low", "medium", "high", "xhigh", "max"],
    },
    {
      ids: /claude-(haiku-([5-9]|latest)|\w+-4\.[78]|(opus|sonnet)-5$)|gpt-(5\.6|6-sol|.*luna|.*terra(?!-pro))/,
      efforts: ["off", "low", "medium", "high", "xhigh", "max"],
    },
    { ids: /gemini-(2\.5|3|3\.1)-flash|grok-4\.(3|20)/, efforts: ["off", "low", "medium", "high"] },
    { ids: /^~?deepseek\/deepseek-(v4\.1|.*latest)/, efforts: ["off", "low", "high", "max"] },
  ],
};
