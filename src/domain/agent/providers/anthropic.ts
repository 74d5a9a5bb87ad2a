import type { Provider } from "./provider";

export const anthropic: Provider = {
  id: "anthropic",
  api: "anthropic-messages",
  baseUrl: "https://api.anthropic.com",
  variablePrefixes: ["ANTHROPIC"],
  otherKeyVariables: ["ANTHROPIC_AUTH_TOKEN"],
  models: ["claude-sonnet-5-6", "claude-opus-5-6", "claude-fable-5-2", "claude-haiku-5-5"],
  traits: {
    contextWindow: 1_000_000,
    maxTokens: 64_000,
    acceptsImages: true,
    reasons: true,
    efforts: ["low", "medium", "high", "xhigh", "max"],
    compat: { forceAdaptiveThinking: true },
  },
  families: [
    { ids: /-haiku-5|-4-[78]|-(opus|sonnet)-5$/, efforts: ["off", "low", "medium", "high", "xhigh", "max"] },
    { ids: /-4-6/, efforts: ["off", "low", "medium", "high", "max"] },
    {
      ids: /-4-[0-5]/,
      contextWindow: 200_000,
      maxTokens: 32_000,
      efforts: ["off", "minimal", "low", "medium", "high"],
      compat: { forceAdaptiveThinking: false },
    },
  ],
};
