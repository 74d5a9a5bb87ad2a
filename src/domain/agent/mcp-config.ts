import { Failure } from "../failure";
import { isObject, type JsonObject, objectAt, stringAt } from "../json";
import { commandLine } from "../text/words";

export type McpTarget =
  { command: string; args: string[]; env: Record<string, string> } | { url: string; headers: Record<string, string> };

export interface McpDefinition {
  name: string;
  /** `host` is the program that drives the agent, such as an editor. */
  source: "home" | "workspace" | "host";
  /** As the file has it, with no variable expanded. */
  entry: JsonObject;
}

const TOOL_NAME_LENGTH = 64;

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
    ...pairs("env"),
    ...pairs("headers"),
  ].join("\n");
}

/** Expands `${VAR}` and `${VAR:-default}`, except in a host's entry, whose values are final. */
export function mcpTarget(
  { entry, source }: McpDefinition,
  variables: Readonly<Record<string, string | undefined>>,
): McpTarget {
  const expand = (value: unknown): string =>
    String(value).replace(/\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g, (written, name: string, fallback?: string) => {
      if (source === "host") return written;
      const found = variables[name] || (fallback ?? variables[name]);
      if (found === undefined) throw new Failure("mcp-variable-missing", `The variable ${name} is not set.`);
      return found;
    });
  const expandAll = (key: string): Record<string, string> =>
    Object.fromEntries(Object.entries(objectAt(entry, key)).map(([name, value]) => [name, expand(value)]));
  if (typeof entry.url === "string") return { url: expand(entry.url), headers: expandAll("headers") };
  const { command, args = [] } = entry;
  if (typeof command !== "string" || !Array.isArray(args))
    throw new Failure("mcp-entry-invalid", 'It needs a "url", or a "command" with a list of "args".');
  return { command: expand(command), args: args.map(expand), env: expandAll("env") };
}

/** A name that every provider accepts, and that no other tool has. */
export function mcpToolName(server: string, tool: string, taken: ReadonlySet<string>): string {
  const name = `mcp__${server.replace(/\W/g, "_")}__${tool.replace(/[^\w-]/g, "_")}`;
  let free = name.slice(0, TOOL_NAME_LENGTH);
  for (let copy = 2; taken.has(free); copy++) free = `${name.slice(0, TOOL_NAME_LENGTH - `_${copy}`.length)}_${copy}`;
  return free;
}
