import type { Provider } from "./provider";

export const mistral: Provider = {
  id: "mistral",
  api: "openai-completions",
  baseUrl: "https://api.mistral.ai/v1",
  variablePrefixes: ["MISTRAL"],
  models: ["mistral-medium-latest", "mistral-large-latest", "mistral-small-latest", "mistral-5-flash"],
  traits: {
    compat: {
      requiresMistralToolIds: true,
      requiresAssistantAfterToolResult: true,
      requiresThinkingInContent: true,
      supportsUsageInStreaming: false,
    },
  },
  families: [
    { ids: /^(mistral|magistral|ministral)-/, acceptsImages: true },
    {
      ids: /^(mistral|magistral)-(medium|small)-(latest|26)/,
      contextWindow: 262_144,
      maxTokens: 32_768,
      reasons: true,
      efforts: ["off", "high"],
    },
    { ids: /^mistral-(large-(latest|4)|5-)/, contextWindow: 1_048_576, maxTokens: 64_000, reasons: true },
    { ids: /^mistral-large-/, efforts: ["low", "medium", "high"] },
    { ids: /^mistral-5-/, efforts: ["low", "high", "max"] },
    { ids: /^ministral-(8|14)b-(latest|2512)|^mistral-large-2512/, contextWindow: 262_144 },
    { ids: /^voxtral-/, contextWindow: 32_768 },
    { ids: /^codestral-/, contextWindow: 256_000, maxTokens: 4096 },
  ],
};
