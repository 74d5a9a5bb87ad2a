import { attempt, Failure } from "../failure";
import { addTo } from "../groups";
import { UNREADABLE } from "../project/file-tree";
import { type AnyChange, isExact } from "./change-set";
import { isSameContent, type KeptCopies } from "./kept-files";

/** A file's text as it is now. It throws a `Failure` for a file that is not text. */
type ReadText = (path: string) => string | undefined;

export interface NetChange {
  /** From before the first step to the file as it is now. */
  change: AnyChange;
  /** Somebody else changed the file too, between the steps or after them. */
  isEdited: boolean;
}

function overall(path: string, own: AnyChange[], readText: ReadText, kept: KeptCopies): AnyChange | undefined {
  const before = own[0]?.before;
  const exact = own.find(isExact);
  if (!exact && typeof before !== "object") {
    const text = attempt(() => readText(path));
    return { path, before, after: text instanceof Failure ? UNREADABLE : text };
  }
  const after = attempt(() => kept.keep(path));
  if (after instanceof Failure) return undefined;
  // A text edit leaves a file's mode alone, so the first exact change, or else the file now, has the original mode.
  return { path, before: typeof before === "string" ? kept.keepText(before, exact?.before ?? after) : before, after };
}

/** What a series of steps, by tools and by programs, amounts to. Files that are as they were are left out. */
export function netChanges(steps: readonly AnyChange[], readText: ReadText, kept: KeptCopies): NetChange[] {
  const byPath = new Map<string, AnyChange[]>();
  for (const step of steps) addTo(byPath, step.path, step);
  return [...byPath].flatMap(([path, own]): NetChange[] => {
    const change = overall(path, own, readText, kept);
    if (!change) return [];
    if (isSameContent(kept, change.before, change.after)) return [];
    const isUnbroken = own.every((step, at) =>
      isSameContent(kept, step.after, (own[at + 1] ?? { before: change.after }).before),
    );
    return [{ change, isEdited: !isUnbroken }];
  });
}
