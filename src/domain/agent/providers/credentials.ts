import { Failure } from "../../failure";
import { type JsonObject, objectAt, stringAt } from "../../json";
import type { ModelSettings } from "../model-settings";
import { invalidModelsFile, providerEntry } from "./models-file";
import type { Provider } from "./provider";

/** A model provider or a search service. */
export type Account = Pick<Provider, "id" | "baseUrl" | "variablePrefixes">;

const REFERENCE = /\$(?:\$|\{(\w+)\}|([A-Za-z_]\w*))/g;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\x20-\x7e]*$/;

export function keyVariables({ variablePrefixes }: Account): string[] {
  return variablePrefixes.map((prefix) => `${prefix}_API_KEY`);
}

export function referencedVariables(template: string): string[] {
  return [...template.matchAll(REFERENCE)].flatMap(([, braced, bare]) => braced ?? bare ?? []);
}

function variable(names: readonly string[], ...sources: ModelSettings["shell"][]): string | undefined {
  return sources.flatMap((source) => names.map((name) => source[name]?.trim())).find(Boolean);
}

/** Undefined where a variable is not set. */
function expand(template: string | undefined, { shell, workspace }: ModelSettings): string | undefined {
  const lookUp = (name: string): string | undefined => variable([name], shell, workspace);
  if (!template || !referencedVariables(template).every(lookUp)) return undefined;
  return template.replace(REFERENCE, (_, braced?: string, bare?: string) => lookUp(braced ?? bare ?? "") ?? "$").trim();
}

export interface KeySource {
  /** As it was written, which `usableKey` may still refuse. */
  key: string;
  /** Where it came from, for a person to read. */
  place: string;
  isVariable?: boolean;
}

export function findKeySource(account: Account, settings: ModelSettings): KeySource | undefined {
  const variables = (values: ModelSettings["shell"], where: string): Partial<KeySource>[] =>
    keyVariables(account).map((name) => ({
      key: values[name]?.trim(),
      place: `${name} in ${where}`,
      isVariable: true,
    }));
  const inFile = (template: string | undefined, file: string): Partial<KeySource> => {
    const names = referencedVariables(template ?? "");
    return {
      key: expand(template, settings),
      place: names.length > 0 ? `${names.join(" and ")}, named in ${file}` : file,
    };
  };
  return [
    { key: stringAt(settings.entered, account.id), place: "auth.json" },
    ...variables(settings.shell, "the shell"),
    ...variables(settings.workspace, "the workspace's .env"),
    inFile(stringAt(objectAt(settings.authFile, account.id), "key"), "auth.json"),
    inFile(stringAt(providerEntry(account.id, settings), "apiKey"), "models.json"),
  ].find((source): source is KeySource => Boolean(source.key));
}

export function findKey(account: Account, settings: ModelSettings): string | undefined {
  return findKeySource(account, settings)?.key;
}

function problemWith(value: string): string | undefined {
  if (value.startsWith("!")) return "is a !command, and commands are not run";
  return HEADER_VALUE.test(value) ? undefined : "holds a line break or a character outside ASCII";
}

export function isUsable(key: string): boolean {
  return problemWith(key) === undefined;
}

export function usableKey(key: string, account: Account): string {
  const problem = problemWith(key);
  if (!problem) return key;
  throw new Failure("model-key-invalid", `The key for ${account.id} ${problem}.`, {
    next: `Export the key itself as ${keyVariables(account)[0]}.`,
  });
}

/** Header names are returned in lower case, so that they replace the SDK's own headers. */
export function expandHeaders(templates: JsonObject, settings: ModelSettings): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const [name, template] of Object.entries(templates)) {
    if (!HEADER_NAME.test(name) || typeof template !== "string") {
      throw invalidModelsFile(`"${name}" is not a header.`, 'Write headers as { "x-name": "value" }.');
    }
    const value = template && expand(template, settings);
    if (value === undefined) {
      const names = referencedVariables(template).join(" and ");
      throw invalidModelsFile(`the header ${name} names a variable that is not set.`, `Set ${names}.`);
    }
    const problem = problemWith(value);
    if (problem) throw invalidModelsFile(`the header ${name} ${problem}.`, "Give a literal value, or $NAME.");
    headers[name.toLowerCase()] = value;
  }
  return headers;
}

/** Never reads the workspace's `.env`: a cloned repository could otherwise send the user's key and code anywhere. */
export function findBaseUrl(account: Account, settings: ModelSettings, modelUrl?: string): string {
  const names = account.variablePrefixes.map((prefix) => `${prefix}_BASE_URL`);
  const url =
    variable(names, settings.shell) ??
    modelUrl ??
    stringAt(providerEntry(account.id, settings), "baseUrl") ??
    account.baseUrl;
  return url.replace(/\/+$/, "");
}
