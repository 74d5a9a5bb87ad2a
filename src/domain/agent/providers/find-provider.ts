import type { ModelSettings } from "../model-settings";
import { BUILT_IN_PROVIDERS } from "./built-in";
import { configuredProviderIds } from "./models-file";
import type { Provider } from "./provider";

export function variablePrefix(provider: string): string {
  return provider.toUpperCase().replace(/[^A-Z0-9]/g, "_");
}

/** A provider that is not built in, made from the user's settings. */
function customProvider(id: string): Provider {
  return {
    id,
    api: "openai-completions",
    baseUrl: "",
    variablePrefixes: [variablePrefix(id)],
    keyOptional: true,
    models: [],
    traits: {},
  };
}

export function knownProviders(settings: ModelSettings): Provider[] {
  const custom = configuredProviderIds(settings).filter((id) => !BUILT_IN_PROVIDERS.some((known) => known.id === id));
  return [...BUILT_IN_PROVIDERS, ...custom.map(customProvider)];
}

/** `<ID>_BASE_URL` in the shell is enough to make a provider. */
export function findProvider(id: string, settings: ModelSettings): Provider | undefined {
  const providers = knownProviders(settings);
  const prefix = variablePrefix(id);
  return (
    providers.find((provider) => provider.id === id) ??
    providers.find((provider) => provider.variablePrefixes.includes(prefix)) ??
    (settings.shell[`${prefix}_BASE_URL`] ? customProvider(id) : undefined)
  );
}
