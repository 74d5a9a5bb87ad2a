import type { Provider } from "./provider";

export const groq: Provider = {
  id: "groq",
  api: "openai-completions",
  baseUrl: "https://api.groq.com/openai/v1",
  variablePrefixes: ["GROQ"],
  models: ["openai/gpt-oss-120b", "openai/gpt-oss-20b", "qwen/qwen3.8-27b"],
  traits: { contextWindow: 131_072, compat: { maxTokensField: "max_completion_tokens" } },
  families: [
    { ids: /gpt-oss/, maxTokens: 32_768, reasons: true, efforts: ["low", "medium", "high"] },
    { ids: /qwen3\.8/, acceptsImages: true, reasons: true },
  ],
};
