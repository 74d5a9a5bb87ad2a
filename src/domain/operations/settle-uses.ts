// Uses the compiler to decide whether the words that the symbol index could not resolve are the renamed symbol.

import type { SymbolUse } from "../symbols/find-uses";
import { errorKey, type FileEdit, type TrialError, type TypeTrials } from "./type-trials";

/** A word that may be the renamed symbol, and the edit that it would need. */
export interface OpenUse {
  use: SymbolUse;
  edit: FileEdit;
  /** An edit to a name that exists nowhere, to see whether the compiler checks this word at all. */
  probe: FileEdit;
}

export interface Settled {
  /** The index's edits, and each other one that takes an error away. */
  edits: FileEdit[];
  /** The open uses that are decided: those in `edits`, and those that break if renamed and so name something else. */
  settled: SymbolUse[];
  /** The errors that the rename still brings. */
  broken: TrialError[];
}

/** Each round is one run of the compiler. An object shows only its first unknown key, so one error can hide the next. */
const MAX_ROUNDS = 8;

function pointsAt(error: TrialError, { edit }: OpenUse): boolean {
  return error.path === edit.path && error.start <= edit.start && edit.start <= error.end;
}

function pathsOf(items: readonly { path: string }[]): string[] {
  return [...new Set(items.map(({ path }) => path))];
}

/** Picks a word to rename for each error: the only one in its span or, in a file with no such word, the nearest. */
function suspectsOf(broken: readonly TrialError[], untried: readonly OpenUse[]): Map<OpenUse, TrialError> {
  const suspects = new Map<OpenUse, TrialError>();
  for (const error of broken) {
    const [only, other] = untried.filter((open) => pointsAt(error, open));
    if (only && !other) suspects.set(only, error);
  }
  for (const error of broken) {
    if ([...suspects.keys()].some(({ edit }) => edit.path === error.path)) continue;
    const distance = ({ edit }: OpenUse): number => Math.abs(edit.start - error.start);
    const [nearest] = untried.filter(({ edit }) => edit.path === error.path).sort((a, b) => distance(a) - distance(b));
    if (nearest) suspects.set(nearest, error);
  }
  return suspects;
}

/** Edits, and the errors that they bring. */
interface Outcome {
  edits: FileEdit[];
  broken: TrialError[];
}

/** Renames open words for as long as that takes errors away. */
async function mend(
  trials: TypeTrials,
  start: Outcome,
  open: readonly OpenUse[],
  watched: readonly string[],
): Promise<Outcome> {
  let { edits, broken } = start;
  let untried = open.filter(({ edit }) => !edits.includes(edit));
  let hasRenamedKey = false;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const suspects = suspectsOf(broken, untried);
    if (suspects.size === 0) break;
    const paths = pathsOf(broken);
    const known = new Set(broken.map(errorKey));
    const after = await trials.added([...edits, ...[...suspects.keys()].map(({ edit }) => edit)], paths);
    untried = untried.filter((each) => !suspects.has(each));
    const remaining = new Set(after.map(errorKey));
    // An error at a word that is still to be tried was only hidden by the one that has gone.
    const caused = after.filter(
      (error) => !known.has(errorKey(error)) && !untried.some((each) => pointsAt(error, each)),
    );
    const cures = [...suspects].flatMap(([each, error]) => {
      const isPointedAt = pointsAt(error, each);
      const harms = caused.some((other) => (isPointedAt ? pointsAt(other, each) : other.path === error.path));
      return harms || remaining.has(errorKey(error)) ? [] : [each];
    });
    edits = [...edits, ...cures.map(({ edit }) => edit)];
    hasRenamedKey ||= cures.some(({ use }) => use.reference.kind === "key");
    if (cures.length > 0) broken = cures.length === suspects.size ? after : await trials.added(edits, paths);
  }
  // A renamed key may be part of a type that other files use.
  return { edits, broken: hasRenamedKey ? await trials.added(edits, watched) : broken };
}

export interface OpenRename {
  /** What the index has proved. */
  certain: FileEdit[];
  open: readonly OpenUse[];
  /** The files that the rename could break. */
  watched: readonly string[];
  /** Edits for the members of other types that are tied to the symbol, and for their uses. */
  tied: FileEdit[];
}

export async function settleUses(trials: TypeTrials, { certain, open, watched, tied }: OpenRename): Promise<Settled> {
  const mended = async (edits: FileEdit[]): Promise<Outcome> =>
    mend(trials, { edits, broken: await trials.added(edits, watched) }, open, watched);
  let outcome = await mended([...certain, ...tied]);
  // An error that only the tied edits bring shows a use of those members that was missed, so they all keep their name.
  if (tied.length > 0 && outcome.broken.length > 0) {
    const alone = await mended(certain);
    const known = new Set(alone.broken.map(errorKey));
    if (!outcome.broken.every((error) => known.has(errorKey(error)))) outcome = alone;
  }
  const { edits, broken } = outcome;
  const proven = open.filter(({ edit }) => edits.includes(edit));
  const rest = open.filter((each) => !proven.includes(each) && !broken.some((error) => pointsAt(error, each)));
  // Keys get the new name and reads a made-up one. With one name, an unrelated key and its read would still match.
  const probes = rest.map(({ use, edit, probe }) => (use.reference.kind === "key" ? edit : probe));
  const errors = await trials.added([...edits, ...probes], pathsOf(probes));
  // Only an error at the word itself counts, not one about a whole expression. A string's includes its quotes.
  const unrelated = rest.filter(({ use: { path, reference } }) =>
    errors.some((error) => error.path === path && error.start >= reference.start - 1 && error.end <= reference.end + 1),
  );
  return { edits, settled: [...proven, ...unrelated].map(({ use }) => use), broken };
}
