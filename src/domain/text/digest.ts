/** A short stand-in for a text, where two texts are compared and neither may be kept. It is not cryptographic. */
export function shortDigest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return ((high >>> 12) * 2 ** 32 + (low >>> 0)).toString(36);
}
