import type { LanguageModel, ModelApi } from "../model";
import type { Quirks } from "./quirks";

/** `maxTokens` is what a request asks for. Providers count it against the window, so it stays below their caps. */
export type Traits = Partial<
  Pick<LanguageModel, "contextWindow" | "maxTokens" | "acceptsImages" | "reasons" | "efforts">
> & {
  compat?: Quirks;
};

export interface Provider {
  id: string;
  api: ModelApi;
  baseUrl: string;
  /** Each gives `<PREFIX>_API_KEY` and `<PREFIX>_BASE_URL`. The first is the one that messages name. */
  variablePrefixes: readonly string[];
  /** Other variables that hold this provider's credentials. They are never read, only withheld from child processes. */
  otherKeyVariables?: readonly string[];
  keyOptional?: boolean;
  /** What a picker offers. The first is the provider's default. */
  models: readonly string[];
  /** Defaults for every model id, so that a model newer than this file still works. */
  traits: Traits;
  /** Exceptions by id. Every match applies, in order. */
  families?: readonly (Traits & { ids: RegExp })[];
}
