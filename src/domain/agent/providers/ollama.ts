import type { Provider } from "./provider";

export const ollama: Provider = {
  id: "ollama",
  api: "openai-completions",
  baseUrl: "http://localhost:11434/v1",
  variablePrefixes: ["OLLAMA"],
  keyOptional: true,
  models: [],
  // Ollama cuts a long prompt without a word, so the window assumed here is a small one.
  traits: { contextWindow: 32_768, reasons: true },
};
