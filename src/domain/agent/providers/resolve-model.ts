import { Failure } from "../../failure";
import { objectAt, stringAt } from "../../json";
import { suggest } from "../../text/near-matches";
import type { LanguageModel, ModelName } from "../model";
import type { ModelSettings } from "../model-settings";
import { buildModel, LOCAL_MODEL_HINT } from "./build-model";
import { BUILT_IN_PROVIDERS } from "./built-in";
import { findKey, keyVariables, referencedVariables } from "./credentials";
import { findProvider, knownProviders, variablePrefix } from "./find-provider";
import { listedModelIds, listedModels, MODELS_FILE, providerEntry } from "./models-file";
import type { Provider } from "./provider";
import { SEARCH_ACCOUNTS } from "./search-service";

function modelsOf(provider: Provider, settings: ModelSettings): ModelName[] {
  const ids = new Set([...provider.models, ...listedModelIds(providerEntry(provider.id, settings))]);
  return [...ids].map((id) => ({ provider: provider.id, id }));
}

/** The models of the providers that have a key, then of those that need none. The first is the default. */
export function availableModels(settings: ModelSettings): ModelName[] {
  const providers = knownProviders(settings);
  const keyed = providers.filter((provider) => findKey(provider, settings));
  const keyless = providers.filter((provider) => provider.keyOptional && !keyed.includes(provider));
  return [...keyed, ...keyless].flatMap((provider) => modelsOf(provider, settings));
}

function defaultName(settings: ModelSettings): ModelName {
  const [first] = availableModels(settings);
  if (first) return first;
  const names = BUILT_IN_PROVIDERS.flatMap((provider) =>
    provider.keyOptional ? [] : keyVariables(provider).slice(0, 1),
  );
  throw new Failure("model-key-missing", "No model has a key.", {
    next: `Set one of ${names.join(", ")} in the shell or in the workspace's .env, or use /login in the full screen. ${LOCAL_MODEL_HINT}`,
  });
}

/** A provider alone stands for its default model, and a listed id alone for that model. */
function parseName(name: string, settings: ModelSettings): ModelName {
  const [provider = "", ...rest] = name.split("/");
  const id = rest.join("/");
  if (provider && id) return { provider, id };
  const known = [...availableModels(settings), ...knownProviders(settings).flatMap((each) => modelsOf(each, settings))];
  const found = known.find((model) => model.provider === provider || model.id === name);
  if (found) return found;
  const names = known.flatMap((model) => [model.provider, `${model.provider}/${model.id}`]);
  throw new Failure("model-unknown", `"${name}" does not name a model: write it as provider/id.`, {
    next: findProvider(provider, settings) ? `Add the model's id, as in ${provider}/<id>.` : suggest(name, names),
  });
}

export function resolveModel(name: string | undefined, settings: ModelSettings): LanguageModel {
  const wanted = name?.trim() ? parseName(name.trim(), settings) : defaultName(settings);
  const provider = findProvider(wanted.provider, settings);
  if (provider) return buildModel(provider, wanted.id, settings);
  const ids = knownProviders(settings).map(({ id }) => id);
  const variable = `${variablePrefix(wanted.provider)}_BASE_URL`;
  throw new Failure("model-unknown", `There is no provider "${wanted.provider}".`, {
    next: `${suggest(wanted.provider, ids)} For another server, set ${variable} in the shell or add it to ${MODELS_FILE}.`,
  });
}

/** Every key and header value in `models.json` and `auth.json` for one provider. */
function credentialTemplates(id: string, settings: ModelSettings): string[] {
  const entry = providerEntry(id, settings);
  const holders = [entry, ...listedModels(entry), ...Object.values(objectAt(entry, "modelOverrides"))];
  const headers = holders.flatMap((holder) => Object.values(objectAt(holder, "headers")));
  return [entry.apiKey, stringAt(objectAt(settings.authFile, id), "key"), ...headers].filter(
    (value) => typeof value === "string",
  );
}

/** Never withheld, even if a header in `models.json` refers to one, since child processes need them. */
const ORDINARY_VARIABLES = new Set(["HOME", "HOSTNAME", "LANG", "LOGNAME", "PATH", "PWD", "SHELL", "USER", "USERNAME"]);

/** The variables of the shell that hold a model or search key, which children must not inherit. */
export function modelKeyVariables(settings: ModelSettings): string[] {
  const providers = knownProviders(settings);
  const accounts = [...providers, ...SEARCH_ACCOUNTS];
  const names = new Set([
    ...accounts.flatMap(keyVariables),
    ...accounts.flatMap(({ id }) => credentialTemplates(id, settings)).flatMap(referencedVariables),
    ...providers.flatMap((provider) => provider.otherKeyVariables ?? []),
  ]);
  const hasEndpoint = (name: string): boolean =>
    name.endsWith("_API_KEY") && Boolean(settings.shell[name.replace(/_API_KEY$/, "_BASE_URL")]);
  return Object.keys(settings.shell).filter(
    (name) => (names.has(name) || hasEndpoint(name)) && !ORDINARY_VARIABLES.has(name),
  );
}
