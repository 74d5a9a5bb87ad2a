import { parse } from "@decimalturn/toml-patch";
import type { EditorConfig } from "../../application/ports/editors";
import { Failure } from "../../domain/failure";
import { launchEntry } from "../../domain/install/launch";
import { isObject, type JsonObject } from "../../domain/json";
import { LIMITS } from "../../domain/limits";
import { withoutBom } from "../../domain/text/lines";
import { withTable } from "./toml-table";

const PATH = ".codex/config.toml";
const SERVERS = "mcp_servers";

function invalid(cause: string): Failure {
  return new Failure("editor-config-invalid", `${PATH} ${cause}, so it is left alone.`, { path: PATH });
}

function serversIn(text: string): JsonObject {
  let servers: unknown;
  try {
    servers = parse(withoutBom(text), { integersAsBigInt: false })[SERVERS] ?? {};
  } catch (error) {
    // The parser's message quotes the file, which may hold keys.
    const { line } = error as { line?: number };
    throw invalid(`is not valid TOML${line ? `, at line ${line}` : ""}`);
  }
  if (!isObject(servers)) throw invalid(`has an ${SERVERS} that is not a table`);
  return servers;
}

export const codex: EditorConfig = {
  name: "codex",
  path: PATH,
  // Codex gives a tool 60 s, and a validation runs three commands that may each take far longer.
  entryFor: (launch) => ({ ...launchEntry(launch), tool_timeout_sec: (3 * LIMITS.commandMs) / 1000 }),
  readEntry: (text) => serversIn(text).akan,
  withEntry(text = "", entry) {
    serversIn(text);
    return withTable(text, SERVERS, "akan", entry);
  },
};
