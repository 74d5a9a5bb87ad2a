import type { Provider } from "./provider";

export const deepseek: Provider = {
  id: "deepseek",
  api: "openai-completions",
  baseUrl: "https://api.deepseek.com",
  variablePrefixes: ["DEEPSEEK"],
  models: ["deepseek-flash", "deepseek-v4-pro"],
  traits: {
    contextWindow: 1_000_000,
    maxTokens: 64_000,
    reasons: true,
    efforts: ["off", "low", "high", "max"],
    compat: { thinkingFormat: "deepseek", requiresReasoningContentOnAssistantMessages: true },
  },
  families: [
    { ids: /flash/, acceptsImages: true },
    { ids: /-pro/, efforts: ["off", "high", "max"] },
  ],
};
