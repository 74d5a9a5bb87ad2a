/** The start of a PNG, as far as it tells its size. */
export function png(width = 2, height = 2): Buffer {
  const bytes = Buffer.concat([Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), Buffer.alloc(17)]);
  bytes.writeUInt32BE(width, 16);
  bytes.writeUInt32BE(height, 20);
  return bytes;
}

/** The start of a JPEG of 2×2 pixels. */
export const JPEG = Buffer.from("ffd8ffe000040000ffc000110800020002030122000211010311010000", "hex");
