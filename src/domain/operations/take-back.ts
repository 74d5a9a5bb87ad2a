import { type AnyChange, invert, isExact } from "../change/change-set";
import type { KeptCopies } from "../change/kept-files";
import { netChanges } from "../change/net-changes";
import type { Draft } from "../editing/draft";
import { parentPath } from "../project/paths";
import type { RecordedRun } from "./operation";

export interface TakenBack {
  restored: string[];
  /** Edited since, and left as they are. */
  refused: string[];
  /** No copy of these files is kept: they were past a limit, or the copy has been pruned. */
  notRestorable: string[];
}

function foldersAbove(path: string): string[] {
  const folder = parentPath(path);
  return folder === "" ? [] : [folder, ...foldersAbove(folder)];
}

/** A file cannot come back where a file that stays is in its way: above it, or below it in a folder of its name. */
function blockedAmong(changes: readonly AnyChange[], { base }: Draft, kept: KeptCopies): Set<AnyChange> {
  const removed = new Set(changes.filter(({ before }) => before === undefined).map(({ path }) => path));
  const holdsFile = (folder: string): boolean =>
    base.list(folder).some(({ name, kind, isLink }) => {
      const path = `${folder}/${name}`;
      return kind === "folder" && !isLink ? holdsFile(path) : !removed.has(path);
    });
  const isBlocked = ({ path }: AnyChange): boolean => {
    const above = foldersAbove(path).find((folder) => kept.keep(folder) !== undefined);
    return above === undefined ? holdsFile(path) : !removed.has(above);
  };
  return new Set(changes.filter((change) => isExact(change) && change.after === undefined && isBlocked(change)));
}

/** Drafts the folders as they were. It returns those with no restored file in them, each with a final `/`. */
function takeBackFolders(draft: Draft, runs: readonly RecordedRun[], files: readonly string[]): string[] {
  // The first run that made or removed a folder shows whether it was there before them all.
  const wasThere = new Map<string, boolean>();
  for (const { createdFolders, removedFolders = [] } of runs.toReversed()) {
    for (const folder of removedFolders) wasThere.set(folder, true);
    for (const folder of createdFolders) wasThere.set(folder, false);
  }
  const implied = new Set([...files, ...files.flatMap(foldersAbove)]);
  const named: string[] = [];
  for (const [folder, was] of [...wasThere].sort(([a], [b]) => b.length - a.length)) {
    const entry = draft.base.entry(folder);
    if (was === (entry?.kind === "folder" && !entry.isLink)) continue;
    draft[was ? "restoredFolders" : "emptiedFolders"].push(folder);
    if (implied.has(folder) || (was ? entry : draft.base.list(folder).length > 0)) continue;
    named.push(`${folder}/`);
    for (const above of foldersAbove(folder)) implied.add(above);
  }
  return named;
}

/**
 * The one undo. It drafts the state from before the runs for each file that can have it without loss, and names the
 * rest. `lost` are files that further runs changed, of which no record is left.
 */
export function takeBack(
  draft: Draft,
  runs: readonly RecordedRun[],
  kept: KeptCopies,
  lost: readonly string[] = [],
): TakenBack {
  const steps = runs.flatMap(({ changes }) => changes);
  const notRestorable = new Set(lost);
  const refused: string[] = [];
  const wanted: AnyChange[] = [];
  for (const { change, isEdited } of netChanges(steps, (path) => draft.currentText(path), kept)) {
    // What is there now must be kept too, or the undo could not be undone.
    const isKept = !isExact(change) || [change.before, change.after].every((side) => !side || kept.canRestore(side));
    if (!isKept || notRestorable.has(change.path)) notRestorable.add(change.path);
    else if (isEdited) refused.push(change.path);
    else wanted.push(change);
  }
  const blocked = blockedAmong(wanted, draft, kept);
  const safe = wanted.filter((change) => !blocked.has(change));
  for (const change of safe) {
    if (isExact(change)) draft.exactChanges.push(invert(change));
    else draft.restore(change.path, change.before, change.before ?? "");
  }
  const files = safe.map(({ path }) => path);
  return {
    restored: [...files, ...takeBackFolders(draft, runs, files)].sort(),
    refused: [...refused, ...[...blocked].map(({ path }) => path)],
    notRestorable: [...notRestorable],
  };
}
