import { parse, patch } from "@decimalturn/toml-patch";
import type { EditorConfig } from "../../application/ports/editors";
import { Failure } from "../../domain/failure";
import { shellEntry } from "../../domain/install/launch";
import { type JsonObject, objectAt } from "../../domain/json";
import { LIMITS } from "../../domain/limits";
import { lineEndAt, withLineEnds, withoutBom } from "../../domain/text/lines";

const PATH = ".codex/config.toml";

function read(text: string): JsonObject {
  try {
    return parse(withoutBom(text));
  } catch (error) {
    // The parser's message quotes the file, which may hold keys.
    const { line } = error as { line?: number };
    throw new Failure(
      "editor-config-invalid",
      `${PATH} is not valid TOML${line ? `, at line ${line}` : ""}, so it is left alone.`,
      { path: PATH },
    );
  }
}

function appendTable(text: string, entry: JsonObject): string {
  const value = (item: unknown): string =>
    Array.isArray(item) ? `[${item.map(value).join(", ")}]` : JSON.stringify(item);
  const lines = Object.entries(entry).map(([key, item]) => `${key} = ${value(item)}\n`);
  const gap = withoutBom(text) === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return text + withLineEnds(`${gap}[mcp_servers.akan]\n${lines.join("")}`, lineEndAt(text));
}

export const codex: EditorConfig = {
  name: "codex",
  path: PATH,
  // Codex gives a tool 60 s, and a validation runs three commands that may each take far longer.
  entryFor: (launch) => ({ ...shellEntry(launch), tool_timeout_sec: (3 * LIMITS.commandMs) / 1000 }),
  readEntry: (text) => objectAt(read(text), "mcp_servers").akan,
  withEntry(text = "", entry) {
    const config = read(text);
    const servers = objectAt(config, "mcp_servers");
    // An inline table is closed, so only a patch can add to it.
    const isInline = /^\s*mcp_servers\s*=/m.test(text);
    const result =
      servers.akan === undefined && !isInline
        ? appendTable(text, entry)
        : patch(text, { ...config, mcp_servers: { ...servers, akan: entry } });
    read(result);
    return result;
  },
};
