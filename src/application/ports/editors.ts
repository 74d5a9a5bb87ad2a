import type { Launch } from "../../domain/install/launch";
import type { JsonObject } from "../../domain/json";

/** One editor's project file of MCP servers. Reading throws a `Failure` for a file that does not parse. */
export interface EditorConfig {
  name: string;
  path: string;
  /** Written only when it is named, and not for `all`. */
  isOptional?: boolean;
  /** The `akan` entry that starts the server in the workspace. */
  entryFor(launch: Launch): JsonObject;
  readEntry(text: string): unknown;
  /** The file with this `akan` entry, and every other byte as it was. */
  withEntry(text: string | undefined, entry: JsonObject): string;
}
