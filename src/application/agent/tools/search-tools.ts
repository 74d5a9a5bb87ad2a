import { Failure } from "../../../domain/failure";
import { schema } from "../../../domain/input-schema";
import { LIMITS } from "../../../domain/limits";
import { clip } from "../../../domain/text/clip";
import type { GrepRequest } from "../../ports/search";
import { type AgentTool, never, type ToolContext, type ToolReply } from "./agent-tool";

const { string, count, boolean, object } = schema;

const LINE_LENGTH = 500;

function startOf(named: string, { paths, services }: ToolContext): string {
  const path = paths.resolve(named, "read");
  if (!services.files.kindOf(path)) throw new Failure("file-missing", `${named} does not exist.`);
  return path;
}

function listed(lines: string[], isCut: boolean, limit: number): ToolReply {
  return {
    text:
      [...lines, ...(isCut ? [`[Stopped at ${limit}. Narrow the search, or raise limit.]`] : [])].join("\n") ||
      "Nothing found.",
  };
}

export const grep: AgentTool = {
  name: "grep",
  description: "Searches file contents with a regular expression. Skips what git ignores.",
  inputSchema: object(
    {
      pattern: string(),
      path: string(),
      glob: string(),
      ignoreCase: boolean(),
      literal: boolean(),
      context: count(undefined, 0),
      limit: count(),
    },
    "pattern",
  ),
  isExclusive: never,
  async run({ path = ".", limit = 100, ...request }: GrepRequest & { path?: string; limit?: number }, context) {
    const { services, paths, signal } = context;
    const lines: string[] = [];
    let matches = 0;
    await (await services.search()).grep(startOf(path, context), request, signal, (found) => {
      if (!paths.allows(found.path)) return true;
      if (found.isMatch && ++matches > limit) return false;
      const mark = found.isMatch ? ":" : "-";
      lines.push(
        `${paths.shown(found.path)}${mark}${found.line}${mark} ${clip(services.secrets.known.text(found.text), LINE_LENGTH)}`,
      );
      // The gate cuts a result there, so more would only fill memory.
      return lines.length <= LIMITS.toolResultLines;
    });
    return listed(lines, matches > limit, limit);
  },
};

export const find: AgentTool = {
  name: "find",
  description: "Finds files by a glob, such as *.constant.ts. Skips what git ignores.",
  inputSchema: object({ pattern: string(), path: string(), limit: count() }, "pattern"),
  isExclusive: never,
  async run({ pattern, path = ".", limit = 1000 }: { pattern: string; path?: string; limit?: number }, context) {
    const { services, paths, signal } = context;
    const found: string[] = [];
    await (await services.search()).find(
      startOf(path, context),
      pattern || "*",
      signal,
      (file) => !paths.allows(file) || found.push(paths.shown(file)) <= limit,
    );
    return listed(found.slice(0, limit), found.length > limit, limit);
  },
};
