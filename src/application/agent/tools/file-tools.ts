import { type Replacement, replaceAll, rewritten } from "../../../domain/agent/replacements";
import { Failure } from "../../../domain/failure";
import { schema } from "../../../domain/input-schema";
import { childPath } from "../../../domain/project/paths";
import type { FileReader } from "../../ports/files";
import type { Edits } from "../gate/edits";
import type { AgentPaths } from "../gate/path-access";
import { type AgentTool, always, never, type ToolContext, type ToolReply, whereWriting } from "./agent-tool";
import type { ReadableFiles, ReadInput } from "./readable-files";

const { string, count, array, object } = schema;

const LISTED_ENTRIES = 500;

export class ReadTool implements AgentTool {
  readonly name = "read";
  readonly description = "Reads a text file or an image.";
  readonly inputSchema = object({ path: string(), offset: count("First line, from 1."), limit: count() }, "path");
  readonly isExclusive = never;

  constructor(private readonly readable: ReadableFiles) {}

  async run(input: ReadInput): Promise<ToolReply> {
    return this.readable.read(input);
  }
}

export class LsTool implements AgentTool {
  readonly name = "ls";
  readonly description = "Lists a folder.";
  readonly inputSchema = object({ path: string(), limit: count() });
  readonly isExclusive = never;

  constructor(
    private readonly files: FileReader,
    private readonly paths: AgentPaths,
    private readonly readable: ReadableFiles,
  ) {}

  async run({ path: named = ".", limit = LISTED_ENTRIES }: { path?: string; limit?: number }): Promise<ToolReply> {
    const { files, paths } = this;
    const folder = paths.resolve(named, "read");
    if (files.kindOf(folder) === "file") throw new Failure("not-a-folder", `${named} is a file. Use read.`);
    if (!files.kindOf(folder)) throw this.readable.absent(folder);
    const entries = files.list(folder).filter(({ name }) => paths.allows(childPath(folder, name)));
    const names = entries.slice(0, limit).map(({ name, kind }) => (kind === "folder" ? `${name}/` : name));
    return {
      text:
        [...names, ...(entries.length > limit ? [`[${entries.length - limit} more. Raise limit.]`] : [])].join("\n") ||
        "(empty)",
    };
  }
}

export class WriteTool implements AgentTool {
  readonly name = "write";
  readonly description = "Creates or replaces a whole file.";
  readonly inputSchema = object({ path: string(), content: string() }, "path", "content");
  readonly isExclusive = always;
  readonly refusesMasks = true;
  readonly isOffered = whereWriting;

  constructor(private readonly edits: Edits) {}

  run({ path, content }: { path: string; content: string }, context: ToolContext): Promise<ToolReply> {
    return this.edits.changeFile(path, context, (before, _path, isStale) => {
      const after = rewritten(before, content);
      if (!isStale || after === before) return after;
      throw new Failure("file-changed", `${path} has changed since you read it, so it was not overwritten.`, {
        next: "Read it again, and keep what was changed.",
      });
    });
  }
}

export class EditTool implements AgentTool {
  readonly name = "edit";
  readonly description = "Replaces texts in a file. Each oldText must occur once, and none may overlap.";
  readonly inputSchema = object(
    {
      path: string(),
      edits: array(object({ oldText: string(), newText: string() }, "oldText", "newText")),
      oldText: string(),
      newText: string(),
    },
    "path",
  );
  readonly isExclusive = always;
  readonly refusesMasks = true;
  readonly isOffered = whereWriting;

  constructor(
    private readonly edits: Edits,
    private readonly readable: ReadableFiles,
  ) {}

  run(
    { path: named, edits = [], oldText, newText }: Partial<Replacement> & { path: string; edits?: Replacement[] },
    context: ToolContext,
  ): Promise<ToolReply> {
    // Some models fill every optional string with "".
    const all = oldText && newText !== undefined ? [...edits, { oldText, newText }] : edits;
    if (all.length === 0)
      throw new Failure("tool-input-invalid", 'edit needs "edits": [{"oldText": …, "newText": …}].');
    return this.edits.changeFile(named, context, (before, path) => {
      if (before === undefined) throw this.readable.absent(path);
      return replaceAll(named, before, all);
    });
  }
}
