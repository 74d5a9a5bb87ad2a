import { cleanText } from "../text/lines";

/** A document's lines outside code fences. */
export function proseLines(text: string): string[] {
  let fence: string | undefined;
  return cleanText(text)
    .split("\n")
    .filter((line) => {
      const marker = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
      if (marker && (fence === undefined || marker.startsWith(fence))) {
        fence = fence === undefined ? marker : undefined;
        return false;
      }
      return fence === undefined;
    });
}

export function headingsOf(text: string): string[] {
  return proseLines(text).flatMap((line) => (line.startsWith("#") ? [line.replace(/^#+/, "").trim().normalize()] : []));
}
