import type { Draft } from "../editing/draft";
import type { TextEdit } from "../editing/text-edit";
import { replaceSpan } from "../editing/text-edit";
import type { AkanSymbol } from "../symbols/declarations";
import type { SymbolUse } from "../symbols/find-uses";
import { UseFinder } from "../symbols/find-uses";
import { spell } from "../symbols/links";
import { capitalise } from "../text/words";
import { warnOfUses } from "./fields/usage-warnings";

function editOf(text: string, { reference, link }: SymbolUse, to: string): TextEdit[] {
  if (!link) return [];
  const start = reference.start + link.before.length;
  const name = link.isCapitalised ? capitalise(to) : to;
  // The variable keeps its name, so no other code has to follow.
  if (reference.form === "shorthand") return [replaceSpan(reference, `${spell(link, to)}: ${reference.name}`)];
  const written = text.slice(start, start + link.symbol.name.length);
  return written.toLowerCase() === link.symbol.name.toLowerCase()
    ? [{ start, end: start + written.length, text: name }]
    : [];
}

/** Renames the declarations of one thing and each use that the index proves. Lists the words that only may be uses. */
export function renameSymbol(draft: Draft, symbols: readonly [AkanSymbol, ...AkanSymbol[]], to: string): void {
  const { uses, unread } = new UseFinder(draft.project, symbols).all();
  const edits = new Map<string, TextEdit[]>();
  const add = (path: string, more: TextEdit[]): unknown => edits.set(path, [...(edits.get(path) ?? []), ...more]);
  for (const { path, name, start, end, extent } of symbols) {
    const isShorthand =
      extent.start === start && extent.end === end && !/["'`]/.test(draft.text(path).charAt(start - 1));
    add(path, [{ start, end, text: isShorthand ? `${to}: ${name}` : to }]);
  }
  const left: SymbolUse[] = [];
  for (const use of uses) {
    const found = editOf(draft.text(use.path), use, to);
    if (found.length > 0) add(use.path, found);
    else left.push(use);
  }
  for (const [path, own] of edits) draft.edit(path, own, own.map(({ text }) => text).join(" "));
  const moved = (use: SymbolUse): SymbolUse => {
    const before = (edits.get(use.path) ?? []).filter(({ end }) => end <= use.reference.start);
    const shift = before.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
    return {
      ...use,
      reference: { ...use.reference, start: use.reference.start + shift, end: use.reference.end + shift },
    };
  };
  warnOfUses(draft, symbols[0], left.map(moved), unread);
}
