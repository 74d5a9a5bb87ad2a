import { type AnyChange, invert, isExact, isSameFile } from "../../change/change-set";
import type { Draft } from "../../editing/draft";
import { attempt, Failure } from "../../failure";
import { required } from "../input-spec";
import type { History } from "../operation";
import { defineWorkflow, step } from "../workflow";

function holds(draft: Draft, history: History, change: AnyChange, side: "before" | "after"): boolean {
  const { path } = change;
  if (!isExact(change)) return attempt(() => draft.currentText(path)) === change[side];
  return isSameFile(history.fileAt(path), change[side]);
}

/** Restores what each file held, or none if one was edited since. */
function takeBack(draft: Draft, history: History, runId: string): void {
  const { changes, createdFolders } = history.require(runId);
  const open = changes.filter((change) => !holds(draft, history, change, "before"));
  const edited = open.filter((change) => !holds(draft, history, change, "after")).map(({ path }) => path);
  if (edited.length > 0) {
    throw new Failure("workflow-undo-edited-since", `Undoing would lose later edits to: ${edited.join(", ")}.`, {
      path: edited[0],
      next: "Undo the later changes first. Nothing was changed.",
    });
  }
  for (const change of changes) if (!isExact(change)) draft.restore(change.path, change.before, change.before ?? "");
  for (const change of open) if (isExact(change)) draft.exactChanges.push(invert(change));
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
    takeBack(draft, history, runId);
  },
});
