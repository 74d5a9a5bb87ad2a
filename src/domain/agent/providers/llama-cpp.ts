import type { Provider } from "./provider";

export const llamaCpp: Provider = {
  id: "llama.cpp",
  api: "openai-completions",
  baseUrl: "http://127.0.0.1:8080/v1",
  variablePrefixes: ["LLAMA", "LLAMA_CPP"],
  keyOptional: true,
  models: [],
  traits: { contextWindow: 32_768 },
};
