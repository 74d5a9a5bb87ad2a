// The agent's `edit` and `write`, as changes to a text. Bytes outside an edit stay as they were.

import { applyEdits, type TextEdit } from "../editing/text-edit";
import { Failure } from "../failure";
import { privateKeysIn } from "../secrets/redactor";
import { BOM, cleanText, positionsIn, withLineEnds, withoutBom } from "../text/lines";

export interface Replacement {
  oldText: string;
  newText: string;
}

const SHOWN_LINES = 30;
const WORD = /[\p{L}\p{N}_]/u;

function tokensOf(line: string): Set<string> {
  return new Set(line.match(/[\p{L}\p{N}_]+|\S/gu));
}

/** The lines of a text that are most like a passage that it does not hold. */
function closestPassage(text: string, passage: string): string {
  const lines = text.split("\n");
  const wanted = passage.trim().split("\n").slice(0, SHOWN_LINES).map(tokensOf);
  const tokens = lines.map(tokensOf);
  const likeness = (a: Set<string>, b = new Set<string>()): number => {
    const shared = [...a].filter((token) => b.has(token));
    // A passage may be a small part of its line, so the second term rewards shared words whatever the line's length.
    return shared.length / (a.size + b.size || 1) + shared.filter((token) => WORD.test(token)).length / (a.size || 1);
  };
  let best = { at: 0, score: 0 };
  for (const at of lines.keys()) {
    const score = wanted.reduce((sum, line, offset) => sum + likeness(line, tokens[at + offset]), 0);
    if (score > best.score) best = { at, score };
  }
  if (best.score === 0) return "Nothing in the file is like it. Read the file again.";
  return `The closest text starts at line ${best.at + 1}:\n${lines.slice(best.at, best.at + wanted.length).join("\n")}`;
}

/** Models see `\n` whatever the file has, so matching ignores the kind of line end. */
export function replaceAll(path: string, text: string, replacements: readonly Replacement[]): string {
  const plain = text.replace(/\r\n?/g, "\n");
  const dropped = [...text.matchAll(/\r\n/g)].map(({ index }, earlier) => index - earlier);
  const original = (offset: number): number => offset + dropped.filter((at) => at < offset).length;
  const edits = replacements.map(({ oldText, newText }, index): TextEdit => {
    const name = replacements.length > 1 ? `edits[${index}].oldText` : "oldText";
    const typed = cleanText(oldText);
    if (typed === "") throw new Failure("edit-empty", `${name} is empty. To make a file, use write.`, { path });
    // Korean from a Mac may be stored decomposed.
    const wanted = [typed, typed.normalize("NFD"), typed.normalize("NFC")].find((form) => plain.includes(form));
    if (wanted === undefined)
      throw new Failure("edit-not-found", `${name} is not in ${path}.`, {
        path,
        next: privateKeysIn(plain).text(closestPassage(plain, typed)),
      });
    const [start, again] = [plain.indexOf(wanted), plain.lastIndexOf(wanted)];
    if (start !== again) {
      const [first, last] = [start, again].map((offset) => positionsIn(plain)(offset).line);
      throw new Failure(
        "edit-ambiguous",
        `${name} is in ${path} more than once, first at line ${first} and last at line ${last}.`,
        { path, next: "Add the lines around it." },
      );
    }
    return { start: original(start), end: original(start + wanted.length), text: newText };
  });
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  if (sorted.some((edit, at) => edit.start < (sorted[at - 1]?.end ?? 0)))
    throw new Failure("edit-overlap", "Two edits overlap. Merge them into one.", { path });
  return applyEdits(text, edits);
}

/** New content for a file, with the BOM and the line ends that it had. */
export function rewritten(before: string | undefined, content: string): string {
  const [lineEnd, other] = new Set(before?.match(/\r\n?|\n/g));
  const body = lineEnd?.startsWith("\r") && !other ? withLineEnds(content, lineEnd) : content;
  return before?.startsWith(BOM) ? BOM + withoutBom(body) : body;
}
