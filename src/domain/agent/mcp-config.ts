import { Failure } from "../failure";
import { isObject, type JsonObject, objectAt, stringAt } from "../json";
import { withHomeExpanded } from "../project/paths";
import { clip } from "../text/clip";
import { commandLine } from "../text/words";

export interface LocalTarget {
  command: string;
  args: string[];
  env: Record<string, string>;
  /** Absolute, or relative to the workspace's root. */
  cwd: string;
  startupMs: number;
}

export interface RemoteTarget {
  url: string;
  headers: Record<string, string>;
  oauth: { clientId?: string; clientSecret?: string; scope?: string; callbackPort?: number };
  startupMs: number;
}

/** An entry with its variables expanded, ready to be started or called. */
export type McpTarget = LocalTarget | RemoteTarget;

export interface McpDefinition {
  name: string;
  /** `host` is the program that drives the agent, such as an editor. */
  source: "home" | "workspace" | "host";
  /** As the file has it, with no variable expanded. */
  entry: JsonObject;
}

const TOOL_NAME_LENGTH = 64;
const INSTRUCTIONS_LENGTH = 8000;
/** A server under `npx` or in a container may have to be downloaded first. */
const STARTUP_MS = 30_000;
const LONGEST_STARTUP_MS = 600_000;
const LAST_PORT = 65_535;

/** In a clash of names the workspace wins over the home folder, and the host over both. */
export function mcpDefinitions(home?: JsonObject, workspace?: JsonObject, host?: JsonObject): McpDefinition[] {
  const read = (source: McpDefinition["source"], file?: JsonObject): [string, McpDefinition][] =>
    Object.entries(objectAt(file, file?.mcpServers ? "mcpServers" : "servers")).map(([name, entry]) => [
      name,
      { name, source, entry: isObject(entry) ? entry : {} },
    ]);
  return [...new Map([...read("home", home), ...read("workspace", workspace), ...read("host", host)]).values()];
}

/** All that a person agrees to: what runs or is called, and what it is given. */
export function describeDefinition({ entry }: McpDefinition): string {
  const pairs = (key: string): string[] =>
    Object.entries(objectAt(entry, key)).map(([name, value]) => `${key} ${name}=${value}`);
  const args = Array.isArray(entry.args) ? entry.args.map(String) : [];
  return [
    stringAt(entry, "url") ?? commandLine(String(entry.command), ...args),
    ...(entry.cwd === undefined ? [] : [`cwd ${entry.cwd}`]),
    ...pairs("env"),
    ...pairs("headers"),
    ...pairs("oauth"),
  ].join("\n");
}

function wholeNumber(settings: JsonObject, key: string, most: number): number | undefined {
  const value = settings[key];
  if (value === undefined) return undefined;
  if (typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new Failure("mcp-entry-invalid", `Its "${key}" must be a whole number from 1 to ${most}.`);
}

/** Expands `${VAR}`, `${VAR:-default}` and a leading `~`, except in a host's entry, whose values are final. */
export function mcpTarget(
  { entry, source }: McpDefinition,
  variables: Readonly<Record<string, string | undefined>>,
  homeFolder: string,
): McpTarget {
  function expand(value: unknown): string {
    if (source === "host") return String(value);
    return String(value).replace(/\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g, (_, name: string, fallback?: string) => {
      const found = variables[name] || (fallback ?? variables[name]);
      if (found === undefined) throw new Failure("mcp-variable-missing", `The variable ${name} is not set.`);
      return found;
    });
  }
  const expandPath = (value: unknown): string =>
    source === "host" ? String(value) : withHomeExpanded(expand(value), homeFolder);
  const expandAll = (key: string): Record<string, string> =>
    Object.fromEntries(Object.entries(objectAt(entry, key)).map(([name, value]) => [name, expand(value)]));
  const startupMs = wholeNumber(entry, "startupTimeoutMs", LONGEST_STARTUP_MS) ?? STARTUP_MS;
  if (typeof entry.url === "string") {
    const { clientId, clientSecret, scope } = expandAll("oauth");
    const callbackPort = wholeNumber(objectAt(entry, "oauth"), "callbackPort", LAST_PORT);
    const oauth = { clientId, clientSecret, scope, callbackPort };
    return { url: expand(entry.url), headers: expandAll("headers"), oauth, startupMs };
  }
  const { command, args = [] } = entry;
  const cwd = entry.cwd ?? "";
  if (typeof command !== "string" || !Array.isArray(args))
    throw new Failure("mcp-entry-invalid", 'It needs a "url", or a "command" with a list of "args".');
  if (typeof cwd !== "string") throw new Failure("mcp-entry-invalid", 'Its "cwd" must be the path of a folder.');
  return {
    command: expandPath(command),
    args: args.map(expandPath),
    env: expandAll("env"),
    cwd: expandPath(cwd),
    startupMs,
  };
}

/** An entry's own Authorization header takes the place of a login. */
export function usesOAuth(target: McpTarget): target is RemoteTarget {
  return "url" in target && !Object.keys(target.headers).some((name) => name.toLowerCase() === "authorization");
}

function toolPrefix(server: string): string {
  return `mcp__${server.replace(/\W/g, "_")}__`;
}

/** The part of the system prompt in which servers explain their tools. It is empty where none does. */
export function mcpInstructions(byServer: readonly (readonly [name: string, text: string])[]): string {
  return byServer
    .filter(([, text]) => text.trim())
    .map(
      ([name, text]) =>
        `# What the MCP server ${JSON.stringify(name)} says about its tools (${toolPrefix(name)}*)\n${clip(text.trim(), INSTRUCTIONS_LENGTH)}`,
    )
    .join("\n\n");
}

/** A name that every provider accepts, and that no other tool has. */
export function mcpToolName(server: string, tool: string, taken: ReadonlySet<string>): string {
  const name = toolPrefix(server) + tool.replace(/[^\w-]/g, "_");
  let free = name.slice(0, TOOL_NAME_LENGTH);
  for (let copy = 2; taken.has(free); copy++) free = `${name.slice(0, TOOL_NAME_LENGTH - `_${copy}`.length)}_${copy}`;
  return free;
}
