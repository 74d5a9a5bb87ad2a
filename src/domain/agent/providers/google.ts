import type { Provider } from "./provider";

export const google: Provider = {
  id: "google",
  api: "openai-completions",
  baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
  variablePrefixes: ["GEMINI", "GOOGLE"],
  models: ["gemini-flash-latest", "gemini-pro-latest", "gemini-flash-lite-latest"],
  traits: {
    contextWindow: 1_048_576,
    maxTokens: 32_768,
    acceptsImages: true,
    reasons: true,
    efforts: ["low", "medium", "high"],
    compat: { requiresThoughtSignature: true },
  },
  families: [{ ids: /^gemma-/, contextWindow: 262_144, efforts: ["minimal", "high"] }],
};
