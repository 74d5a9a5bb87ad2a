import type { ModelSettings } from "../../domain/agent/model-settings";
import { modelKeyVariables } from "../../domain/agent/providers/resolve-model";
import { Failure } from "../../domain/failure";
import { isObject, type JsonObject, objectAt } from "../../domain/json";
import { credentialsIn, credentialsInSettings } from "../../domain/secrets/credentials";
import { withoutBom } from "../../domain/text/lines";
import type { Lazy } from "../lazy";
import type { FileReader, Files } from "../ports/files";
import type { EnvReader, JsonReader } from "../ports/formats";
import type { Host } from "../ports/host";
import type { ChildEnvironment } from "../secrets/child-environment";
import type { Secrets } from "../secrets/secrets";

export const AUTH_FILE = "auth.json";
export const TRUST_FILE = "trust.json";

export function readJsonFile(json: JsonReader, files: FileReader, path: string): JsonObject | undefined {
  const text = files.read(path)?.text;
  if (text === undefined || withoutBom(text).trim() === "") return undefined;
  const value = json.parse(files.absolute(path), text);
  if (isObject(value)) return value;
  throw new Failure("json-invalid", `${files.absolute(path)} does not hold a JSON object.`);
}

/** For the user's own settings, which may hold keys. */
export function writeJsonFile(home: Files, path: string, value: JsonObject): void {
  home.write(path, `${JSON.stringify(value, null, 2)}\n`, { isPrivate: true, isDurable: true });
}

/** Sets one entry under a key of ours, in a file that the framework may write too. */
export function setEntry(json: JsonReader, home: Files, path: string, key: string, entry: JsonObject): void {
  const file = readJsonFile(json, home, path);
  writeJsonFile(home, path, { ...file, [key]: { ...objectAt(file, key), ...entry } });
}

/** Reads where keys and endpoints come from, and keeps those keys from models and from children. */
export class ModelSettingsReader {
  constructor(
    private readonly host: Host,
    private readonly files: FileReader,
    private readonly home: FileReader,
    private readonly json: JsonReader,
    private readonly secrets: Secrets,
    private readonly childEnvironment: ChildEnvironment,
    private readonly envReader: Lazy<EnvReader>,
  ) {}

  async read(): Promise<ModelSettings> {
    const { host, files, home, secrets, json, childEnvironment } = this;
    // Python keeps a virtual environment in a folder of this name.
    const env = files.kindOf(".env") === "folder" ? undefined : files.read(".env")?.text;
    const settings: ModelSettings = {
      shell: host.env,
      // Parsed, and never loaded into the environment.
      workspace: env === undefined ? {} : (await this.envReader()).parse(withoutBom(env)),
      modelsFile: readJsonFile(json, home, "models.json"),
      authFile: readJsonFile(json, home, AUTH_FILE),
    };
    const keys = modelKeyVariables(settings);
    childEnvironment.withhold(keys);
    secrets.learn([
      ...credentialsInSettings([settings.modelsFile, settings.authFile]),
      ...keys.flatMap((name) => credentialsIn(`${name}_KEY`, host.env[name] ?? "", false)),
    ]);
    await secrets.learnFiles([home.absolute("mcpAuth.json")]);
    await secrets.redactor();
    return settings;
  }
}
