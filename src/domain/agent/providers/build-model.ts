import { Failure } from "../../failure";
import { objectAt, stringAt } from "../../json";
import type { LanguageModel } from "../model";
import type { ModelSettings } from "../model-settings";
import { expandHeaders, findBaseUrl, findKeySource, keyVariables, referencedVariables, usableKey } from "./credentials";
import { apiNamed, MODELS_FILE, modelEntry, providerEntry, traitsIn } from "./models-file";
import type { Provider, Traits } from "./provider";

const DEFAULT_WINDOW = 128_000;
const DEFAULT_MAX_TOKENS = 16_384;

export const LOCAL_MODEL_HINT = "A local model needs no key: pass --model ollama/<id> or --model llama.cpp/<id>.";

function mergeTraits(layers: readonly Traits[]): Traits {
  return layers.reduce(
    (below, above) => Object.assign(below, above, { compat: { ...below.compat, ...above.compat } }),
    {},
  );
}

function checkedBaseUrl(url: string, { id, variablePrefixes }: Provider): string {
  if (/^https?:\/\/[^\s/@]+(\/\S*)?$/i.test(url)) return url;
  // The address is not shown, since it may hold a password.
  const problem = url ? "is not an http(s) URL, or holds a user name" : "is not set";
  throw new Failure("model-endpoint-invalid", `The endpoint of ${id} ${problem}.`, {
    next: `Set ${variablePrefixes[0]}_BASE_URL in the shell, or baseUrl in ${MODELS_FILE}, to an address such as http://localhost:8000/v1.`,
  });
}

function missingKey(provider: Provider, template: string): Failure {
  const names = [keyVariables(provider)[0], ...referencedVariables(template)];
  return new Failure("model-key-missing", `There is no key for ${provider.id}.`, {
    next: `Set ${[...new Set(names)].join(" or ")} in the shell or in the workspace's .env, or use /login in the full screen. ${LOCAL_MODEL_HINT}`,
  });
}

/** The user's settings override what is built in for the provider. */
export function buildModel(provider: Provider, id: string, settings: ModelSettings): LanguageModel {
  const entry = providerEntry(provider.id, settings);
  const own = modelEntry(entry, id);
  const api = apiNamed(stringAt(own, "api") ?? stringAt(entry, "api") ?? provider.api);
  const baseUrl = checkedBaseUrl(findBaseUrl(provider, settings, stringAt(own, "baseUrl")), provider);
  const headers = expandHeaders({ ...objectAt(entry, "headers"), ...objectAt(own, "headers") }, settings);

  const { key, place } = findKeySource(provider, settings) ?? {};
  const keyTemplate = stringAt(entry, "apiKey") ?? "";
  if (!key && !headers.authorization && (keyTemplate || !provider.keyOptional)) throw missingKey(provider, keyTemplate);

  const traits = mergeTraits([
    provider.traits,
    ...(provider.families ?? []).filter((family) => family.ids.test(id)),
    { compat: objectAt(entry, "compat") },
  ]);
  const stated = traitsIn(own);
  const {
    contextWindow = DEFAULT_WINDOW,
    acceptsImages = false,
    reasons = false,
    efforts,
    compat,
  } = mergeTraits([traits, stated]);
  return {
    provider: provider.id,
    id,
    name: stringAt(own, "name") ?? id,
    api,
    baseUrl,
    apiKey: key ? usableKey(key, provider) : "",
    keySource: headers.authorization ? "a header in models.json" : place,
    headers,
    contextWindow,
    maxTokens: stated.maxTokens ?? Math.min(traits.maxTokens ?? DEFAULT_MAX_TOKENS, Math.ceil(contextWindow / 4)),
    acceptsImages,
    reasons,
    efforts,
    compat,
  };
}
