// Reads the user's `models.json`, and checks its shape on the way.
import { Failure } from "../../failure";
import { isObject, type JsonObject, objectAt, stringAt } from "../../json";
import { suggest } from "../../text/near-matches";
import type { ModelApi } from "../model";
import type { ModelSettings } from "../model-settings";
import type { Traits } from "./provider";

export const MODELS_FILE = "~/.akan/code/models.json";

const APIS: readonly ModelApi[] = ["openai-completions", "openai-responses", "anthropic-messages"];

export function configuredProviderIds({ modelsFile }: ModelSettings): string[] {
  return Object.keys(objectAt(modelsFile, "providers"));
}

export function providerEntry(provider: string, { modelsFile }: ModelSettings): JsonObject {
  return objectAt(objectAt(modelsFile, "providers"), provider);
}

export function listedModels(entry: JsonObject): JsonObject[] {
  return Array.isArray(entry.models) ? entry.models.filter(isObject) : [];
}

export function listedModelIds(entry: JsonObject): string[] {
  return listedModels(entry).flatMap((model) => stringAt(model, "id") ?? []);
}

/** What the file says of one model: its item in `models`, overridden by its item in `modelOverrides`. */
export function modelEntry(entry: JsonObject, id: string): JsonObject {
  const listed = listedModels(entry).find((model) => model.id === id);
  const override = objectAt(objectAt(entry, "modelOverrides"), id);
  const merged = (key: string): JsonObject => ({ ...objectAt(listed, key), ...objectAt(override, key) });
  return { ...listed, ...override, compat: merged("compat"), headers: merged("headers") };
}

export function traitsIn(model: JsonObject): Traits {
  const traits: Traits = { compat: objectAt(model, "compat") };
  for (const key of ["contextWindow", "maxTokens"] as const) {
    const value = model[key];
    if (value === undefined) continue;
    if (typeof value !== "number" || !Number.isInteger(value) || value < 1) {
      throw invalidModelsFile(`${key} is ${JSON.stringify(value)}.`, "Give a number of tokens, such as 128000.");
    }
    traits[key] = value;
  }
  if (typeof model.reasoning === "boolean") traits.reasons = model.reasoning;
  if (Array.isArray(model.input)) traits.acceptsImages = model.input.includes("image");
  return traits;
}

export function apiNamed(name: string): ModelApi {
  const api = APIS.find((known) => known === name);
  if (api) return api;
  throw invalidModelsFile(
    `the api "${name}" is not supported.`,
    name === "google-generative-ai"
      ? 'Gemini works through Chat Completions: use the provider "google", with no api and no baseUrl.'
      : suggest(name, APIS),
  );
}

export function invalidModelsFile(problem: string, next: string): Failure {
  return new Failure("models-file-invalid", `In models.json, ${problem}`, { next });
}
