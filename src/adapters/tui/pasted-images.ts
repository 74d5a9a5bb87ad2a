import type { PromptImage } from "../../application/agent/context/user-images";
import type { Environment } from "../../application/ports/processes";

const MARKER = /\[image [\da-f]{6}\]/g;

/** The images pasted in this run. A marker stands for each in the text, so it survives editing, queueing and ↑. */
export class PastedImages {
  private readonly byMarker = new Map<string, PromptImage>();

  constructor(private readonly env: Environment) {}

  /** Resolves to the marker. It is a digest, so that a marker from an earlier run cannot mean another image. */
  async takeFromClipboard(): Promise<string> {
    const [{ readClipboardImage }, { createHash }] = await Promise.all([import("./clipboard"), import("node:crypto")]);
    const image = await readClipboardImage(this.env);
    const marker = `[image ${createHash("sha256").update(image).digest("hex").slice(0, 6)}]`;
    this.byMarker.set(marker, { data: image.toString("base64"), mime: "image/png" });
    return marker;
  }

  /** `missing` has the markers of images that were pasted in an earlier run. */
  markedIn(text: string): { images: PromptImage[]; missing: string[] } {
    const markers = [...new Set(text.match(MARKER))];
    return {
      images: markers.flatMap((marker) => this.byMarker.get(marker) ?? []),
      missing: markers.filter((marker) => !this.byMarker.has(marker)),
    };
  }
}
