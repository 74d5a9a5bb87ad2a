// A query has one key. One that needs several joins them with a character that no path or name holds.

export function keyOf(...parts: string[]): string {
  return parts.join("\0");
}

export function partsOf<Parts extends string[]>(key: string): Parts {
  return key.split("\0") as Parts;
}
