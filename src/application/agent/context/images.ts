import type { ImageBlock } from "../../../domain/agent/transcript";
import { Failure } from "../../../domain/failure";
import { LIMITS } from "../../../domain/limits";
import type { FileReader } from "../../ports/files";

/** By the start of their base64. */
const IMAGE_TYPES = { iVBORw0KGg: "image/png", "/9j/": "image/jpeg", R0lGOD: "image/gif", UklGR: "image/webp" };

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
