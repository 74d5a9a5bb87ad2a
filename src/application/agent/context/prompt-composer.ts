import { estimateTokens } from "../../../domain/agent/compaction";
import { withoutSecretFiles } from "../../../domain/agent/shell-policy";
import { situationText } from "../../../domain/agent/situation";
import type { Skill } from "../../../domain/agent/system-prompt";
import type { ImageBlock, Message, TextBlock, UserMessage } from "../../../domain/agent/transcript";
import { describeError, Failure } from "../../../domain/failure";
import type { PrivateKeyFinder } from "../../secrets/private-key-finder";
import type { Secrets } from "../../secrets/secrets";
import type { EventStream } from "../event-stream";
import type { ModelChoice } from "../model-choice";
import type { ToolReply } from "../tools/agent-tool";
import { type Mentions, mentionsIn } from "./mentions";
import type { SituationReader } from "./situation-reader";
import type { PromptImage, UserImages } from "./user-images";

const MOST_ATTACHMENTS = 20;

/** A file, which is read as an `@` mention is, or a text that the user brings, such as piped input. */
export type Attachment = { path: string; name?: string } | { name: string; text: string; path?: string };

/** What the user sent. */
export interface Prompt {
  text: string;
  images: readonly ImageBlock[];
  attachments: readonly Attachment[];
}

type Block = TextBlock | ImageBlock;

function isText(attachment: Attachment): attachment is Extract<Attachment, { text: string }> {
  return "text" in attachment && attachment.text !== undefined;
}

function attached(name: string, { text, images = [] }: ToolReply): Block[] {
  return [{ type: "text", text: `<attachment name=${JSON.stringify(name)}>\n${text}\n</attachment>` }, ...images];
}

/** Turns a prompt into a message: its text, what it names, and what the model should know of its situation. */
export class PromptComposer {
  constructor(
    private readonly skills: readonly Skill[],
    private readonly mentions: Mentions,
    private readonly images: UserImages,
    private readonly situation: SituationReader,
    private readonly choice: ModelChoice,
    private readonly secrets: Secrets,
    private readonly privateKeys: PrivateKeyFinder,
    private readonly events: EventStream,
  ) {}

  /** Refuses at once what could never be sent. */
  accept(text: string, images: readonly PromptImage[], attachments: readonly Attachment[]): Prompt {
    if (text.trim() === "" && images.length + attachments.length === 0)
      throw new Failure("prompt-empty", "The message is empty.");
    for (const { path } of attachments.filter(isText)) if (path !== undefined) this.mentions.refuseSecretFile(path);
    // Compaction keeps the user's messages word for word, so one that is too long would block the conversation for
    // good.
    const room = this.choice.usableModel?.contextWindow;
    const content = [text, ...attachments.filter(isText).map((attachment) => attachment.text)].join("");
    if (room && estimateTokens({ content }) > room)
      throw new Failure("prompt-too-long", `The message is longer than the model's window of ${room} tokens.`, {
        next: "Put the text in a file, and name that.",
      });
    return { text, images: images.map((image) => this.images.load(image)), attachments };
  }

  /** `earlier` are the messages that the model has seen. */
  async compose(prompt: Prompt, earlier: readonly Message[]): Promise<UserMessage> {
    const seen: Record<string, string> = {};
    const content: Block[] = [
      { type: "text", text: prompt.text },
      ...(await this.broughtTexts(prompt)),
      ...(await this.namedThings(prompt, seen)),
      ...prompt.images,
    ];
    const { name, acceptsImages } = this.choice.model;
    if (!acceptsImages && content.some(({ type }) => type === "image"))
      this.events.warn(`${name} cannot see images, and is only told that one was attached.`);
    const situation = await this.situation.read();
    const text = situationText(situation, earlier);
    if (text) content.push({ type: "text", text });
    return { role: "user", content, timestamp: situation.now.getTime(), ...(Object.keys(seen).length > 0 && { seen }) };
  }

  /** A piped diff may show a secret file, so it is treated as a command's output is. */
  private async broughtTexts({ attachments }: Prompt): Promise<Block[]> {
    const texts = attachments.filter(isText);
    if (texts.length === 0) return [];
    await this.secrets.searchEverywhere();
    await this.privateKeys.learnFor(texts.map(({ text }) => text).join("\n"));
    return texts.flatMap(({ name, text }) => attached(name, { text: withoutSecretFiles(text, this.secrets.files) }));
  }

  /** Adds the files that it reads to `seen`. */
  private async namedThings({ text, attachments }: Prompt, seen: Record<string, string>): Promise<Block[]> {
    const skill = this.skills.find(({ name }) => name === /^\/skill:(\S+)/.exec(text)?.[1]);
    const paths = attachments.flatMap((attachment) => (isText(attachment) ? [] : [attachment.path]));
    // A named image is loaded by `UserImages`, which may read outside the workspace, so it is not also read as a
    // mention.
    const isImage = (name: string): boolean => this.images.pathsIn(name).length > 0;
    const names = new Set([...(skill ? [skill.path] : []), ...paths, ...mentionsIn(text)]);
    const readers = [
      ...[...names]
        .filter((name) => name !== "" && !isImage(name))
        .map((name) => ({ name, read: () => this.mentions.read(name), label: `@${name}` })),
      ...this.images.pathsIn([text, ...paths].join("\n")).map((path) => ({
        name: path,
        read: async () => ({ text: "The image follows.", images: [this.images.loadFile(path)] }),
        label: "An image",
      })),
    ];
    const blocks: Block[] = [];
    let count = 0;
    for (const { name, read, label } of readers) {
      try {
        const found: ToolReply | undefined = await read();
        if (!found && paths.includes(name)) throw new Failure("file-missing", "There is no such file.");
        if (found && ++count > MOST_ATTACHMENTS) {
          this.events.warn(`Only the first ${MOST_ATTACHMENTS} files, modules and images were attached.`);
          break;
        }
        if (found) blocks.push(...attached(name, found));
        Object.assign(seen, found?.details?.seen);
      } catch (error) {
        this.events.warn(`${label} was not attached. ${describeError(error)}`);
      }
    }
    return blocks;
  }
}
