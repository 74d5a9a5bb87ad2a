/** Edits between two words, where swapping neighbours counts as one. */
function distance(left: string, right: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: right.length + 1 }, (_, index) => index);
  for (let i = 1; i <= left.length; i++) {
    const row = [i];
    for (let j = 1; j <= right.length; j++) {
      const replace = (last[j - 1] ?? 0) + (left[i - 1] === right[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && left[i - 1] === right[j - 2] && left[i - 2] === right[j - 1];
      const swap = swapped ? (beforeLast[j - 2] ?? 0) + 1 : replace;
      row.push(Math.min(replace, swap, (last[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1));
    }
    beforeLast = last;
    last = row;
  }
  return last[right.length] ?? 0;
}

export function nearMatches(name: string, known: Iterable<string>): string[] {
  const wanted = name.slice(0, 100).toLowerCase();
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  return [...new Set(known)]
    .map((candidate) => ({ candidate, edits: distance(wanted, candidate.toLowerCase()) }))
    .filter(
      ({ candidate, edits }) => edits <= allowed || (wanted.length > 2 && candidate.toLowerCase().includes(wanted)),
    )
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
  const rest = names.length > LISTED_NAMES ? ` and ${names.length - LISTED_NAMES} more` : "";
  return `Known: ${names.slice(0, LISTED_NAMES).join(", ")}${rest}.`;
}
