import { listed } from "./words";

/** Edits between two words, where swapping neighbours counts as one. Infinity where they are more than `allowed`. */
function distance(whole: string, other: string, allowed: number): number {
  if (Math.abs(whole.length - other.length) > allowed) return Infinity;
  // A common start, such as the module of a dictionary key, costs no edit.
  let common = 0;
  while (common < whole.length && whole[common] === other[common]) common++;
  const [left, right] = [whole.slice(common), other.slice(common)];
  let beforeLast: number[] = [];
  let last: number[] = [];
  for (let j = 0; j <= right.length; j++) last.push(j);
  for (let i = 1; i <= left.length; i++) {
    const row = [i];
    for (let j = 1; j <= right.length; j++) {
      const replace = (last[j - 1] ?? 0) + (left[i - 1] === right[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && left[i - 1] === right[j - 2] && left[i - 2] === right[j - 1];
      const swap = swapped ? (beforeLast[j - 2] ?? 0) + 1 : replace;
      row.push(Math.min(replace, swap, (last[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1));
    }
    if (row.every((edits) => edits > allowed)) return Infinity;
    beforeLast = last;
    last = row;
  }
  const edits = last[right.length] ?? 0;
  return edits > allowed ? Infinity : edits;
}

export function nearMatches(name: string, known: Iterable<string>): string[] {
  const wanted = name.slice(0, 100).toLowerCase();
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  const editsTo = (candidate: string): number =>
    wanted.length > 2 && candidate.includes(wanted)
      ? candidate.length - wanted.length
      : distance(wanted, candidate, allowed);
  return [...new Set(known)]
    .map((candidate) => ({ candidate, edits: editsTo(candidate.toLowerCase()) }))
    .filter(({ edits }) => edits < Infinity)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

const LISTED_NAMES = 12;

/** The next step for a mistyped name: its near matches, else the names that exist. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...new Set(known)];
  const near = nearMatches(name, names);
  if (near.length > 0) return `Did you mean ${near.map((match) => `"${match}"`).join(" or ")}?`;
  if (names.length === 0) return "There are none.";
  return `Known: ${listed(names, LISTED_NAMES)}.`;
}
