// A folder's marks tell which symbols it may use, so that a search parses few folders. A mark is a short digest,
// since a word may be the text of a string. Two words with one mark cost a needless parse, and nothing else.

import { shortDigest } from "../../text/digest";
import type { AkanSymbol } from "../declarations";
import { symbolId } from "../declarations";

const MARK_LENGTH = 6;

function markOf(text: string): string {
  return shortDigest(text).slice(-MARK_LENGTH).padStart(MARK_LENGTH, "0");
}

export function symbolMark(symbol: AkanSymbol): string {
  return markOf(symbolId(symbol));
}

/** For a use of anything that a folder declares. */
export function folderMark(folder: string): string {
  return markOf(`in:${folder}`);
}

/** For a word that cannot be resolved. */
export function wordMark(word: string): string {
  return markOf(`word:${word}`);
}
