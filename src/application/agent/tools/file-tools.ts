import { keepHead } from "../../../domain/agent/output-limits";
import { type Replacement, replaceAll, rewritten } from "../../../domain/agent/replacements";
import type { ImageBlock } from "../../../domain/agent/transcript";
import { Failure } from "../../../domain/failure";
import { schema } from "../../../domain/input-schema";
import { LIMITS } from "../../../domain/limits";
import { baseName, childPath, parentPath } from "../../../domain/project/paths";
import { cleanText } from "../../../domain/text/lines";
import { suggest } from "../../../domain/text/near-matches";
import type { FileReader } from "../../ports/files";
import { type AgentTool, always, never, type ToolContext, type ToolReply } from "./agent-tool";

const { string, count, array, object } = schema;

/** By the start of their base64. */
const IMAGE_TYPES = { iVBORw0KGg: "image/png", "/9j/": "image/jpeg", R0lGOD: "image/gif", UklGR: "image/webp" };
const LISTED_ENTRIES = 500;

/** Its bytes tell the type: a provider refuses a mislabelled image, and so every later request. Text would go unmasked. */
export function imageBlock(data: string, name: string): ImageBlock {
  const mimeType = Object.entries(IMAGE_TYPES).find(([start]) => data.startsWith(start))?.[1];
  if (!mimeType) throw new Failure("file-not-image", `${name} is not an image in PNG, JPEG, GIF or WebP form.`);
  return { type: "image", data, mimeType };
}

export function readImage(files: FileReader, path: string): ImageBlock | undefined {
  const data = /\.(png|jpe?g|gif|webp)$/i.test(path) ? files.readBase64(path, LIMITS.pageBytes) : undefined;
  return data === undefined ? undefined : imageBlock(data, path);
}

function absent(path: string, { services, paths }: Pick<ToolContext, "services" | "paths">): Failure {
  const folder = parentPath(path);
  const siblings = services.files.list(folder).filter(({ name }) => paths.allows(childPath(folder, name)));
  return new Failure("file-missing", `${paths.shown(path)} does not exist.`, {
    next:
      siblings.length > 0
        ? suggest(
            baseName(path),
            siblings.map(({ name }) => name),
          )
        : undefined,
  });
}

interface ReadInput {
  path: string;
  offset?: number;
  limit?: number;
}

export function readFile(
  { path: named, offset = 1, limit }: ReadInput,
  context: Pick<ToolContext, "services" | "paths">,
): ToolReply {
  const { files, secrets, content: packaged } = context.services;
  const path = context.paths.resolve(named, "read");
  const image = readImage(files, path);
  if (image) return { text: `The image ${named}:`, images: [image] };
  // Our own skills are not on the workspace's disk where a library caller has replaced that.
  const isOwnSkill = files.absolute(path).startsWith(packaged.absolute("skills"));
  const content = (isOwnSkill ? packaged.read(files.absolute(path)) : files.read(path))?.text;
  if (content === undefined) throw absent(path, context);
  // Masking comes before cutting, which could leave half a secret.
  const lines = secrets.known.text(cleanText(content)).replace(/\n$/, "").split("\n");
  if (offset > lines.length) throw new Failure("read-past-end", `${named} has only ${lines.length} lines.`);
  const kept = keepHead(lines.slice(offset - 1, limit && offset - 1 + limit).join("\n"));
  if (kept.lines === 0)
    return {
      text: `${kept.text}\n[Line ${offset} is cut here. Use grep to look inside it, or offset=${offset + 1} to go on.]`,
    };
  const last = offset - 1 + kept.lines;
  return {
    text:
      last < lines.length
        ? `${kept.text}\n[Lines ${offset}-${last} of ${lines.length}. Use offset=${last + 1} for more.]`
        : kept.text || "(empty)",
  };
}

export const read: AgentTool = {
  name: "read",
  description: "Reads a text file or an image.",
  inputSchema: object({ path: string(), offset: count("First line, from 1."), limit: count("Lines.") }, "path"),
  isExclusive: never,
  run: async (input: ReadInput, context) => readFile(input, context),
};

export const ls: AgentTool = {
  name: "ls",
  description: "Lists a folder.",
  inputSchema: object({ path: string(), limit: count() }),
  isExclusive: never,
  async run({ path: named = ".", limit = LISTED_ENTRIES }: { path?: string; limit?: number }, context) {
    const { files } = context.services;
    const folder = context.paths.resolve(named, "read");
    if (files.kindOf(folder) === "file") throw new Failure("not-a-folder", `${named} is a file. Use read.`);
    if (!files.kindOf(folder)) throw absent(folder, context);
    const entries = files.list(folder).filter(({ name }) => context.paths.allows(childPath(folder, name)));
    const names = entries.slice(0, limit).map(({ name, kind }) => (kind === "folder" ? `${name}/` : name));
    return {
      text:
        [...names, ...(entries.length > limit ? [`[${entries.length - limit} more. Raise limit.]`] : [])].join("\n") ||
        "(empty)",
    };
  },
};

async function change(
  named: string,
  context: ToolContext,
  next: (before: string | undefined, path: string) => string,
): Promise<ToolReply> {
  const details = await context.commit(() => {
    const path = context.paths.resolve(named, "write");
    const before = context.services.files.read(path)?.text;
    return [{ path, before, after: next(before, path) }];
  });
  return { text: details.runIds?.length ? `Wrote ${named}.` : `${named} already has this text.`, details };
}

export const write: AgentTool = {
  name: "write",
  description: "Creates or replaces a whole file.",
  inputSchema: object({ path: string(), content: string() }, "path", "content"),
  isExclusive: always,
  refusesMasks: true,
  run: ({ path, content }: { path: string; content: string }, context) =>
    change(path, context, (before) => rewritten(before, content)),
};

export const edit: AgentTool = {
  name: "edit",
  description: "Replaces texts in a file. Each oldText must be in the file exactly once, and they must not overlap.",
  inputSchema: object(
    {
      path: string(),
      edits: array(object({ oldText: string(), newText: string() }, "oldText", "newText")),
      oldText: string(),
      newText: string(),
    },
    "path",
  ),
  isExclusive: always,
  refusesMasks: true,
  run(
    { path: named, edits = [], oldText, newText }: Partial<Replacement> & { path: string; edits?: Replacement[] },
    context,
  ) {
    // Some models fill every optional string with "".
    const all = oldText && newText !== undefined ? [...edits, { oldText, newText }] : edits;
    if (all.length === 0)
      throw new Failure("tool-input-invalid", 'edit needs "edits": [{"oldText": …, "newText": …}].');
    return change(named, context, (before, path) => {
      if (before === undefined) throw absent(path, context);
      return replaceAll(named, before, all);
    });
  },
};
