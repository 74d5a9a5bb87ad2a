// Turns what a user sends into a message, with the files, modules and skills that it mentions.
import type { Skill } from "../../../domain/agent/system-prompt";
import type { ImageBlock, TextBlock, UserMessage } from "../../../domain/agent/transcript";
import { attempt, Failure } from "../../../domain/failure";
import { Workspace } from "../../../domain/project/workspace";
import { deniedFailure, isDenied } from "../../../domain/secrets/denied-paths";
import type { AgentPaths } from "../gate/path-access";
import type { AgentServices } from "../services";
import { imageBlock, readFile, readImage } from "../tools/file-tools";

const MOST_MENTIONS = 20;

export type PromptImage = { path: string } | { data: string; mime: string };

export interface PromptSetting {
  services: AgentServices;
  paths: AgentPaths;
  skills: readonly Skill[];
  warn(message: string): void;
}

export function loadImage({ files }: AgentServices, image: PromptImage): ImageBlock {
  if ("data" in image) return imageBlock(image.data, `The ${image.mime} data`);
  if (isDenied(image.path) || isDenied(files.realPath(image.path))) throw deniedFailure(image.path);
  const block = readImage(files, image.path);
  if (!block) throw new Failure("file-not-image", `${image.path} is not a PNG, JPEG, GIF or WebP file that exists.`);
  return block;
}

function attachment(name: string, setting: PromptSetting): (TextBlock | ImageBlock)[] {
  const { services, paths, warn } = setting;
  const result = attempt(() => {
    if (services.files.kindOf(paths.resolve(name, "read")) === "file") return readFile({ path: name }, setting);
    const [module = "", scope] = name.split(":").reverse();
    const found = new Workspace(services.reader.fileView())
      .modulesNamed(module)
      .filter((known) => (scope ?? known.scope.name) === known.scope.name);
    return found.length > 0
      ? { text: found.map(({ kind, path }) => `The ${kind} module at ${path}.`).join("\n") }
      : undefined;
  });
  if (result instanceof Failure) warn(`@${name} was not attached. ${result.message}`);
  if (!result || result instanceof Failure) return [];
  return [
    { type: "text", text: `<attachment name=${JSON.stringify(name)}>\n${result.text}\n</attachment>` },
    ...(("images" in result && result.images) || []),
  ];
}

export function composePrompt(text: string, images: readonly ImageBlock[], setting: PromptSetting): UserMessage {
  const mentions = [...text.matchAll(/(?<!\S)@(?:"([^"\n]+)"|(\S+))/g)].map(
    ([, quoted, bare = ""]) => quoted ?? bare.replace(/[.,;:!?)]+$/, ""),
  );
  const skill = setting.skills.find(({ name }) => name === /^\/skill:(\S+)/.exec(text)?.[1]);
  const names = [...new Set([...(skill ? [skill.path] : []), ...mentions])].filter(Boolean).slice(0, MOST_MENTIONS);
  const content = [{ type: "text", text } as const, ...names.flatMap((name) => attachment(name, setting)), ...images];
  return { role: "user", content, timestamp: setting.services.host.now().getTime() };
}
