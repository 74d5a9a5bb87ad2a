import { attempt, Failure } from "../../../domain/failure";
import { schema } from "../../../domain/input-schema";
import { LIMITS } from "../../../domain/limits";
import { possibleKeyLines } from "../../../domain/secrets/private-keys";
import type { Redactor } from "../../../domain/secrets/redactor";
import { privateKeysIn } from "../../../domain/secrets/redactor";
import type { Lazy } from "../../lazy";
import type { FileReader } from "../../ports/files";
import type { GrepRequest, Search } from "../../ports/search";
import type { Secrets } from "../../secrets/secrets";
import type { AgentPaths } from "../gate/path-access";
import { type AgentTool, never, type ToolContext, type ToolReply } from "./agent-tool";

const { string, count, boolean, object } = schema;

const LINE_LENGTH = 500;

function startOf(named: string, files: FileReader, paths: AgentPaths): string {
  const path = paths.resolve(named, "read");
  if (!files.kindOf(path)) throw new Failure("file-missing", `${named} does not exist.`);
  return path;
}

function listed(lines: string[], isCut: boolean, limit: number): ToolReply {
  return {
    text:
      [...lines, ...(isCut ? [`[Stopped at ${limit}. Narrow the search, or raise limit.]`] : [])].join("\n") ||
      "Nothing found.",
  };
}

export class GrepTool implements AgentTool {
  readonly name = "grep";
  readonly description = "Searches files by regular expression. Skips what git ignores.";
  readonly inputSchema = object(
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
  );
  readonly isExclusive = never;

  constructor(
    private readonly search: Lazy<Search>,
    private readonly files: FileReader,
    private readonly paths: AgentPaths,
    private readonly secrets: Secrets,
  ) {}

  async run(
    { path = ".", limit = 100, ...request }: GrepRequest & { path?: string; limit?: number },
    { signal }: ToolContext,
  ): Promise<ToolReply> {
    const { files, paths } = this;
    const lines: string[] = [];
    let matches = 0;
    const keys = new Map<string, Redactor>();
    function keysOf(file: string): Redactor {
      const content = keys.has(file) ? undefined : attempt(() => files.readLossy(file, LIMITS.secretFileBytes));
      const known = keys.get(file) ?? privateKeysIn(typeof content === "string" ? content : "");
      keys.set(file, known);
      return known;
    }
    await (await this.search()).grep(startOf(path, files, paths), request, signal, (found) => {
      if (!paths.allows(found.path)) return true;
      if (found.isMatch && ++matches > limit) return false;
      const text = possibleKeyLines(found.text).length > 0 ? keysOf(found.path).text(found.text) : found.text;
      const mark = found.isMatch ? ":" : "-";
      lines.push(
        `${paths.shown(found.path)}${mark}${found.line}${mark} ${this.secrets.known.clipped(text, LINE_LENGTH)}`,
      );
      // The gate cuts a result at this many lines, so more would only fill memory.
      return lines.length <= LIMITS.toolResultLines;
    });
    return listed(lines, matches > limit, limit);
  }
}

export class FindTool implements AgentTool {
  readonly name = "find";
  readonly description = "Finds files by a glob, such as *.tsx. Skips what git ignores.";
  readonly inputSchema = object({ pattern: string(), path: string(), limit: count() }, "pattern");
  readonly isExclusive = never;

  constructor(
    private readonly search: Lazy<Search>,
    private readonly files: FileReader,
    private readonly paths: AgentPaths,
  ) {}

  async run(
    { pattern, path = ".", limit = 1000 }: { pattern: string; path?: string; limit?: number },
    { signal }: ToolContext,
  ): Promise<ToolReply> {
    const { files, paths } = this;
    const found: string[] = [];
    await (await this.search()).find(
      startOf(path, files, paths),
      pattern || "*",
      signal,
      (file) => !paths.allows(file) || found.push(paths.shown(file)) <= limit,
    );
    return listed(found.slice(0, limit), found.length > limit, limit);
  }
}
