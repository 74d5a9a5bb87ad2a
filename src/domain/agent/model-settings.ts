import type { JsonObject } from "../json";

/** Everything that decides which models can be called, and where. */
export interface ModelSettings {
  /** Variables that the user set in their shell. */
  shell: Readonly<Record<string, string | undefined>>;
  /** Variables from the workspace's `.env`. They may hold keys, and never choose an endpoint. */
  workspace: Readonly<Record<string, string | undefined>>;
  /** The user's `models.json`. */
  modelsFile?: JsonObject;
  /** The user's `auth.json`. */
  authFile?: JsonObject;
  /** Keys that the user has entered in this process, by provider. They win over all others. */
  entered?: Readonly<Record<string, string>>;
}
