import { isOptional, isPartial, isString } from "typanion";
import { attempt, Failure } from "../../../domain/failure";
import { type JsonObject, objectAt } from "../../../domain/json";
import { credentialsIn } from "../../../domain/secrets/credentials";
import type { Lazy } from "../../lazy";
import type { Files } from "../../ports/files";
import type { JsonReader } from "../../ports/formats";
import type { Locks } from "../../ports/locks";
import type { GrantSlot, McpGrant } from "../../ports/mcp-client";
import type { Secrets } from "../../secrets/secrets";
import { readJsonFile, setEntry } from "../settings";

const FILE = "mcpAuth.json";
/** Our own key in that file, beside whatever the framework keeps there. */
const KEY = "akanKitMcpLogins";

const optionalText = isOptional(isString());
const isGrant = isPartial({
  issuer: isString(),
  resource: optionalText,
  scope: optionalText,
  client: isPartial({ id: isString(), secret: optionalText, method: optionalText }),
  accessToken: isString(),
  refreshToken: optionalText,
});

/** The OAuth grants of MCP servers, by address: another server that takes the same name gets no token. */
export class GrantStore {
  constructor(
    private readonly home: Files,
    private readonly json: JsonReader,
    private readonly secrets: Secrets,
    private readonly homeLocks: Lazy<Locks>,
  ) {}

  slotFor(url: string): GrantSlot {
    return {
      // A damaged file reads as no grant, so that servers which need no login still start.
      // `update` reports the damage, and does not overwrite the file.
      read: () => {
        const file = attempt(() => this.readFile());
        return file instanceof Failure ? undefined : this.grantIn(file, url);
      },
      update: async (change) =>
        (await this.homeLocks()).exclusively("mcp-auth", async () => {
          const current = this.grantIn(this.readFile(), url);
          const changed = await change(current);
          if (changed !== current) this.write(url, changed);
        }),
    };
  }

  private readFile(): JsonObject | undefined {
    return readJsonFile(this.json, this.home, FILE);
  }

  private grantIn(file: JsonObject | undefined, url: string): McpGrant | undefined {
    const grant = objectAt(file, KEY)[url];
    if (!isGrant(grant)) return undefined;
    this.mask(grant);
    return grant;
  }

  private write(url: string, grant: McpGrant | undefined): void {
    if (grant) this.mask(grant);
    setEntry(this.json, this.home, FILE, KEY, { [url]: grant });
  }

  private mask({ accessToken, refreshToken, client }: McpGrant): void {
    for (const value of [accessToken, refreshToken, client.secret])
      this.secrets.learn(credentialsIn("token", value ?? "", true));
  }
}
