// Decides with the compiler what the words are that the symbol index could not place.

import type { SymbolUse } from "../symbols/find-uses";
import { errorKey, type FileEdit, type TrialError, type TypeTrials } from "./type-trials";

/** A word that may be the renamed symbol, and the edit that it would need. */
export interface OpenUse {
  use: SymbolUse;
  edit: FileEdit;
  /** An edit that gives it a name which nothing has. */
  probe: FileEdit;
}

export interface Settled {
  /** The index's edits, and each other one that takes an error away. */
  edits: FileEdit[];
  /** The open uses that are among those, or would break if they were renamed and so name something else. */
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

/** For each error the one word that it points at. A file that has no such word tries the one nearest to its error. */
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
  // Keys get the new name and reads an unknown one: with one name for both, an unrelated pair would show no error.
  const probes = rest.map(({ use, edit, probe }) => (use.reference.kind === "key" ? edit : probe));
  const errors = await trials.added([...edits, ...probes], pathsOf(probes));
  // An error about a whole expression says nothing of one word in it. That of a string starts at its quote.
  const unrelated = rest.filter(({ use: { path, reference } }) =>
    errors.some((error) => error.path === path && error.start >= reference.start - 1 && error.end <= reference.end + 1),
  );
  return { edits, settled: [...proven, ...unrelated].map(({ use }) => use), broken };
}
