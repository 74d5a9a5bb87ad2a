import type { ImageBlock, TextBlock } from "../../../domain/agent/transcript";
import { attempt, Failure } from "../../../domain/failure";
import { formatBytes, LIMITS } from "../../../domain/limits";
import type { FileReader } from "../../ports/files";
import type { ImageSizes } from "../../ports/image-sizes";

/** MIME types, keyed by how an image of that type starts in base64. */
const IMAGE_TYPES = { iVBORw0KGg: "image/png", "/9j/": "image/jpeg", R0lGOD: "image/gif", UklGR: "image/webp" };

/** Checks each image before it enters a conversation, since one that a provider refuses fails every later request. */
export class Images {
  constructor(
    private readonly files: FileReader,
    private readonly sizes: ImageSizes,
  ) {}

  /** Detects the type from the bytes. Images are not masked, so a text that is named like one must be refused. */
  fromData(data: string, name: string): ImageBlock {
    const mimeType = Object.entries(IMAGE_TYPES).find(([start]) => data.startsWith(start))?.[1];
    const size = mimeType && this.sizes.measure(data);
    if (!mimeType || !size)
      throw new Failure("file-not-image", `${name} is not an image in PNG, JPEG, GIF or WebP form.`);
    const next = "Crop it, or scale it down.";
    if (Math.max(size.width, size.height) > LIMITS.imagePixels) {
      const message = `${name} is ${size.width}×${size.height}, past the limit of ${LIMITS.imagePixels} pixels a side.`;
      throw new Failure("image-too-large", message, { next });
    }
    if (data.length > Math.ceil(LIMITS.imageBytes / 3) * 4)
      throw new Failure("image-too-large", `${name} is past the limit of ${formatBytes(LIMITS.imageBytes)}.`, { next });
    return { type: "image", data, mimeType };
  }

  /** A tool's image with its true type, or a note in its place. */
  orNote({ data }: ImageBlock): ImageBlock | TextBlock {
    const image = attempt(() => this.fromData(data, "It"));
    return image instanceof Failure ? { type: "text", text: `[An image is left out. ${image.message}]` } : image;
  }

  /** Undefined where there is no such file, or its name is not an image's. */
  fromFile(path: string): ImageBlock | undefined {
    const data = /\.(png|jpe?g|gif|webp)$/i.test(path) ? this.files.readBase64(path, LIMITS.imageBytes) : undefined;
    return data === undefined ? undefined : this.fromData(data, path);
  }
}
