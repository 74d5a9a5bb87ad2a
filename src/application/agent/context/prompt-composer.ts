import type { Skill } from "../../../domain/agent/system-prompt";
import type { ImageBlock, TextBlock, UserMessage } from "../../../domain/agent/transcript";
import { attempt, Failure } from "../../../domain/failure";
import { deniedFailure, isDenied } from "../../../domain/secrets/denied-paths";
import type { FileReader } from "../../ports/files";
import type { Host } from "../../ports/host";
import type { Projects } from "../../project/projects";
import type { EventStream } from "../event-stream";
import type { AgentPaths } from "../gate/path-access";
import type { ReadableFiles } from "../tools/readable-files";
import { imageBlock, readImage } from "./images";

const MOST_MENTIONS = 20;

export type PromptImage = { path: string } | { data: string; mime: string };

/** What the user sent. */
export interface Prompt {
  text: string;
  images: readonly ImageBlock[];
}

/** Turns a prompt into a message, with the files, modules and skills that it mentions. */
export class PromptComposer {
  constructor(
    private readonly skills: readonly Skill[],
    private readonly files: FileReader,
    private readonly paths: AgentPaths,
    private readonly readable: ReadableFiles,
    private readonly projects: Projects,
    private readonly events: EventStream,
    private readonly host: Host,
  ) {}

  loadImage(image: PromptImage): ImageBlock {
    const { files } = this;
    if ("data" in image) return imageBlock(image.data, `The ${image.mime} data`);
    if (isDenied(image.path) || isDenied(files.realPath(image.path))) throw deniedFailure(image.path);
    const block = readImage(files, image.path);
    if (!block) throw new Failure("file-not-image", `${image.path} is not a PNG, JPEG, GIF or WebP file that exists.`);
    return block;
  }

  async compose({ text, images }: Prompt): Promise<UserMessage> {
    const mentions = [...text.matchAll(/(?<!\S)@(?:"([^"\n]+)"|(\S+))/g)].map(
      ([, quoted, bare = ""]) => quoted ?? bare.replace(/[.,;:!?)]+$/, ""),
    );
    const skill = this.skills.find(({ name }) => name === /^\/skill:(\S+)/.exec(text)?.[1]);
    const names = [...new Set([...(skill ? [skill.path] : []), ...mentions])].filter(Boolean).slice(0, MOST_MENTIONS);
    const content = [{ type: "text", text } as const, ...names.flatMap((name) => this.attachment(name)), ...images];
    return { role: "user", content, timestamp: this.host.now().getTime() };
  }

  private attachment(name: string): (TextBlock | ImageBlock)[] {
    const result = attempt(() => {
      if (this.files.kindOf(this.paths.resolve(name, "read")) === "file") return this.readable.read({ path: name });
      const [module = "", scope] = name.split(":").reverse();
      const found = this.projects
        .layout()
        .modulesNamed(module)
        .filter((known) => (scope ?? known.scope.name) === known.scope.name);
      return found.length > 0
        ? { text: found.map(({ kind, path }) => `The ${kind} module at ${path}.`).join("\n") }
        : undefined;
    });
    if (result instanceof Failure) this.events.warn(`@${name} was not attached. ${result.message}`);
    if (!result || result instanceof Failure) return [];
    return [
      { type: "text", text: `<attachment name=${JSON.stringify(name)}>\n${result.text}\n</attachment>` },
      ...(("images" in result && result.images) || []),
    ];
  }
}
