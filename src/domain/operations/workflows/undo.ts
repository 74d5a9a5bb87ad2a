import { Failure } from "../../failure";
import { required } from "../input-spec";
import { takeBack } from "../take-back";
import { defineWorkflow, step } from "../workflow";

export const undo = defineWorkflow({
  name: "undo",
  description: "Restore the bytes from before an apply, a repair or an install.",
  whenToUse: "A change was wrong.",
  inputs: { runId: required("The runId of the change."), app: { type: "string", description: "Not needed." } },
  steps: [step("undo", "undoRun", "Restore the earlier bytes")],
  includes: [],
  completionCriteria: ["Every file of the run holds its earlier bytes."],
  build(draft, { runId }, { history }) {
    // All of a run comes back, or none of it.
    const { refused, notRestorable } = takeBack(draft, [history.require(runId)], history.kept);
    if (refused.length > 0) {
      throw new Failure("workflow-undo-edited-since", `Undoing would lose later edits to: ${refused.join(", ")}.`, {
        path: refused[0],
        next: "Undo the later changes first. Nothing was changed.",
      });
    }
    if (notRestorable.length > 0) {
      throw new Failure("checkpoint-missing", `No copy is kept of: ${notRestorable.join(", ")}. Nothing was changed.`, {
        path: notRestorable[0],
      });
    }
  },
});
