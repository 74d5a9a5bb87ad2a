import { cleanText } from "./lines";

/** A document's lines outside code fences. */
export function proseLines(text: string): string[] {
  const lines = cleanText(text).split("\n");
  if (!/```|~~~/.test(text)) return lines;
  let fence: string | undefined;
  return lines.filter((line) => {
    const marker = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (marker && (fence === undefined || marker.startsWith(fence))) {
      fence = fence === undefined ? marker : undefined;
      return false;
    }
    return fence === undefined;
  });
}

export function headingsOf(text: string): string[] {
  return proseLines(text)
    .filter((line) => line.startsWith("#"))
    .map((line) => line.replace(/^#+/, "").trim().normalize());
}
