import { namedImages } from "../../../domain/agent/named-images";
import type { Profile } from "../../../domain/agent/profiles";
import type { ImageBlock } from "../../../domain/agent/transcript";
import { Failure } from "../../../domain/failure";
import { withHomeExpanded } from "../../../domain/project/paths";
import { deniedFailure, isDenied } from "../../../domain/secrets/denied-paths";
import type { FileReader } from "../../ports/files";
import type { Host } from "../../ports/host";
import type { AgentPaths } from "../gate/path-access";
import type { Images } from "./images";

export type PromptImage = { path: string } | { data: string; mime: string };

/**
 * Loads the images that the user sends.
 * They may be outside the workspace, but the model gets no access to the path.
 */
export class UserImages {
  constructor(
    private readonly profile: Profile,
    private readonly images: Images,
    private readonly files: FileReader,
    private readonly paths: AgentPaths,
    private readonly host: Host,
  ) {}

  load(image: PromptImage): ImageBlock {
    if ("data" in image) return this.images.fromData(image.data, `The ${image.mime} data`);
    if (isDenied(image.path)) throw deniedFailure(image.path);
    return this.loadFile(this.existing(withHomeExpanded(image.path, this.host.homeFolder)) ?? image.path);
  }

  loadFile(path: string): ImageBlock {
    if (isDenied(this.files.realPath(path))) throw deniedFailure(path);
    const block = this.images.fromFile(path);
    if (!block) throw new Failure("file-not-image", `${path} is not a PNG, JPEG, GIF or WebP file that exists.`);
    return block;
  }

  /** The image files that a text names and that exist. */
  pathsIn(text: string): string[] {
    const found = namedImages(text).flatMap((names) => {
      for (const name of names) {
        const path = this.locate(name);
        if (path) return [path];
      }
      return [];
    });
    // A remote user, whose prompts a service passes on, may name only files that the path policy allows.
    return [...new Set(found)].filter((path) => this.profile.isOnUsersMachine || this.paths.allows(path));
  }

  private locate(name: string): string | undefined {
    const path = withHomeExpanded(name, this.host.homeFolder);
    const isAbsolute = /^([/\\]|[a-z]:[/\\])/i.test(path);
    const { boundary } = this.paths;
    return (isAbsolute || boundary === "" ? undefined : this.existing(`${boundary}/${path}`)) ?? this.existing(path);
  }

  private existing(path: string): string | undefined {
    const stored = this.paths.storedForm(this.files.absolute(path));
    return this.files.kindOf(stored) === "file" ? stored : undefined;
  }
}
