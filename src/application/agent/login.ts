import { findKeySource, type KeySource, keyVariables, usableKey } from "../../domain/agent/providers/credentials";
import { findProvider, knownProviders } from "../../domain/agent/providers/find-provider";
import { Failure } from "../../domain/failure";
import { credentialsIn } from "../../domain/secrets/credentials";
import { suggest } from "../../domain/text/near-matches";
import type { Files } from "../ports/files";
import type { JsonReader } from "../ports/formats";
import type { Secrets } from "../secrets/secrets";
import type { EventStream } from "./event-stream";
import type { ModelChoice } from "./model-choice";
import type { Session } from "./session";
import { AUTH_FILE, readJsonFile, writeJsonFile } from "./settings";

export interface ProviderLogin {
  id: string;
  /** The variable that could hold its key instead. */
  variable?: string;
  /** Where its present key comes from, if it has one. */
  keySource?: string;
  needsKey: boolean;
}

/** Stores a provider's key for the user, and puts it to work at once. */
export class Login {
  constructor(
    private readonly choice: ModelChoice,
    private readonly session: Session,
    private readonly home: Files,
    private readonly json: JsonReader,
    private readonly secrets: Secrets,
    private readonly events: EventStream,
  ) {}

  providers(): ProviderLogin[] {
    const { settings } = this.choice;
    return knownProviders(settings).map((provider) => ({
      id: provider.id,
      variable: keyVariables(provider)[0],
      keySource: findKeySource(provider, settings)?.place,
      needsKey: !provider.keyOptional,
    }));
  }

  store(providerName: string, typed: string): void {
    const key = typed.trim();
    const provider = findProvider(providerName.trim(), this.choice.settings);
    if (!provider) {
      // The name is not repeated, since a key may have been typed in its place.
      const ids = this.providers().map(({ id }) => id);
      throw new Failure("model-unknown", "There is no such provider.", { next: suggest(providerName, ids) });
    }
    if (key === "" || /[\s"']|_KEY=/.test(key))
      throw new Failure("model-key-invalid", "That is no key.", {
        next: "Give the key alone, without a name, quotes or spaces.",
      });
    this.secrets.learn(credentialsIn("apiKey", usableKey(key, provider), false));
    const stored = readJsonFile(this.json, this.home, AUTH_FILE);
    // In that file, `$` starts the name of a variable.
    const authFile = { ...stored, [provider.id]: { type: "api_key", key: key.replaceAll("$", () => "$$") } };
    writeJsonFile(this.home, AUTH_FILE, authFile);
    const { settings } = this.choice;
    const winner = findKeySource(provider, { ...settings, entered: undefined });
    this.choice.useSettings(
      { ...settings, authFile, entered: { ...settings.entered, [provider.id]: key } },
      provider.id,
    );
    this.session.announce();
    this.tell(provider.id, winner?.key === key ? undefined : winner);
  }

  private tell(provider: string, other?: KeySource): void {
    const stored = `The key for ${provider} is stored in ${this.home.absolute(AUTH_FILE)}.`;
    if (other?.isVariable)
      this.events.warn(`${stored} At the next start, ${other.place} wins over it, so remove that.`);
    else this.events.emit({ type: "notice", level: "info", message: stored });
  }
}
