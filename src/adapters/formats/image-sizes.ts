import { imageDimensionsFromData } from "image-dimensions";
import type { ImageSizes } from "../../application/ports/image-sizes";

export const imageSizes: ImageSizes = { measure: (data) => imageDimensionsFromData(Buffer.from(data, "base64")) };
