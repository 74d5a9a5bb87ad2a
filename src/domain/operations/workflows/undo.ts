import type { ChangeSet } from "../../change/change-set";
import type { Draft } from "../../editing/draft";
import { attempt, Failure } from "../../failure";
import { required } from "../input-spec";
import { defineWorkflow, step } from "../workflow";

/** Restores the earlier text of each file, or of none if one was edited since. */
function takeBack(draft: Draft, changes: ChangeSet, createdFolders: readonly string[]): void {
  const current = (path: string): unknown => attempt(() => draft.currentText(path));
  const edited = changes
    .filter(({ path, before, after }) => current(path) !== after && current(path) !== before)
    .map(({ path }) => path);
  if (edited.length > 0) {
    throw new Failure("workflow-undo-edited-since", `Undoing would lose later edits to: ${edited.join(", ")}.`, {
      path: edited[0],
      next: "Undo the later changes first. Nothing was changed.",
    });
  }
  for (const { path, before } of changes) draft.restore(path, before, before ?? "");
  draft.emptiedFolders.push(...createdFolders);
}

export const undo = defineWorkflow({
  name: "undo",
  description: "Restore the bytes from before an apply, a repair or an install.",
  whenToUse: "A change was wrong.",
  inputs: { runId: required("The runId of the change."), app: { type: "string", description: "Not needed." } },
  steps: [step("undo", "undoRun", "Restore the earlier bytes")],
  includes: [],
  completionCriteria: ["Every file of the run holds its earlier bytes."],
  build(draft, { runId }, { history }) {
    const { changes, createdFolders } = history.require(runId);
    takeBack(draft, changes, createdFolders);
  },
});
