import { anthropic } from "./anthropic";
import { deepseek } from "./deepseek";
import { google } from "./google";
import { groq } from "./groq";
import { llamaCpp } from "./llama-cpp";
import { mistral } from "./mistral";
import { ollama } from "./ollama";
import { openai } from "./openai";
import { openrouter } from "./openrouter";
import type { Provider } from "./provider";
import { xai } from "./xai";

/** In the order in which a default model is looked for. */
export const BUILT_IN_PROVIDERS: readonly Provider[] = [
  deepseek,
  openai,
  anthropic,
  openrouter,
  groq,
  xai,
  mistral,
  google,
  ollama,
  llamaCpp,
];
