import type { CodePlace } from "../../types/member-survey";
import type { TrialError } from "../type-trials";
import type { Ties } from "./follow-members";
import { placeKey } from "./tied-groups";

export interface RenameOutcome {
  from: string;
  to: string;
  edits: readonly CodePlace[];
  broken: readonly TrialError[];
  /** The words that are already listed as possible uses. */
  unproven: readonly CodePlace[];
}

export interface TieNote extends CodePlace {
  code: string;
  message: string;
}

/** What the plan says of the members that followed, and of those that did not. */
export function notesOnTies(ties: Ties, { from, to, edits, broken, unproven }: RenameOutcome): TieNote[] {
  const [edited, listed] = [new Set(edits.map(placeKey)), new Set(unproven.map(placeKey))];
  const isRenamed = (place: CodePlace): boolean => edited.has(placeKey(place));
  const notes = (places: readonly CodePlace[], code: string, message: string): TieNote[] =>
    places.map(({ path, start }) => ({ path, start, code, message }));
  const followed = ties.words.filter((word) => word.role === "declared" && isRenamed(word));
  const doubtful =
    followed.length > 0 ? ties.doubtful.filter((word) => !isRenamed(word) && !listed.has(placeKey(word))) : [];
  const parted = ties.flows.filter((flow) => flow.from.some(isRenamed) !== flow.to.some(isRenamed));
  // The compiler reports no error for an optional member or a spread, so each such flow gets a note.
  // Where it does report one, each reason gets a single note.
  const told = parted.filter(
    (flow) =>
      flow === parted.find(({ obstacle }) => obstacle === flow.obstacle) ||
      !broken.some(({ path, start, end }) => path === flow.path && start <= flow.end && flow.start <= end),
  );
  return [
    ...notes(
      followed,
      "workflow-member-followed",
      `This member is tied to the field, so it is now "${to}", with its uses.`,
    ),
    ...notes(doubtful, "workflow-usage-unproven", `This may be a member that is now "${to}", and was left as it is.`),
    ...told.flatMap(({ obstacle = "could not be renamed with all of its uses", ...flow }) =>
      notes(
        [flow],
        "workflow-usage-manual",
        `Here "${to}" meets a member that stays "${from}", as it ${obstacle}. Carry the value over by hand.`,
      ),
    ),
  ];
}
