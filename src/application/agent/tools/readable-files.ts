import { keepHead } from "../../../domain/agent/output-limits";
import { Failure } from "../../../domain/failure";
import { baseName, childPath, parentPath } from "../../../domain/project/paths";
import { shortDigest } from "../../../domain/text/digest";
import { cleanText } from "../../../domain/text/lines";
import { suggest } from "../../../domain/text/near-matches";
import type { FileReader } from "../../ports/files";
import type { Secrets } from "../../secrets/secrets";
import type { Images } from "../context/images";
import type { AgentPaths } from "../gate/path-access";
import type { ToolReply } from "./agent-tool";

export interface ReadInput {
  path: string;
  offset?: number;
  limit?: number;
}

/** Files as a model may see them: within the path policy, masked, and cut to the size of a result. */
export class ReadableFiles {
  constructor(
    private readonly files: FileReader,
    private readonly packaged: FileReader,
    private readonly paths: AgentPaths,
    private readonly secrets: Secrets,
    private readonly images: Images,
  ) {}

  read({ path: named, offset = 1, limit }: ReadInput): ToolReply {
    const { files, secrets, packaged } = this;
    const path = this.paths.resolve(named, "read");
    const image = this.images.fromFile(path);
    if (image) return { text: `The image ${named}:`, images: [image] };
    // Built-in skills are read from the package, since a library caller may have replaced the workspace's file system.
    const isOwnSkill = files.absolute(path).startsWith(packaged.absolute("skills"));
    const content = (isOwnSkill ? packaged.read(files.absolute(path)) : files.read(path))?.text;
    if (content === undefined) throw this.absent(path);
    const details = { seen: { [files.realPath(path)]: shortDigest(content) } };
    // Masking comes before cutting, which could leave half a secret.
    const lines = secrets.known.text(cleanText(content)).replace(/\n$/, "").split("\n");
    if (offset > lines.length) throw new Failure("read-past-end", `${named} has only ${lines.length} lines.`);
    const kept = keepHead(lines.slice(offset - 1, limit && offset - 1 + limit).join("\n"));
    if (kept.lines === 0)
      return {
        text: `${kept.text}\n[Line ${offset} is cut here. Use grep to look inside it, or offset=${offset + 1} to go on.]`,
        details,
      };
    const last = offset - 1 + kept.lines;
    return {
      text:
        last < lines.length
          ? `${kept.text}\n[Lines ${offset}-${last} of ${lines.length}. Use offset=${last + 1} for more.]`
          : kept.text || "(empty)",
      details,
    };
  }

  /** The failure for a path that does not exist, with the nearest names. */
  absent(path: string): Failure {
    const { files, paths } = this;
    const folder = parentPath(path);
    const siblings = files.list(folder).filter(({ name }) => paths.allows(childPath(folder, name)));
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
}
