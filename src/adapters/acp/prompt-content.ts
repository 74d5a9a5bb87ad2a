import { fileURLToPath } from "node:url";
import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { Attachment } from "../../application/agent/context/prompt-composer";
import type { PromptImage } from "../../application/agent/context/user-images";
import { UsageFailure } from "../../domain/failure";

export interface PromptContent {
  text: string;
  images: PromptImage[];
  attachments: Attachment[];
}

/** A `file:` address as its path, and its fragment, such as the `#L3:9` of a selection. Any other has no path. */
function located(uri: string): { path?: string; name: string } {
  if (!URL.canParse(uri) || new URL(uri).protocol !== "file:") return { name: uri };
  const path = fileURLToPath(uri);
  return { path, name: path + new URL(uri).hash };
}

/** The blocks as one message. A file's name stays where the user put it, and its content is attached. */
export function promptContent(blocks: readonly ContentBlock[]): PromptContent {
  const content: PromptContent = { text: "", images: [], attachments: [] };
  let lastType: ContentBlock["type"] | undefined;
  const write = (text: string, type: ContentBlock["type"]): void => {
    const touches = /\S$/.test(content.text) && /^\S/.test(text);
    content.text += (touches ? (lastType === "text" && type === "text" ? "\n" : " ") : "") + text;
    lastType = type;
  };
  for (const block of blocks) {
    if (block.type === "text") write(block.text, block.type);
    else if (block.type === "image") content.images.push({ data: block.data, mime: block.mimeType });
    else if (block.type === "resource_link") {
      const { path, name } = located(block.uri);
      write(name, block.type);
      if (path !== undefined) content.attachments.push({ path });
    } else if (block.type === "resource" && "text" in block.resource) {
      const place = located(block.resource.uri);
      write(place.name, block.type);
      content.attachments.push({ ...place, text: block.resource.text });
    } else if (block.type === "resource" && "blob" in block.resource && block.resource.mimeType?.startsWith("image/"))
      content.images.push({ data: block.resource.blob, mime: block.resource.mimeType });
    else {
      const what = block.type === "resource" ? block.resource.uri : "Audio";
      throw new UsageFailure(`${what} cannot be attached. Only text and images can.`);
    }
  }
  return content;
}
