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
  ],
};
