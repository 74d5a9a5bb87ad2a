import type { Provider } from "./provider";

export const openai: Provider = {
  id: "openai",
  api: "openai-responses",
  baseUrl: "https://api.openai.com/v1",
  variablePrefixes: ["OPENAI"],
  otherKeyVariables: ["OPENAI_ADMIN_KEY"],
  models: ["gpt-6.2-sol", "gpt-6.3-astra", "gpt-6.1-terra", "gpt-6-luna"],
  traits: {
    contextWindow: 272_000,
    maxTokens: 64_000,
    acceptsImages: true,
    reasons: true,
    efforts: ["low", "medium", "high", "xhigh", "max"],
    compat: { maxTokensField: "max_completion_tokens" },
  },
  families: [
    { ids: /-(luna|terra)|^gpt-(5\.6|6)-sol/, efforts: ["off", "low", "medium", "high", "xhigh", "max"] },
    { ids: /^gpt-5\.[2-5]/, efforts: ["off", "low", "medium", "high", "xhigh"] },
    { ids: /^gpt-5(\.1|-|$)|^o\d/, efforts: ["low", "medium", "high"] },
    { ids: /^gpt-5\.\d-pro/, efforts: ["medium", "high", "xhigh"] },
    { ids: /^gpt-4/, contextWindow: 128_000, maxTokens: 16_384, reasons: false },
    { ids: /^gpt-4\.1/, contextWindow: 1_047_576, maxTokens: 32_768 },
  ],
};
