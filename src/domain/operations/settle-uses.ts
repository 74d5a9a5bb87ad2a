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
  /** Each of these, once renamed, takes an error away and brings none. */
  proven: OpenUse[];
  /** These would break if they were renamed, so they name something else. */
  unrelated: OpenUse[];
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

/** `certain` is what the index has proved, and `watched` the files that the rename could break. */
export async function settleUses(
  trials: TypeTrials,
  certain: readonly FileEdit[],
  open: readonly OpenUse[],
  watched: readonly string[],
): Promise<Settled> {
  const proven: OpenUse[] = [];
  const attempt = (more: readonly OpenUse[], paths: readonly string[]): Promise<TrialError[]> =>
    trials.added([...certain, ...[...proven, ...more].map(({ edit }) => edit)], paths);
  let broken = await attempt([], watched);
  let untried = [...open];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const suspects = suspectsOf(broken, untried);
    if (suspects.size === 0) break;
    const paths = pathsOf(broken);
    const known = new Set(broken.map(errorKey));
    const after = await attempt([...suspects.keys()], paths);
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
    proven.push(...cures);
    if (cures.length > 0) broken = cures.length === suspects.size ? after : await attempt([], paths);
  }
  // A renamed word may be part of a type that other files use.
  if (proven.some(({ use }) => use.reference.kind === "key")) broken = await attempt([], watched);
  const rest = open.filter((each) => !proven.includes(each) && !broken.some((error) => pointsAt(error, each)));
  // A type's key and the reads of it would agree with each other if they all got the new name.
  const probes = rest.map(({ use, edit, probe }) => (use.reference.kind === "key" ? edit : probe));
  const errors = await trials.added([...certain, ...proven.map(({ edit }) => edit), ...probes], pathsOf(probes));
  // An error about a whole expression says nothing of one word in it. That of a string starts at its quote.
  const unrelated = rest.filter(({ use: { path, reference } }) =>
    errors.some((error) => error.path === path && error.start >= reference.start - 1 && error.end <= reference.end + 1),
  );
  return { proven, unrelated, broken };
}
