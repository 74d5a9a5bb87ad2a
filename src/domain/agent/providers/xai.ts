import type { Provider } from "./provider";

export const xai: Provider = {
  id: "xai",
  api: "openai-responses",
  baseUrl: "https://api.x.ai/v1",
  variablePrefixes: ["XAI"],
  models: ["grok-4.7", "grok-4.3"],
  traits: {
    contextWindow: 500_000,
    maxTokens: 30_000,
    acceptsImages: true,
    reasons: true,
    efforts: ["low", "medium", "high", "xhigh"],
    compat: { supportsReasoningSummary: false },
  },
  families: [{ ids: /^grok-4\.3/, contextWindow: 1_000_000, efforts: ["off", "low", "medium", "high", "xhigh"] }],
};
